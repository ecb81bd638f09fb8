package dev.miracle.oracle.qemu;

import static dev.miracle.selector.aarch64.isa.Registers.Q;
import static dev.miracle.selector.aarch64.isa.Registers.X;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.InputLine;
import dev.miracle.oracle.input.RegisterValue;
import dev.miracle.oracle.platform.Platform;
import dev.miracle.selector.testing.Tools;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class EmulatorTest {
  private static final String INCREMENT = "add x0, x0, #1; ret";
  private static final BigInteger MODULUS = BigInteger.ONE.shiftLeft(128);

  private final List<ProcessHandle> strangers = ProcessHandle.current().children().toList();
  private final Emulator emulator = new Emulator(Platform.AARCH64);

  @AfterEach
  void leavesNoProcess() {
    emulator.close();
    assertThat(qemu()).isEmpty();
  }

  @Test
  void passesRegistersAndMemoryInAndOut() {
    Execution.Returned result =
        returned(
            "ldr x0, [x1]; strb w2, [x1, #17]; mov v0.16b, v3.16b; ret",
            "x1=mem+6 w2=0 mem+6=0102030405060708 q3=0x10000000000000002");
    assertThat(result.registerWord(X.get(0), 0)).isEqualTo(0x0807060504030201L);
    assertThat(result.registerWord(Q.get(0), 0)).isEqualTo(2);
    assertThat(result.registerWord(Q.get(0), 1)).isEqualTo(1);
    assertThat(result.changeCount()).isEqualTo(1);
    assertThat(result.changedOffset(0)).isEqualTo(16);
    assertThat(result.memoryWord(16) >>> 56).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mov x1, #8; ldr x0, [x1]; ret          | SIGSEGV on address 0x8 at offset 0x4
          nop                                    | SIGILL at offset 0x4
          brk #1                                 | SIGTRAP
          mov x1, #0; mov sp, x1; str x0, [sp]   | SIGSEGV on address 0x0
          mov x30, #0; ret                       | outside the function
          adr x1, .; str xzr, [x1]; ret          | SIGSEGV
          sub sp, sp, #8; bl __multi3            | SIGTRAP outside
          b .                                    | TimedOut
          mov x19, #0; ret                       | actual=x19=0x0
          mov x29, #0; ret                       | actual=x29=0x0
          fmov d15, xzr; ret                     | actual=d15=0x0
          sub sp, sp, #16; ret                   | actual=sp=
          str xzr, [sp, #8]; ret                 | a store to sp+8
          strb wzr, [sp, #100]; ret              | a store to sp+100
          svc #0; ret                            | system call
          hlt #0xf000; ret                       | system call
          b puts                                 | refers to puts
          """)
  void badCodeCostsOneResult(String code, String description) {
    List<List<Execution>> results =
        emulator.run(List.of(job(code, "x0=1", "x0=2"), job(INCREMENT, "x0=41")));
    assertThat(results.get(0)).singleElement().asString().contains(description);
    assertThat(x0(results.get(1).get(0))).isEqualTo(42);
  }

  @Test
  void codeThatKillsQemuCostsOneResult() {
    // Wipes the guest's own variables, which lie above the 64 MiB for code, and then faults.
    String wipe =
        "cbz x0, 2f; mov x2, #0x4000000; adr x1, .; add x1, x1, x2; 1: stp xzr, xzr, [x1], #16; b"
            + " 1b; 2: ret";
    List<List<Execution>> results =
        emulator.run(
            List.of(
                job(INCREMENT, "x0=1"),
                patient(job(wipe, "x0=0", "x0=1")),
                job(INCREMENT, "x0=2")));
    assertThat(x0(results.get(0).get(0))).isEqualTo(2);
    assertThat(results.get(1)).last().asString().contains("death of QEMU");
    assertThat(x0(results.get(2).get(0))).isEqualTo(3);
  }

  @Test
  void aKillFromOutsideCostsNoResult() {
    returned(INCREMENT, "x0=0");
    assertThat(qemu()).singleElement().matches(ProcessHandle::destroyForcibly);
    assertThat(x0(returned(INCREMENT, "x0=6"))).isEqualTo(7);
  }

  @Test
  void qemuIgnoresControlC() {
    returned(INCREMENT, "x0=0");
    List<ProcessHandle> before = qemu();
    Tools.output("", "sh", "-c", "kill -s INT " + before.get(0).pid());
    assertThat(x0(returned(INCREMENT, "x0=6"))).isEqualTo(7);
    assertThat(qemu()).isEqualTo(before);
  }

  @Test
  void seesAStorePastTheEndOfMem() {
    List<Execution> results = run("strb wzr, [x0]; ret", "x0=mem", "x0=mem+3000", "x0=mem+8");
    assertThat(results)
        .extracting(result -> ((Execution.Returned) result).changedOffset(0))
        .containsExactly(0, 3000, 8);
  }

  @ParameterizedTest
  @CsvSource({"16", "2048", "3000000"})
  void noCallSeesAnEarlierOnesStack(int depth) {
    String input = "x1=" + depth;
    String code = "sub x1, sp, x1; ldr x0, [x1]; str xzr, [x1]; ret";
    List<List<Execution>> results =
        emulator.run(List.of(job(code, input, input), job(code, input)));
    long first = x0(results.get(0).get(0));
    assertThat(first).isNotZero();
    assertThat(List.of(x0(results.get(0).get(1)), x0(results.get(1).get(0)))).containsOnly(first);
  }

  @Test
  void noCallSeesAnEarlierOnesInput() {
    List<Execution> results =
        run(
            "ldr x0, [x1]; eor x0, x0, x5; str xzr, [x1]; ret",
            "x1=mem",
            "x1=mem x5=1 mem=00",
            "x1=mem");
    assertThat(x0(results.get(2))).isEqualTo(x0(results.get(0))).isNotEqualTo(x0(results.get(1)));
  }

  @Test
  void slowCodeIsNoEndlessLoop() {
    Job slow = patient(job("1: subs x0, x0, #1; b.ne 1b; ret", "x0=200000000"));
    assertThat(x0(emulator.run(List.of(slow)).get(0).get(0))).isZero();
  }

  @Test
  void runsMegabytesOfCode() {
    assertThat(x0(returned(".fill 600000, 4, 0x91000400; ret", "x0=0"))).isEqualTo(600_000);
  }

  @Test
  void linksConstantPools() {
    String code =
        "adrp x1, 2f; ldr q0, [x1, :lo12:2f]; ret;"
            + ".section .rodata.cst16, \"aM\", %progbits, 16; .quad 1, 2; 2: .quad 3, 4";
    assertThat(returned(code, "").registerWord(Q.get(0), 1)).isEqualTo(4);
  }

  static Stream<Arguments> routines() {
    return Stream.of(
        routine("b __udivti3", BigInteger::divide),
        routine("b __umodti3", BigInteger::remainder),
        routine("b __divti3", (a, b) -> signed(a).divide(signed(b))),
        routine("b __modti3", (a, b) -> signed(a).remainder(signed(b))),
        routine("b __multi3", BigInteger::multiply),
        routine("b __ashlti3", (a, b) -> a.shiftLeft(b.intValue() & 127)),
        routine("b __lshrti3", (a, b) -> a.shiftRight(b.intValue() & 127)),
        routine("b __ashrti3", (a, b) -> signed(a).shiftRight(b.intValue() & 127)),
        routine(
            "str x30, [sp, #-16]!; add x4, sp, #8; bl __muloti4; ldr w0, [sp, #8]; mov x1, #0;"
                + "ldr x30, [sp], #16; ret",
            (a, b) -> BigInteger.valueOf(signed(a).multiply(signed(b)).bitLength() > 127 ? 1 : 0)));
  }

  @ParameterizedTest
  @MethodSource("routines")
  void routinesAgreeWithBigInteger(String call, BinaryOperator<BigInteger> reference) {
    Random random = new Random(1);
    List<Input> inputs = new ArrayList<>();
    List<BigInteger> expected = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      BigInteger a = operand(random);
      BigInteger b = operand(random);
      inputs.add(new Input(List.of(half(0, a), half(1, a), half(2, b), half(3, b)), List.of()));
      expected.add(reference.apply(a, b).mod(MODULUS));
    }
    Job job = new Job(Assembly.of(call), inputs, X.subList(0, 2), () -> Duration.ofSeconds(1));
    assertThat(emulator.run(List.of(job)).get(0))
        .extracting(result -> pair((Execution.Returned) result))
        .isEqualTo(expected);
  }

  @Test
  void memoryRoutinesHandleOverlap() {
    String bytes = " x2=4 mem=0102030405060708";
    assertThat(returned("b memmove", "x0=mem+1 x1=mem" + bytes).memoryWord(0))
        .isEqualTo(0x0807060403020101L);
    assertThat(returned("b memcpy", "x0=mem x1=mem+4" + bytes).memoryWord(0))
        .isEqualTo(0x0807060508070605L);
    assertThat(returned("b memset", "x0=mem+2 x1=0x1ff" + bytes).memoryWord(0))
        .isEqualTo(0x0807ffffffff0201L);
  }

  private static Arguments routine(String call, BinaryOperator<BigInteger> reference) {
    return Arguments.of(call, reference);
  }

  /** Not zero, of any length and either sign, and often a power of two. */
  private static BigInteger operand(Random random) {
    int length = random.nextInt(128);
    BigInteger value = new BigInteger(random.nextBoolean() ? length : 0, random).setBit(length);
    return random.nextBoolean() ? value : MODULUS.subtract(value);
  }

  private static BigInteger signed(BigInteger value) {
    return value.testBit(127) ? value.subtract(MODULUS) : value;
  }

  private static RegisterValue half(int register, BigInteger value) {
    return RegisterValue.of(X.get(register), value.shiftRight(64 * (register % 2)));
  }

  private static BigInteger pair(Execution.Returned result) {
    return new BigInteger(
        "%x%016x".formatted(result.registerWord(X.get(1), 0), result.registerWord(X.get(0), 0)),
        16);
  }

  private List<ProcessHandle> qemu() {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.isAlive() && !strangers.contains(child))
        .toList();
  }

  private static long x0(Execution execution) {
    return ((Execution.Returned) execution).registerWord(X.get(0), 0);
  }

  private Execution.Returned returned(String code, String input) {
    return (Execution.Returned) run(code, input).get(0);
  }

  private List<Execution> run(String code, String... inputs) {
    return emulator.run(List.of(job(code, inputs))).get(0);
  }

  private static Job patient(Job job) {
    return new Job(job.code(), job.inputs(), job.outputs(), () -> Duration.ofMinutes(1));
  }

  private static Job job(String code, String... inputs) {
    List<Input> parsed =
        Stream.of(inputs)
            .map(text -> InputLine.parse(text, Platform.AARCH64.machine(), "test", 1, 1).input())
            .toList();
    return new Job(
        Assembly.of(code), parsed, List.of(X.get(0), Q.get(0)), () -> Duration.ofMillis(200));
  }
}
