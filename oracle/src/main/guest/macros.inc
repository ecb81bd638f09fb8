// Shared by the assembly files.
#include "arch.h"

// Routines have a stack of their own, so that a call dirties little of the one under test.
#define ROUTINE_STACK_SIZE 8192

// As in stand_ins.h. The rest of their page is left for the way to enter_stand_in.
#define STAND_IN_SIZE 16
#define STAND_IN_COUNT 254

// A function for the guest's own use. Only routines are visible to the code under test.
.macro local name
  .globl \name
  .hidden \name
  .type \name, %function
\name:
.endm

// Each entry.S defines `enter`, which goes to run_routine with the `struct routine` after it.
.macro routine_entry name, operation, signature, in_core
  .globl \name
  .type \name, %function
\name:
  enter
  .dc.a \operation
  .byte \in_core
  .asciz "\signature"
  .balign 4
.endm

// The suffix is the float ABI of the caller. With `in_core`, both pass floats in core registers.
.macro routine name, operation, arguments, results=, stored=, in_core=0
  routine_entry \name\().hard, \operation, "\arguments:\results:\stored", \in_core
  routine_entry \name\().soft, \operation, "\arguments:\results:\stored", 1
.endm

// A function that is written out, since its callers rely on more registers than usual.
.macro special_routine name
  .globl \name
  .type \name, %function
\name:
.endm

  .section .rodata
  .balign 8
  .globl __stack_chk_guard
  .type __stack_chk_guard, %object
__stack_chk_guard:
  .quad 0x6b1d93e5c7a2f458

  .bss
  .balign 16
  .skip ROUTINE_STACK_SIZE
routine_stack:
runner_state:
  .skip 16 * 8
