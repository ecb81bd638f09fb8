// The ways into and out of the code under test.
#include "../macros.inc"

#define LOW_X 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29
#define ALL_V LOW_X,30,31
#define ALL_P 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15

.macro address register, symbol
  adrp \register, \symbol
  add \register, \register, :lo12:\symbol
.endm

// A register file has the low half of a vector register first, in either byte order.
.macro transfer_vector operation, n
#ifdef __AARCH64EB__
  .ifc \operation, str
    ext v\n\().16b, v\n\().16b, v\n\().16b, #8
  .endif
  \operation q\n, [x30, #16 * (32 + \n)]
  ext v\n\().16b, v\n\().16b, v\n\().16b, #8
#else
  \operation q\n, [x30, #16 * (32 + \n)]
#endif
.endm

// Goes to `label` on a processor without SVE.
.macro unless_sve scratch, label
  adrp \scratch, vector_bytes
  ldr \scratch, [\scratch, :lo12:vector_bytes]
  cbz \scratch, \label
.endm

// SVE loads and stores a whole register with its lowest byte first, in either byte order.
.macro swap_scalable_slots
#ifdef __AARCH64EB__
  add x0, x30, #8 * FIRST_Z_SLOT
  mov x1, #SCALABLE_SLOT_COUNT
7:
  ldr x2, [x0]
  rev x2, x2
  str x2, [x0], #8
  sub x1, x1, #1
  cbnz x1, 7b
#endif
.endm

// Copies each V register between its own slots and the first two of its Z register.
.macro copy_low_halves operation
  .irp n, ALL_V
    .ifc \operation, ldr
      ldr q0, [x30, #16 * (32 + \n)]
      str q0, [x30, #8 * (FIRST_Z_SLOT + Z_SLOTS * \n)]
    .else
      ldr q0, [x30, #8 * (FIRST_Z_SLOT + Z_SLOTS * \n)]
      str q0, [x30, #16 * (32 + \n)]
    .endif
  .endr
.endm

.macro transfer_scalable operation
  add x0, x30, #8 * FIRST_Z_SLOT
  .irp n, ALL_V
    \operation z\n, [x0]
    add x0, x0, #8 * Z_SLOTS
  .endr
  .irp n, ALL_P
    \operation p\n, [x0]
    add x0, x0, #8 * P_SLOTS
  .endr
.endm

// Destroys X0 to X2, and keeps the flags.
.macro transfer_vectors operation
  unless_sve x0, 8f
  .ifc \operation, ldr
    copy_low_halves ldr
    swap_scalable_slots
    transfer_scalable ldr
    swap_scalable_slots
  .else
    transfer_scalable str
    swap_scalable_slots
    copy_low_halves str
  .endif
  b 9f
8:
  .irp n, ALL_V
    transfer_vector \operation, \n
  .endr
9:
.endm

// Loads or stores all but X30, which points at the register file.
.macro transfer operation
  .ifc \operation, ldr
    transfer_vectors ldr
  .endif
  .irp n, LOW_X
    \operation x\n, [x30, #16 * \n]
  .endr
  .ifc \operation, str
    transfer_vectors str
  .endif
.endm

// The runner uses no vector registers, so these and SP are all that it needs back.
.macro transfer_runner operation
  .irp n, 19,20,21,22,23,24,25,26,27,28,29,30
    \operation x\n, [x1, #8 * (\n - 18)]
  .endr
.endm

.macro fill_predicate register
  ptrue \register\().h, mul3
.endm

// Gives SVE's predicates the same contents each time, where the processor has them.
.macro fill_predicates scratch
  unless_sve \scratch, 1f
  .irp n, ALL_P
    fill_predicate p\n
  .endr
1:
.endm

  .arch armv8-a+simd+sve
  .text
local _start
  mrs x0, id_aa64pfr0_el1
  ubfx x0, x0, #32, #4
  cbz x0, 1f
  rdvl x0, #1
  adrp x1, vector_bytes
  str x0, [x1, :lo12:vector_bytes]
1:
  b serve

local system_call
  mov x8, x6
  svc #0
  ret

local set_thread_pointer
  msr tpidr_el0, x0
  ret

// The second word of a descriptor is the variable's offset from the thread pointer.
special_routine __tlsdesc_static
  ldr x0, [x0, #8]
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
  ldr x0, [x30, #16 * NZCV_UNIT]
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
local resume_runner
  address x1, runner_state
  transfer_runner ldr
  ldr x2, [x1]
  mov sp, x2
  mrs x2, fpcr
  cbz x2, 1f
  msr fpcr, xzr
1:
  ret

.macro enter
  adr x16, 1f
  b enter_routine
1:
.endm

#include "../routines/table.inc"
#include "../routines/outline_atomics.inc"

// Checks SP's alignment, which QEMU does not, and afterwards destroys all that a callee may, so
// that a value wrongly kept across the call is lost.
enter_routine:
  mov x17, sp
  tst x17, #STACK_ALIGNMENT - 1
  b.ne misaligned_stack
  stp x29, x30, [sp, #-128]!
  mov x29, sp
  stp q0, q1, [x29, #16]
  str q2, [x29, #48]
  str x18, [x29, #112]
  stp x0, x1, [x29, #64]
  stp x2, x3, [x29, #80]
  stp x4, x5, [x29, #96]
  address x3, routine_stack
  mov sp, x3
  mov x0, x16
  add x1, x29, #64
  add x2, x29, #16
  bl run_routine
  mov sp, x29
  fill_predicates x0
  ldr q0, [x29, #16]
  ldp x0, x1, [x29, #64]
  ldp x2, x3, [x29, #80]
  .irp n, 4,5,6,7,8,9,10,11,12,13,14,15,16,17
    ror x\n, x3, #\n
  .endr
  // X18 stays if it points into the shadow stack.
  ldr x18, [x29, #112]
  lsr x30, x18, #16
  sub x30, x30, #0x7, lsl #12
  cmp x30, #0x600
  csel x18, x18, x3, eq
  .irp n, 1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    dup v\n\().2d, x3
  .endr
  .irp n, 8,9,10,11,12,13,14,15
    mov v\n\().d[1], x3
  .endr
  ldp x29, x30, [sp], #128
  ret

misaligned_stack:
  brk #0

  .bss
  .balign 8
callee:
  .skip 8
  .globl vector_bytes
  .hidden vector_bytes
vector_bytes:
  .skip 8

#include "stand_ins.inc"
