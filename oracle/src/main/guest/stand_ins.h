// What the runner needs of the stand-ins.
#pragma once

#include "guest.h"

#define NONE (-1ull)

// The runner copies the stand-ins to just below the code, where an input can point at them.
// LinkedModule.java has the same numbers.
enum { STAND_INS_SIZE = 4096, STAND_INS = CODE - STAND_INS_SIZE, STAND_IN_SIZE = 16 };

enum { MOST_SEEN = 32 };

extern const u64 stand_in_table[];

// What one input needs beyond registers and `mem`. The patches of globals follow, then the calls:
// first those that must come in this order, then those that may come at any time.
struct script {
  u32 size, patch_count, ordered_count, call_count;
};

// Why a run ended as WRONG_CALL or MISALIGNED_CALL.
extern struct wrong_call {
  u64 stand_in, calls_before, expected, first_wrong, wrong_bits, seen[MOST_SEEN];
} wrong_call;

// Takes none for a job whose code was written in MIR.
void start_script(const struct script *script);
// Whether a function that has returned made all its calls.
enum status finish_script(void);
