package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns one constant of LLVM IR into bytes. Padding and undefined values become zeros. */
final class IrConstant {
  private static final Set<String> ZEROS = Set.of("zeroinitializer", "undef", "poison", "null");
  private static final Set<String> CASTS = Set.of("bitcast", "ptrtoint", "addrspacecast");
  private static final Set<String> PROMISES = Set.of("inbounds", "nuw", "nusw", "inrange");
  private static final Map<String, String> CLOSING =
      Map.of("[", "]", "<", ">", "{", "}", "<{", "}>");

  private final Cursor at;
  private final IrTypes types;
  private final boolean bigEndian;
  private final IrType type;
  private final byte[] bytes;
  private final List<Data.Slot> slots = new ArrayList<>();

  /** Reads the type ahead, and leaves the value to {@link #read}. */
  IrConstant(Cursor at, IrTypes types, boolean bigEndian) {
    this.at = at;
    this.types = types;
    this.bigEndian = bigEndian;
    type = types.read(at, 0);
    bytes = new byte[(int) type.size()];
  }

  void read() {
    value(type, 0, 0);
  }

  /** Makes up contents for a variable that another file would define. */
  void invent() {
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (0x11 + i * 0x25 | 1);
    }
  }

  /** The data; with no {@code alignment} (0), at least as aligned as LLVM would make it. */
  Data data(long alignment) {
    return new Data(bytes, alignment > 0 ? alignment : Math.max(16, type.alignment()), slots);
  }

  private void value(IrType of, int offset, int depth) {
    String closing = CLOSING.get(of.name());
    if (ZEROS.contains(at.peekWord())) {
      at.word("a constant");
    } else if (closing == null) {
      scalar(of, offset, depth);
    } else if (at.sees("c\"")) {
      at.expect("c");
      byte[] text = at.quotedBytes();
      require(text.length == of.size());
      System.arraycopy(text, 0, bytes, offset, text.length);
    } else if (at.accept("splat")) {
      at.expect("(");
      int start = at.position();
      for (int i = 0; i < of.count(); i++) {
        at.moveTo(start);
        member(of, i, offset, depth);
      }
      at.expect(")");
    } else {
      at.expect(of.name());
      for (int i = 0; i < of.count(); i++) {
        at.expect(i == 0 ? "" : ",");
        member(of, i, offset, depth);
      }
      at.expect(closing);
    }
  }

  private void member(IrType whole, int index, int offset, int depth) {
    IrType stated = types.read(at, depth + 1);
    require(stated.size() == whole.member(index).size());
    value(stated, offset + (int) whole.offset(index), depth + 1);
  }

  private void scalar(IrType of, int offset, int depth) {
    if (Floats.isTypeName(of.name())) {
      put(Floats.value(at, of.name()).pattern(), offset);
    } else if (of.name().startsWith("i") && !at.sees("ptrtoint")) {
      put(IntConstant.of(Integer.parseInt(of.name().substring(1)), integer()), offset);
    } else if (at.acceptWord("inttoptr")) {
      at.expect("(");
      BigInteger address = Literals.intConstant(at).bigUnsigned();
      put(IntConstant.of(8 * (int) of.size(), address), offset);
      endCast(depth);
    } else {
      require(of.size() == types.read(at.on("ptr"), 0).size());
      slots.add(new Data.Slot(offset, address(depth)));
    }
  }

  private BigInteger integer() {
    if (at.acceptWord("true")) {
      return BigInteger.ONE;
    }
    return at.acceptWord("false") ? BigInteger.ZERO : at.integer();
  }

  private void put(IntConstant value, int offset) {
    byte[] digits = value.bigUnsigned().toByteArray();
    int size = (value.bits() + 7) / 8;
    for (int i = 0; i < Math.min(size, digits.length); i++) {
      bytes[offset + (bigEndian ? size - 1 - i : i)] = digits[digits.length - 1 - i];
    }
  }

  private Symbol address(int depth) {
    if (at.accept("@")) {
      return Symbol.global(at.name());
    }
    String operation = at.word("a constant");
    if (operation.equals("getelementptr")) {
      return element(depth);
    }
    if (!CASTS.contains(operation)) {
      throw new UnsupportedException("the constant expression " + operation);
    }
    at.expect("(");
    types.read(at, depth + 1);
    Symbol address = address(depth + 1);
    endCast(depth);
    return address;
  }

  private void endCast(int depth) {
    at.expect("to");
    types.read(at, depth + 1);
    at.expect(")");
  }

  private Symbol element(int depth) {
    while (PROMISES.contains(at.peekWord())) {
      if (at.word("a flag").equals("inrange")) {
        at.skipBrackets();
      }
    }
    at.expect("(");
    IrType indexed = types.read(at, depth + 1);
    at.expect(",");
    types.read(at, depth + 1);
    Symbol base = address(depth + 1);
    long offset = base.offset() + (at.accept(",") ? index() * indexed.size() : 0);
    while (at.accept(",")) {
      long index = index();
      require(
          indexed.isStructure()
              ? index >= 0 && index < indexed.count()
              : !indexed.members().isEmpty());
      offset += indexed.offset(index);
      indexed = indexed.member(index);
    }
    at.expect(")");
    return new Symbol(base.name(), false, offset);
  }

  private long index() {
    at.acceptWord("inrange");
    return Literals.intConstant(at).signed();
  }

  private void require(boolean fits) {
    if (!fits) {
      throw at.error("the constant does not fit its type");
    }
  }
}
