// Runs batches of functions on their inputs, and reports what each call did.
// docs/execution.md describes the protocol.
#include "stand_ins.h"

#define WORDS(bytes) ((bytes) / sizeof(u64))
#define COUNT(array) (sizeof array / sizeof *array)
#define FILLER 0xa5c3e1978b6d4f2dull
#define END_OF_CHANGES (-1ull)

enum {
  // The stack starts at this size, and grows for a job that needs more.
  FIRST_STACK_SIZE = 4096,
  // Only this much is filled anew between the calls of most jobs.
  NEAR_STACK_SIZE = 512,
  // Memory is compared in blocks of this many words, without a branch.
  BLOCK = 32,
  CORRUPTED = 70,
  // A setting with this index or a higher one is a word of the arguments on the stack.
  FIRST_ARGUMENT = (1 << 24) / 8,
  MOST_ARGUMENT_BYTES = 2048,
};

#define STACK_TOP ((u64 *)(STACK + STACK_SIZE))
#define FIRST_STACK (STACK_TOP - WORDS(FIRST_STACK_SIZE))
#define NEAR_STACK (STACK_TOP - WORDS(NEAR_STACK_SIZE))
// Lies above the arguments, and keeps SP from being better aligned than the convention promises.
#define CANARY (STACK_TOP - WORDS(STACK_ALIGNMENT))

// How a function differs from one of C. The masks have a bit for each register slot.
struct convention {
  u16 own_argument_size, popped_size, keeps_more, keeps_scalable;
  u32 released[5], also_kept[5];
};

struct job {
  struct convention convention;
  u32 code_offset, ticks;
  // With `scripted`, a script follows each input, and changes to the globals are reported.
  u16 careful, scripted;
  u32 argument_size, global_size, output_count, input_count, size;
  u32 output_slots[]; // An even number, followed by the globals and the inputs.
};

struct input {
  u32 register_count, memory_count;
  struct setting {
    u64 index, value;
  } settings[]; // Register slots, then words of `mem` and of the stack.
};

u64 registers_in[FILE_SIZE];
u64 registers_out[FILE_SIZE];
static u64 register_filler[FILE_SIZE];

static u64 reply[WORDS(32 << 10)];
static uptr reply_length;

static u64 *stack_low;
static u64 arguments[WORDS(MOST_ARGUMENT_BYTES)];

// `mem` starts a page. The rest of the page belongs to no object, and must stay as it is.
static u64 *mem;
static uptr mem_words;
static u64 mem_filler[WORDS(PAGE)];
static u64 mem_before[WORDS(PAGE)];

static volatile u32 ticks_left; // Zero outside a call.
static volatile u64 details[3];

static void transfer(void *start, uptr size, int reads) {
  for (u8 *at = start, *end = at + size; at < end;) {
    uptr done = reads ? read_some(at, end - at) : write_some(at, end - at);
    if (done == 0) {
      quit(0);
    }
    at += done;
  }
}

static void read_exactly(void *to, uptr size) { transfer(to, size, 1); }

static void flush(void) {
  transfer(reply, reply_length * sizeof(u64), 0);
  reply_length = 0;
}

static void put(u64 word) {
  reply[reply_length++] = word;
  if (reply_length == COUNT(reply)) {
    flush();
  }
}

static enum status with_details(enum status status, u64 first, u64 second, u64 third) {
  details[0] = first;
  details[1] = second;
  details[2] = third;
  return status;
}

static void copy(u64 *to, const u64 *from, uptr words) {
  for (uptr i = 0; i < words; i++) {
    to[i] = from[i];
  }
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

static void open_stack(uptr size) {
  stack_low = STACK_TOP - WORDS(size);
  set_region(STACK_REGION, (uptr)stack_low, size, READ_WRITE);
  fill(stack_low, STACK_TOP);
}

static void grow_stack_to(uptr address) {
  uptr size = FIRST_STACK_SIZE;
  while ((uptr)STACK_TOP - size > address) {
    size *= 2;
  }
  open_stack(size);
}

static int stack_went_deep(void) {
  return stack_low != FIRST_STACK || !is_filled(FIRST_STACK, NEAR_STACK);
}

static u64 above_entry_sp(uptr address) { return address - registers_in[2 * SP_UNIT]; }

void on_fault(int signal, uptr address, uptr pc) {
  if (ticks_left == 0) {
    quit(CORRUPTED);
  }
  ticks_left = 0;
  int is_access = signal == SIGSEGV && address != pc;
  if (is_access && address >= STACK && address < (uptr)stack_low) {
    abandon_call(with_details(NEEDS_STACK, address, 0, 0));
  } else if (is_access && address - (uptr)STACK_TOP < PAGE) {
    abandon_call(with_details(WROTE_ABOVE_STACK, above_entry_sp(address), 0, 0));
  }
  abandon_call(with_details(SIGNALLED, signal, address, pc));
}

void on_tick(void) {
  if (ticks_left != 0 && --ticks_left == 0) {
    abandon_call(TIMED_OUT);
  }
}

static int has_slot(const u32 *mask, uptr slot) { return mask[slot / 32] >> slot % 32 & 1; }

static enum status check_convention(const struct job *job) {
  const struct convention *own = &job->convention;
  static const u8 units[] = {PRESERVED_UNITS};
  static const u8 slots[] = {PRESERVED_SLOTS};
#pragma clang loop unroll(full)
  for (uptr i = 0; i < COUNT(units); i++) {
    uptr slot = 2 * units[i], before = registers_in[slot], after = registers_out[slot];
    before += units[i] == SP_UNIT ? own->popped_size : 0;
    if (before != after && !has_slot(own->released, slot)) {
      return with_details(CLOBBERED, slot, before, after);
    }
  }
#pragma clang loop unroll(full)
  for (uptr i = 0; i != COUNT(slots); i++) {
    if (registers_in[slots[i]] != registers_out[slots[i]] && !has_slot(own->released, slots[i])) {
      return with_details(CLOBBERED, slots[i], registers_in[slots[i]], registers_out[slots[i]]);
    }
  }
  for (uptr slot = 0; own->keeps_more && slot < SLOT_COUNT; slot++) {
    if (has_slot(own->also_kept, slot) && registers_in[slot] != registers_out[slot]) {
      return with_details(CLOBBERED, slot, registers_in[slot], registers_out[slot]);
    }
  }
  uptr changed = own->keeps_scalable ? changed_scalable_slot(registers_in, registers_out) : 0;
  if (changed != 0) {
    return with_details(CLOBBERED, changed, registers_in[changed], registers_out[changed]);
  }
  const u64 *entry_sp = CANARY - WORDS(job->argument_size);
  for (uptr i = WORDS(own->own_argument_size); i < WORDS(job->argument_size); i++) {
    if (entry_sp[i] != arguments[i]) {
      return with_details(WROTE_ABOVE_STACK, i * sizeof(u64), 0, 0);
    }
  }
  for (const u64 *word = CANARY; word < STACK_TOP; word++) {
    if (*word != FILLER) {
      return with_details(WROTE_ABOVE_STACK, above_entry_sp((uptr)word), 0, 0);
    }
  }
  return RETURNED;
}

// Puts back the words that a call changed, and reports them if it returned.
static void restore(u64 *area, const u64 *before, uptr words, enum status status) {
  for (uptr block = 0; block < words; block += BLOCK) {
    if (same_block(area + block, before + block)) {
      continue;
    }
    for (uptr i = block; i < block + BLOCK; i++) {
      if (area[i] != before[i] && status == RETURNED) {
        put(i * sizeof(u64));
        put(area[i]);
      }
      area[i] = before[i];
    }
  }
  if (status == RETURNED) {
    put(END_OF_CHANGES);
  }
}

// Puts the input in place, or with `undo` the filler that it replaced.
static inline const struct input *apply(const struct input *input, int undo) {
  const struct setting *at = input->settings;
  for (const struct setting *end = at + input->register_count; at < end; at++) {
    registers_in[at->index] = undo ? register_filler[at->index] : at->value;
  }
  for (const struct setting *end = at + input->memory_count; at < end; at++) {
    if (at->index >= FIRST_ARGUMENT) {
      arguments[at->index - FIRST_ARGUMENT] = at->value;
    } else {
      mem[at->index] = mem_before[at->index] = undo ? mem_filler[at->index] : at->value;
    }
  }
  return (const struct input *)at;
}

static const u64 *globals_of(const struct job *job) {
  return (const u64 *)(job->output_slots + job->output_count);
}

static void report(const struct job *job, enum status status) {
  put(status);
  if (status == RETURNED) {
    for (u32 i = 0; i < job->output_count; i++) {
      put(registers_out[job->output_slots[i]]);
    }
  } else {
    for (uptr i = 0; i < COUNT(details); i++) {
      put(details[i]);
    }
  }
  if (status == WRONG_CALL || status == MISALIGNED_CALL) {
    for (uptr i = 0; i < WORDS(sizeof wrong_call); i++) {
      put(((const u64 *)&wrong_call)[i]);
    }
  }
}

// A call that runs out of stack starts again with more: the M profile cannot resume it.
static enum status run_call(const struct job *job, const struct script *script) {
  enum status status;
  do {
    copy(CANARY - WORDS(job->argument_size), arguments, WORDS(job->argument_size));
    if (script == 0) {
      copy((u64 *)GLOBALS, globals_of(job), WORDS(job->global_size));
    }
    start_script(script);
    ticks_left = job->ticks;
    status = call_function(CODE + job->code_offset);
    ticks_left = 0;
    if (status == RETURNED) {
      status = check_convention(job);
    }
    if (script != 0 && status == RETURNED) {
      status = finish_script();
    } else if (status == STOPPED) {
      status = RETURNED;
    }
    if (status == NEEDS_STACK) {
      grow_stack_to(details[0]);
    } else {
      report(job, status);
    }
    restore(mem, mem_before, job->careful ? WORDS(PAGE) : mem_words, status);
    if (script != 0) {
      restore((u64 *)GLOBALS, globals_of(job), WORDS(job->global_size), status);
    }
  } while (status == NEEDS_STACK);
  return status;
}

static void run_job(const struct job *job) {
  registers_in[2 * SP_UNIT] = (uptr)CANARY - job->argument_size;
  const struct input *input = (const void *)(globals_of(job) + WORDS(job->global_size));
  enum status status = RETURNED;
  int deep = job->careful;
  if (job->scripted) {
    copy((u64 *)GLOBALS, globals_of(job), WORDS(job->global_size));
  }
  for (u32 i = 0; i < job->input_count && status == RETURNED; i++) {
    // A careful job reports each call at once, so that the host can tell which one killed us.
    if (job->careful) {
      flush();
    }
    const void *end = apply(input, 0);
    const struct script *script = job->scripted ? end : 0;
    status = run_call(job, script);
    apply(input, 1);
    input = (const void *)((const u8 *)end + (script == 0 ? 0 : script->size));
    // The first call tells, for nearly every job, how much stack the others use.
    deep |= i == 0 && stack_went_deep();
    fill(deep ? stack_low : NEAR_STACK, STACK_TOP);
  }

  int untidy = (!deep && stack_went_deep()) || !is_filled(mem + mem_words, mem + WORDS(PAGE));
  if (untidy || stack_low != FIRST_STACK) {
    open_stack(FIRST_STACK_SIZE);
    fill(mem + mem_words, mem + WORDS(PAGE));
  }
  put(untidy);
}

static void run_batch(void) {
  u64 sizes[2];
  read_exactly(sizes, sizeof sizes);
  // Taking write access makes QEMU drop its translations. A batch without code uses the last one's.
  if (sizes[0] != 0) {
    uptr code_pages = (STAND_INS_SIZE + sizes[0] + PAGE - 1) & -PAGE;
    set_region(CODE_REGION, STAND_INS, code_pages, READ_WRITE);
    read_exactly((void *)CODE, sizes[0]);
    set_region(CODE_REGION, STAND_INS, code_pages, READ_EXECUTE);
  }
  read_exactly((void *)JOBS, sizes[1]);
  for (uptr at = JOBS; at < JOBS + sizes[1]; at += ((struct job *)at)->size) {
    run_job((struct job *)at);
  }
  flush();
}

static void set_up_mem(void) {
  u64 area[2];
  read_exactly(area, sizeof area);
  mem = (u64 *)(uptr)area[0];
  mem_words = WORDS(area[1]);
  reserve((uptr)mem, PAGE);
  set_region(MEM_REGION, (uptr)mem, PAGE, READ_WRITE);
  fill(mem_filler, mem_filler + WORDS(PAGE));
  read_exactly(mem_filler, area[1]);
  copy(mem, mem_filler, WORDS(PAGE));
  copy(mem_before, mem_filler, WORDS(PAGE));
}

static void set_up_regions(void) {
  reserve(STAND_INS, REGIONS_END - STAND_INS);
  set_region(CODE_REGION, STAND_INS, STAND_INS_SIZE, READ_WRITE);
  copy((u64 *)STAND_INS, stand_in_table, WORDS(STAND_INS_SIZE));
  set_region(JOB_REGION, JOBS, JOBS_SIZE, READ_WRITE);
  // Android and Fuchsia keep the stack protector's guard beside the thread pointer.
  set_region(GLOBAL_REGION, GLOBALS - PAGE, PAGE + GLOBALS_SIZE + SHADOW_STACK_SIZE, READ_WRITE);
  set_thread_pointer(THREAD_POINTER);
  set_region(CALLER_REGION, (uptr)STACK_TOP, PAGE, READ_WRITE);
  fill(STACK_TOP, STACK_TOP + WORDS(PAGE));
  set_region(CALLER_REGION, (uptr)STACK_TOP, PAGE, READ_ONLY);
  open_stack(FIRST_STACK_SIZE);
}

void serve(void) {
  start_system();
  set_up_regions();
  set_up_mem();
  read_exactly(register_filler, SLOT_COUNT * sizeof(u64));
  // No input leaves an argument in these to the filler, so the host need not know it.
  for (uptr slot = SLOT_COUNT; slot < FILE_SIZE; slot++) {
    register_filler[slot] = FILLER * slot | 0x0101010101010101;
  }
  copy(registers_in, register_filler, FILE_SIZE);
  put(CODE);
  flush();
  for (;;) {
    run_batch();
  }
}
