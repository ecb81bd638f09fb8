package dev.miracle.fuzz.generate.ir;

import dev.miracle.oracle.ir.IrValue;

/** Initialized memory that a function may read: {@code size} bytes from {@code base}. */
record Region(IrValue base, int size, int alignment, Kind kind) {
  /** Only of an argument is the address the same in the interpreter and in compiled code. */
  enum Kind {
    ARGUMENT,
    STACK,
    GLOBAL,
    CONSTANT
  }

  boolean isWritable() {
    return kind != Kind.CONSTANT;
  }

  /** What is known of the address at {@code offset}, or at any multiple of it. */
  int alignmentAt(int offset) {
    return Integer.lowestOneBit(alignment | offset);
  }
}
