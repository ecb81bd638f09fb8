#!/bin/sh
# build.sh CLASSES: builds the guest programs into a class path folder.
set -eu
here=$(dirname "$0")
out=$1/dev/miracle/oracle/qemu
mkdir -p "$out"

# The image base is far from anything that a small or a random value points at.
clang --target=aarch64-linux-gnu -mgeneral-regs-only -I"$here/aarch64" \
  -std=c11 -O2 -Wall -Wextra -ffreestanding -fno-builtin -fno-pic -fno-stack-protector \
  -fno-strict-aliasing -fvisibility=hidden \
  -nostdlib -static -fuse-ld=lld -Wl,--image-base=0x6d300000 \
  -o "$out/guest-aarch64" \
  "$here/runner.c" "$here/linux.c" "$here/routines.c" "$here/aarch64/routines128.c" \
  "$here/aarch64/entry.S"
