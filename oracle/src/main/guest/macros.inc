// Shared by the assembly files.
#include "arch.h"

// Routines have a stack of their own, so that a call dirties little of the one under test.
#define ROUTINE_STACK_SIZE 4096

// A function for the guest's own use. Only routines are visible to the code under test.
.macro local name
  .globl \name
  .hidden \name
  .type \name, %function
\name:
.endm

// Each entry.S defines `enter`, which goes to run_routine with the `struct routine` after it.
.macro routine name, operation, arguments, results=, stored=, in_core=0
  .globl \name
  .type \name, %function
\name:
  enter
  .dc.a \operation
  .byte \in_core
  .asciz "\arguments:\results:\stored"
  .balign 4
.endm

  .bss
  .balign 16
  .skip ROUTINE_STACK_SIZE
routine_stack:
runner_state:
  .skip 16 * 8
