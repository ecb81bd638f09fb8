; Armv4T has no blx. The call goes through a bx that lies past the end of the function's symbol.
; RUN: llc -mtriple=thumbv4t-none-eabi %s -o -

define i32 @f(i1 %c, i32 %a, i32 %b) {
  %callee = select i1 %c, ptr @first, ptr @second
  %r = call i32 %callee(i32 %a, i32 %b)
  ret i32 %r
}

define i32 @first(i32 %a, i32 %b) {
  ret i32 %a
}

define i32 @second(i32 %a, i32 %b) {
  ret i32 %b
}
