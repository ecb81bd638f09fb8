package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.oracle.ir.abi.PassedLeaf;
import dev.miracle.oracle.ir.abi.PassedValue;
import dev.miracle.oracle.ir.abi.Piece;
import dev.miracle.oracle.linkage.CallSite;
import dev.miracle.oracle.linkage.CallSite.Property;
import dev.miracle.oracle.linkage.CallSite.Use;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.target.aarch64.ScalableRegisters;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes one call that may reach a stand-in. */
final class CallSites {
  private static final List<String> READS_AT_MOST = List.of("readnone", "readonly");
  private static final List<String> LIMITS_MEMORY =
      List.of(
          "readnone",
          "readonly",
          "writeonly",
          "argmemonly",
          "inaccessiblememonly",
          "inaccessiblemem_or_argmemonly",
          "memory");
  private static final List<String> GUARDS =
      List.of("noalias", "readnone", "readonly", "writeonly", "sret");

  /** Through a pointer with one of these, a callee sees nothing that its caller has stored. */
  private static final List<String> UNREAD =
      List.of("readnone", "writeonly", "sret", "initializes", "dead_on_unwind");

  private static final String CALL_SAVED = "+call-saved-";
  private static final int MOST_RESULT_BYTES = 4096;

  private final LoweringScope scope;
  private final IrInstruction call;
  private final ArgumentLayout layout;
  private final List<IrCallAttributes> attributes = new ArrayList<>();
  private final List<IrAttribute> ofFunction;

  private CallSites(LoweringScope scope, IrInstruction call, ArgumentLayout layout) {
    this.scope = scope;
    this.call = call;
    this.layout = layout;
    attributes.add(((IrDetail.Call) call.detail()).attributes());
    call.callee()
        .flatMap(scope.module()::function)
        .ifPresent(callee -> attributes.add(callee.attributes()));
    ofFunction = all(IrCallAttributes::ofFunction);
  }

  /**
   * Does nothing for a direct call of a definition.
   *
   * @param resultRoom the address of the room for a result that fits no registers
   */
  static void add(
      LoweringScope scope,
      IrInstruction call,
      Instruction lowered,
      ArgumentLayout layout,
      List<List<VirtualRegister>> arguments,
      @Nullable VirtualRegister resultRoom) {
    if (call.callee()
        .flatMap(scope.module()::function)
        .map(IrFunction::isDeclaration)
        .orElse(true)) {
      CallSite site = new CallSites(scope, call, layout).describe(arguments, resultRoom);
      LinkedModule module = scope.shared().lowered();
      module.addSite(lowered, site);
      if (site.results().stream().anyMatch(result -> result.kind() == CallSite.Kind.POINTER)
          && (site.is(Property.ALLOCATES)
              || guardsMemory(scope.function())
              || module.has(LinkedModule.Restriction.GUARDS_MEMORY))) {
        ExternalSymbols.addAllocations(module);
      }
    }
  }

  /** Whether a definition promises something of memory that its callees could break. */
  static boolean guardsMemory(IrFunction function) {
    return hasAny(function.attributes().ofFunction(), LIMITS_MEMORY)
        || function.attributes().ofArguments().stream().anyMatch(own -> hasAny(own, GUARDS));
  }

  private static boolean hasAny(List<IrAttribute> attributes, List<String> names) {
    return attributes.stream().anyMatch(each -> !each.isString() && names.contains(each.name()));
  }

  /** Those of the call and those of its callee. */
  private List<IrAttribute> all(Function<IrCallAttributes, List<IrAttribute>> part) {
    return attributes.stream().flatMap(each -> part.apply(each).stream()).toList();
  }

  private List<IrAttribute> ofArgument(int index) {
    return all(
        each -> index < each.ofArguments().size() ? each.ofArguments().get(index) : List.of());
  }

  private CallSite describe(
      List<List<VirtualRegister>> parts, @Nullable VirtualRegister resultRoom) {
    Set<Property> properties = properties();
    List<CallSite.Argument> arguments = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      arguments.add(argument(i, parts.get(i), properties));
    }
    PhysicalRegister resultAddress = layout.resultAddress();
    if (resultRoom != null && resultAddress != null) {
      arguments.add(
          new CallSite.Argument(
              List.of(resultRoom),
              List.of(in(resultAddress)),
              Set.of(),
              resultBytes(layout.result().type())));
    }
    List<CallSite.Result> results = new ArrayList<>();
    layout.result().leaves().forEach(leaf -> addResults(leaf, results));
    layout.swiftError().ifPresent(error -> addResults(error.leaves().get(0), results));
    return new CallSite(
        arguments,
        results,
        layout.stackBytes(),
        layout.poppedBytes(),
        stackAlignment(),
        clobbered(),
        properties);
  }

  private int stackAlignment() {
    return scope.target().abi().stackAlignment();
  }

  private Set<Property> properties() {
    Set<Property> properties = EnumSet.noneOf(Property.class);
    boolean neverReturns = IrAttribute.has(ofFunction, "noreturn");
    boolean onlyReads =
        hasAny(ofFunction, READS_AT_MOST)
            || memoryClauses().anyMatch(clause -> !clause.contains("write"))
            || (hasAny(ofFunction, List.of("argmemonly"))
                && hasAny(ofFunction, List.of("inaccessiblememonly")));
    if (onlyReads) {
      properties.add(Property.OPTIONAL);
    } else if (neverReturns) {
      properties.add(Property.NEVER_RETURNS);
    } else if (!IrAttribute.has(ofFunction, "willreturn")
        && !IrAttribute.has(scope.function().attributes().ofFunction(), "willreturn")) {
      properties.add(Property.MAY_NOT_RETURN);
    }
    if (!hasAny(ofFunction, LIMITS_MEMORY)
        && !hasAny(scope.function().attributes().ofFunction(), LIMITS_MEMORY)) {
      properties.add(Property.USES_MEMORY);
    }
    if (!call.has(IrFlag.TAIL) && !call.has(IrFlag.MUSTTAIL)) {
      properties.add(Property.USES_LOCALS);
    }
    if (IrAttribute.has(all(IrCallAttributes::ofResult), "noalias")) {
      properties.add(Property.ALLOCATES);
    }
    if (layout.preserved().contains(ScalableRegisters.KEPT)) {
      properties.add(Property.KEEPS_SCALABLE);
    }
    return properties;
  }

  private Stream<String> memoryClauses() {
    return ofFunction.stream()
        .filter(each -> !each.isString() && each.name().equals("memory"))
        .map(each -> String.valueOf(each.argument()));
  }

  private boolean usesArguments() {
    return !hasAny(ofFunction, List.of("readnone", "readonly", "writeonly", "inaccessiblememonly"))
        && memoryClauses()
            .map(clause -> clause.replace(" ", ""))
            .allMatch(
                clause ->
                    clause.contains("argmem:")
                        ? clause.contains("argmem:readwrite")
                        : clause.startsWith("readwrite"));
  }

  private CallSite.Argument argument(
      int index, List<VirtualRegister> parts, Set<Property> properties) {
    PassedValue value = layout.arguments().get(index);
    List<IrAttribute> own = ofArgument(index);
    List<CallSite.Location> locations = new ArrayList<>();
    for (Piece piece : value.pieces()) {
      PhysicalRegister register = piece.register();
      ArgumentLayout.OlderPlace moved = layout.olderNest();
      if (register == null) {
        locations.add(
            new CallSite.Location(
                placeInMemory(piece), piece.slice().bytes(), piece.stackOffset()));
      } else if (moved == null || register != moved.register()) {
        locations.add(in(register));
      }
    }
    if (value.kind() != PassedValue.Kind.PLAIN || locations.isEmpty()) {
      return new CallSite.Argument(List.of(), locations, Set.of(), 0);
    }
    Set<Use> uses = EnumSet.noneOf(Use.class);
    boolean isPointer = value.type() instanceof IrType.Pointer;
    if (isPointer && usesArguments() && !hasAny(own, UNREAD)) {
      uses.add(Use.READS);
    }
    if (isPointer && usesArguments() && !hasAny(own, READS_AT_MOST)) {
      uses.add(Use.WRITES);
    }
    if (IrAttribute.has(own, "returned") && call.type() != IrType.Special.VOID) {
      if (call.type().isAggregate() || call.type() instanceof IrType.Vector) {
        throw new UnsupportedException("a returned argument that is no scalar");
      }
      uses.add(Use.RETURNS);
    }
    IrType result = IrAttribute.find(own, "sret").map(IrAttribute::type).orElse(null);
    return new CallSite.Argument(
        parts,
        locations,
        uses,
        result == null || !isPointer || properties.contains(Property.OPTIONAL)
            ? 0
            : resultBytes(result));
  }

  private int resultBytes(IrType type) {
    return (int) Math.min(scope.layout().allocationSize(type), MOST_RESULT_BYTES);
  }

  private static CallSite.Location in(PhysicalRegister register) {
    return new CallSite.Location(new Place.InRegister(register, 0), register.bits() / Byte.SIZE, 0);
  }

  private Place placeInMemory(Piece piece) {
    for (ArgumentLayout.Copy copy : layout.copies()) {
      if (copy.holds(piece)) {
        PhysicalRegister register = copy.pointer().register();
        return new Place.Behind(
            register == null
                ? new Place.OnStack(copy.pointer().stackOffset())
                : new Place.InRegister(register, 0),
            piece.stackOffset() - copy.offset());
      }
    }
    return new Place.OnStack(piece.stackOffset());
  }

  private void addResults(PassedLeaf leaf, List<CallSite.Result> into) {
    IrType lane = leaf.type().scalar();
    CallSite.Kind kind =
        lane instanceof IrType.Floating ? CallSite.Kind.FLOAT : CallSite.Kind.INTEGER;
    List<CallSite.Share> shares = new ArrayList<>();
    for (Piece piece : leaf.pieces()) {
      PhysicalRegister register = Objects.requireNonNull(piece.register());
      if (leaf.type() instanceof IrType.Vector) {
        // Any bits are some vector, wherever the lanes lie among them.
        List<CallSite.Share> whole = List.of(new CallSite.Share(register, 0, piece.bits(), false));
        into.add(
            new CallSite.Result(
                kind, piece.bits(), piece.slice().element().bits(), whole, 0, 0, 1));
      } else {
        int bits = leaf.valueMask(piece).or(leaf.extensionMask(piece)).bitLength();
        shares.add(
            new CallSite.Share(
                register, piece.from(), bits, leaf.extension() == PassedLeaf.Extension.SIGN));
      }
    }
    if (!shares.isEmpty()) {
      into.add(
          scalarResult(
              lane instanceof IrType.Pointer ? CallSite.Kind.POINTER : kind,
              leaf.value().bits(),
              shares));
    }
  }

  /** A value that breaks a promise is poison. That is no fault, but it tests nothing. */
  private CallSite.Result scalarResult(CallSite.Kind kind, int bits, List<CallSite.Share> shares) {
    List<IrAttribute> own = all(IrCallAttributes::ofResult);
    long[] range = numbers(own, "range");
    long[] alignment = numbers(own, "align");
    return new CallSite.Result(
        kind,
        bits,
        bits,
        shares,
        range.length == 2 ? range[0] : 0,
        range.length == 2 && bits <= Long.SIZE ? (range[1] - range[0]) & -1L >>> -bits : 0,
        alignment.length == 1 ? alignment[0] : 1);
  }

  private static long[] numbers(List<IrAttribute> attributes, String name) {
    String text = IrAttribute.find(attributes, name).map(IrAttribute::argument).orElse("");
    return Pattern.compile("-?\\d+")
        .matcher(text)
        .results()
        .mapToLong(number -> new BigInteger(number.group()).longValue())
        .toArray();
  }

  private BitSet clobbered() {
    BitSet slots = new BitSet();
    Machine machine = scope.target().machine();
    slots.set(0, 2 * machine.unitCount());
    List<PhysicalRegister> preserved = new ArrayList<>(layout.preserved());
    for (String feature : scope.target().features()) {
      if (feature.startsWith(CALL_SAVED)) {
        Optional.ofNullable(machine.register(feature.substring(CALL_SAVED.length())))
            .ifPresent(preserved::add);
      }
    }
    for (PhysicalRegister kept : preserved) {
      slots.clear(
          2 * kept.unit() + kept.offset() / Long.SIZE,
          2 * kept.unit() + (kept.offset() + kept.bits() - 1) / Long.SIZE + 1);
    }
    return slots;
  }
}
