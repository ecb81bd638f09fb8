// Each stand-in has an entry for Thumb and one for ARM. Both touch no register, and reach
// enter_stand_in with an address in the entry on the stack, and the return address above it.
  .text
  .balign STAND_IN_SIZE
  .globl stand_in_table
  .hidden stand_in_table
stand_in_table:
  .rept STAND_IN_COUNT
    .thumb
    push {lr}
    bl 1f
    mov r8, r8
#if __ARM_ARCH_PROFILE == 'M'
    .skip 8
#else
    .arm
    push {lr}
    bl 2f
#endif
  .endr
  .thumb
1:
  push {r0, r1, lr}
  ldr r0, 3f
  str r0, [sp, #4]
  pop {r0, pc}
#if __ARM_ARCH_PROFILE != 'M'
  .arm
2:
  push {lr}
  ldr pc, 3f
#endif
3:
  .word enter_stand_in
