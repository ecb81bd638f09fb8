// The floating-point operations, each for every format.
#include "real.h"

enum { UNORDERED = 2, EXPONENT_LIMIT = 1 << 16 };

static const struct real ONE = {(u128)1 << 127, -127, FINITE, 0};
static const struct real MINUS_ZERO = {0, 0, ZERO, 1};

static struct real operand(const struct call *call, int index) {
  return decode(&call->argument[index]);
}

static void give(struct call *call, struct real result) { encode(&call->result[0], result); }

static struct real negated(struct real x) {
  x.negative = !x.negative;
  return x;
}

static struct real difference(struct real a, struct real b) {
  return multiply_add(a, ONE, negated(b));
}

#define OPERATION(name, result)                                                                    \
  void float_##name(struct call *call) { give(call, result); }
#define A operand(call, 0)
#define B operand(call, 1)
#define PRECISION precision_of(call->result[0].type)

OPERATION(convert, A)
OPERATION(add, multiply_add(A, ONE, B))
OPERATION(subtract, difference(A, B))
OPERATION(subtract_from, difference(B, A))
OPERATION(multiply, multiply_add(A, B, MINUS_ZERO))
OPERATION(multiply_add, multiply_add(A, B, operand(call, 2)))
OPERATION(divide, quotient(A, B, PRECISION))
OPERATION(remainder, remainder_of(A, B))
OPERATION(square_root, square_root(A, PRECISION))
OPERATION(round_even, integral(A, TO_EVEN))
OPERATION(round_away, integral(A, AWAY))
OPERATION(truncate, integral(A, TO_ZERO))
OPERATION(floor, integral(A, DOWN))
OPERATION(ceiling, integral(A, UP))

// For functions that have no exact reference. Each is right only at the few arguments for which
// the interpreter defines a result.
OPERATION(zero_at_zero, A)
OPERATION(one_at_zero, multiply_add(A, ONE, ONE))
OPERATION(zero_at_one, difference(A, ONE))
OPERATION(power, B.category == ZERO ? ONE : A)

void float_sine_and_cosine(struct call *call) {
  encode(&call->result[1], multiply_add(A, ONE, ONE));
  give(call, A);
}

static u128 sign_bit(const struct call *call) {
  return shifted_left(1, 8 * size_of(call->result[0].type) - 1);
}

void float_negate(struct call *call) {
  call->result[0].bits = call->argument[0].bits ^ sign_bit(call);
}

void float_absolute(struct call *call) {
  call->result[0].bits = call->argument[0].bits & ~sign_bit(call);
}

void float_copy_sign(struct call *call) {
  float_absolute(call);
  call->result[0].bits |= call->argument[1].bits & sign_bit(call);
}

static int relation(const struct call *call) {
  struct real a = A, b = B;
  return a.category == NOT_A_NUMBER || b.category == NOT_A_NUMBER ? UNORDERED : order(a, b);
}

#define TEST(name, answer)                                                                         \
  void float_##name(struct call *call) {                                                           \
    int r = relation(call);                                                                        \
    call->result[0].bits = answer;                                                                 \
  }

TEST(order_nan_high, r == UNORDERED ? 1 : r)
TEST(order_nan_low, r == UNORDERED ? -1 : r)
TEST(is_un, r == UNORDERED)
TEST(is_eq, r == 0)
TEST(is_lt, r == -1)
TEST(is_le, r == -1 || r == 0)
TEST(is_gt, r == 1)
TEST(is_ge, r == 1 || r == 0)

// Takes -0 for less than +0.
static struct real extreme(struct real a, struct real b, int greatest, int nan_wins) {
  if (a.category == NOT_A_NUMBER || b.category == NOT_A_NUMBER) {
    return (a.category == NOT_A_NUMBER) == nan_wins ? a : b;
  }
  int a_is_greater = a.negative != b.negative ? b.negative : order(a, b) > 0;
  return a_is_greater == greatest ? a : b;
}

OPERATION(least_number, extreme(A, B, 0, 0))
OPERATION(greatest_number, extreme(A, B, 1, 0))
OPERATION(least, extreme(A, B, 0, 1))
OPERATION(greatest, extreme(A, B, 1, 1))

static int signals(const struct value *value) {
  return decode(value).category == NOT_A_NUMBER &&
         !(shifted_right(value->bits, precision_of(value->type) - 2) & 1);
}

// As glibc's fmin and fmax, these give a NaN for a signalling one.
#define SIGNALS (signals(&call->argument[0]) || signals(&call->argument[1]))
OPERATION(least_unless_signalling, extreme(A, B, 0, SIGNALS))
OPERATION(greatest_unless_signalling, extreme(A, B, 1, SIGNALS))

void float_scale(struct call *call) {
  struct real x = A;
  int power = call->argument[1].bits;
  x.exponent += power > EXPONENT_LIMIT    ? EXPONENT_LIMIT
                : power < -EXPONENT_LIMIT ? -EXPONENT_LIMIT
                                          : power;
  give(call, x);
}

void float_split_exponent(struct call *call) {
  struct real x = A;
  call->result[1].bits = x.category == FINITE ? x.exponent + 128 : 0;
  x.exponent = -128;
  give(call, x);
}

void float_split_integer(struct call *call) {
  struct real x = A, whole = integral(x, TO_ZERO);
  struct real fraction = x.category == INFINITE ? MINUS_ZERO : difference(x, whole);
  fraction.negative = x.negative;
  give(call, fraction);
  encode(&call->result[1], whole);
}
