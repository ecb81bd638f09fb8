// The routines of libc, libm and the compiler's runtime, on every target. A row is a name, an
// operation, and the types (see routines.h) of the arguments, the results, and any results that
// are stored through further arguments.

routine memcpy, move_bytes, pupupu, pu
routine memmove, move_bytes, pupupu, pu
routine memset, set_bytes, pusipu, pu
routine bzero, clear_bytes, pupu

.macro integer_routines i, u
  routine __div\i\()3, divide, \i\i, \i
  routine __mod\i\()3, modulo, \i\i, \i
  routine __udiv\i\()3, divide, \u\u, \u
  routine __umod\i\()3, modulo, \u\u, \u
  routine __mul\i\()3, multiply, \i\i, \i
  routine __mulo\i\()4, multiply_checked, \i\i, \i, si
  routine __ashl\i\()3, shift_left, \i\()si, \i
  routine __ashr\i\()3, shift_right, \i\()si, \i
  routine __lshr\i\()3, shift_right, \u\()si, \u
  .irp f, hf, sf, df, tf
    conversion_routines \f, \i, \u
  .endr
.endm

.macro conversion_routines f, i, u
  routine __fix\f\i, float_convert, \f, \i
  routine __fixuns\f\i, float_convert, \f, \u
  routine __float\i\f, float_convert, \i, \f
  routine __floatun\i\f, float_convert, \u, \f
.endm

integer_routines si, su
integer_routines di, du
integer_routines ti, tu

.macro resizing_routines narrow, wide
  routine __extend\narrow\wide\()2, float_convert, \narrow, \wide
  routine __trunc\wide\narrow\()2, float_convert, \wide, \narrow
.endm

resizing_routines hf, sf
resizing_routines hf, df
resizing_routines hf, tf
resizing_routines sf, df
resizing_routines sf, tf
resizing_routines df, tf

.irp f, sf, df, tf
  routine __add\f\()3, float_add, \f\f, \f
  routine __sub\f\()3, float_subtract, \f\f, \f
  routine __mul\f\()3, float_multiply, \f\f, \f
  routine __div\f\()3, float_divide, \f\f, \f
  routine __neg\f\()2, float_negate, \f, \f
  routine __powi\f\()2, float_approximate, \f\()si, \f
  routine __eq\f\()2, float_order_nan_high, \f\f, si
  routine __ne\f\()2, float_order_nan_high, \f\f, si
  routine __lt\f\()2, float_order_nan_high, \f\f, si
  routine __le\f\()2, float_order_nan_high, \f\f, si
  routine __gt\f\()2, float_order_nan_low, \f\f, si
  routine __ge\f\()2, float_order_nan_low, \f\f, si
  routine __unord\f\()2, float_is_un, \f\f, si
.endr

.macro approximate_routine name, suffix, f
  routine \name\suffix, float_approximate, \f, \f
.endm

.macro math_routines f, s=
  routine fma\s, float_multiply_add, \f\f\f, \f
  routine fmod\s, float_remainder, \f\f, \f
  routine sqrt\s, float_square_root, \f, \f
  routine fabs\s, float_absolute, \f, \f
  routine copysign\s, float_copy_sign, \f\f, \f
  routine fmin\s, float_least_unless_signalling, \f\f, \f
  routine fmax\s, float_greatest_unless_signalling, \f\f, \f
  routine fminimum_num\s, float_least_number, \f\f, \f
  routine fmaximum_num\s, float_greatest_number, \f\f, \f
  routine fminimum\s, float_least, \f\f, \f
  routine fmaximum\s, float_greatest, \f\f, \f
  routine ceil\s, float_ceiling, \f, \f
  routine floor\s, float_floor, \f, \f
  routine trunc\s, float_truncate, \f, \f
  routine round\s, float_round_away, \f, \f
  routine lround\s, float_round_away, \f, pi
  routine llround\s, float_round_away, \f, di
  routine roundeven\s, float_round_even, \f, \f
  routine nearbyint\s, float_round_even, \f, \f
  routine rint\s, float_round_even, \f, \f
  routine lrint\s, float_round_even, \f, pi
  routine llrint\s, float_round_even, \f, di
  routine ldexp\s, float_scale, \f\()si, \f
  routine frexp\s, float_split_exponent, \f, \f, si
  routine modf\s, float_split_integer, \f, \f, \f
  routine sincos\s, float_approximate, \f, , \f\f
  .irp name, sin, cos, tan, asin, acos, atan, atan2, sinh, cosh, tanh
    approximate_routine \name, \s, \f
  .endr
  .irp name, pow, cbrt, exp, exp2, exp10, log, log2, log10
    approximate_routine \name, \s, \f
  .endr
.endm

math_routines sf, f
math_routines df
#if __SIZEOF_LONG_DOUBLE__ == 16
math_routines tf, l
#else
math_routines df, l
#endif
math_routines tf, f128

// LLVM calls these where the processor has no atomic access of 64 bits. Their last arguments, the
// orderings, mean nothing to one thread.
routine __atomic_load_8, atomic_load, pu, du
routine __atomic_store_8, atomic_exchange, pudu
routine __atomic_exchange_8, atomic_exchange, pudu, du
routine __atomic_compare_exchange_8, atomic_compare_exchange, pupudu, su
.irp name, add, sub, and, or, xor, nand
  routine __atomic_fetch_\name\()_8, atomic_\name, pudu, du
.endr
