package dev.miracle.fuzz.bench;

import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The text of LLVM IR of any size. Each value uses the one before it, so nothing is dead. */
final class LargeIr {
  /** More values are live than there are registers, so that some spill. */
  private static final int WINDOW = 48;

  private static final int SMALL_FUNCTION = 20;
  private static final List<String> OPERATIONS = List.of("add", "xor", "sub", "mul", "add");

  /** Takes the step's number, and the value that it also reads. */
  private static final int FORK_INSTRUCTIONS = 6;

  private LargeIr() {}

  static String function(int size, boolean branches) {
    return function("f", size, branches, "");
  }

  /** Small functions, each with a variable of its own. */
  static String module(int size) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < size / SMALL_FUNCTION; i++) {
      text.append("@g").append(i).append(" = global i32 0\n");
      text.append(function("f" + i, SMALL_FUNCTION, false, "  store i32 %v0, ptr @g" + i + "\n"));
    }
    return text.toString();
  }

  private static String function(String name, int size, boolean branches, String start) {
    StringBuilder text =
        new StringBuilder("define i32 @" + name + "(i32 %v0, i32 %v1) {\njoin1:\n" + start);
    Random random = new Random(0);
    int last = branches ? size / FORK_INSTRUCTIONS : size;
    for (int i = 2; i <= last; i++) {
      int other = Math.max(0, i - 2 - random.nextInt(WINDOW));
      String operation = OPERATIONS.get(random.nextInt(OPERATIONS.size()));
      text.append(
          String.format(
              Locale.ROOT,
              "  %%%s%d = %s i32 %%v%d, %%v%d\n",
              branches ? "x" : "v",
              i,
              operation,
              i - 1,
              other));
      text.append(branches ? fork(i, other) : "");
    }
    return text.append("  ret i32 %v").append(last).append("\n}\n").toString();
  }

  private static String fork(int number, int other) {
    return String.format(
        Locale.ROOT,
        """
          %%less%1$d = icmp ult i32 %%x%1$d, %%v%2$d
          br i1 %%less%1$d, label %%join%1$d, label %%side%1$d
        side%1$d:
          %%y%1$d = sub i32 %%x%1$d, %%v%2$d
          br label %%join%1$d
        join%1$d:
          %%v%1$d = phi i32 [ %%x%1$d, %%join%3$d ], [ %%y%1$d, %%side%1$d ]
        """,
        number,
        other,
        number - 1);
  }
}
