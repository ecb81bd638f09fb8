// AArch64 under Linux. Units 0 to 30 are X0 to X30, 31 is SP, 32 to 63 are V0 to V31.
#pragma once

#define SLOT_COUNT (2 * 68)
// After those come Z0 to Z31 and P0 to P15 at their longest, as in ScalableRegisters.java.
#define Z_SLOTS 32
#define P_SLOTS 4
#define FIRST_Z_SLOT SLOT_COUNT
#define FIRST_P_SLOT (FIRST_Z_SLOT + 32 * Z_SLOTS)
#define SCALABLE_SLOT_COUNT (32 * Z_SLOTS + 16 * P_SLOTS)
#define SP_UNIT 31
#define NZCV_UNIT 65
// X19 to X29 and SP.
#define PRESERVED_UNITS 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, SP_UNIT
// The low halves of V8 to V15.
#define PRESERVED_SLOTS 80, 82, 84, 86, 88, 90, 92, 94

#define STACK_ALIGNMENT 16
// The bytes between floating-point arguments of a size.
#define FLOAT_STRIDE(size) 16
#define PAGE 4096

#define SYS_READ 63
#define SYS_WRITE 64
#define SYS_EXIT_GROUP 94
#define SYS_SETITIMER 103
#define SYS_SIGALTSTACK 132
#define SYS_RT_SIGACTION 134
#define SYS_RT_SIGPROCMASK 135
#define SYS_MMAP 222
#define SYS_MPROTECT 226
#define SYS_PRLIMIT64 261

// Indices of pointer-sized words in siginfo_t and ucontext_t.
#define SIGINFO_ADDRESS 2
#define UCONTEXT_PC 55
