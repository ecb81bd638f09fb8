// Numbers apart from any format. Every operation is exact until `encode` rounds, once.
#pragma once

#include "routines.h"

// In the order of their magnitudes.
enum category { ZERO, FINITE, INFINITE, NOT_A_NUMBER };

// A finite number is significand * 2^exponent, and bit 127 of its significand is set. Bit 0 also
// stands for any bits that were lost below it.
struct real {
  u128 significand;
  int exponent;
  u8 category, negative;
};

enum rounding { TO_EVEN, AWAY, TO_ZERO, DOWN, UP };

// Both take floats and integers. An integer is cut towards zero, and must fit.
struct real decode(const struct value *value);
void encode(struct value *value, struct real x);

// The bits of a format's significand.
int precision_of(struct type type);

struct real finite(int negative, u128 significand, int exponent);
struct real multiply_add(struct real a, struct real b, struct real c);
// These two work out a few more bits than `precision`.
struct real quotient(struct real a, struct real b, int precision);
struct real square_root(struct real x, int precision);
// With the sign of the dividend.
struct real remainder_of(struct real a, struct real b);
struct real integral(struct real x, enum rounding rounding);
// -1, 0 or 1, for operands that are no NaNs.
int order(struct real a, struct real b);
