// Blocks of memory and strings.
#include "routines.h"

void move(u8 *to, const u8 *from, uptr size) {
  for (uptr i = 0; i < size; i++) {
    uptr at = to < from ? i : size - 1 - i;
    to[at] = from[at];
  }
}

int compare(const u8 *a, const u8 *b, uptr size) {
  for (uptr i = 0; i < size; i++) {
    if (a[i] != b[i]) {
      return a[i] - b[i];
    }
  }
  return 0;
}

// The index of the first such byte, or `size`.
static uptr find(const u8 *bytes, u8 wanted, uptr size) {
  uptr i = 0;
  while (i < size && bytes[i] != wanted) {
    i++;
  }
  return i;
}

static void set(struct call *call, u8 byte, uptr size) {
  for (uptr i = 0; i < size; i++) {
    pointer(call, 0)[i] = byte;
  }
  call->result[0].bits = call->argument[0].bits;
}

void set_bytes(struct call *call) { set(call, call->argument[1].bits, call->argument[2].bits); }

void set_bytes_size_first(struct call *call) {
  set(call, call->argument[2].bits, call->argument[1].bits);
}

void clear_bytes(struct call *call) { set(call, 0, call->argument[1].bits); }

void move_bytes(struct call *call) {
  move(pointer(call, 0), pointer(call, 1), call->argument[2].bits);
  call->result[0].bits = call->argument[0].bits;
}

void move_bytes_to_end(struct call *call) {
  move_bytes(call);
  call->result[0].bits += call->argument[2].bits;
}

void compare_bytes(struct call *call) {
  call->result[0].bits = compare(pointer(call, 0), pointer(call, 1), call->argument[2].bits);
}

void find_byte(struct call *call) {
  uptr size = call->argument[2].bits, at = find(pointer(call, 0), call->argument[1].bits, size);
  call->result[0].bits = at < size ? call->argument[0].bits + at : 0;
}

void string_length(struct call *call) { call->result[0].bits = find(pointer(call, 0), 0, -1); }

void bounded_string_length(struct call *call) {
  call->result[0].bits = find(pointer(call, 0), 0, call->argument[1].bits);
}

void compare_strings(struct call *call) {
  const u8 *a = pointer(call, 0), *b = pointer(call, 1);
  for (; *a != 0 && *a == *b; a++) {
    b++;
  }
  call->result[0].bits = *a - *b;
}

void copy_string_to_end(struct call *call) {
  uptr length = find(pointer(call, 1), 0, -1);
  move(pointer(call, 0), pointer(call, 1), length + 1);
  call->result[0].bits = call->argument[0].bits + length;
}

void copy_string(struct call *call) {
  copy_string_to_end(call);
  call->result[0].bits = call->argument[0].bits;
}

void read_unaligned(struct call *call) {
  call->result[0].bits = load(pointer(call, 0), call->result[0].type);
}

void write_unaligned(struct call *call) {
  store(pointer(call, 1), call->argument[0].type, call->argument[0].bits);
  call->result[0].bits = call->argument[0].bits;
}

void second_word(struct call *call) { call->result[0].bits = ((uptr *)pointer(call, 0))[1]; }

void do_nothing(struct call *call) { (void)call; }

void stop(struct call *call) {
  (void)call;
  __builtin_trap();
}
