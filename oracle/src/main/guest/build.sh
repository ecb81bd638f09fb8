#!/bin/sh
# shellcheck disable=SC2086 # The variables hold lists of words.
# build.sh CLASSES: builds the guest programs into a class path folder.
set -eu
mkdir -p "$1/dev/miracle/oracle/run"
out=$(cd "$1/dev/miracle/oracle/run" && pwd)
cd "$(dirname "$0")"

# No C code touches a floating-point register, so entry.S alone decides what they hold.
build() {
  name=$1
  shift
  clang -std=c11 -O2 -Wall -Wextra -ffreestanding -fno-builtin -fno-pic -fno-stack-protector \
    -fno-strict-aliasing -fno-unwind-tables -fvisibility=hidden -fforce-enable-int128 \
    -nostdlib -static -fuse-ld=lld -o "$out/guest-$name" runner.c routines/*.c "$@"
}

# Just below the regions of guest.h, so that a call from the code under test reaches a routine.
linux="-Wl,--image-base=0x6d300000 linux.c"
arm="-mfloat-abi=soft -Iarm arm/entry.S"

build aarch64 --target=aarch64-linux-gnu -mgeneral-regs-only -Iaarch64 aarch64/entry.S $linux
build arm --target=armv7a-linux-gnueabi -mcpu=cortex-a15 $arm $linux
build thumb2 --target=armv7a-linux-gnueabi -mcpu=cortex-a15 -mthumb $arm $linux
build mve --target=thumbv8.1m.main-none-eabi $arm -Wl,-T,board/board.ld board/board.c board/start.S
