package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import dev.miracle.oracle.program.Case;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Other ways to write a failing function, one of which may get past what hides its bug. */
public final class IrVariants {
  /** Widths that a legalizer widens, splits or both. */
  private static final List<Integer> WIDTHS = List.of(1, 7, 8, 16, 24, 32, 33, 48, 64, 65, 128);

  /** A larger function is only tried as it is, and in the ways that change all of it at once. */
  private static final int SMALL = 24;

  private static final int MOST_OF_A_KIND = 6;

  private final boolean hasOpaquePointers;

  /** The variants can be read by a compiler of that {@code format}. */
  public IrVariants(SourceFormat format) {
    hasOpaquePointers = IrConfigurationEdits.readsOpaquePointers(format);
  }

  /**
   * For IR that was lifted from MIR: with real pointers, plain {@code undef}, other sources of its
   * operands, and types that a legalizer turns into its own. The nearest come first.
   */
  public List<Case> ofLifted(Case lifted) {
    IrDraft start = IrDraftInputs.draft(lifted);
    IrDraft natural =
        IrCanonicalForm.tidied(IrPointerRecovery.of(start, pointerTo(start, IrType.I8)), true);
    IrEdit thawed = draft -> draft.editAll(IrVariants::withoutFreezes);
    IrEdit unflagged = IrEdit.everywhere(at -> at.withFlags(Set.of()));
    List<IrDraft> drafts =
        new ArrayList<>(List.of(natural, thawed.apply(natural), start, unflagged.apply(natural)));
    if (IrComplexity.operations(natural.module()) <= SMALL) {
      IrDraft base = thawed.apply(natural);
      operandSources(base).forEach(edit -> drafts.add(edit.apply(base)));
      for (IrDraft shape : List.of(base, base.edit(base.root(), IrVariants::accessingAfterSteps))) {
        drafts.add(shape);
        otherTypes(shape).forEach(edit -> drafts.add(edit.apply(shape)));
      }
    }
    return cases(drafts, lifted);
  }

  /** For IR that an optimizer folds: with less for it to see through, or more uses to keep. */
  public List<Case> againstFolding(Case subject) {
    IrDraft base = IrDraftInputs.draft(subject);
    IrEdit opaque =
        IrEdit.everywhere(
            at ->
                at.opcode() == IrOpcode.LOAD || at.opcode() == IrOpcode.STORE
                    ? at.withFlags(Set.of(IrFlag.VOLATILE))
                    : at);
    IrEdit keptCalls = draft -> draft.editAll(IrVariants::hiddenFromCallers);
    List<IrEdit> edits = new ArrayList<>(List.of(keptCalls, keptCalls.andThen(opaque)));
    if (IrComplexity.operations(base.module()) <= SMALL) {
      List<IrInstruction> values =
          base.rootFunction().instructions().filter(IrVariants::isStorable).toList();
      edits.add(draft -> alsoStoring(draft, values));
      values.stream()
          .limit(MOST_OF_A_KIND)
          .forEach(value -> edits.add(draft -> alsoStoring(draft, List.of(value))));
      edits.addAll(operandSources(base));
      edits.addAll(otherTypes(base));
    }
    return cases(edits.stream().map(edit -> edit.apply(base)).toList(), subject);
  }

  private static List<Case> cases(List<IrDraft> drafts, Case subject) {
    Set<IrModule> seen = new HashSet<>();
    return drafts.stream()
        .map(draft -> IrCanonicalForm.tidied(draft, true))
        .filter(draft -> seen.add(draft.module()))
        .flatMap(
            draft -> IrDraftInputs.checked(IrDraftInputs.withoutUnused(draft), subject).stream())
        .toList();
  }

  private static IrFunction withoutFreezes(IrFunction function) {
    Map<String, IrValue> thawed = new HashMap<>();
    function
        .instructions()
        .filter(at -> at.opcode() == IrOpcode.FREEZE)
        .forEach(at -> thawed.put(at.name(), at.operand(0)));
    return IrBodies.replace(function, thawed);
  }

  /** Steps a pointer before an access in place of after it, which is another addressing mode. */
  private static IrFunction accessingAfterSteps(IrFunction function) {
    Map<IrValue, IrInstruction> steps = new HashMap<>();
    function
        .instructions()
        .filter(at -> at.opcode() == IrOpcode.GETELEMENTPTR && IrBodies.uses(at).size() == 1)
        .forEach(at -> steps.putIfAbsent(at.operand(0), at));
    Set<IrInstruction> placed = new HashSet<>();
    return IrBodies.flatMap(
        function,
        at -> {
          int address = at.opcode() == IrOpcode.STORE ? 1 : 0;
          IrInstruction step =
              at.opcode() == IrOpcode.STORE || at.opcode() == IrOpcode.LOAD
                  ? steps.get(at.operand(address))
                  : null;
          if (step == null) {
            return steps.containsValue(at) && !placed.add(at) ? List.of() : List.of(at);
          }
          IrInstruction moved = IrBodies.withOperand(at, address, step.result());
          return placed.add(step) ? List.of(step, moved) : List.of(moved);
        });
  }

  /** An optimizer infers nothing from a definition that the linker may replace. */
  private static IrFunction hiddenFromCallers(IrFunction function) {
    return IrHeads.withWords(function, List.of("weak"), function.clauses());
  }

  /** Each argument as a constant or a load, and each constant as an argument. */
  private List<IrEdit> operandSources(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    IrFunction root = base.rootFunction();
    Set<String> used = IrBodies.used(root);
    IrHeads.parameters(root).stream()
        .map(IrHeads.Parameter::value)
        .filter(
            parameter -> used.contains(parameter.name()) && IrLiterals.isWritable(parameter.type()))
        .limit(MOST_OF_A_KIND)
        .forEach(
            parameter -> {
              IrValue value =
                  base.arguments()
                      .getOrDefault(parameter.name(), IrLiterals.zero(parameter.type()));
              edits.add(
                  IrEdit.of(root, it -> IrBodies.replace(it, Map.of(parameter.name(), value))));
              edits.add(draft -> loading(draft, parameter, value));
            });
    edits.addAll(IrValueEdits.constantsAsArguments(base).stream().limit(MOST_OF_A_KIND).toList());
    return edits;
  }

  private IrDraft loading(IrDraft draft, IrValue.Local parameter, IrValue content) {
    IrVariable variable = variable(draft, content);
    IrInstruction load =
        IrInstruction.of(
                draft.freshName(),
                IrOpcode.LOAD,
                parameter.type(),
                List.of(address(draft, variable)))
            .withDetail(new IrDetail.Access(0));
    return draft
        .with(variable)
        .edit(
            draft.root(),
            root ->
                IrBodies.startingWith(
                    IrBodies.replace(root, Map.of(parameter.name(), load.result())),
                    List.of(load)));
  }

  private static boolean isStorable(IrInstruction at) {
    return at.opcode() != IrOpcode.PHI
        && IrLiterals.isWritable(at.type())
        && !at.type().isAggregate();
  }

  private IrDraft alsoStoring(IrDraft base, List<IrInstruction> values) {
    IrDraft draft = base;
    Map<String, IrInstruction> stores = new HashMap<>();
    for (IrInstruction value : values) {
      IrVariable variable = variable(draft, IrLiterals.zero(value.type()));
      draft = draft.with(variable);
      stores.put(
          value.name(),
          IrInstruction.of(
                  null,
                  IrOpcode.STORE,
                  IrType.Special.VOID,
                  List.of(value.result(), address(base, variable)))
              .withDetail(new IrDetail.Access(0)));
    }
    return draft.edit(
        draft.root(),
        root ->
            IrBodies.flatMap(
                root,
                at ->
                    Stream.concat(Stream.of(at), Stream.ofNullable(stores.get(at.name())))
                        .toList()));
  }

  private static IrVariable variable(IrDraft draft, IrValue content) {
    return new IrVariable(
        draft.freshName(), List.of(), false, content.type(), content, 0, List.of(), 0);
  }

  private IrValue address(IrDraft draft, IrVariable variable) {
    return new IrValue.GlobalName(pointerTo(draft, variable.type()), variable.name());
  }

  /** A module has pointers of one style. */
  private IrType.Pointer pointerTo(IrDraft draft, IrType pointee) {
    boolean isOpaque =
        !IrTypeEdits.hasTypedPointers(draft)
            && (hasOpaquePointers || IrTypeEdits.types(draft).contains(IrType.PTR));
    return new IrType.Pointer(0, isOpaque ? null : pointee.toString());
  }

  private static List<IrEdit> otherTypes(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    Set<IrType> computed = new LinkedHashSet<>();
    base.instructions()
        .filter(
            at ->
                at.opcode().kind() != IrOpcode.Kind.CAST
                    && at.opcode() != IrOpcode.RET
                    && at.opcode() != IrOpcode.GETELEMENTPTR)
        .flatMap(at -> at.operands().stream().filter(IrValue.Local.class::isInstance))
        .forEach(operand -> computed.add(operand.type()));
    for (IrType lane :
        computed.stream()
            .map(IrType::scalar)
            .distinct()
            .filter(type -> type instanceof IrType.Int it && it.bits() > 1)
            .sorted(Comparator.comparingInt(type -> ((IrType.Int) type).bits()))
            .limit(2)
            .toList()) {
      WIDTHS.forEach(width -> edits.add(IrRetyping.replacing(lane, new IrType.Int(width))));
    }
    for (int lanes :
        computed.stream()
            .map(IrType::laneCount)
            .filter(count -> count > 1)
            .distinct()
            .limit(2)
            .toList()) {
      Stream.of(lanes - 1, lanes + 1, 2 * lanes)
          .forEach(count -> edits.add(IrRetyping.keepingLanes(lanes, 0, count)));
    }
    return edits;
  }
}
