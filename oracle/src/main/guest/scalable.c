// The convention of functions that pass SVE's registers: they keep Z8 to Z23 and P4 to P15.
#include "guest.h"

#if SCALABLE_SLOT_COUNT

enum { FIRST_KEPT_Z = 8, LAST_KEPT_Z = 23, FIRST_KEPT_P = 4 };

// Zero on a processor without SVE. A predicate has as many bits.
extern uptr vector_bytes;

// The first two slots of a Z register are not its own: they are those of a V register.
static uptr z_start(uptr n) { return FIRST_Z_SLOT + n * Z_SLOTS + 2; }

static uptr z_end(uptr n) { return FIRST_Z_SLOT + n * Z_SLOTS + vector_bytes / sizeof(u64); }

uptr changed_scalable_slot(const u64 *before, const u64 *after) {
  for (uptr n = FIRST_KEPT_Z; n <= LAST_KEPT_Z; n++) {
    for (uptr slot = z_start(n); slot < z_end(n); slot++) {
      if (before[slot] != after[slot]) {
        return slot;
      }
    }
  }
  u64 mask = vector_bytes < 64 ? (1ull << vector_bytes) - 1 : -1ull;
  for (uptr n = FIRST_KEPT_P; n < 16; n++) {
    for (uptr word = 0; 64 * word < vector_bytes; word++) {
      uptr slot = FIRST_P_SLOT + n * P_SLOTS + word;
      if ((before[slot] ^ after[slot]) & mask) {
        return slot;
      }
    }
  }
  return 0;
}

void scramble_scalable(u64 *after, const u64 *before, int keeps) {
  if (vector_bytes == 0) {
    return;
  }
  for (uptr n = 0; n < 32; n++) {
    int is_kept = keeps && n >= FIRST_KEPT_Z && n <= LAST_KEPT_Z;
    for (uptr slot = z_start(n); slot < z_end(n); slot++) {
      after[slot] = is_kept ? before[slot] : SCRAMBLED + slot;
    }
  }
  for (uptr slot = FIRST_P_SLOT; slot < FILE_SIZE; slot++) {
    int is_kept = keeps && slot >= FIRST_P_SLOT + FIRST_KEPT_P * P_SLOTS;
    after[slot] = is_kept ? before[slot] : SCRAMBLED + slot;
  }
}

#else

uptr changed_scalable_slot(const u64 *before, const u64 *after) {
  (void)before, (void)after;
  return 0;
}

void scramble_scalable(u64 *after, const u64 *before, int keeps) {
  (void)after, (void)before, (void)keeps;
}

#endif
