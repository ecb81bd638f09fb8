package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.selector.mir.Type;
import java.util.List;

/** A scalar or a vector at an {@code offset} in a value, as the parts that LLVM makes of it. */
record SplitLeaf(IrType type, long offset, Type value, Type carrier, List<Part> parts) {}
