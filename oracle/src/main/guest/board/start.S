// Reset and exceptions on the MPS3 AN547 board.
  .syntax unified
  .cpu cortex-m55

// The end of the data TCM, which no MPU region opens to unprivileged code.
#define HANDLER_STACK 0x20080000
#define UNPRIVILEGED_ON_PSP 3
#define RETURN_TO_THREAD_ON_PSP 0xfffffffd

  .section .vectors, "a"
  .word HANDLER_STACK, reset
  .rept 9
    .word fault
  .endr
  .word service, fault, fault, fault, on_tick

.macro handler name
  .globl \name
  .hidden \name
  .thumb_func
\name:
.endm

  .text
// The runner is as unprivileged as the code that it calls, so a call changes no mode.
handler reset
  bl configure_core
  ldr r0, =runner_stack
  msr psp, r0
  movs r0, #UNPRIVILEGED_ON_PSP
  msr control, r0
  isb
  b serve

handler fault
  mrs r0, psp
  b handle_fault

handler service
  mrs r0, psp
  b handle_service

// Returns from the exception to the frame in R0, and forgets the handler's own stack.
handler return_to
  msr psp, r0
  ldr r0, =HANDLER_STACK
  msr msp, r0
  movs r0, #0
  vmsr vpr, r0
  ldr r0, =RETURN_TO_THREAD_ON_PSP
  bx r0

  .bss
  .balign 8
  .skip 8192
runner_stack:
