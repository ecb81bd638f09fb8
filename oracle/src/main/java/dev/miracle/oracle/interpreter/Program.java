package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Type;
import java.util.List;

/**
 * A function, made ready to run.
 *
 * @param operations those of all reachable blocks in layout order, phis included
 * @param types the type of each slot; a scalar for a register that has no type
 * @param steps what one pass through every block counts as
 */
record Program(
    PreparedBlock entry,
    List<Operation> operations,
    List<Type> types,
    PhysicalSlots physical,
    List<StackObject> stackObjects,
    int pointerWidth,
    long steps) {}
