package dev.miracle.selector.combine;

import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_SEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_ZEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT_INREG;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXTLOAD;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;

/**
 * Lets a legal vector load, plain or masked, that leaves the high bits of its lanes open take over
 * the extension that fills them. This is Java because the load changes where it stands, whatever
 * lies between the two.
 */
final class ExtendingLoads {
  private static final int PASS_THROUGH = 3;

  private ExtendingLoads() {}

  /** Replaces {@code extension} by a copy if a load can do its work, and says whether it did. */
  static boolean absorb(Instruction extension) {
    boolean signs = extension.opcode() == G_SEXT_INREG;
    Instruction load =
        signs || extension.opcode() == G_AND ? extension.register(1).definition() : null;
    if (load == null || (load.opcode() != G_LOAD && load.opcode() != G_MASKED_LOAD)) {
      return false;
    }
    Type stored = load.access().type();
    int bits = stored.element().bits();
    if (stored.bits() >= load.type(0).bits()
        || !(signs ? extension.immediate(2) == bits : isSplat(extension.register(2), ones(bits)))) {
      return false;
    }
    if (load.opcode() == G_LOAD) {
      load.setOpcode(signs ? G_SEXTLOAD : G_ZEXTLOAD);
    } else if (extendPassThrough(load, extension)) {
      load.setOpcode(signs ? G_MASKED_SEXTLOAD : G_MASKED_ZEXTLOAD);
    } else {
      return false;
    }
    new Builder(extension.block()).before(extension).copy(extension.register(0), load.operand(0));
    extension.remove();
    return true;
  }

  /** Fails where another reader of the load could tell. */
  private static boolean extendPassThrough(Instruction load, Instruction extension) {
    Builder builder = new Builder(load.block()).before(load);
    VirtualRegister other = load.register(PASS_THROUGH);
    if (isSplat(other, 0) || Definitions.of(other, G_IMPLICIT_DEF) != null) {
      load.setOperand(PASS_THROUGH, splat(builder, other.type(), 0));
      return true;
    }
    if (load.register(0).useCount() > 1) {
      return false;
    }
    Operand amount =
        extension.opcode() == G_AND
            ? splat(builder, other.type(), ones(load.access().type().element().bits()))
            : extension.operand(2);
    load.setOperand(PASS_THROUGH, builder.binary(extension.opcode(), other, amount));
    return true;
  }

  private static long ones(int bits) {
    return -1L >>> Long.SIZE - bits;
  }

  private static boolean isSplat(VirtualRegister vector, long value) {
    Instruction build = vector.definition();
    boolean matches =
        build != null
            && (build.opcode() == G_BUILD_VECTOR || build.opcode() == G_BUILD_VECTOR_TRUNC);
    for (int i = 1; build != null && matches && i < build.operandCount(); i++) {
      IntConstant lane = Definitions.constant(build.register(i));
      matches = lane != null && (lane.unsigned() & ones(vector.type().element().bits())) == value;
    }
    return matches;
  }

  /** No legal scalar is narrower than 32 bits. */
  private static VirtualRegister splat(Builder builder, Type type, long value) {
    boolean truncates = type.element().bits() < Integer.SIZE;
    Operand[] lanes = new Operand[type.lanes()];
    Arrays.fill(lanes, builder.constant(truncates ? Type.S32 : type.element(), value));
    return builder.build(truncates ? G_BUILD_VECTOR_TRUNC : G_BUILD_VECTOR, type, lanes);
  }
}
