package dev.miracle.oracle.run;

import static dev.miracle.oracle.target.Target.AARCH64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.judge.FixedBackend;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.PhysicalRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each routine against the interpreter's meaning of the opcode that it stands in for. */
class RoutinesTest {
  private static final int INPUTS = Integer.getInteger("inputs", 300);
  private static final int JUMP26 = 282;
  private static final Map<String, Integer> BITS = Map.of("h", 16, "s", 32, "d", 64, "t", 128);
  private static final Map<Integer, Integer> FRACTIONS = Map.of(16, 10, 32, 23, 64, 52, 128, 112);
  private static final Oracle ORACLE =
      new Oracle(new FixedBackend(new Compilation.Unsupported("")));
  private static final Guests GUESTS = new Guests();

  /** A name, an opcode, and the types of the result and of the arguments. */
  private static final String FLOATS =
      """
      __addF3 G_FADD F F F,__subF3 G_FSUB F F F,__mulF3 G_FMUL F F F,__divF3 G_FDIV F F F
      fmaS G_FMA F F F F,fmodS G_FREM F F F,sqrtS G_FSQRT F F,fabsS G_FABS F F,__negF2 G_FNEG F F
      copysignS G_FCOPYSIGN F F F,fminS G_FMINNUM F F F,fmaxS G_FMAXNUM F F F
      fminimum_numS G_FMINIMUMNUM F F F,fmaximum_numS G_FMAXIMUMNUM F F F
      fminS G_FMINNUM_IEEE F F F,fmaxS G_FMAXNUM_IEEE F F F
      fminimumS G_FMINIMUM F F F,fmaximumS G_FMAXIMUM F F F,ceilS G_FCEIL F F,floorS G_FFLOOR F F
      truncS G_INTRINSIC_TRUNC F F,roundS G_INTRINSIC_ROUND F F,rintS G_FRINT F F
      llroundS G_LLROUND di F,lrintS G_INTRINSIC_LRINT di F
      __extendhfF2 G_FPEXT F hf,__truncFhf2 G_FPTRUNC hf F
      __fixFsi G_FPTOSI si F,__fixunsFdi G_FPTOUI di F,__fixFti G_FPTOSI ti F
      __fixunsFti G_FPTOUI ti F,__floatsiF G_SITOFP F si,__floatundiF G_UITOFP F di
      __floattiF G_SITOFP F ti,__floatuntiF G_UITOFP F ti
      """;

  private static final String OTHERS =
      """
      __extendsftf2 G_FPEXT tf sf,__trunctfdf2 G_FPTRUNC df tf,__truncdfsf2 G_FPTRUNC sf df
      __udivti3 G_UDIV ti ti ti,__umodti3 G_UREM ti ti ti,__divti3 G_SDIV ti ti ti
      __modti3 G_SREM ti ti ti,__multi3 G_MUL ti ti ti,__divdi3 G_SDIV di di di
      __ashlti3 G_SHL ti ti si,__lshrti3 G_LSHR ti ti si,__ashrti3 G_ASHR ti ti si
      """;

  @AfterAll
  static void close() {
    ORACLE.close();
    GUESTS.close();
  }

  static Stream<String> routines() {
    Stream<String> floats =
        Map.of("sf", "f", "df", "", "tf", "l").entrySet().stream()
            .map(
                mode ->
                    FLOATS
                        .replaceAll("(?<![A-Z]|G_)F", mode.getKey())
                        .replaceAll("(?<=[a-z])S", mode.getValue()));
    return Stream.concat(floats, Stream.of(OTHERS))
        .flatMap(text -> Stream.of(text.split("[,\n]")))
        .sorted();
  }

  @ParameterizedTest
  @MethodSource("routines")
  void agreesWithTheInterpreter(String row) {
    List<String> words = List.of(row.split(" "));
    List<String> types = words.subList(3, words.size());
    StringBuilder body = new StringBuilder();
    List<List<PhysicalRegister>> places = new ArrayList<>();
    for (String type : types) {
      places.add(registers(type, places.stream().mapToInt(List::size).sum()));
      body.append(read("%a" + places.size(), type, places.get(places.size() - 1)));
    }
    String uses = String.join(", ", List.of("%a1", "%a2", "%a3").subList(0, types.size()));
    body.append("%%r:_(s%d) = %s %s\n".formatted(bits(words.get(2)), words.get(1), uses));
    body.append(write(registers(words.get(2), 0)));
    String text = "name: f\nbody: |\n  bb.0:\n" + body.toString().indent(4);

    Random random = new Random(1);
    List<StatedInput> inputs =
        Stream.generate(() -> new StatedInput(input(types, places, random))).limit(INPUTS).toList();
    Case subject =
        new Case(AARCH64, CaseFile.parse("test", text, AARCH64).cases().get(0).function(), inputs);
    MachineCode jump =
        new MachineCode(
            new byte[] {0, 0, 0, 0x14},
            List.of(new MachineCode.Relocation(0, JUMP26, words.get(0), 0)));
    Verdict verdict = ORACLE.with(new FixedBackend(new Compilation.Code(jump))).judge(subject);
    assertThat(verdict.kind()).as(verdict.detail()).isEqualTo(Verdict.Kind.PASS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b __aeabi_idiv                       | r0=-7 r1=2                      | 0xfffffffd
          bl __aeabi_uidivmod; mov r0, r1      | r0=-7 r1=10                     | 9
          bl __aeabi_ldivmod; mov r0, r2       | r0=-7 r1=-1 r2=4 r3=0           | 0xfffffffd
          b __aeabi_lasr                       | r0=0 r1=0x80000000 r2=36        | 0xf8000000
          bl __aeabi_dadd; mov r0, r1          | r0=0 r1=0x3ff00000 r2=0 r3=0x40000000 | 0x40080000
          b __aeabi_dcmple                     | r0=0 r1=0x7ff80000 r2=0 r3=0    | 0
          b __aeabi_d2h                        | r0=0 r1=0x3ff00000              | 0x3c00
          b __gtdf2                            | d0=0x7ff8000000000000 d1=0      | 0xffffffff
          b __ltdf2                            | d0=0x7ff8000000000000 d1=0      | 1
          bl fmaf; vmov r0, s0                 | s0=0x40000000 s1=0x40000000 s2=0x3f800000 | 0x40a00000
          bl ldexpf; vmov r0, s0               | s0=0x3f800000 r0=-149           | 1
          mov r4, r0; bl frexp; ldr r0, [r4]   | d0=1 r0=mem                     | 0xfffffbcf
          bl sqrtl; vmov r1, r0, d0            | d0=0x4010000000000000           | 0x40000000
          b lroundl                            | d0=0x4004000000000000           | 3
          bl sqrtf128; mov r0, r3              | r0=0 r1=0 r2=0 r3=0x40010000    | 0x40000000
          bl modff; vmov r0, s0                | s0=0xc0200000 r0=mem            | 0xbf000000
          mov r4, r0; bl __aeabi_memset; ldr r0, [r4] | r0=mem r1=3 r2=7 mem=00000000 | 0x070707
          push {r0-r3}; bl __addtf3; add sp, #16; mov r0, r3 | r0=0 r1=0 r2=0 r3=0x3fff0000 | 0x40000000
          """)
  void followsArmsConventions(String code, String input, long expected) {
    String whole = code.startsWith("b ") ? code : "push {r4, lr};" + code + "; pop {r4, pc}";
    for (Target target : List.of(Target.ARM, Target.THUMB2, Target.MVE)) {
      assertThat(GUESTS.results(target, whole, input)).as("%s", target).containsExactly(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({"0x4000000000000000, 1, 0", "0x4000000000000000, 2, 1", "0xc000000000000000, 2, 0"})
  void aCheckedProductReportsOverflow(String high, String factor, long overflows) {
    String code =
        "str x30, [sp, #-16]!; add x4, sp, #8; bl __muloti4; ldr w0, [sp, #8]; ldr x30, [sp], #16;"
            + " ret";
    assertThat(GUESTS.results(AARCH64, code, "x0=0 x1=%s x2=%s x3=0".formatted(high, factor)))
        .containsExactly(overflows);
  }

  private static int bits(String type) {
    return BITS.get(type.substring(0, 1));
  }

  /** No routine here mixes integer and floating-point arguments. */
  private static List<PhysicalRegister> registers(String type, int first) {
    int bits = bits(type);
    return type.endsWith("f")
        ? AARCH64.machine().floatArgumentRegisters(bits).subList(first, first + 1)
        : AARCH64
            .machine()
            .argumentRegisters(Math.min(bits, 64))
            .subList(first, first + (bits + 63) / 64);
  }

  private static String read(String name, String type, List<PhysicalRegister> from) {
    return from.size() == 1
        ? "%s:_(s%d) = COPY %s\n".formatted(name, bits(type), from.get(0))
        : "%1$sl:_(s64) = COPY %2$s\n%1$sh:_(s64) = COPY %3$s\n%1$s:_(s128) = G_MERGE_VALUES %1$sl, %1$sh\n"
            .formatted(name, from.get(0), from.get(1));
  }

  private static String write(List<PhysicalRegister> to) {
    return to.size() == 1
        ? "%1$s = COPY %%r\nRET_ReallyLR implicit %1$s".formatted(to.get(0))
        : "%l:_(s64), %h:_(s64) = G_UNMERGE_VALUES %r\n$x0 = COPY %l\n$x1 = COPY %h\n"
            + "RET_ReallyLR implicit $x0, implicit $x1";
  }

  private static Input input(
      List<String> types, List<List<PhysicalRegister>> places, Random random) {
    List<RegisterValue> values = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      int bits = bits(types.get(i));
      BigInteger value = types.get(i).endsWith("f") ? number(bits, random) : integer(bits, random);
      for (PhysicalRegister register : places.get(i)) {
        values.add(RegisterValue.of(register, value));
        value = value.shiftRight(Long.SIZE);
      }
    }
    return new Input(values, List.of());
  }

  /** Of any length and either sign, and often with few bits set, which makes ties. */
  private static BigInteger integer(int bits, Random random) {
    int length = random.nextInt(random.nextInt(4) == 0 ? 7 : bits);
    BigInteger value = pattern(length, random).setBit(length);
    return random.nextInt(3) == 0 ? value.negate() : value;
  }

  private static BigInteger number(int bits, Random random) {
    int fraction = FRACTIONS.get(bits);
    int highest = (1 << bits - 1 - fraction) - 1;
    int exponent =
        switch (random.nextInt(8)) {
          case 0 -> random.nextInt(2);
          case 1 -> highest - random.nextInt(2);
          case 2 -> random.nextInt(highest);
          case 3, 4 -> highest / 2 + random.nextInt(260) - 130 & highest;
          default -> highest / 2 + random.nextInt(6) - 2;
        };
    return BigInteger.valueOf(exponent + random.nextInt(2) * (highest + 1L))
        .shiftLeft(fraction)
        .or(pattern(fraction, random));
  }

  private static BigInteger pattern(int length, Random random) {
    BigInteger ones = BigInteger.ONE.shiftLeft(length).subtract(BigInteger.ONE);
    BigInteger few = BigInteger.ZERO;
    for (int i = random.nextInt(3); i > 0 && length > 0; i--) {
      few = few.setBit(random.nextInt(length));
    }
    return List.of(few, ones.xor(few), new BigInteger(length, random)).get(random.nextInt(3));
  }
}
