package dev.miracle.selector.mir;

import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_FENCE;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC_W_SIDE_EFFECTS;
import static dev.miracle.selector.mir.GenericOpcode.G_SHL;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What LLVM IR can say and LLVM's generic MIR cannot. Each is an intrinsic called {@code
 * miracle.NAME}; the comments give the operands that follow the name.
 */
public enum OwnIntrinsic {
  POISON(G_IMPLICIT_DEF),
  /** A boolean that a compiler may pick; with the immediate 1, true at most once in a run. */
  EITHER(G_CONSTANT),
  /** A value, then pairs of a first constant and one past the last. Other lanes become poison. */
  RANGE(GenericOpcode.COPY),
  /** A pointer, and the alignment below which it becomes poison. */
  ALIGN(GenericOpcode.COPY),
  /** A float, and the mask of the classes that become poison. */
  NOFPCLASS(GenericOpcode.COPY),
  /** A float, which becomes unknown if it may be flushed to zero. */
  FLUSHABLE(GenericOpcode.COPY),
  /** A value of which no bit may be undefined or poison. */
  NOUNDEF(G_FENCE),
  /** A condition that must hold. */
  ASSUME(G_FENCE),
  /** A pointer, 1 if it may be null, and the number of bytes that must lie in its object. */
  DEREFERENCEABLE(G_FENCE),
  /** The address of a stack object. */
  LIFETIME_START(G_FENCE),
  LIFETIME_END(G_FENCE),
  /** A bfloat, whose bits become the high half of a single. */
  BFLOAT_WIDEN(G_SHL),
  /** A float of any other format. Under a flag that allows rewrites, it must not need rounding. */
  BFLOAT_ROUND(G_INTRINSIC),
  /** A signed integer. */
  BFLOAT_FROM_INTEGER(G_INTRINSIC),
  /** Three singles. */
  BFLOAT_FMA(G_INTRINSIC);

  private static final Map<Intrinsic, OwnIntrinsic> BY_OPERAND =
      Arrays.stream(values()).collect(Collectors.toMap(OwnIntrinsic::operand, own -> own));

  private final GenericOpcode plain;
  private final Intrinsic operand = new Intrinsic("miracle." + name().toLowerCase(Locale.ROOT));

  OwnIntrinsic(GenericOpcode plain) {
    this.plain = plain;
  }

  /** The one that {@code instruction} calls, if any. */
  public static @Nullable OwnIntrinsic of(Instruction instruction) {
    int first = instruction.defCount();
    return (instruction.opcode() == G_INTRINSIC
                || instruction.opcode() == G_INTRINSIC_W_SIDE_EFFECTS)
            && first < instruction.explicitCount()
            && instruction.operand(first) instanceof Intrinsic called
        ? BY_OPERAND.get(called)
        : null;
  }

  public Intrinsic operand() {
    return operand;
  }

  /**
   * What a compiler may take it for: {@code G_CONSTANT} for zero, {@code G_FENCE} for nothing at
   * all, and {@code G_INTRINSIC} where no opcode will do.
   */
  public GenericOpcode plain() {
    return plain;
  }
}
