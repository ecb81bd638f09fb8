; Each function is right as it stands. A line "; fault: OLD => NEW => DETAIL" plants a fault in the
; function after it, and gives a pattern for what the verdict then says.

@counter = global i32 0
@other = global i32 0
@first = internal global i32 1
@second = internal global i32 2
@hidden_away = private global [4 x i32] zeroinitializer
@outside = external global [4 x i32]
@open = external global [0 x i16]
@weak = extern_weak global i32
@near = external hidden global i32
@shared = common global i32 0
@setting = external constant i32
@cursor = external global ptr
@own_to_thread = thread_local global i32 3
@others_to_thread = external thread_local global [2 x i32]
@in_section = global i32 5, section ".data.both"
@also_in_section = global i32 6, section ".data.both"
@text = private unnamed_addr constant [4 x i8] c"abc\00"
@other_text = private unnamed_addr constant [4 x i8] c"abd\00"
@table = constant [2 x ptr] [ptr @take, ptr @take_too]

declare void @take(i32)
declare void @take_too(i32)
declare void @take_byte(i8 signext)
declare void @take_pointer(ptr)
declare void @take_copy(ptr byval([12 x i32]))
declare void @take_many(i32, i64, double, float, i32, i32, i32, i32, i32, i32, i32, i16 zeroext)
declare void @take_any(i32, ...)
declare void @fill(ptr sret([3 x i32]))
declare void @stop(i32) noreturn
declare i32 @give(i32)
declare i32 @ask()
declare void @"\01verbatim"(i32)
declare signext i8 @give_byte()
declare double @give_double(double)
declare { i64, i64, i64, i64, i64, i64, i64, i64, i64 } @give_many()
declare ptr @give_pointer()
declare ptr @give_back(ptr returned)
declare noalias ptr @allocate()
declare i32 @pure(i32) readnone nounwind willreturn

; fault: ptr @counter => ptr @other => expected @counter=
; fault: store i32 %x, ptr @counter =>  => expected @counter=
define void @stores(i32 %x) {
  store i32 %x, ptr @counter
  ret void
}

; fault: mul i32 %v, 3 => mul i32 %v, 5 => on .*@counter=
define i32 @reads_what_starts_as_zero() {
  %v = load i32, ptr @counter
  %r = mul i32 %v, 3
  ret i32 %r
}

; fault: ret i32 => store volatile i8 0, ptr getelementptr (i8, ptr @counter, i32 4) ret i32 => no store beside the globals, got @counter\+4=00
; fault: ret i32 => store i32 7, ptr @counter ret i32 => @counter=.. \(unchanged\)
define i32 @only_reads() {
  %v = load i32, ptr @counter
  ret i32 %v
}

; fault: store i32 %b, ptr @first => store i32 %a, ptr @first => expected @first=
define void @swaps_merged_globals() minsize {
  %a = load i32, ptr @first
  %b = load i32, ptr @second
  store i32 %b, ptr @first
  store i32 %a, ptr @second
  ret void
}

; fault: i32 8 => i32 4 => expected @hidden_away\+8=
define void @stores_to_private(i32 %x) {
  store i32 %x, ptr getelementptr (i8, ptr @hidden_away, i32 8)
  ret void
}

; fault: i32 12 => i32 8 => expected @outside\+12=
define void @uses_declared(i8 %i) {
  %p = getelementptr [0 x i16], ptr @open, i32 0, i8 %i
  %h = load i16, ptr %p
  %a = zext i16 %h to i32
  %b = load i32, ptr @weak
  %c = load i32, ptr @near
  %d = load i32, ptr @setting
  %e = add i32 %a, %b
  %f = xor i32 %c, %d
  store i32 %e, ptr getelementptr (i8, ptr @outside, i32 12)
  store i32 %f, ptr @shared
  ret void
}

; fault: i32 4 => i32 0 => expected @others_to_thread\+4=
define void @uses_thread_locals(i32 %x) {
  %v = load i32, ptr @own_to_thread
  %p = getelementptr i8, ptr @others_to_thread, i32 4
  store i32 %v, ptr %p
  store i32 %x, ptr @own_to_thread
  ret void
}

; fault: ptr @in_section => ptr @also_in_section => expected @in_section=
define void @stores_to_shared_section(i32 %x) {
  store i32 %x, ptr @in_section
  ret void
}

; fault: i32 7 => i32 8 => expected mem
define void @stores_through_declared_pointer() {
  %p = load ptr, ptr @cursor
  store i32 7, ptr %p
  ret void
}

; fault: @outside => @counter => expected ret=@outside\+16, got ret=
define ptr @returns_address() {
  ret ptr getelementptr (i8, ptr @outside, i32 16)
}

; fault: ptr @take, => ptr @take_too, => mem\S*=@take, got mem\S*=@take_too
; fault: ptr @stores, => ptr @only_reads, => @cursor=@stores, got @cursor=
define void @stores_addresses(ptr %p) {
  store ptr @take, ptr %p
  store ptr @stores, ptr @cursor
  call void @take_too(i32 0)
  ret void
}

; fault: i32 3 => i32 4 => expected call 2 to be @take\(0x3\), got @take\(0x4\)
; fault: @take(i32 3) => @take_too(i32 3) => expected call 2 to be @take\(0x3\), got a call of @take_too
; fault: tail call void @take(i32 3) =>  => expected call 2 to be @take\(0x3\), got a return
; fault: ret void => call void @take(i32 0) ret void => expected no call 3, got a call of @take
define void @calls(i32 %x) {
  call void @take_too(i32 %x)
  tail call void @take(i32 3)
  ret void
}

; fault: call void @take_byte(i8 signext %x) => %z = zext i8 %x to i32 call void @take_byte(i32 %z) => @take_byte\(0xffffff
define void @extends(i8 %x) {
  call void @take_byte(i8 signext %x)
  ret void
}

; fault: i16 zeroext 9 => i16 zeroext 8 => call 1 to be @take_many
define void @passes_many(i32 %a, i64 %b, double %c, float %d) {
  call void @take_many(i32 %a, i64 %b, double %c, float %d, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i16 zeroext 9)
  ret void
}

; fault: double %d, ptr => double 1.0, ptr => call 1 to be @take_any
; fault: @text => @other_text => to find \[
define void @passes_variadic(double %d) {
  call void (i32, ...) @take_any(i32 1, double %d, ptr @text)
  ret void
}

; fault: ptr %p, i32 0 => ptr %p, i32 1 => call 1 to be @take_copy
define void @passes_copy(ptr %p) {
  %q = getelementptr i32, ptr %p, i32 0
  call void @take_copy(ptr byval([12 x i32]) align 4 %q)
  ret void
}

; fault: store i32 %x => store i32 1 => @take_pointer\(a local\), to find
; fault: ret i32 %v => ret i32 %x => wrong value
define i32 @passes_local(i32 %x) {
  %a = alloca i32
  store i32 %x, ptr %a
  call void @take_pointer(ptr %a)
  %v = load i32, ptr %a
  ret i32 %v
}

; fault: i32 2 => i32 1 => wrong value
define i32 @gets_sret() {
  %a = alloca [3 x i32]
  call void @fill(ptr sret([3 x i32]) %a)
  %p = getelementptr i32, ptr %a, i32 2
  %v = load i32, ptr %p
  ret i32 %v
}

; fault: , 8 => , 7 => wrong value
define i64 @gets_many() {
  %all = call { i64, i64, i64, i64, i64, i64, i64, i64, i64 } @give_many()
  %v = extractvalue { i64, i64, i64, i64, i64, i64, i64, i64, i64 } %all, 8
  ret i64 %v
}

; fault: 1234567 => 1234568 => on @ask=
define i32 @branches_on_result() {
  %v = call i32 @ask()
  %c = icmp eq i32 %v, 1234567
  %r = select i1 %c, i32 10, i32 20
  ret i32 %r
}

; fault: sext => zext => wrong value
define i32 @gets_byte() {
  %v = call signext i8 @give_byte()
  %r = sext i8 %v to i32
  ret i32 %r
}

; fault: fsub => fadd => wrong value
define double @keeps_values_across_calls(double %x, i32 %n) {
  %a = call double @give_double(double %x)
  %b = call i32 @give(i32 %n)
  call void @take(i32 %n)
  call void @take(i32 %b)
  %r = fsub double %a, %x
  ret double %r
}

; fault: i32 5 => i32 6 => wrong memory
define void @uses_returned_pointers() {
  %p = call ptr @give_pointer()
  %q = call noalias ptr @allocate()
  %a = alloca i32
  %b = call ptr @give_back(ptr returned %a)
  store i32 5, ptr %b
  %v = load i32, ptr %a
  store i32 %v, ptr %q
  store i32 1, ptr %p
  ret void
}

; fault: %b = call i32 @pure(i32 %y) => %b = add i32 %a, 0 => wrong value
define i32 @calls_pure(i32 %x, i32 %y) {
  %unused = call i32 @pure(i32 9)
  %a = call i32 @pure(i32 %x)
  %b = call i32 @pure(i32 %y)
  %c = call i32 @pure(i32 %x)
  %s = sub i32 %a, %b
  %r = add i32 %s, %c
  ret i32 %r
}

; fault: i32 %x) noreturn => i32 0) noreturn => call 1 to be @stop
define void @never_returns(i32 %x) {
  call void @stop(i32 %x) noreturn
  unreachable
}

; fault: %i, 1 => %i, 2 => call 2 to be @take\(0x1\)
define void @calls_without_end() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @take(i32 %i)
  %next = add i32 %i, 1
  br label %loop
}

; fault: call i32 %g => call i32 %f => got a call of @miracle.callee
define i32 @calls_arguments(ptr %f, ptr %g) {
  %a = call i32 %f(i32 1)
  %b = tail call i32 %g(i32 %a)
  ret i32 %b
}

; fault: and i32 %i, 1 => and i32 %i, 0 => to be @take_too
define void @calls_through_table(i32 %i) {
  %k = and i32 %i, 1
  %p = getelementptr ptr, ptr @table, i32 %k
  %f = load ptr, ptr %p
  call void %f(i32 %i)
  ret void
}

; fault: store i32 1, ptr @counter =>  => to find @counter=
; fault: call void @take(i32 0) => store i32 2, ptr @counter call void @take(i32 0) => to find @counter=
define void @stores_around_call() {
  store i32 1, ptr @counter
  call void @take(i32 0)
  store i32 2, ptr @counter
  ret void
}

; fault: call void @take(i32 0) => store i32 2, ptr %p call void @take(i32 0) => to find mem
define void @stores_after_call(ptr %p) {
  call void @take(i32 0)
  store i32 2, ptr %p
  ret void
}

; fault: ret i32 %b => ret i32 %a => wrong value
define i32 @loads_again_after_call() {
  %a = load i32, ptr @counter
  call void @take(i32 %a)
  %b = load i32, ptr @counter
  ret i32 %b
}

define i32 @ignores_what_it_loads(i32 %x) {
  %unused = load i32, ptr @setting
  ret i32 %x
}

define void @calls_verbatim_name(i32 %x) {
  call void @"\01verbatim"(i32 %x)
  ret void
}

define i32 @calls_pure_on_undef(i32 %x) {
  %a = call i32 @pure(i32 undef)
  %b = call i32 @pure(i32 %x)
  store i32 %a, ptr @counter
  ret i32 %b
}

@labels = constant [2 x ptr] [ptr blockaddress(@jumps_through_table, %one), ptr blockaddress(@jumps_through_table, %two)]

; fault: and i32 %i, 1 => and i32 %i, 0 => call 1 to be @take\(0x2\)
define void @jumps_through_table(i32 %i) {
entry:
  %k = and i32 %i, 1
  %p = getelementptr ptr, ptr @labels, i32 %k
  %to = load ptr, ptr %p
  indirectbr ptr %to, [label %one, label %two]
one:
  call void @take(i32 1)
  ret void
two:
  call void @take(i32 2)
  ret void
}

; fault: fadd contract => fsub contract => call 1 to be @give_double
define double @passes_what_may_be_fused(double %a, double %b, double %c) {
  %m = fmul contract double %a, %b
  %s = fadd contract double %m, %c
  %r = call double @give_double(double %s)
  ret double %r
}

define private i32 @private_callee(i32 %x) noinline {
  %v = call i32 @give(i32 %x)
  store i32 %v, ptr @other
  ret i32 %x
}

define i32 @calls_private(i32 %x) {
  %v = call i32 @private_callee(i32 %x)
  ret i32 %v
}
