package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads IR types, and lays them out as AAPCS does: {@code llc} ignores a module's own layout. */
final class IrTypes {
  private static final Map<String, Integer> FLOAT_BYTES =
      Map.of("half", 2, "bfloat", 2, "float", 4, "double", 8, "fp128", 16);
  private static final IrType SIZELESS = IrType.scalar("void", 0, 1);

  private final Map<String, String> definitions;
  private final Map<String, IrType> named = new HashMap<>();
  private final IrType pointer;

  /** The alignment of the widest integers, and of 128-bit vectors. */
  private final long widest;

  IrTypes(Map<String, String> definitions, Machine machine) {
    this.definitions = definitions;
    int bytes = machine.pointerType().bytes();
    pointer = IrType.scalar("ptr", bytes, bytes);
    widest = 2L * bytes;
  }

  IrType read(Cursor at, int depth) {
    if (depth > Limits.IR_DEPTH) {
      throw new UnsupportedException("IR nested deeper than the limit of " + Limits.IR_DEPTH);
    }
    IrType type = base(at, depth);
    while (at.peek() == '(' || at.peek() == '*' || at.sees("addrspace(")) {
      if (at.accept("*")) {
        type = pointer;
      } else {
        at.accept("addrspace");
        at.skipBrackets();
      }
    }
    return type;
  }

  private IrType base(Cursor at, int depth) {
    if (at.accept("<{")) {
      return structure(at, "<{", depth);
    }
    if (at.accept("{")) {
      return structure(at, "{", depth);
    }
    if (at.peek() == '[' || at.peek() == '<') {
      return sequence(at, depth);
    }
    if (at.accept("%")) {
      return named(at, at.name(), depth);
    }
    if (Literals.seesIntConstant(at)) {
      at.expect("i");
      long bits = at.number("a width", 1, Limits.TYPE_BITS);
      long bytes = (bits + 7) / 8;
      return IrType.scalar("i" + bits, bytes, Math.min(widest, powerOfTwo(bytes)));
    }
    String word = at.word("a type");
    Integer bytes = FLOAT_BYTES.get(word);
    if (bytes != null) {
      return IrType.scalar(word, bytes, bytes);
    }
    return switch (word) {
      case "ptr" -> pointer;
      case "void", "opaque" -> SIZELESS;
      default -> throw new UnsupportedException("the IR type " + word);
    };
  }

  private IrType named(Cursor at, String name, int depth) {
    // Behind a typed pointer, a structure may name itself.
    if (at.peek() == '*' || at.peek() == '(') {
      return SIZELESS;
    }
    IrType type = named.get(name);
    if (type == null) {
      String definition = definitions.get(name);
      if (definition == null) {
        throw at.error("use of undefined type '%" + name + "'");
      }
      type = read(at.on(definition), depth + 1);
      named.put(name, type);
    }
    return type;
  }

  private IrType sequence(Cursor at, int depth) {
    boolean vector = at.peek() == '<';
    at.expect(vector ? "<" : "[");
    long count = at.number("a length", 0, Integer.MAX_VALUE);
    at.expect("x");
    IrType element = read(at, depth + 1);
    at.expect(vector ? ">" : "]");
    long size = checked(count * element.size());
    if (!vector) {
      return new IrType("[", size, element.alignment(), count, List.of(element), List.of());
    }
    if (element.name().startsWith("i") && !element.name().equals("i" + 8 * element.size())) {
      throw new UnsupportedException("a vector of " + element.name() + " in the IR");
    }
    long padded = powerOfTwo(size);
    return new IrType(
        "<", padded, padded == 16 ? widest : padded, count, List.of(element), List.of());
  }

  private IrType structure(Cursor at, String opening, int depth) {
    boolean packed = opening.equals("<{");
    List<IrType> fields = new ArrayList<>();
    List<Long> offsets = new ArrayList<>();
    long size = 0;
    long alignment = 1;
    while (!at.accept("}")) {
      at.expect(fields.isEmpty() ? "" : ",");
      IrType field = read(at, depth + 1);
      long needed = packed ? 1 : field.alignment();
      fields.add(field);
      offsets.add(IrType.roundUp(size, needed));
      size = checked(IrType.roundUp(size, needed) + field.size());
      alignment = Math.max(alignment, needed);
    }
    at.expect(packed ? ">" : "");
    return new IrType(
        opening, IrType.roundUp(size, alignment), alignment, fields.size(), fields, offsets);
  }

  private static long powerOfTwo(long bytes) {
    return bytes <= 1 ? 1 : Long.highestOneBit(bytes - 1) << 1;
  }

  private static long checked(long size) {
    if (size > Limits.GLOBAL_BYTES) {
      throw new UnsupportedException(
          "data larger than the limit of " + (Limits.GLOBAL_BYTES >> 10) + " KiB");
    }
    return size;
  }
}
