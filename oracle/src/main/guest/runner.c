// Runs batches of functions on their inputs, and reports what each call did.
// docs/execution.md describes the protocol.
#include "guest.h"

#define WORDS(bytes) ((bytes) / sizeof(u64))
#define FILLER 0xa5c3e1978b6d4f2dull

enum {
  // Request.java states the same sizes.
  CODE_SIZE = 64 << 20,
  JOBS_SIZE = 32 << 20,
  STACK_SIZE = 64 << 20,
  // Only this much of the stack is filled anew between the calls of a quick job.
  NEAR_STACK_SIZE = 512,
  // Lies above SP, and keeps SP from being better aligned than the convention promises.
  CANARY_SIZE = 16,
  // Memory is compared in blocks of this many words, without a branch.
  BLOCK = 32,
  CORRUPTED = 70,
};

u64 registers_in[SLOT_COUNT];
u64 registers_out[SLOT_COUNT];
static u64 register_filler[SLOT_COUNT];

static u8 code[CODE_SIZE] PAGE_ALIGNED;
static u64 jobs[WORDS(JOBS_SIZE)];
static u64 reply[WORDS(64 << 10)];
static uptr reply_length;

// From low to high: a guard page, the stack, and a read-only page for the caller's frame.
static u64 stack_area[WORDS(PAGE + STACK_SIZE + PAGE)] PAGE_ALIGNED;
#define STACK_BOTTOM (stack_area + WORDS(PAGE))
#define STACK_TOP (STACK_BOTTOM + WORDS(STACK_SIZE))
#define STACK_TOP_PAGE (STACK_TOP - WORDS(PAGE))
#define NEAR_STACK (STACK_TOP - WORDS(NEAR_STACK_SIZE))
#define STACK_POINTER (STACK_TOP - WORDS(CANARY_SIZE))
// Pages below this are opened and filled when first touched.
static u64 *volatile stack_low;

// `mem` starts a page. The rest of the page belongs to no object, and must stay as it is.
static u64 *mem;
static uptr mem_words;
static u64 mem_filler[WORDS(PAGE)];
static u64 mem_before[WORDS(PAGE)];

static volatile u32 ticks_left; // Zero outside a call.
static volatile u64 details[3];

static void put(u64 word) { reply[reply_length++] = word; }

static void flush(void) {
  write_exactly(reply, reply_length * sizeof(u64));
  reply_length = 0;
}

static enum status with_details(enum status status, u64 first, u64 second, u64 third) {
  details[0] = first;
  details[1] = second;
  details[2] = third;
  return status;
}

static void fill(u64 *from, u64 *to) {
  for (; from < to; from += BLOCK) {
#pragma clang loop unroll(full)
    for (int i = 0; i < BLOCK; i++) {
      from[i] = FILLER;
    }
  }
}

static int is_filled(const u64 *from, const u64 *to) {
  u64 difference = 0;
  for (; from < to; from += BLOCK) {
#pragma clang loop unroll(full)
    for (int i = 0; i < BLOCK; i++) {
      difference |= from[i] ^ FILLER;
    }
  }
  return difference == 0;
}

static int same_block(const u64 *a, const u64 *b) {
  u64 difference = 0;
#pragma clang loop unroll(full)
  for (int i = 0; i < BLOCK; i++) {
    difference |= a[i] ^ b[i];
  }
  return difference == 0;
}

static void open_stack_from(u64 *page) {
  protect(page, (uptr)stack_low - (uptr)page, READ_WRITE);
  fill(page, stack_low);
  stack_low = page;
}

void on_fault(int signal, uptr address, uptr pc) {
  if (ticks_left == 0) {
    quit(CORRUPTED);
  } else if (address >= (uptr)STACK_BOTTOM && address < (uptr)stack_low) {
    open_stack_from((u64 *)(address & -PAGE));
  } else if (address - (uptr)STACK_TOP < PAGE && address != pc) {
    abandon_call(with_details(WROTE_ABOVE_STACK, address - (uptr)STACK_POINTER, 0, 0));
  } else {
    abandon_call(with_details(SIGNALLED, signal, address, pc));
  }
}

void on_tick(void) {
  if (ticks_left != 0 && --ticks_left == 0) {
    abandon_call(TIMED_OUT);
  }
}

static enum status check_convention(void) {
  static const u8 preserved[] = {PRESERVED_UNITS};
#pragma clang loop unroll(full)
  for (uptr i = 0; i < sizeof preserved; i++) {
    uptr slot = 2 * preserved[i];
    if (registers_in[slot] != registers_out[slot]) {
      return with_details(CLOBBERED, preserved[i], registers_in[slot], registers_out[slot]);
    }
  }
  for (uptr i = 0; i < WORDS(CANARY_SIZE); i++) {
    if (STACK_POINTER[i] != FILLER) {
      return with_details(WROTE_ABOVE_STACK, i * sizeof(u64), 0, 0);
    }
  }
  return RETURNED;
}

// Reports the words that the call changed, after their count, and puts them back.
static void report_changes(uptr words) {
  uptr count_at = reply_length++;
  for (uptr block = 0; block < words; block += BLOCK) {
    if (same_block(mem + block, mem_before + block)) {
      continue;
    }
    for (uptr i = block; i < block + BLOCK; i++) {
      if (mem[i] != mem_before[i]) {
        put(i * sizeof(u64));
        put(mem[i]);
        mem[i] = mem_before[i];
      }
    }
  }
  reply[count_at] = (reply_length - count_at) / 2;
}

struct job {
  u32 code_offset, ticks, careful, output_count, input_count, size;
  u32 output_slots[]; // Padded to a whole word, and followed by the inputs.
};

struct input {
  u32 register_count, memory_count;
  struct setting {
    u64 index, value;
  } settings[]; // Register slots, then words of `mem`.
};

// Puts the input in place, or with `undo` the filler that it replaced.
static inline const struct input *apply(const struct input *input, int undo) {
  const struct setting *at = input->settings;
  for (const struct setting *end = at + input->register_count; at < end; at++) {
    registers_in[at->index] = undo ? register_filler[at->index] : at->value;
  }
  for (const struct setting *end = at + input->memory_count; at < end; at++) {
    mem[at->index] = mem_before[at->index] = undo ? mem_filler[at->index] : at->value;
  }
  return (const struct input *)at;
}

static enum status run_once(const struct job *job) {
  ticks_left = job->ticks;
  enum status status = call_function(code + job->code_offset);
  ticks_left = 0;
  if (status == RETURNED) {
    status = check_convention();
  } else {
    leave_handler();
  }
  put(status);
  if (status == RETURNED) {
    for (u32 i = 0; i < job->output_count; i++) {
      put(registers_out[job->output_slots[i]]);
    }
  } else {
    for (int i = 0; i < 3; i++) {
      put(details[i]);
    }
  }
  report_changes(job->careful ? WORDS(PAGE) : mem_words);
  fill(job->careful ? stack_low : NEAR_STACK, STACK_TOP);
  return status;
}

// Cleans what a quick job does not look at between calls, and says whether that was needed.
static int clean_margins(void) {
  if (stack_low == STACK_TOP_PAGE && is_filled(STACK_TOP_PAGE, NEAR_STACK) &&
      is_filled(mem + mem_words, mem + WORDS(PAGE))) {
    return 0;
  }
  protect(stack_low, (uptr)STACK_TOP_PAGE - (uptr)stack_low, NO_ACCESS);
  stack_low = STACK_TOP_PAGE;
  fill(STACK_TOP_PAGE, STACK_TOP);
  fill(mem + mem_words, mem + WORDS(PAGE));
  return 1;
}

static void run_job(const struct job *job) {
  const struct input *input = (const void *)(job->output_slots + ((job->output_count + 1) & ~1));
  enum status status = RETURNED;
  for (u32 i = 0; i < job->input_count && status == RETURNED; i++) {
    // A careful job reports each call at once, so that the host can tell which one killed us.
    if (job->careful || reply_length > WORDS(sizeof reply) / 2) {
      flush();
    }
    apply(input, 0);
    status = run_once(job);
    input = apply(input, 1);
  }
  put(clean_margins());
}

static void run_batch(void) {
  u64 sizes[2];
  read_exactly(sizes, sizeof sizes);
  // Taking write access makes QEMU drop its translations of the last batch.
  uptr code_pages = (sizes[0] + PAGE - 1) & -PAGE;
  protect(code, code_pages, READ_WRITE);
  read_exactly(code, sizes[0]);
  protect(code, code_pages, READ_EXECUTE);
  read_exactly(jobs, sizes[1]);
  for (u8 *at = (u8 *)jobs; at < (u8 *)jobs + sizes[1]; at += ((struct job *)at)->size) {
    run_job((struct job *)at);
  }
  flush();
}

static void set_up(void) {
  u64 area[2];
  read_exactly(area, sizeof area);
  mem = (u64 *)(uptr)area[0];
  mem_words = WORDS(area[1]);
  map_page((uptr)mem);
  fill(mem_filler, mem_filler + WORDS(PAGE));
  read_exactly(mem_filler, area[1]);
  for (uptr i = 0; i < WORDS(PAGE); i++) {
    mem[i] = mem_before[i] = mem_filler[i];
  }

  read_exactly(register_filler, sizeof register_filler);
  register_filler[2 * SP_UNIT] = (uptr)STACK_POINTER;
  for (int i = 0; i < SLOT_COUNT; i++) {
    registers_in[i] = register_filler[i];
  }

  fill(STACK_TOP, STACK_TOP + WORDS(PAGE));
  protect(STACK_TOP, PAGE, READ_ONLY);
  protect(stack_area, PAGE + STACK_SIZE, NO_ACCESS);
  stack_low = STACK_TOP;
  open_stack_from(STACK_TOP_PAGE);
}

void serve(void) {
  install_handlers();
  set_up();
  put((uptr)code);
  flush();
  for (;;) {
    run_batch();
  }
}
