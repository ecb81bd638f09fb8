// 32-bit Arm, under Linux or on the bare M profile. Units 0 to 15 are R0 to PC, 16 to 31 Q0 to Q15.
#pragma once

#define SLOT_COUNT (2 * 39)
#define SCALABLE_SLOT_COUNT 0
#define SP_UNIT 13
#define Q0_UNIT 16
#define APSR_UNIT 32
#define FPSCR_UNIT 33
// ITSTATE's unit. It holds 1 where a VPT block is open.
#define BLOCK_UNIT 36
#define VPR_UNIT 37
// Where a slot's low 32 bits lie in it.
#ifdef __ARMEB__
#define LOW_WORD 4
#else
#define LOW_WORD 0
#endif

#ifdef __ARM_ARCH_6M__
#define PRESERVED_UNITS 4, 5, 6, 7, 8, 9, 10, 11, SP_UNIT
#define PRESERVED_SLOTS
#else
// R4 to R11, SP, FPSCR's control bits, and the absence of a VPT block.
#define PRESERVED_UNITS 4, 5, 6, 7, 8, 9, 10, 11, SP_UNIT, FPSCR_UNIT, BLOCK_UNIT
// D8 to D15.
#define PRESERVED_SLOTS 40, 41, 42, 43, 44, 45, 46, 47
#endif

#define STACK_ALIGNMENT 8
// The bytes between floating-point arguments of a size; none where they travel as integers.
#define FLOAT_STRIDE(size) ((size) > 8 ? 0 : (size) < 4 ? 4 : (size))

#ifdef BOARD
// The finest division of memory that QEMU checks at full speed.
#define PAGE 1024
#else
#define PAGE 4096
#endif

#define SYS_READ 3
#define SYS_WRITE 4
#define SYS_SETITIMER 104
#define SYS_MPROTECT 125
#define SYS_RT_SIGACTION 174
#define SYS_RT_SIGPROCMASK 175
#define SYS_SIGALTSTACK 186
#define SYS_MMAP 192
#define SYS_EXIT_GROUP 248
#define SYS_PRLIMIT64 369
#define SYS_SET_TLS 0xf0005

// Indices of pointer-sized words in siginfo_t and ucontext_t.
#define SIGINFO_ADDRESS 3
#define UCONTEXT_PC 23
