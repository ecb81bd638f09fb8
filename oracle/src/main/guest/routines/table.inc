// The routines of libc, libm and the compiler's runtime, on every target. A row is a name, an
// operation, and the types (see routines.h) of the arguments, the results, and any results that
// are stored through further arguments.

routine memcpy, move_bytes, pupupu, pu
routine memmove, move_bytes, pupupu, pu
routine memset, set_bytes, pusipu, pu
routine bzero, clear_bytes, pupu
routine mempcpy, move_bytes_to_end, pupupu, pu
routine memcmp, compare_bytes, pupupu, si
routine bcmp, compare_bytes, pupupu, si
routine memchr, find_byte, pusipu, pu
routine strlen, string_length, pu, pu
routine strnlen, bounded_string_length, pupu, pu
routine strcmp, compare_strings, pupu, si
routine strcpy, copy_string, pupu, pu
routine stpcpy, copy_string_to_end, pupu, pu
.irp size, 1, 2, 4, 8, 16
  routine __llvm_memcpy_element_unordered_atomic_\size, move_bytes, pupupu
  routine __llvm_memmove_element_unordered_atomic_\size, move_bytes, pupupu
  routine __llvm_memset_element_unordered_atomic_\size, set_bytes, pusipu
.endr

routine __stack_chk_fail, stop
routine abort, stop
routine __clear_cache, do_nothing
routine __sync_synchronize, do_nothing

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
  routine __divmod\i\()4, divide, \i\i, \i, \i
  routine __udivmod\i\()4, divide, \u\u, \u, \u
  routine __neg\i\()2, negate, \i, \i
  routine __clz\i\()2, count_leading_zeros, \u, si
  routine __ctz\i\()2, count_trailing_zeros, \u, si
  routine __popcount\i\()2, count_ones, \u, si
  .irp f, bf, hf, sf, df, tf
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

.macro resizing_routines narrow, wide, in_core=0
  routine __extend\narrow\wide\()2, float_convert, \narrow, \wide, , \in_core
  routine __trunc\wide\narrow\()2, float_convert, \wide, \narrow, , \in_core
.endm

#ifdef __arm__
// LLVM passes their operands in core registers under either ABI.
resizing_routines hf, sf, 1
resizing_routines hf, df, 1
#else
resizing_routines hf, sf
resizing_routines hf, df
#endif
resizing_routines bf, sf
resizing_routines bf, df
resizing_routines bf, tf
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
  routine __powi\f\()2, float_power, \f\()si, \f
  routine __eq\f\()2, float_order_nan_high, \f\f, si
  routine __ne\f\()2, float_order_nan_high, \f\f, si
  routine __lt\f\()2, float_order_nan_high, \f\f, si
  routine __le\f\()2, float_order_nan_high, \f\f, si
  routine __gt\f\()2, float_order_nan_low, \f\f, si
  routine __ge\f\()2, float_order_nan_low, \f\f, si
  routine __unord\f\()2, float_is_un, \f\f, si
.endr

.macro approximate_routine name, suffix, operation, f
  routine \name\suffix, \operation, \f, \f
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
  routine scalbn\s, float_scale, \f\()si, \f
  routine frexp\s, float_split_exponent, \f, \f, si
  routine modf\s, float_split_integer, \f, \f, \f
  routine sincos\s, float_sine_and_cosine, \f, , \f\f
  routine sincospi\s, float_sine_and_cosine, \f, , \f\f
  routine pow\s, float_power, \f\f, \f
  .irp name, sin, tan, asin, atan, atan2, sinh, tanh, cbrt
    approximate_routine \name, \s, float_zero_at_zero, \f
  .endr
  .irp name, cos, cosh, exp, exp2, exp10
    approximate_routine \name, \s, float_one_at_zero, \f
  .endr
  .irp name, acos, log, log2, log10
    approximate_routine \name, \s, float_zero_at_one, \f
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

// LLVM calls these where the processor lacks the atomic access. Their last arguments, the
// orderings, mean nothing to one thread.
.macro atomic_routines size, u
  routine __atomic_load_\size, atomic_load, pu, \u
  routine __atomic_store_\size, atomic_exchange, pu\u
  routine __atomic_exchange_\size, atomic_exchange, pu\u, \u
  routine __atomic_compare_exchange_\size, atomic_compare_exchange, pupu\u, su
  routine __sync_lock_test_and_set_\size, atomic_exchange, pu\u, \u
  routine __sync_val_compare_and_swap_\size, atomic_compare_swap, pu\u\u, \u
  .irp name, add, sub, and, or, xor, nand, min, max, umin, umax
    atomic_updates \name, \size, \u
  .endr
.endm

.macro atomic_updates name, size, u
  routine __atomic_fetch_\name\()_\size, atomic_\name, pu\u, \u
  routine __sync_fetch_and_\name\()_\size, atomic_\name, pu\u, \u
.endm

atomic_routines 1, qu
atomic_routines 2, hu
atomic_routines 4, su
atomic_routines 8, du
atomic_routines 16, tu
routine __atomic_load, atomic_load_bytes, pupupu
routine __atomic_store, atomic_store_bytes, pupupu
routine __atomic_exchange, atomic_exchange_bytes, pupupupu
routine __atomic_compare_exchange, atomic_compare_exchange_bytes, pupupupu, su
