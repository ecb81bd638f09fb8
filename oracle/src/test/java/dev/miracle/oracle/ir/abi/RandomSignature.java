package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes functions that store a lane of each argument and hand one back. */
public final class RandomSignature {
  private static final List<String> SCALARS =
      List.of(
          "i1", "i8", "i16", "i32", "i32", "i64", "i64", "ptr", "float", "float", "double",
          "double", "half", "fp128", "i128", "i7", "i24", "i33", "i96", "i200");
  private static final List<String> LANES =
      List.of("i8", "i16", "i32", "i32", "i64", "float", "double", "half", "ptr", "i1", "i128");
  private static final List<Integer> LANE_COUNTS = List.of(1, 2, 2, 3, 4, 4, 5, 8, 16);
  private static final List<String> SHARED_CONVENTIONS =
      List.of("", "", "", "fastcc", "tailcc", "swiftcc", "swifttailcc", "preserve_mostcc");

  /** A type, with the instructions that take one scalar out of a value {@code %#}. */
  private record Sample(String type, String scalar, List<String> steps) {}

  private final Random random;
  private final Target target;
  private final boolean is64;

  public RandomSignature(Random random, Target target) {
    this.random = random;
    this.target = target;
    is64 = target.machine().pointerType().bits() == Long.SIZE;
  }

  /** The text of {@code @name}, which may leave the work to a function that it calls. */
  public String function(String name) {
    List<String> parameters = new ArrayList<>();
    List<String> types = new ArrayList<>();
    StringBuilder body = new StringBuilder();
    List<String> special = new ArrayList<>(List.of("swiftself", "nest"));
    int count = 1 + random.nextInt(random.nextBoolean() ? 4 : 14);
    Sample common = sample(0);
    for (int i = 0; i < count; i++) {
      Sample sample = random.nextInt(3) == 0 ? common : sample(0);
      String value = "%a" + i;
      if (random.nextInt(12) == 0) {
        int words = 1 + random.nextInt(6);
        parameters.add(
            "ptr byval([%d x i32]) align %d %s".formatted(words, 4 << random.nextInt(2), value));
        types.add("i32 0");
        body.append(
            "  %s.p = getelementptr i32, ptr %1$s, i32 %d\n"
                .formatted(value, random.nextInt(words)));
        body.append("  %s.v = load i32, ptr %1$s.p\n".formatted(value));
        store("i32", value + ".v", i, body);
        continue;
      }
      String attribute =
          sample.type().equals("ptr") && !special.isEmpty() && random.nextBoolean()
              ? " " + special.remove(0)
              : extension(sample.type());
      parameters.add(sample.type() + attribute + " " + value);
      types.add(sample.type() + " " + value);
      for (String step : sample.steps()) {
        body.append("  %s.x = %s\n".formatted(value, step.replace("%#", value)));
        value += ".x";
      }
      store(sample.scalar(), value, i, body);
    }
    parameters.add(random.nextInt(count + 1), "ptr %out");
    String returned = pick(types);
    String type = returned.substring(0, returned.lastIndexOf(' '));
    String result = (extension(type) + " " + type).strip();
    String list = "(" + String.join(", ", parameters) + ")";
    String convention = convention();
    String work =
        "define %s %s @%%s%s noinline {\n%s  ret %s\n}\n"
            .formatted(convention, result, list, body, returned);
    // After such a call on Arm, LLVM takes the popped bytes for a multiple of 16.
    if (random.nextInt(3) > 0 || (!is64 && convention.endsWith("tailcc"))) {
      return work.replace("@%s", "@" + name);
    }
    return work.replace("@%s", "@" + name + ".callee")
        + "define %s @%s%s {\n  %%r = call %s %1$s @%2$s.callee%3$s\n  ret %s %%r\n}\n"
            .formatted(result, name, list, convention, type);
  }

  /** A narrow integer is widened first, so that the code can rely on an extension. */
  private void store(String type, String value, int index, StringBuilder body) {
    String stored = type + " " + value;
    if (type.startsWith("i")) {
      int bits = Integer.parseInt(type.substring(1));
      int wide = bits < Long.SIZE ? Long.SIZE : Integer.highestOneBit(bits - 1) << 1;
      if (wide > bits) {
        body.append(
            "  %s.w = %s %s to i%d\n"
                .formatted(value, pick(List.of("sext", "zext")), stored, wide));
        stored = "i" + wide + " " + value + ".w";
      }
    }
    body.append("  %%o%d = getelementptr i8, ptr %%out, i32 %d\n".formatted(index, 32 * index));
    body.append("  store %s, ptr %%o%d, align 8\n".formatted(stored, index));
  }

  private String convention() {
    return random.nextInt(4) > 0
        ? pick(SHARED_CONVENTIONS)
        : pick(
            is64
                ? List.of("coldcc", "preserve_allcc", "preserve_nonecc", "aarch64_vector_pcs")
                : List.of("arm_aapcscc", "arm_aapcs_vfpcc", "arm_apcscc"));
  }

  private String extension(String type) {
    return type.startsWith("i") ? pick(List.of("", " signext", " zeroext")) : "";
  }

  private Sample sample(int depth) {
    int kind = random.nextInt(depth < 2 ? 10 : 8);
    if (kind < 5) {
      String scalar = pick(SCALARS);
      return new Sample(scalar, scalar, List.of());
    } else if (kind < 8) {
      String lane = pick(LANES).replaceFirst("^i1$", target.has("mve") ? "i8" : "i1");
      int lanes = lane.equals("i128") ? 2 : pick(LANE_COUNTS);
      String type = "<" + lanes + " x " + lane + ">";
      return new Sample(
          type, lane, List.of("extractelement " + type + " %#, i32 " + random.nextInt(lanes)));
    }
    int count = 1 + random.nextInt(4);
    Sample first = sample(depth + 1);
    boolean isUniform = kind == 8 || random.nextBoolean();
    List<Sample> members =
        Stream.generate(() -> isUniform ? first : sample(depth + 1)).limit(count).toList();
    String type =
        kind == 8
            ? "[" + count + " x " + first.type() + "]"
            : members.stream().map(Sample::type).collect(Collectors.joining(", ", "{", "}"));
    int index = random.nextInt(count);
    List<String> steps = new ArrayList<>(List.of("extractvalue " + type + " %#, " + index));
    steps.addAll(members.get(index).steps());
    return new Sample(type, members.get(index).scalar(), steps);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
