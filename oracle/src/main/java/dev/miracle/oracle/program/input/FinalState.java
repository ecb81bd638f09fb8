package dev.miracle.oracle.program.input;

import dev.miracle.oracle.ir.abi.PassedLeaf;
import dev.miracle.oracle.ir.abi.Piece;
import dev.miracle.selector.mir.PhysicalRegister;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** What is known of the registers and of {@code mem} once a function has returned. */
public final class FinalState {
  private final Map<Integer, MaskedBits> units = new HashMap<>();
  private final byte[] memory = new byte[ScratchMemory.SIZE];
  private final byte[] knownMemory = new byte[ScratchMemory.SIZE];

  public static FinalState of(StatedResult stated) {
    FinalState state = new FinalState();
    stated.registers().forEach(state::put);
    stated.memory().forEach(patch -> state.put(patch, -1));
    return state;
  }

  public void put(RegisterValue value) {
    put(value, new RegisterValue(value.register(), -1, -1));
  }

  public void put(RegisterValue value, RegisterValue known) {
    int offset = value.register().offset();
    units.merge(
        value.register().unit(),
        new MaskedBits(
            value.bits().and(known.bits()).shiftLeft(offset), known.bits().shiftLeft(offset)),
        (one, other) -> new MaskedBits(one.bits().or(other.bits()), one.known().or(other.known())));
  }

  public void put(MemoryPatch patch, long known) {
    new MemoryPatch(patch.offset(), patch.length(), patch.bytes() & known).applyTo(memory);
    new MemoryPatch(patch.offset(), patch.length(), known).applyTo(knownMemory);
  }

  /** What a piece holds. One in memory has its offset from {@code start}. */
  MaskedBits content(Piece piece, int start, boolean isBigEndian) {
    PhysicalRegister register = piece.register();
    if (register == null) {
      Piece moved =
          new Piece(null, start + piece.stackOffset(), piece.from(), piece.slice(), piece.held());
      return new MaskedBits(
          Bytes.get(memory, moved, isBigEndian), Bytes.get(knownMemory, moved, isBigEndian));
    }
    MaskedBits unit =
        units.getOrDefault(register.unit(), new MaskedBits(BigInteger.ZERO, BigInteger.ZERO));
    BigInteger mask = PassedLeaf.ones(register.bits());
    return new MaskedBits(
        unit.bits().shiftRight(register.offset()).and(mask),
        unit.known().shiftRight(register.offset()).and(mask));
  }
}
