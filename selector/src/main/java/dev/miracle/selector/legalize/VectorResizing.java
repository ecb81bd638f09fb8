package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SELECT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT_INREG;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Extends and truncates lanes. A truncation only forgets bits, and an extension stays in its
 * registers while their lanes have room.
 */
final class VectorResizing {
  private VectorResizing() {}

  static VirtualRegister resize(Emitter e, GenericOpcode kind, Type type, VirtualRegister vector) {
    VirtualRegister[] registers = Layouts.current(e, vector);
    if (registers.length > 0 && laneBits(type) < laneBits(vector)) {
      return Layouts.join(e, type, registers);
    }
    VirtualRegister wider =
        registers.length == 0 || e.types().vectors().dataHome(type) == null
            ? null
            : extendOneStep(e, kind, vector, registers);
    return wider != null
        ? e.resize(kind, type, wider)
        : Lanes.map(e, type, vector, lane -> Lanes.resize(e, kind, type.element(), lane));
  }

  private static @Nullable VirtualRegister extendOneStep(
      Emitter e, GenericOpcode kind, VirtualRegister vector, VirtualRegister[] registers) {
    int held = laneBits(registers[0]);
    if (held == 1) {
      return fromPredicates(e, kind, vector.type(), registers);
    }
    if (laneBits(vector) < held) {
      return fillLanes(e, kind, vector, registers);
    }
    // Given the choice, keep a mask a mask.
    boolean signs = kind == G_SEXT || (kind == G_ANYEXT && e.facts().signedBits(registers[0]) == 1);
    return e.emitIfLegal(signs ? G_SEXT : G_ZEXT, withLaneBits(vector.type(), 2 * held), vector);
  }

  private static VirtualRegister fromPredicates(
      Emitter e, GenericOpcode kind, Type type, VirtualRegister[] predicates) {
    Type data = e.types().vectors().dataFor(predicates[0].type());
    VirtualRegister yes = Layouts.registers(e, e.constant(data, kind == G_ZEXT ? 1 : -1), data)[0];
    VirtualRegister no = Layouts.registers(e, e.constant(data, 0), data)[0];
    VirtualRegister[] registers = new VirtualRegister[predicates.length];
    Arrays.setAll(registers, i -> e.accept(G_SELECT, data, predicates[i], yes, no));
    return Layouts.join(e, withLaneBits(type, laneBits(data)), registers);
  }

  private static VirtualRegister fillLanes(
      Emitter e, GenericOpcode kind, VirtualRegister vector, VirtualRegister[] registers) {
    int bits = laneBits(vector);
    Type type = withLaneBits(vector.type(), laneBits(registers[0]));
    VirtualRegister full = Layouts.join(e, type, registers);
    if (kind == G_ANYEXT
        || Arrays.stream(registers)
            .allMatch(register -> e.facts().isExtended(kind, register, bits))) {
      return full;
    }
    return kind == G_ZEXT
        ? e.binary(G_AND, full, e.onesBelow(type, bits))
        : e.emit(G_SEXT_INREG, type, full, Immediate.of(bits));
  }
}
