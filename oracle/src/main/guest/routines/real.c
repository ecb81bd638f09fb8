#include "real.h"

#define TOP_BIT ((u128)1 << 127)

static struct real special(enum category category, int negative) {
  return (struct real){0, 0, category, negative};
}

struct real finite(int negative, u128 significand, int exponent) {
  int spare = 128 - bit_length(significand);
  return (struct real){shifted_left(significand, spare), exponent - spare,
                       significand ? FINITE : ZERO, negative};
}

static u128 low_bits(u128 value, u32 count) { return value & (shifted_left(1, count) - 1); }

int precision_of(struct type type) {
  char size = type.size;
  return size == 'b' ? 8 : size == 'h' ? 11 : size == 's' ? 24 : size == 'd' ? 53 : 113;
}

struct format {
  int fraction_bits, sign_position;
  // The exponent field of infinity, and the exponent of the lowest bit of a subnormal number.
  int highest_field, least_exponent;
};

static struct format format_of(struct type type) {
  int precision = precision_of(type), width = 8 * size_of(type);
  int highest = (1 << (width - precision)) - 1;
  return (struct format){precision - 1, width - 1, highest, 2 - highest / 2 - precision};
}

struct real decode(const struct value *value) {
  if (value->type.kind != 'f') {
    return finite(is_negative(value), magnitude(value), 0);
  }
  struct format format = format_of(value->type);
  u32 head = shifted_right(value->bits, format.fraction_bits);
  int field = head & format.highest_field, negative = head > (u32)format.highest_field;
  u128 unit = shifted_left(1, format.fraction_bits), fraction = value->bits & (unit - 1);
  if (field == format.highest_field) {
    return special(fraction ? NOT_A_NUMBER : INFINITE, negative);
  }
  return field == 0 ? finite(negative, fraction, format.least_exponent)
                    : finite(negative, unit | fraction, format.least_exponent + field - 1);
}

// How many times 2^exponent goes into a finite number, some of whose bits lie below that.
static u128 rounded(struct real x, int exponent, enum rounding rounding) {
  u32 dropped = exponent - x.exponent;
  u128 kept = shifted_right(x.significand, dropped);
  u128 rest = dropped > 128 ? 1 : shifted_left(x.significand, 128 - dropped);
  switch (rounding) {
  case TO_EVEN:
    return kept + (rest > TOP_BIT || (rest == TOP_BIT && (kept & 1)));
  case AWAY:
    return kept + (rest >= TOP_BIT);
  case TO_ZERO:
    return kept;
  default:
    return kept + (rest != 0 && x.negative == (rounding == DOWN));
  }
}

static u128 encoded_magnitude(struct real x, struct format format) {
  if (x.category == ZERO) {
    return 0;
  }
  int field = x.exponent + 127 - format.fraction_bits - format.least_exponent + 1;
  if (x.category != FINITE || field >= format.highest_field) {
    int is_quiet_nan = x.category == NOT_A_NUMBER;
    return shifted_left(2 * format.highest_field + is_quiet_nan, format.fraction_bits - 1);
  }
  // The leading bit, and any carry from rounding, add themselves to the exponent field.
  int below = field < 1 ? 0 : field - 1;
  return shifted_left(below, format.fraction_bits) +
         rounded(x, format.least_exponent + below, TO_EVEN);
}

void encode(struct value *value, struct real x) {
  if (value->type.kind == 'f') {
    struct format format = format_of(value->type);
    value->bits = shifted_left(x.negative, format.sign_position) | encoded_magnitude(x, format);
  } else {
    value->bits = negated_if(x.negative, shifted_right(x.significand, -x.exponent));
  }
}

struct real integral(struct real x, enum rounding rounding) {
  return x.category != FINITE || x.exponent >= 0 ? x
                                                 : finite(x.negative, rounded(x, 0, rounding), 0);
}

int order(struct real a, struct real b) {
  int sign = a.negative ? -1 : 1;
  if (a.category == ZERO && b.category == ZERO) {
    return 0;
  } else if (a.negative != b.negative) {
    return sign;
  } else if (a.category != b.category) {
    return a.category > b.category ? sign : -sign;
  } else if (a.exponent != b.exponent) {
    return a.exponent > b.exponent ? sign : -sign;
  }
  return a.significand == b.significand ? 0 : a.significand > b.significand ? sign : -sign;
}

// (high * 2^128 + low) * 2^exponent: room for the product of two significands.
struct wide {
  u128 high, low;
  int exponent, negative;
};

static struct wide product(struct real a, struct real b) {
  // No format fills the low bits, so this is exact, and leaves room for the carry of a sum.
  u128 x = a.significand >> 1, y = b.significand >> 1;
  u64 x0 = x, x1 = x >> 64, y0 = y, y1 = y >> 64;
  u128 middle = (u128)x0 * y1 + (u128)x1 * y0, low = (u128)x0 * y0 + (middle << 64);
  u128 high = (u128)x1 * y1 + (middle >> 64) + (low < middle << 64);
  return (struct wide){high, low, a.exponent + b.exponent + 2, a.negative != b.negative};
}

static void align(struct wide *x, int exponent) {
  if (exponent <= x->exponent) {
    return;
  }
  u32 amount = exponent - x->exponent;
  if (amount >= 128) {
    x->low = shifted_right(x->high, amount - 128) | (x->low || low_bits(x->high, amount - 128));
    x->high = 0;
  } else {
    x->low = shifted_left(x->high, 128 - amount) | shifted_right(x->low, amount) |
             (low_bits(x->low, amount) != 0);
    x->high = shifted_right(x->high, amount);
  }
  x->exponent = exponent;
}

static struct real narrowed(struct wide x) {
  align(&x, x.exponent + bit_length(x.high));
  return finite(x.negative, x.low, x.exponent);
}

static struct real sum(struct wide a, struct wide b) {
  align(&a, b.exponent);
  align(&b, a.exponent);
  if (a.negative != b.negative) {
    b.high = ~b.high + (b.low == 0);
    b.low = -b.low;
  }
  a.low += b.low;
  a.high += b.high + (a.low < b.low);
  if (a.high & TOP_BIT) {
    a.high = ~a.high + (a.low == 0);
    a.low = -a.low;
    a.negative = !a.negative;
  }
  return a.high || a.low ? narrowed(a) : special(ZERO, 0);
}

struct real multiply_add(struct real a, struct real b, struct real c) {
  int negative = a.negative != b.negative;
  int is_zero = a.category == ZERO || b.category == ZERO;
  int is_infinite = a.category == INFINITE || b.category == INFINITE;
  if (a.category == NOT_A_NUMBER || b.category == NOT_A_NUMBER || c.category == NOT_A_NUMBER ||
      (is_infinite && (is_zero || (c.category == INFINITE && c.negative != negative)))) {
    return special(NOT_A_NUMBER, 0);
  } else if (is_infinite) {
    return special(INFINITE, negative);
  } else if (is_zero || c.category == INFINITE) {
    return c.category == ZERO ? special(ZERO, negative && c.negative) : c;
  } else if (c.category == ZERO) {
    return narrowed(product(a, b));
  }
  return sum(product(a, b), (struct wide){c.significand >> 2, 0, c.exponent - 126, c.negative});
}

struct real quotient(struct real a, struct real b, int precision) {
  int negative = a.negative != b.negative;
  if (a.category == NOT_A_NUMBER || b.category == NOT_A_NUMBER ||
      (a.category == b.category && a.category != FINITE)) {
    return special(NOT_A_NUMBER, 0);
  } else if (a.category != b.category) {
    return special(a.category > b.category ? INFINITE : ZERO, negative);
  }
  int count = precision + 2;
  u128 rest = a.significand >> 1, divisor = b.significand >> 1, bits = 0;
  for (int i = 0; i < count; i++) {
    bits = bits << 1 | (rest >= divisor);
    rest = (rest >= divisor ? rest - divisor : rest) << 1;
  }
  return finite(negative, bits << 1 | (rest != 0), a.exponent - b.exponent - count);
}

struct real square_root(struct real x, int precision) {
  if (x.category != ZERO && x.negative) {
    return special(NOT_A_NUMBER, 0);
  } else if (x.category != FINITE) {
    return x;
  }
  int count = precision + 2, odd = x.exponent & 1;
  u128 digits = odd ? x.significand >> 1 : x.significand, rest = 0, root = 0;
  for (int i = 0; i < count; i++, digits <<= 2) {
    rest = rest << 2 | digits >> 126;
    u128 trial = root << 2 | 1;
    root = root << 1 | (rest >= trial);
    rest -= rest >= trial ? trial : 0;
  }
  return finite(0, root << 1 | (rest != 0), (x.exponent + odd) / 2 + 63 - count);
}

static u128 reduced(u128 value, u128 modulus) { return value >= modulus ? value - modulus : value; }

static u128 product_modulo(u128 a, u128 b, u128 modulus) {
  u128 total = 0;
  for (; b != 0; b >>= 1, a = reduced(a << 1, modulus)) {
    total = b & 1 ? reduced(total + a, modulus) : total;
  }
  return total;
}

// By squaring, since exponents may lie 2^15 apart.
static u128 times_power_of_two(u128 value, int power, u128 modulus) {
  if (power < 256) {
    for (; power > 0; power--) {
      value = reduced(value << 1, modulus);
    }
    return value;
  }
  u128 root = times_power_of_two(1, power / 2, modulus);
  value = times_power_of_two(value, power % 2, modulus);
  return product_modulo(value, product_modulo(root, root, modulus), modulus);
}

struct real remainder_of(struct real a, struct real b) {
  if (a.category >= INFINITE || b.category == ZERO || b.category == NOT_A_NUMBER) {
    return special(NOT_A_NUMBER, 0);
  } else if (a.category == ZERO || b.category == INFINITE || a.exponent < b.exponent) {
    return a;
  }
  u128 modulus = b.significand >> 1, start = reduced(a.significand >> 1, modulus);
  u128 rest = times_power_of_two(start, a.exponent - b.exponent, modulus);
  return finite(a.negative, rest, b.exponent + 1);
}
