; A load of a vector whose lanes are not whole bytes is split at byte addresses, so later lanes get the wrong bits.
; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel=false -fast-isel=false %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem mem=099dc12759ccbe45f2d2865fb160e84d7e9eacb41ede3197cec86382ba0e81aaf61bd32dbce00d75 -> ret=<0x19d09,0x5927c,0x5becc,0xd2f24,0x15f86,0xe860b,0xe7e4d,0xb4ac9,0x1de1e,0xce973,0x263c8,0xeba8,0x6aa81,0xd31bf>
define <14 x i20> @f(ptr %a) {
entry:
  %v0 = load <14 x i20>, ptr %a
  ret <14 x i20> %v0
}
