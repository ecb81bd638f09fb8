package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.legalize.Widths.withLaneBits;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_FREEZE;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_STORE;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits loads and stores of vectors into accesses that touch exactly the same bytes. */
final class VectorAccesses {
  private final Emitter e;
  private final Instruction whole;
  private final Type stored;

  private VectorAccesses(Emitter e, Instruction whole) {
    this.e = e;
    this.whole = whole;
    stored = storedType(whole);
    whole.setAccesses(List.of(whole.access().slice(0, stored)));
  }

  /** The vector in memory, whose access may state only a size, or lanes that are pointers. */
  static Type storedType(Instruction access) {
    Type type = Indexing.valueType(access);
    int bits = access.access().type().bits();
    return bits == 0 || bits >= type.bits() ? type : withLaneBits(type, bits / type.lanes());
  }

  static void load(Emitter e, Instruction load) {
    VectorAccesses accesses = new VectorAccesses(e, load);
    if (load.type(0) == accesses.stored || !Vectors.keepIfListed(e, load)) {
      GenericOpcode kind = load.opcode() == G_LOAD ? G_ANYEXT : Signedness.extension(load);
      e.finish(load, e.resize(kind, load.type(0), accesses.loadAll()));
    }
  }

  static void store(Emitter e, Instruction store) {
    VectorAccesses accesses = new VectorAccesses(e, store);
    accesses.storeAll(e.resize(G_ANYEXT, accesses.stored, store.register(0)));
  }

  static void indexed(Emitter e, Instruction access) {
    access.setAccesses(List.of(access.access().slice(0, storedType(access))));
    IntConstant offset = e.values().constant(access.register(3));
    Indexing.Mode mode = Indexing.modeOf(access);
    if (offset != null
        && offset.fitsLong()
        && e.legality().allowsIndexed(access, mode, offset.signed())) {
      access.setOperand(3, e.constant(e.types().word(), offset.signed()));
      Transfers.keep(e, access);
    } else {
      Expansions.LOWERINGS.apply(e, access);
    }
  }

  private VirtualRegister loadAll() {
    if (isPacked()) {
      return loadAsInteger(0, stored);
    }
    List<VirtualRegister> pieces = new ArrayList<>();
    for (int first = 0; first < stored.lanes(); ) {
      Type piece = nextPiece(first);
      Type register = registerFor(first, piece);
      pieces.add(
          register == null
              ? loadAsInteger(first, piece)
              : Layouts.join(e, piece, accept(first, piece, e.function().newRegister(register))));
      first += piece.lanes();
    }
    return pieces.size() == 1 ? pieces.get(0) : Shuffles.concatenate(e, pieces);
  }

  private void storeAll(VirtualRegister vector) {
    if (isPacked()) {
      storeAsInteger(0, vector);
      return;
    }
    for (int first = 0; first < stored.lanes(); ) {
      Type piece = nextPiece(first);
      Type register = registerFor(first, piece);
      VirtualRegister lanes =
          piece == stored ? vector : Shuffles.slice(e, vector, first, piece.lanes());
      if (register == null) {
        storeAsInteger(first, lanes);
      } else {
        accept(first, piece, Layouts.registers(e, lanes, register)[0]);
      }
      first += piece.lanes();
    }
  }

  private boolean isPacked() {
    return laneBits(stored) % Byte.SIZE != 0;
  }

  /** The most lanes from {@code first} on that one register, or else one word, can move. */
  private Type nextPiece(int first) {
    boolean isLaneType = e.types().vectors().fitting(1, laneBits(stored)) != null;
    int most = Math.min(stored.lanes() - first, e.types().vectors().mostLanes());
    for (int lanes = Integer.highestOneBit(most); isLaneType && lanes > 1; lanes /= 2) {
      Type piece = Type.vector(lanes, stored.element());
      // Words are turned into registers of such lanes, which would have to be promoted again.
      boolean wordPays =
          piece.bits() <= e.types().word().bits() && !e.types().vectors().promotes(piece);
      if (wordPays || registerFor(first, piece) != null) {
        return piece;
      }
    }
    return Type.vector(1, stored.element());
  }

  /** The register that one legal access moves {@code piece} to or from. */
  private @Nullable Type registerFor(int first, Type piece) {
    Type register = e.types().vectors().dataHome(piece);
    if (register == null || register.lanes() != piece.lanes()) {
      return null;
    }
    Rule.Action action =
        e.legality()
            .vectorAction(
                access(first, piece, e.function().newRegister(register), whole.register(1)));
    return action == Rule.Action.LEGAL || (action == null && register == piece) ? register : null;
  }

  private VirtualRegister accept(int first, Type piece, VirtualRegister register) {
    e.accept(access(first, piece, register, address(first)));
    return register;
  }

  private Instruction access(
      int first, Type piece, VirtualRegister value, VirtualRegister address) {
    boolean loads = whole.is(Trait.LOADS);
    Instruction access = Instruction.of(loads ? G_LOAD : G_STORE, loads ? 1 : 0, value, address);
    access.setAccesses(List.of(slice(first, piece)));
    return access;
  }

  private VirtualRegister loadAsInteger(int first, Type piece) {
    MemoryAccess access = slice(first, Type.scalar(piece.bits()));
    return Bitcasts.cast(e, piece, MemoryAccesses.emitLoad(e, address(first), access));
  }

  /** Frozen, so that one poison lane does not spoil its neighbours. */
  private void storeAsInteger(int first, VirtualRegister lanes) {
    Type integer = Type.scalar(lanes.bits());
    VirtualRegister safe = lanes.type().lanes() > 1 ? e.unary(G_FREEZE, lanes) : lanes;
    MemoryAccesses.emitStore(
        e, Bitcasts.cast(e, integer, safe), address(first), slice(first, integer));
  }

  private MemoryAccess slice(int first, Type type) {
    return whole.access().slice((long) first * stored.element().bytes(), type);
  }

  private VirtualRegister address(int first) {
    return MemoryAccesses.offset(e, whole.register(1), first * stored.element().bytes());
  }
}
