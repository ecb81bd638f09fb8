package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** AAPCS in its base and VFP variants, and APCS, as LLVM applies them to the types of IR. */
final class ArmAssigner implements Assigner {
  private static final int WORD = 4;
  private static final int DOUBLE_WORD = 8;
  private static final int MOST_HOMOGENEOUS = 4;

  private static final Map<String, String> OWN_REGISTERS =
      Map.of("nest", "r12", "swiftself", "r10", "swifterror", "r8");

  /** The environments in which LLVM heeds {@code alignstack}. */
  private static final Pattern BARE_EABI = Pattern.compile(".*-eabi(hf)?");

  private final Machine machine;
  private final DataLayout layout;
  private final Convention convention;

  /** One of the three that Arm's standards define. */
  private final Convention variant;

  /** With MVE but no floating point, {@code fastcc} uses the VFP variant only since LLVM 23. */
  private final boolean isVariantDisputed;

  private final boolean heedsStackAlignment;
  private final Places places;
  private final List<PhysicalRegister> core;

  ArmAssigner(Target target, Convention convention, boolean isVariadic, Places places) {
    machine = target.machine();
    layout = DataLayout.of(target);
    this.convention = convention;
    this.places = places;
    core = machine.argumentRegisters(Integer.SIZE);
    heedsStackAlignment = BARE_EABI.matcher(target.triple()).matches();
    // With soft-float no value wants such a register, but the variant stays.
    Target hardware =
        target.has("soft-float") ? target.withFlags(null, List.of("-soft-float"), null) : target;
    boolean usesVfp =
        switch (convention) {
          case C, TAIL -> hardware.isHardFloat();
          case FAST, FAST_TLS -> hardware.usesFloatRegisters();
          case AAPCS_VFP, SWIFT, SWIFT_TAIL -> true;
          case AAPCS, APCS, PRESERVE_MOST, PRESERVE_ALL -> false;
          case COLD, PRESERVE_NONE, VECTOR, SVE -> throw convention.missing();
        };
    isVariantDisputed =
        usesVfp
            && !isVariadic
            && (convention == Convention.FAST || convention == Convention.FAST_TLS)
            && !target.has("vfp2sp");
    Convention base = convention == Convention.APCS ? convention : Convention.AAPCS;
    variant = usesVfp && !isVariadic ? Convention.AAPCS_VFP : base;
  }

  @Override
  public List<List<Piece>> argument(
      IrType type, List<IrAttribute> attributes, List<SplitLeaf> leaves, boolean isFixed) {
    for (IrAttribute attribute : attributes) {
      String own = attribute.isString() ? null : OWN_REGISTERS.get(attribute.name());
      if (own != null
          && leaves.size() == 1
          && leaves.get(0).carrier() == Type.S32
          && (variant == Convention.AAPCS || !attribute.name().equals("nest"))) {
        return List.of(List.of(leaves.get(0).parts().get(0).in(Assigner.named(machine, own))));
      }
    }
    if (variant == Convention.AAPCS_VFP && isBlock(type, leaves)) {
      return block(attributes, leaves);
    }
    return leaves.stream()
        .map(leaf -> leaf.parts().stream().flatMap(part -> place(part).stream()).toList())
        .toList();
  }

  /** An array of integers, or a homogeneous aggregate, which may be one float or vector. */
  private boolean isBlock(IrType type, List<SplitLeaf> leaves) {
    if (type instanceof IrType.Array array && array.element() instanceof IrType.Int) {
      return !leaves.isEmpty();
    }
    List<String> kinds = leaves.stream().map(leaf -> memberKind(leaf.type())).distinct().toList();
    return leaves.size() <= MOST_HOMOGENEOUS
        && kinds.size() == 1
        && !kinds.get(0).isEmpty()
        && !hasEmptyMember(type);
  }

  private String memberKind(IrType leaf) {
    if (leaf instanceof IrType.Vector && !(leaf.scalar() instanceof IrType.Pointer)) {
      long bits = layout.bits(leaf);
      return bits == Long.SIZE || bits == 2 * Long.SIZE ? "vector" + bits : "";
    }
    return leaf == IrType.Floating.FLOAT || leaf == IrType.Floating.DOUBLE ? leaf.toString() : "";
  }

  private boolean hasEmptyMember(IrType type) {
    return layout.bits(type) == 0
        || (type instanceof IrType.Struct struct
            ? struct.fields().stream().anyMatch(this::hasEmptyMember)
            : type instanceof IrType.Array array && hasEmptyMember(array.element()));
  }

  private List<Piece> place(Part part) {
    if (part.isFloat() && variant == Convention.AAPCS_VFP) {
      PhysicalRegister register = places.takeFirst(registers(part));
      if (register != null) {
        return List.of(in(part, register));
      }
      places.takeAll(registers(part));
      places.takeAll(machine.floatArgumentRegisters(Float.SIZE));
      return List.of(
          part.onStack(places.takeStack(part.bytes(), Math.min(part.bytes(), DOUBLE_WORD))));
    }
    boolean isAligned =
        variant != Convention.APCS && (part.bytes() > WORD || part.alignment() == DOUBLE_WORD);
    if (isAligned) {
      places.skipTo(core, 2);
    }
    if (places.firstFree(core) == core.size()) {
      return List.of(part.onStack(places.takeStack(part.bytes(), isAligned ? DOUBLE_WORD : WORD)));
    }
    return words(part).stream().map(this::inNextWord).toList();
  }

  private List<Part> words(Part part) {
    return part.bytes() == WORD
        ? List.of(part)
        : part.halves(machine.isBigEndian()).stream()
            .flatMap(half -> words(half).stream())
            .toList();
  }

  private Piece inNextWord(Part word) {
    PhysicalRegister register = places.takeFirst(core);
    return register == null ? word.onStack(places.takeStack(WORD, WORD)) : word.in(register);
  }

  private List<List<Piece>> block(List<IrAttribute> attributes, List<SplitLeaf> leaves) {
    List<Part> parts = leaves.stream().flatMap(leaf -> leaf.parts().stream()).toList();
    Part first = parts.get(0);
    if (parts.stream()
        .anyMatch(part -> part.isFloat() != first.isFloat() || part.bytes() != first.bytes())) {
      throw ArgumentLayout.disputed("a homogeneous aggregate of vectors that no registers hold");
    }
    long alignment = Math.min(first.alignment(), DOUBLE_WORD);
    if (!first.isFloat()) {
      places.skipTo(core, alignment == DOUBLE_WORD ? 2 : 1);
    }
    Iterator<PhysicalRegister> run = places.takeRun(registers(first), parts.size()).iterator();
    Function<Part, Piece> next;
    if (run.hasNext()) {
      next = part -> in(part, run.next());
    } else if (!first.isFloat() && places.stackBytes() == 0) {
      next = this::inNextWord;
    } else if (first.slice() == Type.S32
        && first.isFloat()
        && leaves.get(0).value().element() == Type.S16) {
      throw ArgumentLayout.disputed("a vector of halves on the stack, where no register holds one");
    } else {
      places.takeAll(first.isFloat() ? machine.floatArgumentRegisters(Float.SIZE) : core);
      long asked = heedsStackAlignment ? Assigner.stackAlignment(attributes, alignment) : alignment;
      places.takeStack(0, Math.min(asked, DOUBLE_WORD));
      next = part -> part.onStack(places.takeStack(part.bytes(), 1));
    }
    return leaves.stream().map(leaf -> leaf.parts().stream().map(next).toList()).toList();
  }

  private List<PhysicalRegister> registers(Part part) {
    if (part.isFloat() && isVariantDisputed) {
      throw ArgumentLayout.disputed("a float or a vector under fastcc without floating point");
    }
    return part.isFloat() ? machine.floatArgumentRegisters(part.slice().bits()) : core;
  }

  /** A big-endian vector lies in its register as if VLDM had loaded it. */
  private Piece in(Part part, PhysicalRegister register) {
    boolean isCast = machine.isBigEndian() && part.slice().isVector();
    return part.in(
        register,
        isCast ? RegisterTypes.shape(part.bytes() / DOUBLE_WORD, Long.SIZE) : part.slice());
  }

  @Override
  public List<PhysicalRegister> registersFor(long size, long alignment) {
    // The distance to the stack is what has to be aligned.
    while (places.firstFree(core) < core.size()
        && (long) WORD * (core.size() - places.firstFree(core)) % alignment != 0) {
      places.takeFirst(core);
    }
    int free = core.size() - places.firstFree(core);
    if (places.stackBytes() != 0 && size > (long) WORD * free) {
      places.takeAll(core);
      return List.of();
    } else if (size % WORD != 0 && size > WORD && size < (long) WORD * free) {
      throw ArgumentLayout.disputed("a byval argument that ends within a register");
    }
    return places.takeRun(core, (int) Math.min(free, Math.max(1, size / WORD)));
  }

  @Override
  public List<Piece> result(Part part, Places results) {
    boolean inFloats = part.isFloat() && variant == Convention.AAPCS_VFP;
    if (inFloats || part.bytes() == WORD) {
      PhysicalRegister register = results.takeFirst(inFloats ? registers(part) : core);
      return register == null
          ? List.of()
          : List.of(inFloats ? in(part, register) : part.in(register));
    }
    List<Part> words = words(part);
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < words.size(); i += 2) {
      PhysicalRegister even = results.takeFirst(List.of(core.get(0), core.get(2)));
      if (even == null) {
        return List.of();
      }
      pieces.add(words.get(i).in(even));
      pieces.add(words.get(i + 1).in(results.take(core.get(core.indexOf(even) + 1))));
    }
    return pieces;
  }

  @Override
  public PhysicalRegister resultAddress() {
    return places.take(core.get(0));
  }

  @Override
  public boolean extendsBooleans() {
    return false;
  }

  @Override
  public List<PhysicalRegister> preserved(boolean most) {
    List<PhysicalRegister> kept = new ArrayList<>(Assigner.range(machine, "r", 4, 11));
    kept.addAll(Assigner.range(machine, "d", 8, 15));
    if (convention == Convention.SWIFT_TAIL) {
      kept.remove(Assigner.named(machine, "r10"));
    }
    return kept;
  }

  @Override
  public List<PhysicalRegister> unused(boolean floats) {
    return floats ? List.of() : core.subList(places.firstFree(core), core.size());
  }
}
