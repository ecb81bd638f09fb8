// The ways into and out of the code under test.
#include "arch.h"

#define LOW_X 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29
#define ALL_V LOW_X,30,31

.macro local name
  .globl \name
  .hidden \name
\name:
.endm

.macro address register, symbol
  adrp \register, \symbol
  add \register, \register, :lo12:\symbol
.endm

// Loads or stores all but X30, which points at the register file.
.macro transfer operation
  .irp n, LOW_X
    \operation x\n, [x30, #16 * \n]
  .endr
  .irp n, ALL_V
    \operation q\n, [x30, #16 * (32 + \n)]
  .endr
.endm

// The runner uses no vector registers, so these and SP are all that it needs back.
.macro transfer_runner operation
  .irp n, 19,20,21,22,23,24,25,26,27,28,29,30
    \operation x\n, [x1, #8 * (\n - 18)]
  .endr
.endm

  .arch armv8-a+simd
  .text
local _start
  b serve

local system_call
  mov x8, x6
  svc #0
  ret

local call_function
  address x1, runner_state
  transfer_runner str
  mov x2, sp
  str x2, [x1]
  adrp x1, callee
  str x0, [x1, :lo12:callee]
  address x30, registers_in
  ldr x0, [x30, #16 * SP_UNIT]
  mov sp, x0
  ldr w0, [x30, #16 * NZCV_UNIT]
  msr nzcv, x0
  transfer ldr
  adrp x30, callee
  ldr x30, [x30, :lo12:callee]
  blr x30
  address x30, registers_out
  transfer str
  mov x0, sp
  str x0, [x30, #16 * SP_UNIT]
  mov w0, #0 // RETURNED
local abandon_call
  address x1, runner_state
  transfer_runner ldr
  ldr x2, [x1]
  mov sp, x2
  mrs x2, fpcr
  cbz x2, 1f
  msr fpcr, xzr
1:
  ret

// The only global symbols are these routines. Each checks SP's alignment, which QEMU does not,
// and then destroys all that a callee may, so that a value wrongly kept across the call is lost.
.macro routine name, body
  .globl \name
  .type \name, %function
\name:
  mov x16, sp
  tst x16, #15
  b.ne misaligned_stack
  stp x29, x30, [sp, #-16]!
  bl \body
  b leave_routine
.endm

routine memcpy, move_bytes
routine memmove, move_bytes
routine memset, set_bytes
routine __udivti3, unsigned_quotient
routine __umodti3, unsigned_remainder
routine __divti3, signed_quotient
routine __modti3, signed_remainder
routine __multi3, product
routine __muloti4, checked_product
routine __ashlti3, shift_left
routine __lshrti3, shift_right_logical
routine __ashrti3, shift_right_arithmetic

misaligned_stack:
  brk #0

leave_routine:
  ldr x2, =0xdeadbeef5eed1e55
  .irp n, 3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18
    ror x\n, x2, #\n
  .endr
  .irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    dup v\n\().2d, x2
  .endr
  .irp n, 8,9,10,11,12,13,14,15
    mov v\n\().d[1], x2
  .endr
  ldp x29, x30, [sp], #16
  ret

  .bss
  .balign 8
callee:
  .skip 8
runner_state:
  .skip 8 * 13
