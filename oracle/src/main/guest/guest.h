// What the runner needs from the system below it. docs/execution.md describes the protocol.
#pragma once

#include "arch.h"

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef __UINTPTR_TYPE__ uptr;

// Far from anything that a small or a random value points at. Linker.java has the same numbers.
enum {
  CODE = 0x6d400000,
  CODE_SIZE = 64 << 20,
  JOBS = 0x72000000,
  JOBS_SIZE = 32 << 20,
  GLOBALS = 0x75000000,
  GLOBALS_SIZE = 16 << 20,
  // Thread-local variables are among the globals.
  THREAD_POINTER = GLOBALS - 256,
  // No routine or stand-in destroys a pointer into it. aarch64/entry.S has the same numbers.
  SHADOW_STACK = GLOBALS + GLOBALS_SIZE,
  SHADOW_STACK_SIZE = 1 << 16,
  STACK = 0x78000000,
  STACK_SIZE = 64 << 20,
  REGIONS_END = STACK + STACK_SIZE + PAGE,
};

enum region { CODE_REGION, JOB_REGION, GLOBAL_REGION, STACK_REGION, CALLER_REGION, MEM_REGION };
#define REGION_COUNT (MEM_REGION + 1)

enum access { NO_ACCESS = 0, READ_ONLY = 1, READ_WRITE = 3, READ_EXECUTE = 5 };

// How a call ended. GuestReply.java has the same numbers, but for the last two, which it never sees.
enum status {
  RETURNED,
  SIGNALLED,
  TIMED_OUT,
  CLOBBERED,
  WROTE_ABOVE_STACK,
  WRONG_CALL,
  MISALIGNED_CALL,
  NEEDS_STACK,
  STOPPED,
};

// Every system describes a fault in Linux's terms.
enum { SIGILL = 4, SIGTRAP = 5, SIGBUS = 7, SIGFPE = 8, SIGSEGV = 11 };

#define SCRAMBLED 0xdeadbeef5eed1e55ull

// As in the Guest of the Java side. The board's clock counts instructions, so it needs no margin
// for noise, and QEMU can take twenty times as long over them as that clock says.
#ifdef BOARD
enum { TICK_MICROSECONDS = 2000 };
#else
enum { TICK_MICROSECONDS = 20000 };
#endif

// The runner.
_Noreturn void serve(void);
_Noreturn void on_fault(int signal, uptr address, uptr pc);
void on_tick(void);

// The system.
void start_system(void);
// Sets addresses aside for regions.
void reserve(uptr start, uptr size);
// Allows `access` to these pages, and none to the others that the region had. Contents stay.
void set_region(enum region region, uptr start, uptr size, enum access access);
// Both give the number of bytes moved, and zero when the host has gone.
uptr read_some(void *to, uptr size);
uptr write_some(const void *from, uptr size);
// Leaves the handler of a fault or a tick by way of resume_runner.
_Noreturn void abandon_call(enum status status);
_Noreturn void quit(int code);

// The architecture. A register file has two 64-bit slots for each unit of the Java Machine.
#define FILE_SIZE (SLOT_COUNT + SCALABLE_SLOT_COUNT)
extern u64 registers_in[FILE_SIZE];
extern u64 registers_out[FILE_SIZE];

// Of SVE's registers, the first slot in which two files differ that its convention keeps; else 0.
uptr changed_scalable_slot(const u64 *before, const u64 *after);
// Leaves them as a callee may.
void scramble_scalable(u64 *after, const u64 *before, int keeps);

// Runs `code` on registers_in, and leaves what it returns with in registers_out.
enum status call_function(uptr code);
// Makes the running call_function return `status`.
_Noreturn void resume_runner(enum status status);
long system_call(long a, long b, long c, long d, long e, long f, long number);
void set_thread_pointer(uptr address);
