// Ordinary C, for the tests that run what a real front end makes. It includes no header, so that
// it compiles for any target.

typedef unsigned long long u64;

#define SEPARATE __attribute__((noinline))

struct point { short x, y; double weight; };
struct span { long long first, last, step; };
struct node { const struct node *next; int value; };

// Loops

int sum_array(const int *values, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++) sum += values[i];
  return sum;
}

unsigned common_divisor(unsigned a, unsigned b) {
  while (b != 0) {
    unsigned rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

unsigned hash_text(const char *text) {
  unsigned hash = 5381;
  while (*text) hash = hash * 33 ^ (unsigned char)*text++;
  return hash;
}

void insertion_sort(short *values, int count) {
  for (int i = 1; i < count; i++) {
    short moved = values[i];
    int at = i;
    for (; at > 0 && values[at - 1] > moved; at--) values[at] = values[at - 1];
    values[at] = moved;
  }
}

int list_total(const struct node *node) {
  int total = 0;
  for (; node; node = node->next) total += node->value;
  return total;
}

// Switches

int calculate(int operation, int a, int b) {
  switch (operation) {
    case 0: return a + b;
    case 1: return a - b;
    case 2: return a * b;
    case 3: return b > 0 ? a / b : 0;
    case 4: return a & b;
    case 6: return a >> (b & 31);
    case 7: return a < b;
    default: return -1;
  }
}

int days_in_month(int month) {
  switch (month) {
    case 2: return 28;
    case 4: case 6: case 9: case 11: return 30;
    case 1: case 3: case 5: case 7: case 8: case 10: case 12: return 31;
    default: __builtin_trap();
  }
}

// Structures

struct point midpoint(struct point a, struct point b) {
  return (struct point){(short)((a.x + b.x) / 2), (short)((a.y + b.y) / 2), a.weight + b.weight};
}

SEPARATE struct span reversed(struct span span) {
  return (struct span){span.last, span.first, -span.step};
}

long long span_width(long long first, long long last) {
  struct span back = reversed((struct span){first, last, 1});
  return (long long)((u64)back.first - (u64)back.last) ^ back.step;
}

void shift_left(char *bytes, unsigned char count) {
  __builtin_memmove(bytes, bytes + 1, count);
  __builtin_memset(bytes + count, '-', 40);
}

// Floats

double polynomial(double x) { return ((0.25 * x - 1.1) * x + 3.0) * x - 7.5; }

float dot_product(const float *a, const float *b, int count) {
  float sum = 0;
  for (int i = 0; i < count; i++) sum += a[i] * b[i];
  return sum;
}

int quantize(float level, double scale) {
  double scaled = __builtin_floor(level * scale);
  return scaled > 255 ? 255 : scaled >= 0 ? (int)scaled : 0;
}

double wrap_angle(double angle) { return __builtin_fmod(angle, 360.0); }

// Calls

unsigned fibonacci(unsigned char n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

SEPARATE u64 mix_ten(u64 a, u64 b, u64 c, u64 d, u64 e, u64 f, u64 g, u64 h, signed char i, u64 j) {
  return (a ^ b) + (c ^ d) * 3 + (e ^ f) * 5 + (g ^ h) * 7 + (u64)i * j;
}

u64 mix_two(u64 a, u64 b) { return mix_ten(a, b, 1, a + 1, 2, b + 2, 3, a * b, -3, a - b) + 1; }

u64 mix_swapped(u64 a, u64 b, u64 c, u64 d, u64 e, u64 f, u64 g, u64 h, signed char i, u64 j) {
  return mix_ten(b, a, c, d, e, f, g, j, (signed char)h, (u64)i);
}

SEPARATE static unsigned twice(unsigned x) { return 2 * x; }
SEPARATE static unsigned squared(unsigned x) { return x * x; }
SEPARATE static unsigned inverted(unsigned x) { return ~x; }
static unsigned (*const STEPS[])(unsigned) = {twice, squared, inverted, twice};

unsigned apply_steps(unsigned choice, unsigned x) { return STEPS[choice >> 2 & 3](STEPS[choice & 3](x)); }

// Globals, the stack and atomics

const char *GREETINGS[] = {"hello", "good day", "welcome"};
static unsigned counts[8] = {1, 2, 3};

unsigned count_letter(unsigned which, unsigned at) {
  unsigned letter = (unsigned char)GREETINGS[which % 3][at % 5];
  counts[letter & 7] += letter;
  return counts[at & 7];
}

unsigned scratch_squares(unsigned count, unsigned pick) {
  unsigned size = count % 50 + 1;
  unsigned squares[size];
  for (unsigned i = 0; i < size; i++) squares[i] = i * i + pick;
  return squares[pick % size];
}

int take_ticket(int *counter, int expected) {
  int ticket = __atomic_load_n(counter, __ATOMIC_ACQUIRE);
  __atomic_store_n(counter, ticket ^ expected, __ATOMIC_RELEASE);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  return ticket;
}
