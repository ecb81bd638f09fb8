package dev.miracle.oracle.run;

import static dev.miracle.oracle.run.Guests.job;
import static dev.miracle.oracle.run.Guests.result;
import static dev.miracle.oracle.target.Target.ARM;
import static dev.miracle.oracle.target.Target.MVE;
import static dev.miracle.oracle.target.Target.THUMB2;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.target.Target;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class ArmGuestTest {
  static final List<Target> ARM_TARGETS = List.of(Target.ARM, Target.THUMB2, Target.MVE);

  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @FieldSource("ARM_TARGETS")
  @interface OnEachGuest {}

  private static final Guests GUESTS = new Guests();
  private static final String MASKED_LOAD = "vmsr p0, r1; vpst; vldrwt.u32 q0, [r0]; bx lr";

  @AfterAll
  static void close() {
    GUESTS.close();
  }

  @OnEachGuest
  void passesRegistersAndMemoryInAndOut(Target target) {
    CallResult.Returned returned =
        GUESTS.returned(
            target,
            "ldr r0, [r1]; strb r2, [r1, #17]; vmov.f32 s0, s13; vmov.f64 d1, d2; bx lr",
            "r1=mem+6 r2=0 mem+6=01020304 s13=7 d2=0x100000002 s1=0");
    assertThat(result(target, returned)).isEqualTo(0x04030201);
    assertThat(returned.registerWord(Guests.q0(target), 0)).isEqualTo(7);
    assertThat(returned.registerWord(Guests.q0(target), 1)).isEqualTo(0x1_0000_0002L);
    assertThat(returned.changeCount()).isEqualTo(1);
    assertThat(returned.memoryWord(16) >>> 56).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mov r1, #8; ldr r0, [r1]; bx lr                 | SIGSEGV on address 0x8 at offset 0x4
          mov r0, #1                                      | SIGILL at offset 0x4
          bkpt #1                                         | SIGTRAP
          mov r1, #0; mov sp, r1; str r0, [sp]            | SIGSEGV on address 0x0
          mov lr, #1; bx lr                               | outside the function
          mov r1, pc; str r0, [r1]; bx lr                 | SIGSEGV
          push {lr}; bl __aeabi_lmul                      | SIGTRAP outside
          b .                                             | TimedOut
          mov r11, #0; bx lr                              | actual=r11=0x0
          vmov d15, r0, r0; bx lr                         | actual=d15=0x100000001
          sub sp, #8; bx lr                               | actual=sp=
          mov r0, #0xc40000; vmsr fpscr, r0; bx lr        | fpscr
          str r0, [sp, #4]; bx lr                         | a store to sp+0
          strb r0, [sp, #100]; bx lr                      | a store to sp+100
          svc #0; bx lr                                   | system call
          b puts                                          | refers to puts
          """)
  void badCodeCostsOneResult(String code, String description) {
    for (Target target : List.of(ARM, THUMB2, MVE)) {
      List<List<CallResult>> results =
          GUESTS.run(
              target, job(target, code, "r0=1", "r0=2"), job(target, "add r0, #1; bx lr", "r0=41"));
      assertThat(results.get(0)).as("%s", target).singleElement().asString().contains(description);
      assertThat(result(target, results.get(1).get(0))).isEqualTo(42);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "arm, svcne #0",
    "arm, .inst 0xe10f0070",
    "thumb2,  .inst.n 0xbabc",
    "mve,  bkpt #0xab"
  })
  void refusesEveryWayToTheHost(String id, String code) {
    Target target = Target.named(id).orElseThrow();
    assertThat(GUESTS.run(target, code, "")).singleElement().isInstanceOf(CallResult.Refused.class);
  }

  @OnEachGuest
  void aConstantIsNoSystemCall(Target target) {
    assertThat(GUESTS.results(target, "ldr r0, 1f; bx lr; .balign 4; 1: .word 0xef00df00", ""))
        .containsExactly(0xef00df00L);
  }

  @OnEachGuest
  void everyCallFindsACleanStackOfAnyDepth(Target target) {
    String code = "mov r2, sp; sub sp, r1; ldr r0, [sp]; str r1, [sp]; mov sp, r2; bx lr";
    List<Long> found =
        GUESTS.results(
            target, code, "r1=16", "r1=16", "r1=2048", "r1=2048", "r1=1200000", "r1=1200000");
    assertThat(found).hasSize(6).containsOnly(found.get(0));
  }

  @OnEachGuest
  void linksCalleesTablesAndVariables(Target target) {
    String code =
        """
        push {r4, lr}; bl g; bl g; movw r1, :lower16:table+4; movt r1, :upper16:table+4
        ldr r1, [r1]; blx r1; pop {r4, lr}; cmp r0, #0; bne g
        .section .text.g, "ax"; .type g, %function
        g: ldr r1, 1f; ldr r0, [r1]; add r0, #1; str r0, [r1]; bx lr; .balign 4; 1: .word counter
        .size g, .-g
        .section .rodata; table: .word 0, g
        .data; .word 0; counter: .word 10
        """;
    assertThat(GUESTS.results(target, code, "", "")).containsExactly(14L, 14L);
  }

  @ParameterizedTest
  @CsvSource({
    "mem+1016, 0x00ff, Returned",
    "mem+1016, 0x0fff, SIGSEGV on address 0x21100400",
    "mem-8, 0xff00, Returned",
    "mem-8, 0xfff0, SIGSEGV on address 0x210ffffc"
  })
  void onlyActiveLanesFaultOutsideMem(String address, String mask, String outcome) {
    assertThat(GUESTS.run(MVE, MASKED_LOAD, "r0=" + address + " r1=" + mask))
        .singleElement()
        .asString()
        .contains(outcome);
  }

  @ParameterizedTest
  @CsvSource({"0xfe710f4d; bx lr, open VPT blocks", "0xfe312f4d; udf #0, SIGILL"})
  void anOpenVptBlockDoesNotReachTheNextCall(String code, String description) {
    List<List<CallResult>> results =
        GUESTS.run(
            MVE,
            job(MVE, ".inst.w " + code, ""),
            job(MVE, "vmsr p0, r0; vmov.i32 q0, #5; vmov r0, s0; bx lr", "r0=0"));
    assertThat(results.get(0)).singleElement().asString().contains(description);
    assertThat(result(MVE, results.get(1).get(0))).isEqualTo(5);
  }

  @Test
  void aFaultInATailPredicatedLoopCostsOneResult() {
    String code = "mov r1, #100; dlstp.32 lr, r1; 1: vstrw.32 q0, [r0]; letp lr, 1b";
    List<List<CallResult>> results =
        GUESTS.run(MVE, job(MVE, code, "r0=16"), job(MVE, "add r0, #1; bx lr", "r0=41"));
    assertThat(results.get(0)).singleElement().asString().contains("SIGSEGV on address 0x10");
    assertThat(result(MVE, results.get(1).get(0))).isEqualTo(42);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          arm | b g; .section .text.g, "ax"; .thumb; .type g, %function; g: svc #0; bx lr; .size g, .-g
          thumb2 | b.w g; .section .text.g, "ax"; .arm; .type g, %function; g: svc #0; bx lr; .size g, .-g
          arm-be | svc #0
          aarch64-be | svc #0
          aarch64 | .word 0xd4000001; ret
          """)
  void refusesTheHostInEitherInstructionSetAndByteOrder(String id, String code) {
    assertThat(GUESTS.run(Target.named(id).orElseThrow(), code, ""))
        .singleElement()
        .asString()
        .containsAnyOf("system call", "starts with data");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          thumb1 | .inst.w 0xfb90f0f1; bx lr | SIGILL
          thumb1 | ldr r0, [r0]; bx lr | SIGBUS
          triple=armv5te-eabi | .inst 0xe6ff0070; bx lr | SIGILL
          triple=armv6-eabi | .inst 0xe3000001; bx lr | SIGILL
          """)
  void anOlderProcessorFaultsWhereItsHardwareWould(String id, String code, String signal) {
    RecentQemu.require();
    assertThat(GUESTS.run(Target.named(id).orElseThrow(), code, "r0=mem+1"))
        .singleElement()
        .asString()
        .contains(signal);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          vld20.16 {q0, q1}, [r0] | vld2
          vst41.8 {q0, q1, q2, q3}, [r0]! | vst4
          vldrd.u64 q0, [r0, q1] | vldrd
          vstrd.64 q0, [r0, q1, uxtw #3] | vstrd
          vldrd.u64 q0, [q2, #8]! | vldrd
          vld20.32 {q0, q1}, [r0] | Returned
          vldrw.u32 q0, [r0, q1] | Returned
          vldrw.u32 q0, [q2] | Returned
          vldrh.u32 q0, [r0] | Returned
          """)
  void bigEndianAccessesThatQemuGetsWrongAreNotRun(String access, String outcome) {
    RecentQemu.require();
    assertThat(GUESTS.run(Target.MVE_BE, "vdup.32 q2, r0;" + access + "; bx lr", "r0=mem q1=0"))
        .singleElement()
        .asString()
        .contains(outcome);
  }

  @Test
  void theBoardsControlsAreOutOfReach() {
    assertThat(GUESTS.run(MVE, "str r1, [r0]; bx lr", "r0=0xe000ed94 r1=0"))
        .singleElement()
        .isInstanceOf(CallResult.Faulted.class);
  }
}
