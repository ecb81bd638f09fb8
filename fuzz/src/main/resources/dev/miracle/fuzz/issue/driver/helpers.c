static void say(const char *text) {
  while (*text) driver_syscall(1, (word)text++, 1, 0, SYS_WRITE);
}

static void say_hex(u64 n) {
  if (n >> 4) say_hex(n >> 4);
  driver_syscall(1, (word)&"0123456789abcdef"[n & 15], 1, 0, SYS_WRITE);
}

static void leave(int status) { driver_syscall(status, 0, 0, 0, SYS_EXIT); }

static void check(const char *what, u64 actual, u64 expected) {
  if (actual == expected) return;
  say(what), say(": expected 0x"), say_hex(expected), say(", got 0x"), say_hex(actual), say("\n");
  leave(1);
}

static void map(u8 *at, word size) { driver_syscall((word)at, size, 3, 0x32, SYS_MMAP); }

static void fill(u8 *to, word size, u8 byte) {
  while (size--) *to++ = byte;
}

static void copy(void *to, const void *from, word size) {
  while (size--) ((u8 *)to)[size] = ((const u8 *)from)[size];
}

static u64 load(const u8 *from, int size) {
  u64 n = 0;
  copy((u8 *)&n + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 8 - size : 0), from, size);
  return n;
}

static void store(u8 *to, int size, u64 n) {
  copy(to, (u8 *)&n + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 8 - size : 0), size);
}

static void check_unchanged(const char *area, const u8 *now, const u8 *before, int from, int to) {
  for (int i = from; i < to; i++)
    if (now[i] != before[i]) {
      say(area), say(i < 0 ? "-0x" : "+0x"), say_hex(i < 0 ? -i : i);
      check(", a byte that must not change", now[i], before[i]);
    }
}

static u64 junk(int seed) {
  u64 n = 0;
  while (seed-- >= 0) n += 0x9e3779b97f4a7c15;
  return n | 0x8101010181010101;
}

static void destroy(void *from, void *to) { fill(from, (u8 *)to - (u8 *)from, 0x5e); }

void *memmove(u8 *to, const u8 *from, word size) {
  for (word i = 0; i < size; i++) {
    word at = to < from ? i : size - 1 - i;
    to[at] = from[at];
  }
  return to;
}

void *memcpy(u8 *to, const u8 *from, word size) { return copy(to, from, size), to; }

void *memset(u8 *to, int byte, word size) { return fill(to, size, byte), to; }

void __aeabi_unwind_cpp_pr0(void) {}

void __aeabi_unwind_cpp_pr1(void) {}
