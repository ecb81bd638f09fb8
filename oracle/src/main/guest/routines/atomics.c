// Atomic accesses of 64 bits, as one thread sees them. The first argument is the address.
#include "routines.h"

static u64 *place(const struct call *call, int argument) {
  return (u64 *)(uptr)call->argument[argument].bits;
}

void atomic_load(struct call *call) { call->result[0].bits = *place(call, 0); }

#define UPDATE(name, expression)                                                                   \
  void atomic_##name(struct call *call) {                                                          \
    u64 operand = call->argument[1].bits, old = *place(call, 0);                                   \
    *place(call, 0) = expression;                                                                  \
    call->result[0].bits = old;                                                                    \
  }

UPDATE(exchange, operand)
UPDATE(add, old + operand)
UPDATE(sub, old - operand)
UPDATE(and, old & operand)
UPDATE(or, old | operand)
UPDATE(xor, old ^ operand)
UPDATE(nand, ~(old & operand))

// The second argument points to the expected value, and receives the actual one on failure.
void atomic_compare_exchange(struct call *call) {
  u64 *actual = place(call, 0), *expected = place(call, 1);
  call->result[0].bits = *actual == *expected;
  if (*actual == *expected) {
    *actual = call->argument[2].bits;
  } else {
    *expected = *actual;
  }
}
