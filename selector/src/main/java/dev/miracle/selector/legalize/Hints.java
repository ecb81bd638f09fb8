package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;

/** Leaves a hint on a legal type alone, and moves any other to the part that it speaks of. */
final class Hints {
  private Hints() {}

  static void visit(Emitter e, Instruction hint) {
    if (e.types().holds(hint.type(0))) {
      e.accept(hint);
    } else if (hint.opcode() == G_ASSERT_ALIGN) {
      e.finish(hint, hint.register(1));
    } else {
      moveToPart(e, hint, (GenericOpcode) hint.opcode());
    }
  }

  private static void moveToPart(Emitter e, Instruction hint, GenericOpcode opcode) {
    GenericOpcode kind = opcode == G_ASSERT_ZEXT ? G_ZEXT : G_SEXT;
    VirtualRegister[] parts = e.parts(hint.register(1)).clone();
    Type partType = parts[0].type();
    int index = (int) (hint.immediate(2) - 1) / partType.bits();
    int start = index * partType.bits();
    int promised = (int) hint.immediate(2) - start;
    // The promise does not cover the arbitrary bits above the value.
    if (promised < partType.bits()
        && e.facts().isExtended(kind, parts[index], hint.type(0).bits() - start)) {
      parts[index] = e.accept(opcode, partType, parts[index], Immediate.of(promised));
    }
    if (kind == G_ZEXT) {
      Arrays.fill(parts, index + 1, parts.length, e.constant(partType, 0));
    }
    e.finishWithParts(hint, parts);
  }
}
