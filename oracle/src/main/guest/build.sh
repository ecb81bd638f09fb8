#!/bin/sh
# shellcheck disable=SC2086 # The variables hold lists of words.
# build.sh CLASSES: builds the guest programs into a class path folder.
set -eu
mkdir -p "$1/dev/miracle/oracle/run"
out=$(cd "$1/dev/miracle/oracle/run" && pwd)
cd "$(dirname "$0")"

# No C code touches a floating-point register, so entry.S alone decides what they hold.
options="-std=c11 -O2 -Wall -Wextra -ffreestanding -fno-builtin -fno-pic -fno-stack-protector
  -fno-strict-aliasing -fno-unwind-tables -fvisibility=hidden -fforce-enable-int128"
shared="$(echo runner.c scalable.c stand_ins.c routines/*.c)"

# Just below the regions of guest.h, so that a call from the code under test reaches a routine.
build() {
  name=$1
  shift
  clang $options -nostdlib -static -fuse-ld=lld -Wl,--image-base=0x6d300000 \
    -o "$out/guest-$name" $shared "$@"
}

# lld links big-endian Arm only from release 17 on, so GuestLinker.java does that.
build_unlinked() {
  name=$1
  shift
  count=0
  for source in $shared $arm_linux arm/entry.S; do
    clang $options "$@" -c $source -o "$out/guest-$name-$count.o"
    count=$((count + 1))
  done
  rm -f "$out/guest-$name-$count.o"
}

aarch64="-mgeneral-regs-only -Iaarch64 aarch64/entry.S linux.c"
arm="-mfloat-abi=soft -Iarm"
arm_linux="arm/support.c linux.c"

build aarch64 --target=aarch64-linux-gnu $aarch64
build aarch64-be --target=aarch64_be-linux-gnu $aarch64
build arm --target=armv7a-linux-gnueabi -mcpu=cortex-a15 $arm arm/entry.S $arm_linux
build armv5 --target=armv5te-linux-gnueabi $arm arm/entry.S $arm_linux
build thumb1 --target=thumbv6m-linux-gnueabi $arm arm/thumb1.S $arm_linux
# Not Armv8.1-M: its loops fault once the code under test has left tail predication on.
build mve --target=thumbv8m.main-linux-gnueabi $arm arm/entry.S $arm_linux
build mve-board --target=thumbv8m.main-none-eabi -DBOARD $arm arm/entry.S arm/support.c \
  -Wl,-T,board/board.ld board/board.c board/start.S
build_unlinked arm-be --target=armebv7a-linux-gnueabi -mcpu=cortex-a15 $arm
build_unlinked mve-be --target=thumbebv8m.main-linux-gnueabi $arm

# A bug report brings the routines that its code calls.
mkdir -p "$out/routines"
cp routines/*.[ch] arm/support.c "$out/routines"
clang --target=aarch64-linux-gnu -c routines/list.S -o /dev/null >"$out/routines/aarch64.txt"
clang --target=armv7a-linux-gnueabi -c routines/list.S -o /dev/null >"$out/routines/arm.txt"
