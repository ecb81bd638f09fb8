// The 128-bit arithmetic that compiled code calls, under the names that entry.S gives it.
#include "../guest.h"

typedef unsigned __int128 u128;
typedef __int128 s128;

static u128 magnitude(s128 value) { return value < 0 ? -(u128)value : (u128)value; }

static u128 negated_if(int negative, u128 value) { return negative ? -value : value; }

static int leading_zeros(u128 value) {
  return value >> 64 ? __builtin_clzll(value >> 64) : 64 + __builtin_clzll(value | 1);
}

u128 unsigned_quotient(u128 dividend, u128 divisor) {
  if ((dividend | divisor) >> 64 == 0) {
    return divisor ? (u64)dividend / (u64)divisor : 0;
  }
  u128 quotient = 0;
  for (int bit = leading_zeros(divisor) - leading_zeros(dividend); bit >= 0; bit--) {
    quotient <<= 1;
    if (dividend >= divisor << bit) {
      dividend -= divisor << bit;
      quotient |= 1;
    }
  }
  return quotient;
}

u128 unsigned_remainder(u128 a, u128 b) { return a - unsigned_quotient(a, b) * b; }

u128 signed_quotient(s128 a, s128 b) {
  return negated_if((a < 0) != (b < 0), unsigned_quotient(magnitude(a), magnitude(b)));
}

u128 signed_remainder(s128 a, s128 b) {
  return negated_if(a < 0, unsigned_remainder(magnitude(a), magnitude(b)));
}

u128 product(u128 a, u128 b) { return a * b; }

u128 checked_product(s128 a, s128 b, int *overflow) {
  u128 largest = ((u128)1 << 127) - ((a < 0) == (b < 0));
  *overflow = b != 0 && magnitude(a) > unsigned_quotient(largest, magnitude(b));
  return product(a, b);
}

u128 shift_left(u128 value, int amount) { return value << (amount & 127); }

u128 shift_right_logical(u128 value, int amount) { return value >> (amount & 127); }

s128 shift_right_arithmetic(s128 value, int amount) { return value >> (amount & 127); }
