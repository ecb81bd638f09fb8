// The runtime routines that compiled code calls. table.inc gives each its name and its types.
#pragma once

#include "../guest.h"

typedef unsigned __int128 u128;
typedef __int128 s128;

// As in a routine's name: a size (q, h, s, d, t, b for a bfloat's or p for a pointer's), and f, i
// or u for its kind.
struct type {
  char size, kind;
};

// An integer is extended to all the bits by its kind.
struct value {
  u128 bits;
  struct type type;
};

// An operation reads the arguments, and sets the bits of as many results as it has.
struct call {
  struct value argument[4], result[2];
};

static inline uptr size_of(struct type type) {
  switch (type.size) {
  case 'q':
    return 1;
  case 'b':
  case 'h':
    return 2;
  case 's':
    return 4;
  case 'd':
    return 8;
  case 't':
    return 16;
  default:
    return sizeof(uptr);
  }
}

static inline u8 *pointer(const struct call *call, int argument) {
  return (u8 *)(uptr)call->argument[argument].bits;
}

// A number in memory, of any alignment.
u128 load(const void *from, struct type type);
void store(void *to, struct type type, u128 bits);

// The areas may overlap.
void move(u8 *to, const u8 *from, uptr size);
int compare(const u8 *a, const u8 *b, uptr size);

static inline int is_negative(const struct value *integer) {
  return integer->type.kind == 'i' && (s128)integer->bits < 0;
}

static inline u128 negated_if(int negative, u128 value) { return negative ? -value : value; }

static inline u128 magnitude(const struct value *integer) {
  return negated_if(is_negative(integer), integer->bits);
}

// One more than the position of the highest bit that is set.
int bit_length(u128 value);

// Both take amounts of 128 or more too. They stay out of line, being long on 32 bits.
u128 shifted_left(u128 value, u32 amount);
u128 shifted_right(u128 value, u32 amount);
