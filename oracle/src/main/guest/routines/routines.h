// The runtime routines that compiled code calls. table.inc gives each its name and its types.
#pragma once

#include "../guest.h"

typedef unsigned __int128 u128;
typedef __int128 s128;

// As in a routine's name: a size (h, s, d, t, or p for a pointer's), and f, i or u for its kind.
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
  struct value argument[3], result[2];
};

static inline uptr size_of(struct type type) {
  char size = type.size;
  return size == 'h' ? 2 : size == 's' ? 4 : size == 'd' ? 8 : size == 't' ? 16 : sizeof(uptr);
}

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
