// Integer arithmetic of any width up to 128 bits.
#include "routines.h"

#ifdef __ARM_FEATURE_IDIV
#define HAS_DIVIDER 1
#else
#define HAS_DIVIDER 0
#endif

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
  if (HAS_DIVIDER && divisor != 0 && (dividend | divisor) == (uptr)(dividend | divisor)) {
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

void negate(struct call *call) { call->result[0].bits = -call->argument[0].bits; }

void count_leading_zeros(struct call *call) {
  call->result[0].bits = 8 * size_of(call->argument[0].type) - bit_length(call->argument[0].bits);
}

void count_trailing_zeros(struct call *call) {
  u128 bits = call->argument[0].bits;
  call->result[0].bits = bit_length(bits & -bits) - 1;
}

void count_ones(struct call *call) {
  u32 count = 0;
  for (u128 bits = call->argument[0].bits; bits != 0; bits &= bits - 1) {
    count++;
  }
  call->result[0].bits = count;
}
