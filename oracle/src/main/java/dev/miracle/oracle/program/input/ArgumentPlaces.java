package dev.miracle.oracle.program.input;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.oracle.ir.abi.PassedLeaf;
import dev.miracle.oracle.ir.abi.PassedValue;
import dev.miracle.oracle.ir.abi.Piece;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts the arguments of one layout into an {@link Input}, and takes them out. */
final class ArgumentPlaces {
  /**
   * Eight bytes of a place.
   *
   * @param kept the bits that hold the value
   * @param fixed the others, for a value that is not negative
   * @param fills those that a set {@code sign} bit adds
   */
  private record Word(long kept, long fixed, long sign, long fills) {
    long apply(long content) {
      return (content & kept) | fixed | ((content & sign) == 0 ? 0 : fills);
    }
  }

  private record InRegister(PhysicalRegister register, Word low, Word high) {}

  private final ArgumentLayout layout;
  private final boolean isBigEndian;
  private final @Nullable RegisterValue resultAddress;
  private final List<InRegister> registers = new ArrayList<>();

  /** One for each byte of the arguments on the stack. */
  private final byte[] stackKept;

  private final byte[] stackFixed;

  /** The pieces on the stack that a sign extends. */
  private final List<Map.Entry<PassedLeaf, Piece>> signedOnStack = new ArrayList<>();

  ArgumentPlaces(
      ArgumentLayout layout, boolean isBigEndian, @Nullable RegisterValue resultAddress) {
    this.layout = layout;
    this.isBigEndian = isBigEndian;
    this.resultAddress = resultAddress;
    if (layout.bytesWithCopies() > ScratchMemory.STACK_CAPACITY) {
      throw new UnsupportedException(
          "more than " + ScratchMemory.STACK_CAPACITY + " bytes of arguments on the stack");
    }
    stackKept = new byte[(int) DataLayout.alignUp(layout.bytesWithCopies(), Long.BYTES)];
    stackFixed = Input.EMPTY.stack(stackKept.length);
    for (PassedValue value : layout.arguments()) {
      value.leaves().forEach(leaf -> leaf.pieces().forEach(piece -> add(leaf, piece)));
    }
  }

  private void add(PassedLeaf leaf, Piece piece) {
    BigInteger kept = leaf.valueMask(piece);
    BigInteger extension = leaf.extensionMask(piece);
    boolean isSigned = leaf.extension() == PassedLeaf.Extension.SIGN && extension.signum() != 0;
    PhysicalRegister register = piece.register();
    BigInteger filler =
        register == null
            ? Bytes.get(stackFixed, piece, isBigEndian)
            : Input.EMPTY.valueOf(register).bits();
    BigInteger fixed = filler.andNot(kept).andNot(extension);
    if (register == null) {
      Bytes.put(stackKept, piece, kept, isBigEndian);
      Bytes.put(stackFixed, piece, fixed, isBigEndian);
      if (isSigned) {
        signedOnStack.add(Map.entry(leaf, piece));
      }
      return;
    }
    long sign = isSigned ? Long.highestOneBit(kept.longValue()) : 0;
    registers.add(
        new InRegister(
            register,
            new Word(kept.longValue(), fixed.longValue(), sign, extension.longValue()),
            new Word(
                kept.shiftRight(Long.SIZE).longValue(),
                fixed.shiftRight(Long.SIZE).longValue(),
                0,
                0)));
  }

  /** With every argument stated, extended where it has to be, and with filler in its open bits. */
  Input normalize(Input input) {
    List<RegisterValue> values = new ArrayList<>(registers.size() + 1);
    if (resultAddress != null) {
      values.add(resultAddress);
    }
    for (InRegister each : registers) {
      RegisterValue given = input.valueOf(each.register(), values.size());
      values.add(
          new RegisterValue(
              each.register(), each.low().apply(given.low()), each.high().apply(given.high())));
    }
    ArgumentLayout.OlderPlace nest = layout.olderNest();
    if (nest != null) {
      values.add(new RegisterValue(nest.older(), input.valueOf(nest.register()).low(), 0));
    }
    return new Input(
        values, stackKept.length == 0 ? memoryOf(input) : withStack(input), input.globals());
  }

  private List<MemoryPatch> withStack(Input input) {
    byte[] stack = input.stack(stackKept.length);
    for (int i = 0; i < stack.length; i++) {
      stack[i] = (byte) ((stack[i] & stackKept[i]) | stackFixed[i]);
    }
    for (Map.Entry<PassedLeaf, Piece> each : signedOnStack) {
      BigInteger content = Bytes.get(stack, each.getValue(), isBigEndian);
      BigInteger extension = each.getKey().extensionMask(each.getValue());
      if (content.testBit(extension.getLowestSetBit() - 1)) {
        Bytes.put(stack, each.getValue(), content.or(extension), isBigEndian);
      }
    }
    List<MemoryPatch> patches = memoryOf(input);
    patches.addAll(MemoryPatch.of(ScratchMemory.STACK, stack));
    return patches;
  }

  /** The patches that are not arguments. */
  static List<MemoryPatch> memoryOf(Input input) {
    List<MemoryPatch> patches = new ArrayList<>(input.patches());
    patches.removeIf(MemoryPatch::isOnStack);
    return patches;
  }

  /** The leaves of each argument. */
  List<List<MaskedBits>> read(Input input) {
    byte[] stack = input.stack(stackKept.length);
    Function<Piece, BigInteger> contents =
        piece ->
            piece.register() == null
                ? Bytes.get(stack, piece, isBigEndian)
                : input.valueOf(piece.register()).bits();
    return layout.arguments().stream()
        .map(
            value ->
                value.leaves().stream()
                    .map(
                        leaf ->
                            new MaskedBits(
                                leaf.read(contents), PassedLeaf.ones(leaf.value().bits())))
                    .toList())
        .toList();
  }

  /** {@code base} with the arguments at some indices replaced, as far as those are known. */
  Input write(Input base, Map<Integer, List<MaskedBits>> arguments) {
    List<RegisterValue> values = new ArrayList<>(base.registers());
    byte[] stack = base.stack(stackKept.length);
    arguments.forEach(
        (index, leaves) -> {
          for (int i = 0; i < leaves.size(); i++) {
            write(
                layout.arguments().get(index).leaves().get(i), leaves.get(i), base, values, stack);
          }
        });
    List<MemoryPatch> patches = memoryOf(base);
    patches.addAll(MemoryPatch.of(ScratchMemory.STACK, stack));
    return normalize(new Input(values, patches, base.globals()));
  }

  private void write(
      PassedLeaf leaf, MaskedBits value, Input base, List<RegisterValue> values, byte[] stack) {
    for (Piece piece : leaf.pieces()) {
      PhysicalRegister register = piece.register();
      BigInteger old =
          register == null ? Bytes.get(stack, piece, isBigEndian) : base.valueOf(register).bits();
      BigInteger content =
          old.andNot(leaf.content(piece, value.known())).or(leaf.content(piece, value.bits()));
      if (register == null) {
        Bytes.put(stack, piece, content, isBigEndian);
      } else {
        values.add(RegisterValue.of(register, content));
      }
    }
  }
}
