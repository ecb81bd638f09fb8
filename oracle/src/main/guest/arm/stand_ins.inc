// The way into a stand-in and back.
  .text
  .balign 4
local enter_stand_in
  constant lr, registers_at_call
  transfer_core str
  transfer_float vstm
  pop {r0, r4}
  mov r1, sp
  constant r2, routine_stack
  mov sp, r2
  bl run_stand_in
  mov sp, r0
  push {r4}
  constant lr, registers_after_call
  transfer_float vldm
  constant r0, 0x5eed1e55
  msr apsr_nzcvq, r0
#if HAS_MVE
  vmsr p0, r0
#endif
  transfer_core ldr
  pop {pc}
  .ltorg

#include "stand_in_table.inc"
