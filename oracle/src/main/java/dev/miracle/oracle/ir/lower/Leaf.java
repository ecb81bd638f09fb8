package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.selector.mir.Type;

/** A scalar or a vector within a value, with its offset in bytes where the value is in memory. */
record Leaf(IrType source, Type type, long offset) {}
