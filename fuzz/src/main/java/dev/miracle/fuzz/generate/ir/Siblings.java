package dev.miracle.fuzz.generate.ir;

import dev.miracle.fuzz.generate.ByteChoices;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Words that can stand for each other without a change of types. */
final class Siblings {
  static final List<String> INTEGER_PREDICATES =
      List.of("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge");
  static final List<String> FLOAT_PREDICATES =
      List.of(
          "oeq", "one", "olt", "ole", "ogt", "oge", "ord", "uno", "ueq", "une", "ult", "ule", "ugt",
          "uge", "true", "false");

  private static final Map<String, List<String>> GROUPS = new HashMap<>();

  static {
    for (String group :
        List.of(
            "add sub mul",
            "and or xor",
            "shl lshr ashr",
            "udiv sdiv urem srem",
            "zext sext",
            "fadd fsub fmul fdiv",
            "uitofp sitofp",
            "fptoui fptosi")) {
      List<String> words = List.of(group.split(" ", -1));
      words.forEach(word -> GROUPS.put(word, words));
    }
  }

  private Siblings() {}

  /** An opcode, or an intrinsic without its prefix and suffixes. It may be {@code word} again. */
  static String of(String word, ByteChoices choices, int release) {
    List<String> group = GROUPS.get(word);
    if (group == null) {
      group = OperationTable.SHIPPED.intrinsicsLike(word, release);
    }
    return group.isEmpty() ? word : choices.oneOf(group);
  }
}
