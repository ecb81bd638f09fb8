package dev.miracle.oracle.legalize;

import static dev.miracle.oracle.legalize.Subject.type;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;

/** Adds to a {@link Subject} one of the generic instructions that LLVM has for AArch64 alone. */
final class NeonOperations {
  static final List<GenericOpcode> OPCODES =
      EnumSet.range(G_DUP, G_USDOT).stream().filter(Interpreter::knows).toList();

  private final Random random;
  private final Subject subject;
  private final int registerBits;

  NeonOperations(Random random, Subject subject) {
    this.random = random;
    this.subject = subject;
    registerBits = 64 << random.nextInt(2);
  }

  void add(GenericOpcode opcode) {
    int bits = 8 << random.nextInt(3);
    Type type = register(bits);
    Type real = register(16 << random.nextInt(2));
    Type half = type(64 / bits, bits);
    switch (opcode) {
      case G_DUP -> subject.define(opcode, type, value(Type.S32));
      case G_DUPLANE8, G_DUPLANE16, G_DUPLANE32, G_DUPLANE64 -> {
        int lane = 8 << opcode.compareTo(G_DUPLANE8);
        Type quad = type(128 / lane, lane);
        subject.define(opcode, quad, value(quad), below(quad.lanes()));
      }
      case G_REV16, G_REV32, G_REV64 -> {
        Type lanes = register(8 << random.nextInt(1 + opcode.compareTo(G_REV16)));
        subject.define(opcode, lanes, value(lanes));
      }
      case G_EXT -> subject.define(opcode, type, value(type), value(type), below(type.bytes()));
      case G_SLI, G_SRI -> subject.define(opcode, type, value(type), value(type), below(bits));
      case G_VASHR, G_VLSHR, G_SQSHLU_I, G_SRSHR_I, G_URSHR_I ->
          subject.define(opcode, type, value(type), below(bits));
      case G_FCMEQ, G_FCMGE, G_FCMGT ->
          subject.define(opcode, real, subject.real(real), subject.real(real));
      case G_FCMEQZ, G_FCMGEZ, G_FCMGTZ, G_FCMLEZ, G_FCMLTZ ->
          subject.define(opcode, real, subject.real(real));
      case G_SMULL, G_UMULL ->
          subject.define(opcode, type(half.lanes(), 2 * bits), value(half), value(half));
      case G_SADDLP, G_UADDLP -> subject.define(opcode, register(2 * bits), value(type));
      case G_SADDLV, G_UADDLV ->
          subject.define(opcode, bits < 32 ? type(4, 32) : type(2, 64), value(type));
      case G_BIT, G_BSP -> subject.define(opcode, type, value(type), value(type), value(type));
      case G_SDOT, G_UDOT, G_USDOT ->
          subject.define(
              opcode, register(32), value(register(32)), value(register(8)), value(register(8)));
      default -> subject.define(opcode, type, value(type), value(type));
    }
  }

  private Type register(int laneBits) {
    return type(registerBits / laneBits, laneBits);
  }

  private VirtualRegister below(int bound) {
    return subject.builder().constant(Type.S64, 1 + random.nextInt(bound - 1));
  }

  private VirtualRegister value(Type type) {
    return subject.value(type);
  }
}
