# Bugs of LLVM, for --known. docs/llvm-bugs.md describes them, and docs/findings.md this format.
- case: aarch64/llvm-bugs/assert-zext-const-crash.mir
  versions: 22-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-bugs/assert-zext-const-garbage.mir
  versions: 22-
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-bugs/assert-zext-const-s64.mir
  versions: 22-
  isel: global
  link: docs/llvm-bugs.md
- case: aarch64/llvm-bugs/crash-fcmp-true-in-conjunction.mir
  versions: 14-
  isel: global
  link: https://github.com/llvm/llvm-project/issues/58050
- case: aarch64/llvm-bugs/crash-fcmp-true-select.mir
  versions: 14
  isel: global
  link: https://github.com/llvm/llvm-project/issues/58050
- case: aarch64/llvm-bugs/crash-insert-lane-out-of-range.mir
  versions: 14
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/57282
- case: aarch64/llvm-bugs/divrem-pairs-wrong-operands.mir
  versions: 14
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/55287
- case: aarch64/llvm-bugs/fshl-undef-amount.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/55003
- case: aarch64/llvm-bugs/fshr-s11-variable-amount.mir
  versions: 14
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/56664
- case: aarch64/llvm-bugs/indexed-truncating-store.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/pull/175747
- case: aarch64/llvm-bugs/insert-lane-s1-index.mir
  versions: 14
  isel: global
  link: https://github.com/llvm/llvm-project/issues/57282
- case: aarch64/llvm-bugs/lshr-past-and-mask.mir
  versions: 14
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/55129
- case: aarch64/llvm-bugs/nsw-kept-after-reassociation.mir
  versions: 19-
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/210470
- case: aarch64/llvm-bugs/select-of-two-load-widths.mir
  versions: 14
  opt: 1-3
  isel: global
  link: https://github.com/llvm/llvm-project/issues/53524
- case: aarch64/llvm-bugs/select-on-fcmp-false.mir
  versions: 14-
  isel: global
  link: https://github.com/llvm/llvm-project/issues/90532
- case: aarch64/llvm-bugs/sitofp-vector-double-rounding.mir
  versions: 14-19
  isel: global
  link: https://github.com/llvm/llvm-project/pull/132703
- case: aarch64/llvm-bugs/store-v2s100-packed.mir
  versions: 14-19
  isel: global
  link: https://github.com/llvm/llvm-project/pull/136739
- case: aarch64/llvm-bugs/umulo-sub-imm.mir
  versions: 14
  opt: 1-3
  isel: global
  link: docs/llvm-bugs.md
