// The memory routines that compiled code calls, under the names that each entry.S gives them.
#include "guest.h"

void *move_bytes(u8 *to, const u8 *from, uptr size) {
  for (uptr i = 0; i < size; i++) {
    uptr at = to < from ? i : size - 1 - i;
    to[at] = from[at];
  }
  return to;
}

void *set_bytes(u8 *to, int value, uptr size) {
  for (uptr i = 0; i < size; i++) {
    to[i] = value;
  }
  return to;
}
