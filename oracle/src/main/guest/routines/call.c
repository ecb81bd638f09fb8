// Moves a routine's operands between the registers of the calling convention and its operation.
#include "routines.h"

enum { CORE_RESULTS = 4, FLOAT_RESULT_WORDS = 16 / sizeof(uptr) };

// macros.inc lays these out.
struct routine {
  void (*operation)(struct call *);
  u8 floats_in_core;
  // The types of the arguments, of the results, and of those stored through further arguments,
  // with a colon between the lists.
  char signature[];
};

// The next free core and floating-point registers.
struct places {
  uptr *core, used, *floats, floats_used;
};

#define IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

// Where a value of `size` bytes starts in a saved register of `width`.
static u8 *low_end(uptr *saved, uptr width, uptr size) {
  return (u8 *)saved + (IS_BIG_ENDIAN && size < width ? width - size : 0);
}

// A value narrower than 32 bits fills that many in its register.
static struct type widened(struct type type) {
  return size_of(type) < 4 ? (struct type){'s', type.kind} : type;
}

static u8 *next_place(struct places *places, struct type type, int floats_in_core) {
  uptr size = size_of(type), stride = FLOAT_STRIDE(size);
  if (type.kind == 'f' && !floats_in_core && stride != 0) {
    uptr index = places->floats_used;
    places->floats_used += stride / sizeof(uptr);
    // Two singles are saved as one double.
    return low_end(places->floats + (IS_BIG_ENDIAN && stride == 4 ? index ^ 1 : index), stride,
                   size);
  }
  uptr words = (size + sizeof(uptr) - 1) / sizeof(uptr);
  uptr first = words > 1 ? (places->used + 1) & ~1 : places->used;
  places->used = first + words;
  return low_end(places->core + first, sizeof(uptr), size);
}

typedef u128 loose_u128 __attribute__((aligned(1)));
typedef u64 loose_u64 __attribute__((aligned(1)));
typedef u32 loose_u32 __attribute__((aligned(1)));
typedef unsigned short loose_u16 __attribute__((aligned(1)));

u128 load(const void *from, struct type type) {
  int is_signed = type.kind == 'i';
  switch (size_of(type)) {
  case 1:
    return *(const u8 *)from;
  case 2:
    return *(const loose_u16 *)from;
  case 4:
    return is_signed ? (u128)(int)*(const loose_u32 *)from : *(const loose_u32 *)from;
  case 8:
    return is_signed ? (u128)(long long)*(const loose_u64 *)from : *(const loose_u64 *)from;
  default:
    return *(const loose_u128 *)from;
  }
}

void store(void *to, struct type type, u128 bits) {
  switch (size_of(type)) {
  case 1:
    *(u8 *)to = bits;
    break;
  case 2:
    *(loose_u16 *)to = bits;
    break;
  case 4:
    *(loose_u32 *)to = bits;
    break;
  case 8:
    *(loose_u64 *)to = bits;
    break;
  default:
    *(loose_u128 *)to = bits;
  }
}

static struct type next_type(const char **signature) {
  *signature += 2;
  return (struct type){(*signature)[-2], (*signature)[-1]};
}

// Takes the saved argument registers, and leaves in them the results, and rubbish around those.
void run_routine(const struct routine *routine, uptr *core, uptr *floats) {
  struct call call;
  struct places in = {core, 0, floats, 0}, out = in;
  const char *signature = routine->signature;
  for (struct value *argument = call.argument; *signature != ':'; argument++) {
    argument->type = next_type(&signature);
    argument->bits = load(next_place(&in, argument->type, routine->floats_in_core), argument->type);
  }
  void *destination[2];
  struct type written[2];
  int count = 0;
  for (signature++; *signature != ':'; count++) {
    call.result[count].type = next_type(&signature);
    written[count] = widened(call.result[count].type);
    destination[count] = next_place(&out, written[count], routine->floats_in_core);
  }
  for (signature++; *signature != '\0'; count++) {
    written[count] = call.result[count].type = next_type(&signature);
    destination[count] = (void *)core[in.used++];
  }

  routine->operation(&call);

  for (int i = 0; i < CORE_RESULTS; i++) {
    core[i] = (uptr)SCRAMBLED;
  }
  for (int i = 0; i < FLOAT_RESULT_WORDS; i++) {
    floats[i] = (uptr)SCRAMBLED;
  }
  for (int i = 0; i < count; i++) {
    store(destination[i], written[i], call.result[i].bits);
  }
}
