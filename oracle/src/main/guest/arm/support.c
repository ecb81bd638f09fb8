// What clang's own code for the guest calls. It is written so as to need none of these itself.
#include "../routines/routines.h"

static u64 joined(u32 high, u32 low) { return (u64)high << 32 | low; }

void __aeabi_memcpy(u8 *to, const u8 *from, uptr size) { move(to, from, size); }

void __aeabi_memclr(u8 *to, uptr size) {
  while (size != 0) {
    to[--size] = 0;
  }
}

#define ALIAS(name, to) extern __typeof(to) name __attribute__((alias(#to)))
ALIAS(__aeabi_memcpy4, __aeabi_memcpy);
ALIAS(__aeabi_memcpy8, __aeabi_memcpy);
ALIAS(__aeabi_memclr4, __aeabi_memclr);
ALIAS(__aeabi_memclr8, __aeabi_memclr);

#define PLAIN __attribute__((optnone))

PLAIN u64 __aeabi_lmul(u64 a, u64 b) {
  u32 x = a, y = b, x0 = x & 0xffff, x1 = x >> 16, y0 = y & 0xffff, y1 = y >> 16;
  u32 high = x1 * y1 + x * (u32)(b >> 32) + y * (u32)(a >> 32);
  u32 first = x0 * y1, second = x1 * y0;
  return joined(high, x0 * y0) + joined(first >> 16, first << 16) +
         joined(second >> 16, second << 16);
}

PLAIN u64 __aeabi_llsl(u64 value, u32 amount) {
  u32 high = value >> 32, low = value;
  return amount >= 32 ? joined(low << (amount & 31), 0)
                      : joined(high << amount | low >> 1 >> (31 - amount), low << amount);
}

PLAIN u64 __aeabi_llsr(u64 value, u32 amount) {
  u32 high = value >> 32, low = value;
  return amount >= 32 ? high >> (amount & 31)
                      : joined(high >> amount, low >> amount | high << 1 << (31 - amount));
}

PLAIN int __clzsi2(u32 value) {
  int count = 32;
  for (u32 step = 16; step != 0; step >>= 1) {
    if (value >> step != 0) {
      value >>= step;
      count -= step;
    }
  }
  return count - value;
}
