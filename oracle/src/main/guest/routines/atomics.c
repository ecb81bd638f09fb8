// Atomic accesses, as one thread sees them.
#include "routines.h"

static int is_less(u128 a, u128 b, struct type type) {
  u128 sign = shifted_left(1, 8 * size_of(type) - 1);
  return (a ^ sign) < (b ^ sign);
}

// The numbers say which arguments are the address and the operand. The result is the old value.
#define UPDATE(name, address, value, expression)                                                   \
  void name(struct call *call) {                                                                   \
    struct type type = call->argument[value].type;                                                 \
    u128 operand = call->argument[value].bits, old = load(pointer(call, address), type);           \
    store(pointer(call, address), type, expression);                                               \
    call->result[0].bits = old;                                                                    \
  }

UPDATE(atomic_exchange, 0, 1, operand)
UPDATE(atomic_add, 0, 1, old + operand)
UPDATE(atomic_sub, 0, 1, old - operand)
UPDATE(atomic_and, 0, 1, old & operand)
UPDATE(atomic_or, 0, 1, old | operand)
UPDATE(atomic_xor, 0, 1, old ^ operand)
UPDATE(atomic_nand, 0, 1, ~(old & operand))
UPDATE(atomic_min, 0, 1, is_less(old, operand, type) ? old : operand)
UPDATE(atomic_max, 0, 1, is_less(old, operand, type) ? operand : old)
UPDATE(atomic_umin, 0, 1, old < operand ? old : operand)
UPDATE(atomic_umax, 0, 1, old < operand ? operand : old)
UPDATE(atomic_compare_swap, 0, 2, old == call->argument[1].bits ? operand : old)
UPDATE(outline_cas, 2, 1, old == call->argument[0].bits ? operand : old)
UPDATE(outline_swp, 1, 0, operand)
UPDATE(outline_ldadd, 1, 0, old + operand)
UPDATE(outline_ldclr, 1, 0, old & ~operand)
UPDATE(outline_ldeor, 1, 0, old ^ operand)
UPDATE(outline_ldset, 1, 0, old | operand)

void atomic_load(struct call *call) {
  call->result[0].bits = load(pointer(call, 0), call->result[0].type);
}

// `expected` receives the actual value on failure.
static int compare_exchange(u8 *actual, u8 *expected, const u8 *desired, uptr size) {
  int is_equal = compare(actual, expected, size) == 0;
  move(is_equal ? actual : expected, is_equal ? desired : actual, size);
  return is_equal;
}

void atomic_compare_exchange(struct call *call) {
  u8 desired[sizeof(u128)];
  struct type type = call->argument[2].type;
  store(desired, type, call->argument[2].bits);
  call->result[0].bits =
      compare_exchange(pointer(call, 0), pointer(call, 1), desired, size_of(type));
}

// These take the size, the address, and then the addresses of their operands and results.

void atomic_load_bytes(struct call *call) {
  move(pointer(call, 2), pointer(call, 1), call->argument[0].bits);
}

void atomic_store_bytes(struct call *call) {
  move(pointer(call, 1), pointer(call, 2), call->argument[0].bits);
}

void atomic_exchange_bytes(struct call *call) {
  for (uptr i = 0; i < call->argument[0].bits; i++) {
    u8 old = pointer(call, 1)[i];
    pointer(call, 1)[i] = pointer(call, 2)[i];
    pointer(call, 3)[i] = old;
  }
}

void atomic_compare_exchange_bytes(struct call *call) {
  call->result[0].bits = compare_exchange(pointer(call, 1), pointer(call, 2), pointer(call, 3),
                                          call->argument[0].bits);
}
