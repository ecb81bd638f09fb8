package dev.miracle.selector.aarch64.isa;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.TargetOpcode;
import java.util.function.Function;

/** A row of any of AArch64's instruction tables, as code generation sees it. */
public interface InstructionRow extends TargetOpcode {
  /** Whether other instructions must replace this one before encoding. */
  default boolean isPseudo() {
    return false;
  }

  /**
   * The word for an instruction with this opcode, whose destination, if it has one, lies {@code
   * displacement} bytes on. Nothing is checked, and each value is cut to its field, so that a wrong
   * rule yields wrong code for the oracle to find.
   */
  int encode(Instruction instruction, int displacement);

  /** The text for an instruction with this opcode; {@code labels} names blocks and symbols. */
  String assembly(Instruction instruction, Function<Operand, String> labels);
}
