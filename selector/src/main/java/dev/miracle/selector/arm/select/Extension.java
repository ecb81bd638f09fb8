package dev.miracle.selector.arm.select;

import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.legalize.VectorTypes;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.rules.RuleFile;
import dev.miracle.selector.rules.RuleFunction;
import dev.miracle.selector.select.SelectionHooks;
import java.util.List;

/**
 * An optional part of the architecture, such as floating point or MVE. Its rows and hooks come
 * before those of the integer core, and its rule files after the core's, whose fragments they use.
 */
public interface Extension extends SelectionHooks {
  /** The vectors that it gives registers to. */
  default VectorTypes vectors() {
    return VectorTypes.NONE;
  }

  void addRows(Legality.Table table);

  List<RuleFile> ruleFiles();

  default List<RuleFunction> functions() {
    return List.of();
  }

  @Override
  default void lower(Instruction instruction, Builder builder) {}

  @Override
  default boolean selectEarly(Instruction instruction, Builder builder) {
    return false;
  }

  @Override
  default boolean selectLate(Instruction instruction, Builder builder) {
    return false;
  }

  @Override
  default void finish(MachineFunction function) {}

  /** Sees real instructions in their last order, before IT blocks and far branches are added. */
  default void afterFrame(MachineFunction function) {}
}
