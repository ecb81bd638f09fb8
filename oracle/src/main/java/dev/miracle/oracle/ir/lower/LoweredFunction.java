package dev.miracle.oracle.ir.lower;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.Map;

/**
 * A function of IR as generic MIR, and what its names became.
 *
 * @param values for each local that is reached, a register for each scalar or vector in it
 * @param blocks for each block that is reached, the first that it became
 * @param callees for the root, the other functions that it reaches
 */
public record LoweredFunction(
    MachineFunction function,
    Map<String, List<VirtualRegister>> values,
    Map<String, Block> blocks,
    Map<String, LoweredFunction> callees) {}
