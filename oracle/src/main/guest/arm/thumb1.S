// The ways into and out of the code under test on Armv6-M, which has no floating-point registers.
// entry.S says why each step is taken.
  .syntax unified
  .thumb
#include "../macros.inc"

// Through R0, between the registers from R8 and the words from R7, which lie `stride` apart.
.macro load_high stride
  .irp n, 8,9,10,11,12
    ldr r0, [r7, #\stride * (\n - 8)]
    mov r\n, r0
  .endr
.endm

.macro store_high stride
  .irp n, 8,9,10,11,12
    mov r0, r\n
    str r0, [r7, #\stride * (\n - 8)]
  .endr
.endm

  .text
local _start
  bl serve

local system_call
  push {r4, r5, r7, lr}
  ldr r4, [sp, #16]
  ldr r5, [sp, #20]
  ldr r7, [sp, #24]
  svc #0
  pop {r4, r5, r7, pc}

local set_thread_pointer
  bx lr

local call_function
  push {r4-r7, lr}
  mov lr, r0
  ldr r7, =runner_state
  store_high 4
  mov r0, sp
  str r0, [r7, #20]
  ldr r7, =registers_in + 16 * 8
  load_high 16
  ldr r0, [r7, #16 * (SP_UNIT - 8)]
  mov sp, r0
  ldr r7, =registers_in + 16 * APSR_UNIT
  ldr r0, [r7]
  msr apsr_nzcvq, r0
  ldr r7, =registers_in
  .irp n, 0,1,2,3,4,5,6,7
    ldr r\n, [r7, #16 * \n]
  .endr
  blx lr
  mov lr, r7
  ldr r7, =registers_out
  .irp n, 0,1,2,3,4,5,6
    str r\n, [r7, #16 * \n]
  .endr
  mov r0, lr
  str r0, [r7, #16 * 7]
  adds r7, #16 * 8
  store_high 16
  mov r0, sp
  str r0, [r7, #16 * (SP_UNIT - 8)]
  movs r0, #0 // RETURNED
local resume_runner
  mov r1, r0
  ldr r7, =runner_state
  load_high 4
  ldr r0, [r7, #20]
  mov sp, r0
  mov r0, r1
  pop {r4-r7, pc}
  .ltorg

// The call leaves the address of the `struct routine`, plus one, in LR.
.macro enter
  mov r12, lr
  nop
  bl enter_routine
.endm

  .balign 4
#include "../routines/table.inc"
#include "../routines/aeabi.inc"

enter_routine:
  push {r0-r3}
  mov r1, sp
  lsls r0, r1, #32 - 3
  bne misaligned_stack
  mov r3, r12
  push {r3, r4}
  mov r4, sp
  // No routine is asked for floats in their own registers, but it scrambles their places.
  ldr r2, =routine_stack - 16
  mov sp, r2
  mov r0, lr
  subs r0, #1
  bl run_routine
  mov sp, r4
  pop {r3, r4}
  mov lr, r3
  ldr r3, =0x5eed1e55
  mov r12, r3
  msr apsr_nzcvq, r3
  pop {r0-r3}
  bx lr

misaligned_stack:
  bkpt #0
  .ltorg

local enter_stand_in
  mov lr, r7
  ldr r7, =registers_at_call
  .irp n, 0,1,2,3,4,5,6
    str r\n, [r7, #16 * \n]
  .endr
  mov r0, lr
  str r0, [r7, #16 * 7]
  adds r7, #16 * 8
  store_high 16
  pop {r0, r4}
  mov r1, sp
  ldr r2, =routine_stack
  mov sp, r2
  bl run_stand_in
  mov sp, r0
  push {r4}
  ldr r7, =registers_after_call + 16 * 8
  load_high 16
  ldr r0, =0x5eed1e55
  msr apsr_nzcvq, r0
  ldr r7, =registers_after_call
  .irp n, 0,1,2,3,4,5,6,7
    ldr r\n, [r7, #16 * \n]
  .endr
  pop {pc}
  .ltorg

#include "stand_in_table.inc"
