// What AArch64 code calls under +outline-atomics. The address comes last. See table.inc.

.macro outline_atomics size, u, order
  routine __aarch64_cas\size\()_\order, outline_cas, \u\u\()pu, \u
  routine __aarch64_swp\size\()_\order, outline_swp, \u\()pu, \u
  routine __aarch64_ldadd\size\()_\order, outline_ldadd, \u\()pu, \u
  routine __aarch64_ldclr\size\()_\order, outline_ldclr, \u\()pu, \u
  routine __aarch64_ldeor\size\()_\order, outline_ldeor, \u\()pu, \u
  routine __aarch64_ldset\size\()_\order, outline_ldset, \u\()pu, \u
.endm

.irp order, relax, acq, rel, acq_rel
  outline_atomics 1, qu, \order
  outline_atomics 2, hu, \order
  outline_atomics 4, su, \order
  outline_atomics 8, du, \order
  outline_atomics 16, tu, \order
.endr
