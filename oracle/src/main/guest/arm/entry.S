// The ways into and out of the code under test, for processors with floating-point registers.
  .syntax unified
#ifdef __thumb__
  .thumb
#endif
#include "../macros.inc"

#if __ARM_ARCH_PROFILE == 'M'
#define HAS_MVE 1
// LTPSIZE is 4: no tail predication.
#define DEFAULT_FPSCR 0x40000
  .cpu cortex-m55
#else
#define HAS_MVE 0
#define DEFAULT_FPSCR 0
  .fpu vfpv3
#endif

#define HAS_D32 (__ARM_ARCH == 7)

#define FPSCR_CONTROL 0x07ff9f00

.macro constant register, value
  ldr \register, =\value
.endm

// These load or store by way of LR, which points at the register file.
.macro transfer_core operation
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12
    \operation r\n, [lr, #16 * \n + LOW_WORD]
  .endr
.endm

.macro transfer_float operation
  add r0, lr, #16 * Q0_UNIT
  \operation r0!, {d0-d15}
#if HAS_D32
  \operation r0, {d16-d31}
#endif
.endm

  .text
local _start
  b serve

local system_call
  push {r4, r5, r7, lr}
  ldrd r4, r5, [sp, #16]
  ldr r7, [sp, #24]
  svc #0
  pop {r4, r5, r7, pc}

local set_thread_pointer
#if HAS_MVE
  // The M profile has no register for it.
  bx lr
#else
#if __ARM_ARCH >= 7
  // Linux sets only the read-only register, and +read-tp-tpidrurw reads the other.
  mcr p15, 0, r0, c13, c0, 2
#endif
  push {r7, lr}
  constant r7, SYS_SET_TLS
  svc #0
  pop {r7, pc}
#endif

local call_function
  constant r1, runner_state
  mov r2, sp
  stm r1, {r2, r4-r11, lr}
  constant r1, callee
  str r0, [r1]
  constant lr, registers_in
  ldr r0, [lr, #16 * SP_UNIT + LOW_WORD]
  mov sp, r0
  mov r0, #DEFAULT_FPSCR
  str r0, [lr, #16 * FPSCR_UNIT + LOW_WORD]
  vmsr fpscr, r0
  mov r0, #0
  str r0, [lr, #16 * BLOCK_UNIT + LOW_WORD]
#if HAS_MVE
  // A call that was abandoned can leave a VPT block open.
  .rept 4
    vmov q1, q1
  .endr
  ldr r0, [lr, #16 * VPR_UNIT + LOW_WORD]
  vmsr p0, r0
#endif
  transfer_float vldm
  ldr r0, [lr, #16 * APSR_UNIT + LOW_WORD]
  msr apsr_nzcvq, r0
  transfer_core ldr
  constant lr, callee
  ldr lr, [lr]
  blx lr
  constant lr, registers_out
  transfer_core str
  transfer_float vstm
  mov r0, sp
  str r0, [lr, #16 * SP_UNIT + LOW_WORD]
  vmrs r0, fpscr
  constant r1, FPSCR_CONTROL
  and r0, r0, r1
  str r0, [lr, #16 * FPSCR_UNIT + LOW_WORD]
  mov r0, #0 // RETURNED
#if HAS_MVE
  vmrs r1, p0
  str r1, [lr, #16 * VPR_UNIT + LOW_WORD]
  // Only privileged code sees VPR's masks, but an open block keeps the first move from happening.
  vmsr p0, r0
  mov r1, #1
  vmov s0, r1
  vmov.i32 q0, #0
  .rept 3
    vmov q1, q1
  .endr
  vstr s0, [lr, #16 * BLOCK_UNIT + LOW_WORD]
#endif
local resume_runner
  constant r1, runner_state
  ldm r1, {r2, r4-r11, lr}
  mov sp, r2
  bx lr
  .ltorg

.macro enter
  adr r12, 1f
  b enter_routine
  .balign 4
1:
.endm

#include "../routines/table.inc"
#include "../routines/aeabi.inc"

// Checks SP's alignment, which QEMU does not, and afterwards destroys all that a callee may, so
// that a value wrongly kept across the call is lost.
enter_routine:
  // These and the stack arguments above them make one array.
  push {r0-r3}
  mov r1, sp
  tst r1, #STACK_ALIGNMENT - 1
  bne misaligned_stack
  vpush {d0-d2}
  mov r2, sp
  push {r4, lr}
  mov r4, sp
  constant r3, routine_stack
  mov sp, r3
  mov r0, r12
  bl run_routine
  mov sp, r4
  constant r12, 0x5eed1e55
  msr apsr_nzcvq, r12
  .irp n, 3,4,5,6,7
    vmov d\n, r12, r12
  .endr
#if HAS_MVE
  vmsr p0, r12
#elif HAS_D32
  .irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    vmov d\n, r12, r12
  .endr
#endif
  pop {r4, lr}
  vpop {d0-d2}
  pop {r0-r3}
  bx lr

misaligned_stack:
  bkpt #0
  .ltorg

  .bss
  .balign 4
callee:
  .skip 4

#include "stand_ins.inc"
