package dev.miracle.oracle.run;

import static dev.miracle.oracle.run.Guests.patient;
import static dev.miracle.oracle.target.Target.AARCH64;
import static dev.miracle.selector.aarch64.isa.Registers.Q;
import static dev.miracle.selector.aarch64.isa.Registers.X;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.run.elf.ElfFile;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmulatorTest {
  private static final String INCREMENT = "add x0, x0, #1; ret";

  private final List<ProcessHandle> strangers = ProcessHandle.current().children().toList();
  private final Guests guests = new Guests();

  @AfterEach
  void leavesNoProcess() {
    guests.close();
    assertThat(qemu()).isEmpty();
  }

  @Test
  void passesRegistersAndMemoryInAndOut() {
    CallResult.Returned result =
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
    List<List<CallResult>> results =
        guests.run(AARCH64, job(code, "x0=1", "x0=2"), job(INCREMENT, "x0=41"));
    assertThat(results.get(0)).singleElement().asString().contains(description);
    assertThat(x0(results.get(1).get(0))).isEqualTo(42);
  }

  @Test
  void codeThatKillsQemuCostsOneResult() throws IOException {
    // Wipes the guest's own variables, and then faults.
    String wipe = "cbz x0, 2f; 1: stp xzr, xzr, [x0], #16; b 1b; 2: ret";
    long variables;
    try (InputStream guest = Emulator.class.getResourceAsStream("guest-aarch64")) {
      variables =
          new ElfFile(guest.readAllBytes())
              .symbols().stream()
                  .filter(symbol -> symbol.name().equals("ticks_left"))
                  .findFirst()
                  .orElseThrow()
                  .value();
    }
    List<List<CallResult>> results =
        guests.run(
            AARCH64,
            job(INCREMENT, "x0=1"),
            patient(job(wipe, "x0=0", "x0=" + variables)),
            job(INCREMENT, "x0=2"));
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
    List<CallResult> results = run("strb wzr, [x0]; ret", "x0=mem", "x0=mem+3000", "x0=mem+8");
    assertThat(results)
        .extracting(result -> ((CallResult.Returned) result).changedOffset(0))
        .containsExactly(0, 3000, 8);
  }

  @ParameterizedTest
  @CsvSource({"16", "2048", "3000000"})
  void noCallSeesAnEarlierOnesStack(int depth) {
    String input = "x1=" + depth;
    String code = "sub x1, sp, x1; ldr x0, [x1]; str xzr, [x1]; ret";
    List<List<CallResult>> results = guests.run(AARCH64, job(code, input, input), job(code, input));
    long first = x0(results.get(0).get(0));
    assertThat(first).isNotZero();
    assertThat(List.of(x0(results.get(0).get(1)), x0(results.get(1).get(0)))).containsOnly(first);
  }

  @Test
  void noCallSeesAnEarlierOnesInput() {
    List<CallResult> results =
        run(
            "ldr x0, [x1]; eor x0, x0, x5; str xzr, [x1]; ret",
            "x1=mem",
            "x1=mem x5=1 mem=00",
            "x1=mem");
    assertThat(x0(results.get(2))).isEqualTo(x0(results.get(0))).isNotEqualTo(x0(results.get(1)));
  }

  @Test
  void slowCodeIsNoEndlessLoop() {
    GuestJob slow = patient(job("1: subs x0, x0, #1; b.ne 1b; ret", "x0=200000000"));
    assertThat(x0(guests.run(AARCH64, slow).get(0).get(0))).isZero();
  }

  @Test
  void keptCodeStaysRightAsMoreIsAddedAndAllIsDropped() {
    GuestJob one = job(INCREMENT, "x0=1");
    GuestJob two = job("add x0, x0, #2; ret", "x0=1");
    GuestJob large = job("nop; .fill 10000, 4, 0x91000400; ret", "x0=1");
    try (Emulator emulator = Emulator.keepingCode(InstalledGuests.plain(AARCH64))) {
      assertThat(List.of(one, one, two, one, large, two, one))
          .map(each -> x0(emulator.run(AARCH64, List.of(each)).get(0).get(0)))
          .containsExactly(2L, 2L, 3L, 2L, 10_001L, 3L, 2L);
    }
  }

  @Test
  void runsMegabytesOfCode() {
    assertThat(x0(returned("nop; .fill 600000, 4, 0x91000400; ret", "x0=0"))).isEqualTo(600_000);
  }

  @Test
  void linksConstantPools() {
    String code =
        "adrp x1, 2f; ldr q0, [x1, :lo12:2f]; ret;"
            + ".section .rodata.cst16, \"aM\", %progbits, 16; .quad 1, 2; 2: .quad 3, 4";
    assertThat(returned(code, "").registerWord(Q.get(0), 1)).isEqualTo(4);
  }

  @Test
  void linksCalleesAndVariablesWithOrWithoutAGot() {
    String code =
        """
        str x30, [sp, #-16]!; bl g; adrp x1, :got:table; ldr x1, [x1, :got_lo12:table]
        ldr x1, [x1, #8]; ldr x30, [sp], #16; br x1
        .section .text.g, "ax"; .type g, %function
        g: adrp x1, counter; ldr x0, [x1, :lo12:counter]; add x0, x0, #1
        str x0, [x1, :lo12:counter]; ret; .size g, .-g
        .section .rodata; .globl table; table: .quad 0, g
        .bss; .balign 8192; .skip 8; counter: .skip 8
        """;
    assertThat(guests.results(AARCH64, code, "", "")).containsExactly(2L, 2L);
  }

  @Test
  void stackArgumentsAreAWritableCopyOfTheEndOfMem() {
    GuestJob plain =
        job("ldr x0, [sp, #248]; str xzr, [sp, #248]; ret", "mem+1016=2a00000000000000");
    GuestJob job =
        new GuestJob(
            plain.code(),
            plain.inputs(),
            plain.outputs(),
            EntryConvention.withStack(ScratchMemory.STACK_ARGUMENTS),
            plain.patience());
    CallResult.Returned returned = (CallResult.Returned) guests.run(AARCH64, job).get(0).get(0);
    assertThat(x0(returned)).isEqualTo(42);
    assertThat(returned.changeCount()).isZero();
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

  private List<ProcessHandle> qemu() {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.isAlive() && !strangers.contains(child))
        .toList();
  }

  private static long x0(CallResult execution) {
    return Guests.result(AARCH64, execution);
  }

  private CallResult.Returned returned(String code, String input) {
    return guests.returned(AARCH64, code, input);
  }

  private List<CallResult> run(String code, String... inputs) {
    return guests.run(AARCH64, code, inputs);
  }

  private static GuestJob job(String code, String... inputs) {
    return Guests.job(AARCH64, code, inputs);
  }
}
