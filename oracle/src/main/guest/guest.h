// What the runner needs from the system below it. docs/execution.md describes the protocol.
#pragma once

#include "arch.h"

typedef unsigned char u8;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef __UINTPTR_TYPE__ uptr;

#define PAGE 4096
#define PAGE_ALIGNED __attribute__((aligned(PAGE)))

// How a call ended. Reply.java has the same numbers.
enum status { RETURNED, SIGNALLED, TIMED_OUT, CLOBBERED, WROTE_ABOVE_STACK };

enum access { NO_ACCESS = 0, READ_ONLY = 1, READ_WRITE = 3, READ_EXECUTE = 5 };

// The runner.
_Noreturn void serve(void);
void on_fault(int signal, uptr address, uptr pc);
void on_tick(void);

// The system.
void install_handlers(void);
void leave_handler(void);
void map_page(uptr address);
void protect(void *start, uptr size, enum access access);
void read_exactly(void *to, uptr size);
void write_exactly(const void *from, uptr size);
_Noreturn void quit(int code);

// The architecture. A register file has two 64-bit slots for each unit of the Java Machine.
extern u64 registers_in[SLOT_COUNT];
extern u64 registers_out[SLOT_COUNT];

// Runs `code` on registers_in, and leaves what it returns with in registers_out.
enum status call_function(const void *code);
// Makes the running call_function return `status`.
_Noreturn void abandon_call(enum status status);
long system_call(long a, long b, long c, long d, long e, long f, long number);
