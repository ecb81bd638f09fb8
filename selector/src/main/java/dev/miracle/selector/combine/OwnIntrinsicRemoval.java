package dev.miracle.selector.combine;

import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_FENCE;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Collections;

/** Drops what only tells the interpreter where a value is poison or behaviour is undefined. */
public final class OwnIntrinsicRemoval {
  private OwnIntrinsicRemoval() {}

  public static void run(MachineFunction function) {
    for (Block block : function.blocks()) {
      for (Instruction at : block) {
        OwnIntrinsic own = OwnIntrinsic.of(at);
        if (own != null) {
          replace(at, own.plain());
          at.remove();
        }
      }
    }
  }

  private static void widen(Builder builder, VirtualRegister single, VirtualRegister bfloat) {
    Type type = single.type();
    VirtualRegister places = builder.constant(Type.S32, bfloat.type().element().bits());
    VirtualRegister amount =
        type.isVector()
            ? builder.build(
                GenericOpcode.G_BUILD_VECTOR,
                type,
                Collections.nCopies(type.lanes(), places).toArray(new Operand[0]))
            : places;
    builder.insert(
        GenericOpcode.G_SHL, 1, single, builder.build(GenericOpcode.G_ZEXT, type, bfloat), amount);
  }

  private static void replace(Instruction call, GenericOpcode plain) {
    Builder builder = new Builder(call.block()).before(call);
    switch (plain) {
      case COPY -> builder.copy(call.register(0), call.operand(2));
      case G_IMPLICIT_DEF -> builder.insert(plain, 1, call.operand(0));
      case G_CONSTANT ->
          builder.insert(plain, 1, call.operand(0), IntConstant.of(call.type(0).bits(), 0));
      case G_SHL -> widen(builder, call.register(0), call.register(2));
      case G_FENCE -> {}
      default -> throw new UnsupportedException("the built-in selector cannot round to bfloat");
    }
  }
}
