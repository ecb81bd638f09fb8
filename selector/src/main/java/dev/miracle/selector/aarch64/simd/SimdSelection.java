package dev.miracle.selector.aarch64.simd;

import dev.miracle.selector.aarch64.isa.FloatImmediate;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.rules.Kind;
import dev.miracle.selector.rules.RuleFunction;
import java.util.List;

/** The Java beside {@code float.rules} and {@code vector.rules}. */
public final class SimdSelection {
  public static final RuleFunction IS_FLOAT_IMMEDIATE =
      RuleFunction.of(
          "is-float-imm",
          Kind.CONDITION,
          List.of(Kind.NUMBER, Kind.TYPE),
          (context, value, bits, unused) ->
              FloatImmediate.encode(value, (int) bits) == FloatImmediate.NONE ? 0 : 1);

  public static final RuleFunction FLOAT_IMMEDIATE =
      RuleFunction.of(
          "float-imm",
          Kind.NUMBER,
          List.of(Kind.NUMBER, Kind.TYPE),
          (context, value, bits, unused) -> FloatImmediate.encode(value, (int) bits));

  private SimdSelection() {}

  /** Selects what depends on every lane of a mask or of an operand list, and says if it did. */
  public static boolean select(Instruction instruction, Builder builder) {
    if (!(instruction.opcode() instanceof GenericOpcode opcode)) {
      return false;
    }
    SimdBuilder out = new SimdBuilder(builder);
    LaneMoves lanes = new LaneMoves(out);
    switch (opcode) {
      case G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC, G_CONCAT_VECTORS, G_MERGE_VALUES ->
          out.define(instruction.register(0), lanes.joined(instruction));
      case G_INSERT_VECTOR_ELT -> out.define(instruction.register(0), lanes.inserted(instruction));
      case G_SHUFFLE_VECTOR ->
          out.define(instruction.register(0), Shuffle.select(out, instruction));
      case G_UNMERGE_VALUES -> lanes.split(instruction);
      default -> {
        return false;
      }
    }
    return true;
  }
}
