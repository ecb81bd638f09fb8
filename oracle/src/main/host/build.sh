#!/bin/sh
# build.sh CLASSES: builds the fork server, for this machine, into a class path folder.
set -eu
out=$1/dev/miracle/oracle/process
mkdir -p "$out"
clang -std=c11 -O2 -Wall -Wextra -shared -fPIC -fuse-ld=lld -o "$out/fork-server.so" \
  "$(dirname "$0")/fork-server.c" -ldl
