; FAULT: s/%x, %factor/%factor, %x/
; RUN: llc -mtriple=thumbv6m-none-eabi %s -o -
define float @f(float %x, i64 %n, i64 %m) {
  %product = mul i64 %n, %m
  %factor = sitofp i64 %product to float
  %r = fdiv float %x, %factor
  ret float %r
}
