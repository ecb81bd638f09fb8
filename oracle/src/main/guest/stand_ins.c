// Plays the functions that the code under test only declares. The host has worked out each call and
// its answer beforehand; ScriptWriter.java writes what is read here.
#include "stand_ins.h"

enum { CLOBBER_WORDS = 5, SCRAMBLED_FRAME = 64 };
_Static_assert(SLOT_COUNT <= 32 * CLOBBER_WORDS, "a call has a bit for each slot");

enum action { CHECK, SET, TAKE, COPY };
enum space { REGISTERS, ARGUMENTS, ABSOLUTE, BEHIND };

// Checks or sets the bits of `mask`, or takes a pointer for the steps that follow.
struct step {
  u8 action, space, length, unused;
  u32 at; // A bit of the register file, an offset or an address.
  u64 mask, value; // Of memory, the first byte is in the lowest bits.
};

struct call {
  u32 check_count, answer_count, stand_in;
  u16 stops, keeps_scalable;
  u32 alignment, stack_bytes, popped_bytes;
  u32 clobbered[CLOBBER_WORDS];
  struct step steps[];
};

u64 registers_at_call[FILE_SIZE];
u64 registers_after_call[FILE_SIZE];
struct wrong_call wrong_call;

static const struct script *script;
static const struct call *next_call;
static u32 calls_made;
static uptr stack_pointer, taken;

static u8 *address_of(const struct step *step) {
  uptr base = step->space == ARGUMENTS ? stack_pointer : step->space == BEHIND ? taken : 0;
  return (u8 *)(base + step->at);
}

static u64 read_place(const struct step *step) {
  if (step->space == REGISTERS) {
    return registers_at_call[step->at / 64] >> step->at % 64;
  }
  u64 bits = 0;
  for (int i = step->length - 1; i >= 0; i--) {
    bits = bits << 8 | address_of(step)[i];
  }
  return bits;
}

static void write_place(const struct step *step, u64 bits) {
  if (step->space == REGISTERS) {
    u64 *slot = &registers_after_call[step->at / 64];
    *slot = (*slot & ~(step->mask << step->at % 64)) | (bits & step->mask) << step->at % 64;
    return;
  }
  for (int i = 0; i < step->length; i++, bits >>= 8) {
    address_of(step)[i] = bits;
  }
}

static void take(const struct step *step) {
  taken = step->space == REGISTERS ? (uptr)read_place(step) : *(uptr *)address_of(step);
}

static const struct step *perform(const struct step *step, u32 count) {
  for (const struct step *end = step + count; step < end; step++) {
    if (step->action == TAKE) {
      take(step);
    } else {
      write_place(step, step->action == COPY ? taken : step->value);
    }
  }
  return step;
}

static const struct call *after(const struct call *call) {
  return (const struct call *)(call->steps + call->check_count + call->answer_count);
}

// Notes what it saw. It follows no pointer of a call that is wrong already.
static int matches(const struct call *call, u32 index) {
  wrong_call.expected = index;
  wrong_call.first_wrong = NONE;
  u32 checked = 0;
  for (const struct step *step = call->steps; step < call->steps + call->check_count; step++) {
    if (step->action == TAKE && wrong_call.first_wrong != NONE) {
      break;
    } else if (step->action == TAKE) {
      take(step);
      continue;
    }
    u64 bits = read_place(step);
    if (checked < MOST_SEEN) {
      wrong_call.seen[checked] = bits;
    }
    if ((bits & step->mask) != step->value && wrong_call.first_wrong == NONE) {
      wrong_call.first_wrong = checked;
      wrong_call.wrong_bits = bits;
    }
    checked++;
  }
  return wrong_call.first_wrong == NONE;
}

static void expect_next(u64 stand_in) {
  wrong_call.stand_in = stand_in;
  wrong_call.calls_before = calls_made;
  wrong_call.expected = calls_made < script->ordered_count ? calls_made : NONE;
}

static const struct call *find_call(u32 stand_in) {
  expect_next(stand_in);
  const struct call *call = next_call;
  if (calls_made < script->ordered_count && call->stand_in == stand_in &&
      matches(call, calls_made)) {
    next_call = after(call);
    calls_made++;
    return call;
  }
  for (u32 i = calls_made; i < script->call_count; i++, call = after(call)) {
    if (i >= script->ordered_count && call->stand_in == stand_in && matches(call, i)) {
      return call;
    }
  }
  resume_runner(WRONG_CALL);
}

void start_script(const struct script *next) {
  script = next;
  calls_made = 0;
  if (script != 0) {
    next_call = (const void *)perform((const void *)(script + 1), script->patch_count);
  }
}

enum status finish_script(void) {
  expect_next(NONE);
  return wrong_call.expected == NONE ? RETURNED : WRONG_CALL;
}

// Takes an address in the stand-in that was called, and gives the stack pointer after it.
uptr run_stand_in(uptr inside, uptr sp) {
  if (script == 0) {
    on_fault(SIGSEGV, inside, inside);
  }
  stack_pointer = sp;
  const struct call *call = find_call((inside - 2 - STAND_INS) / STAND_IN_SIZE);
  if (sp & (call->alignment - 1)) {
    wrong_call.wrong_bits = sp;
    resume_runner(MISALIGNED_CALL);
  } else if (call->stops) {
    resume_runner(STOPPED);
  }
  for (u32 i = 0; i < SLOT_COUNT; i++) {
    int is_lost = call->clobbered[i / 32] >> i % 32 & 1 &&
                  registers_at_call[i] - SHADOW_STACK >= SHADOW_STACK_SIZE;
    registers_after_call[i] = is_lost ? SCRAMBLED + i : registers_at_call[i];
  }
  scramble_scalable(registers_after_call, registers_at_call, call->keeps_scalable);
  perform(call->steps + call->check_count, call->answer_count);
  // A callee owns its stack arguments, and all below them.
  for (uptr at = sp - SCRAMBLED_FRAME; at + sizeof(u32) <= sp + call->stack_bytes; at += 4) {
    *(volatile u32 *)at = (u32)SCRAMBLED;
  }
  return sp + call->popped_bytes;
}
