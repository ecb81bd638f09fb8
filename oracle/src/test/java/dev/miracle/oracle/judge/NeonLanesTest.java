package dev.miracle.oracle.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.testing.Mir;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs the selections that are written in Java, which rule coverage says nothing about. */
class NeonLanesTest {
  private static final int SAMPLES = 700;

  @Test
  void shufflesNearEveryPermutationAreRight() {
    assertAllPass(NeonLanesTest::shuffle);
  }

  @Test
  void constantsNearEveryImmediateAreRight() {
    assertAllPass(NeonLanesTest::constant);
  }

  @Test
  void buildsFromLanesOfEveryOriginAreRight() {
    assertAllPass(NeonLanesTest::build);
  }

  /** Each body reads the vectors %u and %v, and defines %z. T is their type and E their lanes'. */
  private static void assertAllPass(BiFunction<Type, Random, String> bodies) {
    Random random = new Random(1);
    List<String> texts = new ArrayList<>();
    while (texts.size() < SAMPLES) {
      int laneBits = 8 << random.nextInt(4);
      int bits = laneBits == 64 || random.nextBoolean() ? 128 : 64;
      Type type = Type.vector(bits / laneBits, Type.scalar(laneBits));
      String text =
          "%u:_(T) = COPY $R0\n%v:_(T) = COPY $R1\n"
              + bodies.apply(type, random)
              + "\n$R0 = COPY %z\nRET_ReallyLR implicit $R0\n";
      texts.add(
          text.replace("(T)", "(" + type + ")")
              .replace("(E)", "(" + type.element() + ")")
              .replace("$R", bits == 64 ? "$d" : "$q"));
    }
    try (Oracle oracle = new Oracle(new BuiltInBackend(List.of()))) {
      List<Verdict> verdicts =
          oracle.judge(
              texts.stream().map(text -> new Case(Target.AARCH64, Mir.function(text))).toList());
      for (int i = 0; i < SAMPLES; i++) {
        assertThat(verdicts.get(i).kind())
            .as("%s%s", texts.get(i), verdicts.get(i).detail())
            .isEqualTo(Verdict.Kind.PASS);
      }
    }
  }

  private static String shuffle(Type type, Random random) {
    int count = type.lanes();
    int group = Math.min(1 << random.nextInt(3), count / 2);
    int n = count / group;
    int k = random.nextInt(2 * n);
    List<IntUnaryOperator> forms =
        List.of(
            i -> k,
            i -> i ^ k,
            i -> i + k,
            i -> 2 * i + k % 2,
            i -> i / 2 + i % 2 * n + k % 2 * n / 2,
            i -> (i & ~1) + i % 2 * n + k % 2,
            i -> i,
            i -> random.nextInt(2 * n));
    IntUnaryOperator form = forms.get(random.nextInt(forms.size()));
    int swap = count * random.nextInt(2);
    int odd = random.nextInt(3 * count);
    IntFunction<String> index =
        i -> {
          int regular = (form.applyAsInt(i / group) * group + i % group) % (2 * count) ^ swap;
          return i != k % count && random.nextInt(6) == 0
              ? "undef"
              : String.valueOf(i == odd ? random.nextInt(2 * count) : regular);
        };
    return "%%z:_(T) = G_SHUFFLE_VECTOR %%u(T), %s, shufflemask(%s)"
        .formatted(random.nextInt(4) == 0 ? "%u" : "%v", eachLane(type, ", ", index));
  }

  private static String constant(Type type, Random random) {
    int period = 8 << random.nextInt(4);
    long part = random.nextInt(256);
    int shift = 8 * random.nextInt(period / 8);
    long[] units = {
      part << shift,
      (part + 1 << shift) - 1,
      0x4000_0000L + (part - 128 << 19) | (part & 1) << 31,
      (1L << 62) + (part - 128 << 48),
      (random.nextLong() & 0x0101010101010101L) * 0xFF,
      random.nextLong()
    };
    long mask = -1L >>> 64 - period;
    long unit = (units[random.nextInt(units.length)] ^ -random.nextInt(2)) & mask;
    long pattern = unit * Long.divideUnsigned(-1, mask);
    int width = type.element().bits();
    int odd = random.nextInt(5 * type.lanes());
    return built(
        type,
        i ->
            i > 0 && random.nextInt(8) == 0
                ? "G_IMPLICIT_DEF"
                : constant(width, i == odd ? random.nextLong() : pattern >>> i * width));
  }

  private static String constant(int width, long value) {
    return "G_CONSTANT i" + width + " " + (value << -width >> -width);
  }

  private static String build(Type type, Random random) {
    int width = type.element().bits();
    String sources =
        """
        %%i:_(s64) = G_CONSTANT i64 %d
        %%zero:_(s64) = G_CONSTANT i64 0
        %%x:_(s64) = COPY $x0
        %%d:_(s64) = COPY $d2
        """
            .formatted(random.nextInt(type.lanes()));
    String cut = width == 64 ? "COPY" : "G_TRUNC";
    List<String> origins =
        List.of(
            cut + " %x(s64)",
            cut + " %d(s64)",
            "G_EXTRACT_VECTOR_ELT %u(T), %i(s64)",
            "G_EXTRACT_VECTOR_ELT %v(T), %zero(s64)",
            constant(width, random.nextLong()),
            "G_IMPLICIT_DEF");
    int usual = random.nextInt(origins.size() - 1);
    int variety = 1 + random.nextInt(2 * type.lanes());
    int defined = random.nextInt(type.lanes());
    return sources
        + built(
            type,
            i ->
                origins.get(
                    i != defined && random.nextInt(variety) == 0
                        ? random.nextInt(origins.size())
                        : usual));
  }

  private static String built(Type type, IntFunction<String> lane) {
    return eachLane(type, "", i -> "%e" + i + ":_(E) = " + lane.apply(i) + "\n")
        + "%z:_(T) = G_BUILD_VECTOR "
        + eachLane(type, ", ", i -> "%e" + i + "(E)");
  }

  private static String eachLane(Type type, String separator, IntFunction<String> text) {
    return IntStream.range(0, type.lanes()).mapToObj(text).collect(Collectors.joining(separator));
  }
}
