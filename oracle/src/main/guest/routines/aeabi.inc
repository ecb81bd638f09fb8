// The helpers of Arm's run-time ABI, which take floats in core registers. See table.inc.

.macro aeabi name, operation, arguments, results=
  routine __aeabi_\name, \operation, \arguments, \results, , 1
.endm

aeabi idiv, divide, sisi, si
aeabi uidiv, divide, susu, su
aeabi idivmod, divide, sisi, sisi
aeabi uidivmod, divide, susu, susu
aeabi ldivmod, divide, didi, didi
aeabi uldivmod, divide, dudu, dudu
aeabi lmul, multiply, didi, di
aeabi llsl, shift_left, disi, di
aeabi lasr, shift_right, disi, di
aeabi llsr, shift_right, dusi, du

.macro aeabi_memory alignment=
  aeabi memcpy\alignment, move_bytes, pupupu
  aeabi memmove\alignment, move_bytes, pupupu
  aeabi memset\alignment, set_bytes_size_first, pupusi
  aeabi memclr\alignment, clear_bytes, pupu
.endm

aeabi_memory
aeabi_memory 4
aeabi_memory 8

.macro aeabi_floats x, f
  aeabi \x\()add, float_add, \f\f, \f
  aeabi \x\()sub, float_subtract, \f\f, \f
  aeabi \x\()rsub, float_subtract_from, \f\f, \f
  aeabi \x\()mul, float_multiply, \f\f, \f
  aeabi \x\()div, float_divide, \f\f, \f
  aeabi \x\()neg, float_negate, \f, \f
  .irp relation, eq, lt, le, gt, ge, un
    aeabi \x\()cmp\relation, float_is_\relation, \f\f, si
  .endr
  aeabi \x\()2iz, float_convert, \f, si
  aeabi \x\()2uiz, float_convert, \f, su
  aeabi \x\()2lz, float_convert, \f, di
  aeabi \x\()2ulz, float_convert, \f, du
  aeabi \x\()2h, float_convert, \f, hf
  aeabi i2\x, float_convert, si, \f
  aeabi ui2\x, float_convert, su, \f
  aeabi l2\x, float_convert, di, \f
  aeabi ul2\x, float_convert, du, \f
.endm

aeabi_floats f, sf
aeabi_floats d, df
aeabi f2d, float_convert, sf, df
aeabi d2f, float_convert, df, sf
aeabi h2f, float_convert, hf, sf
routine __gnu_h2f_ieee, float_convert, hf, sf, , 1
routine __gnu_f2h_ieee, float_convert, sf, hf, , 1
routine __gnu_d2h_ieee, float_convert, df, hf, , 1

aeabi uread4, read_unaligned, pu, su
aeabi uread8, read_unaligned, pu, du
aeabi uwrite4, write_unaligned, supu, su
aeabi uwrite8, write_unaligned, dupu, du

// The second word of the pair is the variable's address.
routine __tls_get_addr, second_word, pu, pu

// guest.h has the same number.
special_routine __aeabi_read_tp
  ldr r0, =0x75000000 - 256
  bx lr
  .ltorg
