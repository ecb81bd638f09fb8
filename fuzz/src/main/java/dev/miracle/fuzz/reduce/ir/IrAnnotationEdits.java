package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Ranges;
import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Edits that drop flags, attributes, conventions, metadata, linkage and alignments. */
final class IrAnnotationEdits {
  /** A function and its callers must agree on these. */
  private static final Set<String> OF_THE_ABI =
      Set.of(
          "signext",
          "zeroext",
          "inreg",
          "byval",
          "byref",
          "sret",
          "nest",
          "inalloca",
          "preallocated",
          "swiftself",
          "swiftasync",
          "swifterror",
          "alignstack",
          "align",
          "elementtype");

  private static final List<String> ORDERINGS = List.of("monotonic", "seq_cst");
  private static final String PLAIN_OPERATION = "xchg";
  private static final String FEATURES = "target-features";

  private IrAnnotationEdits() {}

  /** Whole kinds at once. A promise that is gone can no longer be broken by a later edit. */
  static List<IrEdit> coarse() {
    IrEdit promises =
        attributes(
            each ->
                !OF_THE_ABI.contains(each.name())
                    && !each.name().startsWith("target-")
                    && !isStrict(each));
    IrEdit strictness =
        IrEdit.everywhere(IrFloatRelaxer::relaxed).andThen(attributes(IrAnnotationEdits::isStrict));
    IrEdit metadata =
        IrEdit.everywhere(at -> at.withMetadata(Map.of()))
            .andThen(
                draft -> draft.editAll(it -> IrBodies.without(it, IrAnnotationEdits::isDebugging)));
    IrEdit words = draft -> draft.editSymbols(IrAnnotationEdits::withoutWords);
    IrEdit flags = IrEdit.everywhere(at -> at.withFlags(Set.of()));
    return List.of(
        promises.andThen(metadata).andThen(words).andThen(flags),
        promises,
        metadata,
        words,
        flags,
        strictness);
  }

  private static boolean isStrict(IrAttribute attribute) {
    return attribute.name().equals(IrAttribute.STRICT_FLOATS);
  }

  static List<IrEdit> single(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    List<IrCallAttributes> heads = heads(base).toList();
    List<IrAttribute> attributes =
        heads.stream().flatMap(IrHeads::all).filter(each -> !isStrict(each)).distinct().toList();
    for (String name : attributes.stream().map(IrAttribute::name).distinct().toList()) {
      // LLVM refuses optnone without noinline.
      edits.add(
          attributes(
              each ->
                  each.name().equals(name)
                      || (name.equals("noinline") && each.name().equals("optnone"))));
    }
    attributes.stream()
        .filter(each -> each.name().equals(FEATURES))
        .forEach(list -> addFeatureEdits(list, edits));
    for (String convention : heads.stream().map(IrCallAttributes::convention).distinct().toList()) {
      edits.add(
          allHeads(
              old ->
                  old.convention().equals(convention)
                      ? new IrCallAttributes(
                          "", old.ofResult(), old.ofArguments(), old.ofFunction())
                      : old));
    }
    addPositionEdits(base, edits);
    for (IrSymbol symbol : base.module().symbols().values()) {
      edits.add(
          draft ->
              draft.editSymbols(now -> now.name().equals(symbol.name()) ? withoutWords(now) : now));
    }
    base.bodies()
        .forEach(
            function ->
                function
                    .instructions()
                    .forEach(at -> addInstructionEdits(function, at, base.layout(), edits)));
    return edits;
  }

  /** Those of every function and every call. */
  static Stream<IrCallAttributes> heads(IrDraft draft) {
    return Stream.concat(
        draft.functions().stream().map(IrFunction::attributes),
        draft
            .instructions()
            .flatMap(
                at ->
                    at.detail() instanceof IrDetail.Call call
                        ? Stream.of(call.attributes())
                        : Stream.empty()));
  }

  private static void addFeatureEdits(IrAttribute list, List<IrEdit> edits) {
    List<String> features = List.of(Objects.requireNonNullElse(list.argument(), "").split(",", -1));
    for (List<String> range : Ranges.withSingles(features)) {
      UnaryOperator<IrAttribute> shorter =
          each ->
              each.name().equals(FEATURES) && each.argument() != null
                  ? IrAttribute.string(
                      FEATURES,
                      Arrays.stream(each.argument().split(",", -1))
                          .filter(feature -> !range.contains(feature))
                          .collect(Collectors.joining(",")))
                  : each;
      edits.add(allHeads(old -> IrHeads.mapLists(old, all -> all.stream().map(shorter).toList())));
    }
  }

  /** Clears one parameter, or the result, of a function and of all calls to it. */
  private static void addPositionEdits(IrDraft base, List<IrEdit> edits) {
    Set<String> pointedAt = IrSignatureEdits.pointedAt(base);
    for (IrFunction function : base.functions()) {
      for (int i = -1;
          i < function.parameterNames().size() && !pointedAt.contains(function.name());
          i++) {
        int position = i;
        UnaryOperator<IrCallAttributes> cleared = old -> withoutPosition(old, position);
        if (!cleared.apply(function.attributes()).equals(function.attributes())) {
          edits.add(
              IrSignatureEdits.calls(function.name(), at -> IrHeads.mapAttributes(at, cleared))
                  .andThen(
                      draft ->
                          draft
                              .module()
                              .function(function.name())
                              .map(
                                  now ->
                                      draft.with(
                                          now.withAttributes(cleared.apply(now.attributes()))))
                              .orElse(draft)));
        }
      }
    }
  }

  private static IrCallAttributes withoutPosition(IrCallAttributes old, int position) {
    List<List<IrAttribute>> arguments =
        IntStream.range(0, old.ofArguments().size())
            .mapToObj(i -> i == position ? List.<IrAttribute>of() : old.ofArguments().get(i))
            .toList();
    return new IrCallAttributes(
        old.convention(), position < 0 ? List.of() : old.ofResult(), arguments, old.ofFunction());
  }

  private static void addInstructionEdits(
      IrFunction owner, IrInstruction at, DataLayout layout, List<IrEdit> edits) {
    for (IrFlag flag : new TreeSet<>(at.flags())) {
      edits.add(
          IrEdit.at(
              owner,
              at,
              now ->
                  now.withFlags(
                      now.flags().stream()
                          .filter(each -> each != flag)
                          .collect(Collectors.toSet()))));
    }
    for (String kind : new TreeSet<>(at.metadata().keySet())) {
      edits.add(
          IrEdit.at(
              owner,
              at,
              now -> {
                Map<String, IrMetadata> kept = new HashMap<>(now.metadata());
                kept.remove(kind);
                return now.withMetadata(kept);
              }));
    }
    if (at.detail() instanceof IrDetail.Allocation allocation && allocation.alignment() != 0) {
      edits.add(
          IrEdit.at(
              owner,
              at,
              now ->
                  now.withDetail(
                      new IrDetail.Allocation(((IrDetail.Allocation) now.detail()).type(), 0))));
    } else if (at.detail() instanceof IrDetail.Access access) {
      plainer(at, access, layout)
          .forEach(
              other ->
                  edits.add(
                      IrEdit.at(
                          owner,
                          at,
                          now -> now.detail().equals(access) ? now.withDetail(other) : now)));
    } else if (at.detail() instanceof IrDetail.Call call && !call.bundles().isEmpty()) {
      edits.add(
          IrEdit.at(
              owner,
              at,
              now ->
                  now.withDetail(
                      new IrDetail.Call(call.signature(), call.attributes(), List.of()))));
    }
  }

  /** An atomic access has to state its alignment, which is plainest where it is the size. */
  private static List<IrDetail.Access> plainer(
      IrInstruction at, IrDetail.Access old, DataLayout layout) {
    List<String> orderings = old.orderings();
    List<IrDetail.Access> plainer = new ArrayList<>();
    if (at.opcode() == IrOpcode.LOAD || at.opcode() == IrOpcode.STORE) {
      plainer.add(new IrDetail.Access(orderings.isEmpty() ? 0 : old.alignment()));
    }
    if (!orderings.isEmpty()) {
      plainer.add(new IrDetail.Access(old.alignment(), orderings, null, old.operation()));
      for (String ordering : ORDERINGS) {
        plainer.add(
            new IrDetail.Access(
                old.alignment(),
                Collections.nCopies(orderings.size(), ordering),
                old.scope(),
                old.operation()));
      }
      IrType moved =
          at.opcode() == IrOpcode.LOAD || at.operands().isEmpty()
              ? at.type()
              : at.operand(at.opcode() == IrOpcode.STORE ? 0 : 1).type();
      if (IrLiterals.isData(moved)) {
        plainer.add(
            new IrDetail.Access(
                layout.allocationSize(moved), orderings, old.scope(), old.operation()));
      }
      if (old.operation() != null) {
        plainer.add(new IrDetail.Access(old.alignment(), orderings, old.scope(), PLAIN_OPERATION));
      }
    }
    return plainer;
  }

  /** How much {@link #plainer} has left to do. */
  static long weight(IrDetail.Access access) {
    int weight =
        Long.SIZE
            - Long.numberOfLeadingZeros(
                access.orderings().isEmpty()
                    ? Long.signum(access.alignment())
                    : access.alignment());
    for (String ordering : access.orderings()) {
      weight += 1 + (ORDERINGS.contains(ordering) ? ORDERINGS.indexOf(ordering) : ORDERINGS.size());
    }
    return (long) weight
        + (access.scope() == null ? 0 : 1)
        + (access.operation() == null || access.operation().equals(PLAIN_OPERATION) ? 0 : 1);
  }

  private static boolean isDebugging(IrInstruction at) {
    return at.callee().filter(name -> name.startsWith("llvm.dbg.")).isPresent();
  }

  private static IrEdit attributes(Predicate<IrAttribute> unwanted) {
    return allHeads(old -> IrHeads.without(old, unwanted));
  }

  private static IrEdit allHeads(UnaryOperator<IrCallAttributes> change) {
    return IrEdit.everywhere(at -> IrHeads.mapAttributes(at, change))
        .andThen(
            draft ->
                draft.editSymbols(
                    symbol ->
                        symbol instanceof IrFunction function
                            ? function.withAttributes(change.apply(function.attributes()))
                            : symbol));
  }

  /** A variable's words can say that it is defined elsewhere, or in which address space. */
  private static IrSymbol withoutWords(IrSymbol symbol) {
    if (symbol instanceof IrFunction function) {
      return function.unread() == null ? IrHeads.withWords(function, List.of(), List.of()) : symbol;
    } else if (symbol instanceof IrVariable old) {
      List<String> needed =
          old.keywords().stream()
              .filter(word -> word.startsWith("addrspace") || word.startsWith("extern"))
              .toList();
      return new IrVariable(
          old.name(),
          needed,
          old.constant(),
          old.type(),
          old.initializer(),
          old.alignment(),
          List.of(),
          old.line());
    }
    return symbol;
  }
}
