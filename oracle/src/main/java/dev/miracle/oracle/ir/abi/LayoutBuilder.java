package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.Processors;
import dev.miracle.oracle.ir.VectorLengths;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes one {@link ArgumentLayout}: what the architectures share. */
final class LayoutBuilder {
  private static final List<String> UNMODELLED = List.of("inalloca", "preallocated");
  private static final Pattern POPS_UNDER_FASTCC = Pattern.compile("--?tailcallopt(=(1|true))?");

  private final IrType.Signature signature;
  private final IrCallAttributes attributes;
  private final Target target;
  private final DataLayout layout;
  private final RegisterTypes types;
  private final Places places;
  private final Assigner assigner;
  private final boolean calleePops;

  LayoutBuilder(
      IrType.Signature signature,
      IrCallAttributes attributes,
      IrFunction host,
      Target base,
      List<String> flags,
      int copiesStart) {
    places = new Places(copiesStart);
    this.signature = signature;
    this.attributes = attributes;
    List<IrAttribute> own = host.attributes().ofFunction();
    target = Processors.of(own, base);
    layout = DataLayout.of(target);
    types = new RegisterTypes(target);
    Convention convention = Convention.named(attributes.convention());
    assigner = assignerOf(convention);
    calleePops =
        convention == Convention.TAIL
            || convention == Convention.SWIFT_TAIL
            || (convention == Convention.FAST
                && flags.stream().anyMatch(POPS_UNDER_FASTCC.asMatchPredicate()));
    if (calleePops && signature.variadic()) {
      throw ArgumentLayout.disputed("a variadic function that pops its arguments");
    }
  }

  private Assigner assignerOf(Convention convention) {
    return layout.pointerBits() == Long.SIZE
        ? new AArch64Assigner(target, convention, signature.variadic(), places)
        : new ArmAssigner(target, convention, signature.variadic(), places);
  }

  ArgumentLayout build(List<IrType> arguments) {
    List<SplitLeaf> returned = types.split(signature.result());
    List<List<Piece>> inRegisters = resultPieces(returned);
    boolean isInMemory = inRegisters.contains(List.<Piece>of());
    PhysicalRegister resultAddress = isInMemory ? assigner.resultAddress() : null;
    if (!isInMemory
        && layout.isBigEndian()
        && layout.pointerBits() == Long.SIZE
        && signature.result() instanceof IrType.Array
        && returned.stream().anyMatch(leaf -> leaf.parts().get(0).slice().isVector())) {
      throw ArgumentLayout.disputed("an array of vectors as a big-endian result");
    }
    PassedValue result =
        isInMemory
            ? passed(
                signature.result(),
                List.of(),
                returned,
                Collections.nCopies(returned.size(), List.of()))
            : passed(signature.result(), attributes.ofResult(), returned, inRegisters);
    List<PassedValue> passed = new ArrayList<>();
    List<PhysicalRegister> changed = new ArrayList<>();
    ArgumentLayout.OlderPlace olderNest = null;
    for (int i = 0; i < arguments.size(); i++) {
      List<IrAttribute> own =
          i < attributes.ofArguments().size() ? attributes.ofArguments().get(i) : List.of();
      PassedValue value = argument(arguments.get(i), own, i < signature.parameters().size());
      passed.add(value);
      if (value.kind() == PassedValue.Kind.SWIFTERROR) {
        changed.add(Objects.requireNonNull(value.pieces().get(0).register()));
      } else if (IrAttribute.has(own, "nest") && layout.pointerBits() == Long.SIZE) {
        olderNest =
            new ArgumentLayout.OlderPlace(
                Assigner.named(target.machine(), "x15"), Assigner.named(target.machine(), "x18"));
      }
    }
    int stack = places.stackBytes();
    if (calleePops && stack > 0 && target.isThumb1()) {
      throw ArgumentLayout.disputed("arguments that a callee in Thumb-1 has to pop");
    }
    if (signature.variadic() && !places.copies().isEmpty()) {
      throw new UnsupportedException("a scalable vector in memory, before variadic arguments");
    }
    List<PhysicalRegister> standard = assignerOf(Convention.C).preserved(false);
    List<PhysicalRegister> kept = assigner.preserved(false);
    return new ArgumentLayout(
        passed,
        result,
        resultAddress,
        stack,
        places.copies(),
        calleePops ? (int) DataLayout.alignUp(stack, target.abi().stackAlignment()) : 0,
        assigner.preserved(true).stream().filter(each -> !changed.contains(each)).toList(),
        standard.stream()
            .filter(each -> changed.contains(each) || kept.stream().noneMatch(each::overlaps))
            .toList(),
        // With swifterror, LLVM saves no more than the convention of C asks for.
        kept.stream().filter(each -> changed.isEmpty() && !standard.contains(each)).toList(),
        assigner.unused(false),
        assigner.unused(true),
        olderNest);
  }

  /** A leaf that finds no registers has no pieces. */
  private List<List<Piece>> resultPieces(List<SplitLeaf> leaves) {
    Places results = new Places();
    List<List<Piece>> pieces = new ArrayList<>();
    for (SplitLeaf leaf : leaves) {
      List<List<Piece>> ofParts =
          leaf.parts().stream().map(part -> assigner.result(part, results)).toList();
      pieces.add(
          ofParts.contains(List.<Piece>of())
              ? List.of()
              : ofParts.stream().flatMap(List::stream).toList());
    }
    return pieces;
  }

  private PassedValue argument(IrType type, List<IrAttribute> own, boolean isFixed) {
    for (String name : UNMODELLED) {
      if (IrAttribute.has(own, name)) {
        throw new UnsupportedException("the attribute " + name);
      }
    }
    Optional<IrAttribute> byValue = IrAttribute.find(own, "byval");
    if (byValue.isPresent()) {
      return byValue(byValue.get().type(), own);
    }
    List<SplitLeaf> leaves = types.split(type);
    PassedValue value = passed(type, own, leaves, assigner.argument(type, own, leaves, isFixed));
    return IrAttribute.has(own, "swifterror") && type instanceof IrType.Pointer
        ? new PassedValue(PassedValue.Kind.SWIFTERROR, type, 1, value.leaves())
        : value;
  }

  private PassedValue passed(
      IrType type, List<IrAttribute> own, List<SplitLeaf> leaves, List<List<Piece>> pieces) {
    boolean isInteger = type instanceof IrType.Int;
    boolean isSigned = isInteger && IrAttribute.has(own, "signext");
    boolean isExtended = isSigned || (isInteger && IrAttribute.has(own, "zeroext"));
    boolean isBoolean = type.equals(IrType.I1) && assigner.extendsBooleans();
    PassedLeaf.Extension extension =
        isSigned
            ? PassedLeaf.Extension.SIGN
            : isExtended || isBoolean ? PassedLeaf.Extension.ZERO : PassedLeaf.Extension.NONE;
    List<PassedLeaf> passed = new ArrayList<>();
    for (int i = 0; i < leaves.size(); i++) {
      SplitLeaf leaf = leaves.get(i);
      List<Piece> places = pieces.get(i);
      boolean isWhole = places.size() == 1 && (isInteger || VectorLengths.isScalable(leaf.type()));
      Type carrier = isWhole ? places.get(0).slice() : leaf.carrier();
      int reach = isExtended ? carrier.bits() : isBoolean ? Byte.SIZE : leaf.value().bits();
      passed.add(
          new PassedLeaf(
              leaf.type(),
              leaf.offset(),
              leaf.value(),
              carrier,
              extension,
              reach,
              places,
              layout.isBigEndian()));
    }
    return new PassedValue(PassedValue.Kind.PLAIN, type, 1, passed);
  }

  private PassedValue byValue(@Nullable IrType type, List<IrAttribute> own) {
    long size = type == null ? 0 : layout.allocationSize(type);
    if (type == null || size == 0) {
      throw ArgumentLayout.disputed("a byval argument without bytes");
    }
    int word = layout.pointerBits() / Byte.SIZE;
    long alignment =
        Math.max(
            word,
            Assigner.stackAlignment(own, Assigner.number(own, "align", layout.alignment(type))));
    List<Piece> pieces = new ArrayList<>();
    for (PhysicalRegister register : assigner.registersFor(size, alignment)) {
      int from = pieces.size() * register.bits();
      pieces.add(
          new Piece(
              register,
              0,
              from,
              RegisterTypes.shape(word, Byte.SIZE),
              Type.scalar(register.bits())));
    }
    long rest = Math.max(0, DataLayout.alignUp(size, word) - (long) word * pieces.size());
    int offset = places.takeStack(rest, alignment);
    if (rest > 0) {
      Type slice = RegisterTypes.shape((int) rest, Byte.SIZE);
      pieces.add(
          new Piece(
              null,
              offset,
              pieces.size() * layout.pointerBits(),
              slice,
              Type.scalar(slice.bits())));
    }
    Type value = RegisterTypes.shape((int) size, Byte.SIZE);
    PassedLeaf bytes =
        new PassedLeaf(
            new IrType.Vector((int) size, IrType.I8),
            0,
            value,
            RegisterTypes.shape((int) DataLayout.alignUp(size, word), Byte.SIZE),
            PassedLeaf.Extension.NONE,
            value.bits(),
            pieces,
            layout.isBigEndian());
    return new PassedValue(PassedValue.Kind.BYVAL, type, alignment, List.of(bytes));
  }
}
