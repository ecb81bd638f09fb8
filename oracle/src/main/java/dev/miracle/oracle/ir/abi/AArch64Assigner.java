package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.VectorLengths;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.aarch64.ScalableRegisters;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** AAPCS64 as LLVM applies it to the types of IR, and the conventions that build on it. */
final class AArch64Assigner implements Assigner {
  private static final int SLOT = 8;
  private static final int STACK_ALIGNMENT = 16;

  private static final Set<Convention> FOREIGN =
      EnumSet.of(Convention.APCS, Convention.AAPCS, Convention.AAPCS_VFP);

  /** The attributes that have a register of their own. */
  private static final Map<String, String> OWN_REGISTERS =
      Map.of(
          "sret",
          "x8",
          "nest",
          "x15",
          "swiftself",
          "x20",
          "swifterror",
          "x21",
          "swiftasync",
          "x22");

  private static final List<Integer> PRESERVE_NONE_ORDER =
      List.of(
          20, 21, 22, 23, 24, 25, 26, 27, 28, 0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 9, 15);

  private final Machine machine;
  private final Convention convention;
  private final boolean usesAllRegisters;
  private final boolean hasFloats;
  private final Places places;
  private final ScalableParts scalable;

  /** Whether a scalable vector has been met, and whether one has got a register. */
  private boolean passesScalable;

  private boolean usesScalableRegisters;

  AArch64Assigner(Target target, Convention convention, boolean isVariadic, Places places) {
    if (FOREIGN.contains(convention)) {
      throw convention.missing();
    }
    machine = target.machine();
    this.convention = convention;
    this.places = places;
    hasFloats = target.usesFloatRegisters();
    usesAllRegisters = convention == Convention.PRESERVE_NONE && !isVariadic;
    scalable =
        new ScalableParts(
            places,
            machine.isBigEndian(),
            () -> place(new Part(0, Type.S64, false, false, SLOT), 0, false));
    if ((convention == Convention.SVE && !target.has("sve"))
        || (convention == Convention.VECTOR && !target.usesFloatRegisters())) {
      throw convention.missing();
    }
  }

  @Override
  public List<List<Piece>> argument(
      IrType type, List<IrAttribute> attributes, List<SplitLeaf> leaves, boolean isFixed) {
    for (IrAttribute attribute : attributes) {
      String own = attribute.isString() ? null : OWN_REGISTERS.get(attribute.name());
      if (own != null && usesAllRegisters) {
        throw ArgumentLayout.disputed(attribute.name() + " under preserve_nonecc");
      } else if (own != null && leaves.size() == 1 && leaves.get(0).carrier() == Type.S64) {
        boolean inFirst = attribute.name().equals("sret") && IrAttribute.has(attributes, "inreg");
        if (!inFirst) {
          return List.of(List.of(leaves.get(0).parts().get(0).in(Assigner.named(machine, own))));
        }
      }
    }
    if (usesAllRegisters
        && type.isAggregate()
        && leaves.stream()
            .anyMatch(leaf -> leaf.carrier() == Type.S32 && leaf.value().bits() < Integer.SIZE)) {
      throw ArgumentLayout.disputed("an aggregate of narrow integers under preserve_nonecc");
    }
    boolean isUniform =
        type instanceof IrType.Array
            && leaves.stream().map(this::valueType).distinct().count() == 1;
    if (VectorLengths.isScalable(type)) {
      if (!isFixed) {
        throw new UnsupportedException("a scalable vector as a variadic argument");
      }
      return withScalable(
          leaves, isUniform || (!leaves.isEmpty() && ScalableParts.isBlock(type, leaves.get(0))));
    } else if (isUniform) {
      Part first = leaves.get(0).parts().get(0);
      if (first.isFloat() || (first.slice() == Type.S64 && !usesAllRegisters)) {
        return block(attributes, leaves);
      }
    }
    // LLVM stores only the bytes of such an integer, and leaves the members of an array unshifted.
    int bytes = isFixed && type instanceof IrType.Int it ? narrowBytes(it.bits()) : 0;
    return leaves.stream()
        .map(leaf -> leaf.parts().stream().map(part -> place(part, bytes, isUniform)).toList())
        .toList();
  }

  private List<List<Piece>> withScalable(List<SplitLeaf> leaves, boolean isBlock) {
    Iterator<List<Piece>> block =
        isBlock
            ? scalable
                .block(leaves.stream().flatMap(leaf -> leaf.parts().stream()).toList())
                .iterator()
            : Collections.emptyIterator();
    List<List<Piece>> all = new ArrayList<>();
    for (SplitLeaf leaf : leaves) {
      List<Piece> pieces = new ArrayList<>();
      for (Part part : leaf.parts()) {
        if (part.scalable() == null) {
          pieces.add(place(part, 0, false));
        } else {
          pieces.addAll(noted(isBlock ? block.next() : scalable.block(List.of(part)).get(0)));
        }
      }
      all.add(pieces);
    }
    return all;
  }

  private List<Piece> noted(List<Piece> ofScalable) {
    passesScalable = true;
    usesScalableRegisters |= ofScalable.stream().anyMatch(piece -> piece.register() != null);
    return ofScalable;
  }

  private IrType valueType(SplitLeaf leaf) {
    return leaf.type().scalar() instanceof IrType.Pointer
        ? leaf.type().withScalar(IrType.I64)
        : leaf.type();
  }

  private static int narrowBytes(int bits) {
    return bits == 1 || bits == Byte.SIZE ? 1 : bits == Short.SIZE ? 2 : 0;
  }

  private Piece place(Part part, int narrowBytes, boolean isUnshifted) {
    boolean startsPair = part.startsSplit() && !part.isFloat() && part.slice() == Type.S64;
    List<PhysicalRegister> registers = registers(part);
    // Under preserve_nonecc, LLVM leaves the narrow integers to the rules of C.
    if (usesAllRegisters && !part.isFloat() && narrowBytes == 0) {
      String prefix = part.slice() == Type.S64 ? "x" : "w";
      registers =
          PRESERVE_NONE_ORDER.stream().map(n -> Assigner.named(machine, prefix + n)).toList();
    } else if (startsPair) {
      places.skipTo(registers, 2);
    }
    PhysicalRegister register = places.takeFirst(registers);
    if (register != null) {
      return in(part, register);
    }
    int size = Math.max(SLOT, part.bytes());
    int offset = places.takeStack(size, startsPair ? STACK_ALIGNMENT : size);
    Part stored =
        narrowBytes == 0
            ? part
            : new Part(0, Type.scalar(Byte.SIZE * narrowBytes), false, false, 1);
    return stored.onStack(
        machine.isBigEndian() && !isUnshifted ? offset + size - stored.bytes() : offset);
  }

  /** An array goes into consecutive registers, or wholly and packed onto the stack. */
  private List<List<Piece>> block(List<IrAttribute> attributes, List<SplitLeaf> leaves) {
    List<Part> model = leaves.get(0).parts();
    List<PhysicalRegister> registers = registers(model.get(0));
    boolean startsOdd = places.firstFree(registers) % 2 == 1;
    Iterator<PhysicalRegister> run =
        places.takeRun(registers, leaves.size() * model.size()).iterator();
    if (model.size() > 1
        && (!run.hasNext() || (leaves.size() == 1 && startsOdd && !model.get(0).isFloat()))) {
      throw ArgumentLayout.disputed("an array whose elements take several registers each");
    }
    if (!run.hasNext()) {
      if (leaves.get(0).type().scalar() == IrType.Floating.BFLOAT
          && model.get(0).slice() == Type.S16) {
        throw ArgumentLayout.disputed("an array of bfloat on the stack");
      }
      places.takeAll(registers);
      long alignment = Assigner.stackAlignment(attributes, model.get(0).alignment());
      places.takeStack(0, Math.max(SLOT, Math.min(alignment, STACK_ALIGNMENT)));
    }
    Function<Part, Piece> next =
        part ->
            run.hasNext() ? in(part, run.next()) : part.onStack(places.takeStack(part.bytes(), 1));
    return leaves.stream().map(leaf -> leaf.parts().stream().map(next).toList()).toList();
  }

  private List<PhysicalRegister> registers(Part part) {
    int bits = part.slice().bits();
    return part.isFloat() ? machine.floatArgumentRegisters(bits) : machine.argumentRegisters(bits);
  }

  private Piece in(Part part, PhysicalRegister register) {
    return machine.isBigEndian() ? part.in(register) : part.in(register, part.slice());
  }

  @Override
  public List<PhysicalRegister> registersFor(long size, long alignment) {
    if (usesAllRegisters) {
      throw ArgumentLayout.disputed("byval under preserve_nonecc");
    }
    return List.of();
  }

  @Override
  public List<Piece> result(Part part, Places results) {
    if (part.scalable() != null) {
      return noted(ScalableParts.result(part, results));
    }
    PhysicalRegister register = results.takeFirst(registers(part));
    return register == null ? List.of() : List.of(in(part, register));
  }

  @Override
  public PhysicalRegister resultAddress() {
    if (usesAllRegisters) {
      throw ArgumentLayout.disputed("a result in memory under preserve_nonecc");
    }
    usesScalableRegisters = false;
    return Assigner.named(machine, "x8");
  }

  @Override
  public boolean extendsBooleans() {
    return true;
  }

  @Override
  public List<PhysicalRegister> preserved(boolean most) {
    List<PhysicalRegister> kept = new ArrayList<>(List.of(Assigner.named(machine, "fp")));
    if (convention == Convention.PRESERVE_NONE) {
      return kept;
    }
    kept.addAll(Assigner.range(machine, "x", 19, 28));
    // LLVM 14 takes preserve_allcc for the convention of C.
    boolean keepsAll = convention == Convention.PRESERVE_ALL && most;
    if (keepsAll || convention == Convention.PRESERVE_MOST) {
      kept.addAll(Assigner.range(machine, "x", 9, most ? 15 : 14));
    } else if (convention == Convention.SWIFT_TAIL) {
      kept.removeAll(List.of(Assigner.named(machine, "x20"), Assigner.named(machine, "x22")));
    }
    // Older releases go by the types, and newer ones by the registers.
    boolean keepsScalable =
        convention == Convention.SVE
            || ((convention == Convention.C || convention == Convention.FAST)
                && (most ? passesScalable : usesScalableRegisters));
    if (keepsScalable) {
      kept.add(ScalableRegisters.KEPT);
    }
    kept.addAll(
        keepsAll || keepsScalable || convention == Convention.VECTOR
            ? Assigner.range(machine, "q", 8, keepsAll ? 31 : 23)
            : Assigner.range(machine, "d", 8, 15));
    return kept;
  }

  @Override
  public List<PhysicalRegister> unused(boolean floats) {
    if (floats && !hasFloats) {
      return List.of();
    }
    List<PhysicalRegister> all =
        floats ? machine.floatArgumentRegisters(128) : machine.argumentRegisters(Long.SIZE);
    return all.subList(places.firstFree(all), all.size());
  }
}
