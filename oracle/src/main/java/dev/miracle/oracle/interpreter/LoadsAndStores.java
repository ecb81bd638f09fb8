package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads and stores. */
final class LoadsAndStores {
  /** What a load puts above the bits that it reads. */
  enum Extension {
    ANY,
    ZERO,
    SIGN
  }

  private LoadsAndStores() {}

  /** Gives the operation the accesses of its instruction, whose value has type {@code register}. */
  static void describe(Operation operation, Type register) {
    Form form = ((GenericOpcode) operation.opcode).form();
    if (form != Form.BULK_MEMORY && form != Form.INLINE_BULK_MEMORY && form != Form.ZERO_MEMORY) {
      operation.access = describe(operation.source, register);
      boolean masked = form == Form.MASKED_LOAD || form == Form.MASKED_STORE;
      if (masked && operation.access().type().element().bits() % Byte.SIZE != 0) {
        throw new UnsupportedException("a masked access of lanes that are no whole bytes");
      }
      return;
    }
    operation.access = MemoryAccess.store(Type.S8, 1);
    for (MemoryAccess access : operation.source.accesses()) {
      if (access.has(MemoryAccess.Attribute.STORE)) {
        operation.access = MemoryAccess.store(Type.S8, access.alignment());
      } else {
        operation.sourceAlignment = access.alignment();
      }
    }
  }

  /** The instruction's access, with a type that has the lanes of {@code register} and no more. */
  private static MemoryAccess describe(Instruction instruction, Type register) {
    if (instruction.accesses().isEmpty() || instruction.access().type() == Type.NONE) {
      throw new UnsupportedException(instruction.opcode().name() + " of unknown size");
    }
    MemoryAccess access = instruction.access();
    Type type = access.type();
    InterpreterLimits.checkType(type);
    if (type.bits() >= register.bits()) {
      type = register;
    } else if (!register.isVector()) {
      type = Type.scalar(type.bits());
    } else if (type.lanes() != register.lanes()) {
      throw new UnsupportedException("an access of " + register + " as " + type);
    }
    return type == access.type()
        ? access
        : new MemoryAccess(
            type, access.alignment(), access.attributes(), access.ordering(), access.range());
  }

  static Meaning load(Extension extension) {
    return (operation, run) -> load(operation, run, extension);
  }

  private static void load(Operation operation, ProgramRunner run, Extension extension) {
    MemoryAccess access = operation.access();
    MemoryRange place = place(operation, run, operation.a);
    if (place == null
        || !place.beginRead(operation, run, access.has(MemoryAccess.Attribute.INVARIANT))
        || loadPlain(operation, run.frame, place, extension)) {
      return;
    }
    Value read = read(place, access.type());
    Value loaded = read.map(lane -> extend(lane, access.range(), operation.width, extension));
    if (!loaded.isDefined() && loaded.lane(0).poison()) {
      run.notePoison(operation);
    }
    run.define(operation, 0, loaded);
  }

  private static boolean loadPlain(
      Operation load, SlotValues frame, MemoryRange place, Extension extension) {
    MemoryObject region = place.region();
    if (!SlotValues.isNarrow(frame.type(load.defs[0]))
        || region.isBigEndian()
        || !load.access().range().isEmpty()
        || region.anyMarked(place.offset(), place.length(), MemoryObject.SPECIAL)) {
      return false;
    }
    int width = load.access().type().bits();
    long value = region.bits(place.offset(), place.length());
    long open = region.undefined(place.offset(), place.length());
    if (((value | open) & ~WordArithmetic.mask(width)) != 0) {
      return false;
    }
    if (extension == Extension.SIGN) {
      value = WordArithmetic.signed(value, width);
      open = WordArithmetic.signed(open, width);
    } else if (extension == Extension.ANY) {
      open |= ~WordArithmetic.mask(width);
    }
    frame.setPlain(
        load.defs[0],
        value & WordArithmetic.mask(load.width),
        open & WordArithmetic.mask(load.width));
    return true;
  }

  /** What a load of {@code type} finds, before any extension. */
  static Value read(MemoryRange place, Type type) {
    boolean bigEndian = place.region().isBigEndian();
    Value whole = place.region().storedWhole(place.offset(), place.length());
    int padding = place.length() * Byte.SIZE - type.bits();
    if (whole != null
        && (padding == 0
            ? whole.width() == type.bits()
            : whole.hasShape(type.lanes(), type.element().bits()))) {
      return whole.cast(type, bigEndian);
    }
    Value bytes = place.region().load(place.offset(), place.length());
    if (padding > 0) {
      Lane extra = bytes.cut(type.bits(), padding).scalar();
      if (!extra.bits().isZero()) {
        return Value.of(Lane.poison(type.bits(), extra.fixed())).as(type);
      }
    }
    return bigEndian ? bytes.as(type).mirrored() : bytes.as(type);
  }

  static Lane extend(Lane read, List<IntConstant> range, int width, Extension extension) {
    Lane extended =
        extension == Extension.ANY
            ? read.anyResize(width)
            : read.resize(width, extension == Extension.SIGN);
    if (range.isEmpty()) {
      return extended;
    }
    Lane bounded = range.get(0).bits() <= read.width() ? read : extended;
    return isInRange(bounded.bits(), range) ? extended : Lane.poison(width, read.fixed());
  }

  static boolean isInRange(PartlyKnownBits value, List<IntConstant> range) {
    for (int i = 0; i + 1 < range.size(); i += 2) {
      PartlyKnownBits first = PartlyKnownBits.of(value.width(), range.get(i).bigSigned());
      PartlyKnownBits end = PartlyKnownBits.of(value.width(), range.get(i + 1).bigSigned());
      PartlyKnownBits count = end.minus(first, PartlyKnownBits.FALSE);
      if (value
          .minus(first, PartlyKnownBits.FALSE)
          .lessThan(count, false)
          .equals(PartlyKnownBits.TRUE)) {
        return true;
      }
    }
    return false;
  }

  static void store(Operation operation, ProgramRunner run) {
    MemoryRange place = place(operation, run, operation.b);
    if (place == null || !place.beginWrite(operation, run)) {
      return;
    }
    SlotValues frame = run.frame;
    Type type = operation.access().type();
    if (frame.kind[operation.a] == SlotValues.PLAIN
        && type.bits() % Byte.SIZE == 0
        && !place.region().isBigEndian()) {
      long value = frame.bits[operation.a];
      long open = frame.undefined[operation.a];
      place.region().put(place.offset(), place.length(), value, open, MemoryObject.STORED);
    } else {
      int width = type.element().bits();
      place.region().store(place.offset(), run.use(operation, 0).map(lane -> lane.slice(0, width)));
    }
  }

  /** The bytes of the operation's one access, at the address in {@code slot}. */
  static @Nullable MemoryRange place(Operation operation, ProgramRunner run, int slot) {
    MemoryAccess access = operation.access();
    return MemoryRange.of(operation, run, slot, 0, access.type().bytes(), access.alignment());
  }
}
