// Moves a routine's operands between the registers of the calling convention and its operation.
#include "routines.h"

#define SCRAMBLED ((uptr)0xdeadbeef5eed1e55)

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
  uptr *core, used, *floats;
};

static uptr *next_place(struct places *places, struct type type, int floats_in_core) {
  uptr size = size_of(type);
  if (type.kind == 'f' && !floats_in_core && FLOAT_STRIDE(size) != 0) {
    uptr *place = places->floats;
    places->floats += FLOAT_STRIDE(size) / sizeof(uptr);
    return place;
  }
  uptr words = (size + sizeof(uptr) - 1) / sizeof(uptr);
  uptr first = words > 1 ? (places->used + 1) & ~1 : places->used;
  places->used = first + words;
  return places->core + first;
}

typedef u128 loose_u128 __attribute__((aligned(4)));

static u128 load(const void *from, struct type type) {
  int is_signed = type.kind == 'i';
  switch (size_of(type)) {
  case 2:
    return *(const unsigned short *)from;
  case 4:
    return is_signed ? (u128) * (const int *)from : *(const u32 *)from;
  case 8:
    return is_signed ? (u128) * (const long long *)from : *(const u64 *)from;
  default:
    return *(const loose_u128 *)from;
  }
}

// A half is always in a register, whose low 32 bits it fills.
static void store(void *to, const struct value *value) {
  switch (size_of(value->type)) {
  case 2:
  case 4:
    *(u32 *)to = value->bits;
    break;
  case 8:
    *(u64 *)to = value->bits;
    break;
  default:
    *(loose_u128 *)to = value->bits;
  }
}

static struct type next_type(const char **signature) {
  *signature += 2;
  return (struct type){(*signature)[-2], (*signature)[-1]};
}

// Takes the saved argument registers, and leaves in them the results, and rubbish around those.
void run_routine(const struct routine *routine, uptr *core, uptr *floats) {
  struct call call;
  struct places in = {core, 0, floats}, out = in;
  const char *signature = routine->signature;
  for (struct value *argument = call.argument; *signature != ':'; argument++) {
    argument->type = next_type(&signature);
    argument->bits = load(next_place(&in, argument->type, routine->floats_in_core), argument->type);
  }
  void *destination[2];
  int count = 0;
  for (signature++; *signature != ':'; count++) {
    call.result[count].type = next_type(&signature);
    destination[count] = next_place(&out, call.result[count].type, routine->floats_in_core);
  }
  for (signature++; *signature != '\0'; count++) {
    call.result[count].type = next_type(&signature);
    destination[count] = (void *)core[in.used++];
  }

  routine->operation(&call);

  for (int i = 0; i < CORE_RESULTS; i++) {
    core[i] = SCRAMBLED;
  }
  for (int i = 0; i < FLOAT_RESULT_WORDS; i++) {
    floats[i] = SCRAMBLED;
  }
  for (int i = 0; i < count; i++) {
    store(destination[i], &call.result[i]);
  }
}
