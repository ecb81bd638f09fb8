#!/bin/sh
# build.sh CLASSES: builds the libraries that llc preloads, for this machine, into a class path folder.
set -eu
out=$1/dev/miracle/oracle/process
mkdir -p "$out"
for library in fork-server combine-log block-coverage; do
  clang -std=c11 -O2 -Wall -Wextra -shared -fPIC -fuse-ld=lld -o "$out/$library.so" \
    "$(dirname "$0")/$library.c" -ldl
done
