; With +strict-align, the memcpy for a byval argument is called inside the outer call's frame setup, which the machine verifier rejects.
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+strict-align -O2 -global-isel=false -fast-isel=false -verify-machineinstrs %s -o -

target triple = "aarch64-linux-gnu"

; input: %a=mem mem=099dc12759ccbe45f2d2865fb160e84d7e9eacb41ede3197cec86382ba0e81aa
define void @f(ptr %a) {
entry:
  call void @external0(ptr byval(<{ <8 x i16>, <8 x i16> }>) %a)
  ret void
}

declare void @external0(ptr byval(<{ <8 x i16>, <8 x i16> }>))
