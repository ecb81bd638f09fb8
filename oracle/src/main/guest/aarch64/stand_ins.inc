// The way into a stand-in and back. Each is told by its own address, and so touches no register.
  .text
  .balign STAND_IN_SIZE
  .globl stand_in_table
  .hidden stand_in_table
stand_in_table:
  .rept STAND_IN_COUNT
    udf #0
    udf #0
    str x30, [sp, #-16]!
    bl 1f
  .endr
1:
  str x30, [sp, #8]
  ldr x30, 2f
  br x30
  .balign 8
2:
  .quad enter_stand_in

local enter_stand_in
  address x30, registers_at_call
  transfer str
  ldp x19, x0, [sp], #16
  mov x1, sp
  address x2, routine_stack
  mov sp, x2
  bl run_stand_in
  mov sp, x0
  str x19, [sp, #-16]!
  address x30, registers_after_call
  ldr x0, [x30, #16 * NZCV_UNIT]
  msr nzcv, x0
  transfer ldr
  ldr x30, [sp], #16
  ret
