// Integer arithmetic of any width up to 128 bits, and blocks of memory.
#include "routines.h"

int bit_length(u128 value) {
  u64 high = value >> 64, low = value;
  return high ? 128 - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
}

__attribute__((noinline)) u128 shifted_left(u128 value, u32 amount) {
  return amount < 128 ? value << amount : 0;
}

__attribute__((noinline)) u128 shifted_right(u128 value, u32 amount) {
  return amount < 128 ? value >> amount : 0;
}

// Division by zero gives zero.
static u128 quotient_of(u128 dividend, u128 divisor, u128 *remainder) {
  u128 quotient = 0;
  if (divisor != 0 && (dividend | divisor) == (uptr)(dividend | divisor)) {
    quotient = (uptr)dividend / (uptr)divisor;
    dividend = (uptr)dividend % (uptr)divisor;
  } else if (divisor != 0) {
    int bit = bit_length(dividend) - bit_length(divisor);
    for (u128 part = shifted_left(divisor, bit); bit >= 0; bit--, part >>= 1) {
      quotient = quotient << 1 | (dividend >= part);
      dividend -= dividend >= part ? part : 0;
    }
  }
  *remainder = dividend;
  return quotient;
}

// The remainder is the second result.
void divide(struct call *call) {
  const struct value *a = &call->argument[0], *b = &call->argument[1];
  u128 remainder, quotient = quotient_of(magnitude(a), magnitude(b), &remainder);
  call->result[0].bits = negated_if(is_negative(a) != is_negative(b), quotient);
  call->result[1].bits = negated_if(is_negative(a), remainder);
}

void modulo(struct call *call) {
  divide(call);
  call->result[0].bits = call->result[1].bits;
}

void multiply(struct call *call) {
  call->result[0].bits = call->argument[0].bits * call->argument[1].bits;
}

void multiply_checked(struct call *call) {
  const struct value *a = &call->argument[0], *b = &call->argument[1];
  u128 largest = shifted_left(1, 8 * size_of(a->type) - 1) - (is_negative(a) == is_negative(b));
  u128 unused;
  multiply(call);
  call->result[1].bits = b->bits != 0 && magnitude(a) > quotient_of(largest, magnitude(b), &unused);
}

void shift_left(struct call *call) {
  call->result[0].bits = shifted_left(call->argument[0].bits, call->argument[1].bits & 127);
}

void shift_right(struct call *call) {
  u128 sign = -(u128)is_negative(&call->argument[0]);
  call->result[0].bits =
      shifted_right(call->argument[0].bits ^ sign, call->argument[1].bits & 127) ^ sign;
}

void move_bytes(struct call *call) {
  uptr to = call->argument[0].bits, from = call->argument[1].bits, size = call->argument[2].bits;
  for (uptr i = 0; i < size; i++) {
    uptr at = to < from ? i : size - 1 - i;
    ((u8 *)to)[at] = ((const u8 *)from)[at];
  }
  call->result[0].bits = to;
}

static void set(struct call *call, u8 byte, uptr size) {
  uptr to = call->argument[0].bits;
  for (uptr i = 0; i < size; i++) {
    ((u8 *)to)[i] = byte;
  }
  call->result[0].bits = to;
}

void set_bytes(struct call *call) { set(call, call->argument[1].bits, call->argument[2].bits); }

void set_bytes_size_first(struct call *call) {
  set(call, call->argument[2].bits, call->argument[1].bits);
}

void clear_bytes(struct call *call) { set(call, 0, call->argument[1].bits); }
