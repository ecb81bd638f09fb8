package dev.miracle.oracle.program.input;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.oracle.ir.abi.PassedLeaf;
import dev.miracle.oracle.ir.abi.PassedValue;
import dev.miracle.oracle.ir.abi.Piece;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one function of IR hands back by name: {@code ret}, and a {@code swifterror} argument. */
public final class IrResults {
  static final String RESULT = "ret";

  private static final int ALIGNMENT = 16;

  private final Map<String, PassedValue> byName = new LinkedHashMap<>();
  private final DataLayout data;
  private final @Nullable RegisterValue address;

  /** Where a result in memory starts in {@code mem}, whose end it takes. */
  private final int start;

  /** A stated lane is a register of its own, so that it claims nothing about its neighbours. */
  private final Map<String, PhysicalRegister> slices = new ConcurrentHashMap<>();

  IrResults(ArgumentLayout layout, List<String> names, DataLayout data) {
    this.data = data;
    PassedValue result = layout.result();
    PhysicalRegister register = layout.resultAddress();
    if (register == null) {
      start = ScratchMemory.SIZE;
      address = null;
    } else if (data.allocationSize(result.type()) > ScratchMemory.SIZE) {
      throw new UnsupportedException("a result of more than " + ScratchMemory.SIZE + " bytes");
    } else {
      start =
          (int)
              (ScratchMemory.SIZE - data.allocationSize(result.type())
                  & -Math.max(ALIGNMENT, data.alignment(result.type())));
      address = new RegisterValue(register, ScratchMemory.ADDRESS + start, 0);
      result =
          new PassedValue(
              result.kind(), result.type(), 1, PassedLeaf.inMemory(result.type(), data));
    }
    if (!result.leaves().isEmpty()) {
      byName.put(RESULT, result);
    }
    layout
        .swiftError()
        .ifPresent(error -> byName.put(names.get(layout.arguments().indexOf(error)), error));
  }

  @Nullable RegisterValue address() {
    return address;
  }

  @Nullable PassedValue named(String name) {
    return byName.get(name);
  }

  /** Whether a byte of {@code mem} lies in the room for a result that fits no registers. */
  public boolean holds(int offset) {
    return offset >= start && offset < ScratchMemory.SIZE;
  }

  /** Whether a bit that both know differs. */
  public boolean differ(FinalState one, FinalState other) {
    for (PassedValue value : byName.values()) {
      for (Piece piece : value.pieces()) {
        MaskedBits left = content(one, piece);
        MaskedBits right = content(other, piece);
        if (left.bits().xor(right.bits()).and(left.known()).and(right.known()).signum() != 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** As in an input line, with remarks on partly defined lanes and on a missing extension. */
  public String describe(FinalState state) {
    StringJoiner text = new StringJoiner(" ");
    byName.forEach(
        (name, value) -> {
          List<MaskedBits> leaves = leaves(value, state);
          text.add(name + "=" + IrValuePrinter.print(value, leaves, data));
          if (!leaves.equals(wholeLanes(value, leaves))) {
            List<MaskedBits> masks =
                leaves.stream()
                    .map(leaf -> new MaskedBits(leaf.known(), BigInteger.ONE.negate()))
                    .toList();
            text.add("(in the defined bits, " + IrValuePrinter.print(value, masks, data) + ")");
          } else {
            wrongExtension(value.leaves().get(0), leaves.get(0).bits(), state).ifPresent(text::add);
          }
        });
    return text.toString();
  }

  private Optional<String> wrongExtension(PassedLeaf leaf, BigInteger bits, FinalState state) {
    for (Piece piece : leaf.pieces()) {
      MaskedBits content = content(state, piece);
      BigInteger mask = leaf.extensionMask(piece);
      if (content.bits().xor(leaf.content(piece, bits)).and(mask).and(content.known()).signum()
          != 0) {
        return Optional.of(
            "without its %s extension (0x%x)"
                .formatted(
                    leaf.extension().name().toLowerCase(Locale.ROOT),
                    content.bits().and(mask.or(leaf.valueMask(piece)))));
      }
    }
    return Optional.empty();
  }

  /** The assignments of an input line that state every wholly known lane. */
  List<String> print(FinalState state) {
    List<String> assignments = new ArrayList<>();
    byName.forEach(
        (name, value) -> {
          List<MaskedBits> leaves = wholeLanes(value, leaves(value, state));
          if (leaves.stream().anyMatch(leaf -> leaf.known().signum() != 0)) {
            assignments.add(name + "=" + IrValuePrinter.print(value, leaves, data));
          }
        });
    return assignments;
  }

  /** The same as a result that can be checked. */
  public StatedResult state(FinalState state) {
    List<RegisterValue> registers = new ArrayList<>();
    List<MemoryPatch> memory = new ArrayList<>();
    byName
        .values()
        .forEach(value -> state(value, wholeLanes(value, leaves(value, state)), registers, memory));
    return new StatedResult(registers, memory);
  }

  void state(
      PassedValue value,
      List<MaskedBits> leaves,
      List<RegisterValue> registers,
      List<MemoryPatch> memory) {
    for (int i = 0; i < leaves.size(); i++) {
      PassedLeaf leaf = value.leaves().get(i);
      MaskedBits stated = leaves.get(i);
      for (Piece piece : leaf.pieces()) {
        PhysicalRegister register = piece.register();
        if (register == null) {
          stateBytes(leaf, piece, stated, memory);
          continue;
        }
        for (PassedLeaf.Field field : leaf.fields(piece)) {
          if (stated.known().testBit(field.from())) {
            registers.add(
                RegisterValue.of(slice(register, field), stated.bits().shiftRight(field.from())));
          }
        }
      }
    }
  }

  /** A byte that a value fills only in part cannot be stated. */
  private void stateBytes(
      PassedLeaf leaf, Piece piece, MaskedBits stated, List<MemoryPatch> memory) {
    int length = piece.slice().bytes();
    byte[] bytes = Bytes.of(leaf.content(piece, stated.bits()), length, data.isBigEndian());
    byte[] known = Bytes.of(leaf.content(piece, stated.known()), length, data.isBigEndian());
    for (int i = 0; i < length; i++) {
      if (known[i] == -1) {
        memory.add(new MemoryPatch(start + piece.stackOffset() + i, 1, bytes[i]));
      }
    }
  }

  private PhysicalRegister slice(PhysicalRegister whole, PassedLeaf.Field field) {
    if (field.width() == whole.bits()) {
      return whole;
    }
    return slices.computeIfAbsent(
        whole.name() + "[" + field.at() + "+" + field.width() + "]",
        name ->
            new PhysicalRegister(
                name,
                whole.role(),
                whole.bank(),
                whole.unit(),
                whole.offset() + field.at(),
                field.width(),
                whole.encoding()));
  }

  private MaskedBits content(FinalState state, Piece piece) {
    return state.content(piece, start, data.isBigEndian());
  }

  private List<MaskedBits> leaves(PassedValue value, FinalState state) {
    return value.leaves().stream()
        .map(
            leaf ->
                new MaskedBits(
                    leaf.read(piece -> content(state, piece).bits()),
                    leaf.read(piece -> content(state, piece).known())))
        .toList();
  }

  private static List<MaskedBits> wholeLanes(PassedValue value, List<MaskedBits> leaves) {
    List<MaskedBits> whole = new ArrayList<>();
    for (int i = 0; i < leaves.size(); i++) {
      Type type = value.leaves().get(i).value();
      BigInteger known = leaves.get(i).known();
      for (int lane = 0; lane < type.lanes(); lane++) {
        BigInteger mask =
            PassedLeaf.ones(type.element().bits()).shiftLeft(lane * type.element().bits());
        known = known.and(mask).equals(mask) ? known : known.andNot(mask);
      }
      whole.add(new MaskedBits(leaves.get(i).bits().and(known), known));
    }
    return whole;
  }
}
