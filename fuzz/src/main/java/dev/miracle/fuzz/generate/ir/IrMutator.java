package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_SEED_EDITED_AGAIN;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_EDIT_SPLICES;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.WeightedOutcome;
import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.Processors;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.program.IrProgram;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a few edits to a seed's function. The result is valid, but may be undefined or endless. */
final class IrMutator {
  private static final int MOST_EDITS = 5;
  private static final int TRIES = 40;

  private final ModuleDraft draft;
  private final ByteChoices choices;
  private final IrModule module;
  private final Supplier<IrProgram> sibling;
  private final Supplier<IrProgram> stranger;
  private IrFunction function;

  /** Instructions are spliced from a {@code sibling} in the same file, and from any other seed. */
  IrMutator(
      ModuleDraft draft,
      IrProgram seed,
      Supplier<IrProgram> sibling,
      Supplier<IrProgram> stranger) {
    this.draft = draft;
    this.sibling = sibling;
    this.stranger = stranger;
    choices = draft.choices;
    module = seed.module();
    function = seed.definition();
  }

  IrModule edited() {
    int edits = 0;
    for (int i = 0; i < TRIES && edits < MOST_EDITS; i++) {
      choices.nextField();
      IrFunction next = edit(choices.pick(Decision.IR_SEED_EDIT));
      if (next != null && !next.equals(function)) {
        function = next;
        edits = choices.chance(IR_SEED_EDITED_AGAIN) ? edits + 1 : MOST_EDITS;
        choices.nextRecord();
      }
    }
    if (IrAttribute.has(function.attributes().ofFunction(), IrAttribute.STRICT_FLOATS)) {
      function = FloatConstrainer.of(draft, function);
    }
    // What the seed declares itself keeps its attributes.
    Map<String, IrSymbol> symbols = new LinkedHashMap<>(module.symbols());
    draft.symbols().forEach(symbol -> symbols.putIfAbsent(symbol.name(), symbol));
    symbols.put(function.name(), function);
    return module.withSymbols(symbols.values());
  }

  private @Nullable IrFunction edit(WeightedOutcome kind) {
    EditSite site = EditSite.any(function, choices);
    IrInstruction at = site.instruction();
    InstructionEdits edits = new InstructionEdits(draft, at);
    return switch (kind) {
      case IR_EDIT_CONSTANT -> site.replaced(edits.withOtherConstant());
      case IR_EDIT_OPERAND -> site.replaced(edits.withOtherOperand(site.available()));
      case IR_EDIT_OPCODE -> site.replaced(edits.withOtherOperation());
      case IR_EDIT_FLAG -> site.replaced(edits.withOtherFlag());
      case IR_EDIT_TYPE -> isCalled() ? null : SeedRetyping.of(draft, function, at.type());
      case IR_EDIT_ATTRIBUTE -> withOtherAttribute();
      default -> withNewOperand(site, edits.freeOperands(), kind == IR_EDIT_SPLICES);
    };
  }

  /** Whether something in the module relies on the function's signature. */
  private boolean isCalled() {
    return module.symbols().values().stream()
            .anyMatch(
                symbol ->
                    IrPrinter.symbolsUsedBy(module, symbol).contains(function.name())
                        && !symbol.name().equals(function.name()))
        || function
            .instructions()
            .anyMatch(
                at -> at.has(IrFlag.MUSTTAIL) || at.callee().equals(Optional.of(function.name())));
  }

  private @Nullable IrFunction withNewOperand(EditSite site, List<Integer> free, boolean splices) {
    IrInstruction at = site.instruction();
    if (free.isEmpty() || !site.takesCodeBefore()) {
      return null;
    }
    int index = choices.oneOf(free);
    IrValue old = at.operand(index);
    FunctionDraft f =
        new FunctionDraft(draft, function.name(), Prototype.closed(draft), site.unusedPrefix());
    site.available().stream()
        .filter(value -> InstructionEdits.isEditable(value.type()))
        .forEach(value -> f.body.addArgument(value, value.equals(old)));
    IrValue value = splices ? spliced(f, old.type()) : f.operation(old.type());
    return value == null
        ? null
        : site.replaced(
            f.body.blocks().get(0).instructions(), InstructionEdits.withOperand(at, index, value));
  }

  private @Nullable IrValue spliced(FunctionDraft f, IrType type) {
    boolean isSibling = choices.flip();
    IrProgram donor = (isSibling ? sibling : stranger).get();
    // Only the seed's own file is known to be compiled for a processor that has an intrinsic.
    boolean takesAnyIntrinsic =
        isSibling
            && donor.source().target().equals(draft.config.target())
            && donor
                .definition()
                .attributes()
                .ofFunction()
                .equals(function.attributes().ofFunction());
    List<IrInstruction> pure =
        donor
            .definition()
            .instructions()
            .filter(at -> canBeSpliced(at, takesAnyIntrinsic) && suitsProcessor(at))
            .toList();
    if (pure.isEmpty()) {
      return null;
    }
    IrInstruction at = choices.oneOf(pure);
    at.callee().flatMap(donor.module()::function).ifPresent(draft::put);
    List<IrValue> operands =
        at.operands().stream()
            .map(operand -> operand instanceof IrValue.Local ? f.value(operand.type()) : operand)
            .toList();
    return Conversions.to(f, f.body.add(at.withOperands(operands).withMetadata(Map.of())), type);
  }

  private boolean suitsProcessor(IrInstruction at) {
    return Processors.suit(
        function,
        draft.config.target(),
        Stream.concat(Stream.of(at.type()), at.operands().stream().map(IrValue::type)));
  }

  private static boolean canBeSpliced(IrInstruction at, boolean takesAnyIntrinsic) {
    boolean isCall = at.opcode() == IrOpcode.CALL;
    boolean isPure =
        isCall
            ? InstructionEdits.tableName(at) != null
                || (takesAnyIntrinsic && at.word().startsWith("llvm."))
            : at.opcode().kind() != IrOpcode.Kind.MEMORY && at.opcode() != IrOpcode.PHI;
    return isPure
        && InstructionEdits.isEditable(at.type())
        && (isCall ? at.arguments() : at.operands())
            .stream()
                .allMatch(
                    operand ->
                        InstructionEdits.isEditable(operand.type())
                            && !(operand instanceof IrValue.Expression));
  }

  private @Nullable IrFunction withOtherAttribute() {
    IrCallAttributes old = function.attributes();
    List<List<IrAttribute>> ofArguments = new ArrayList<>(old.ofArguments());
    List<IrAttribute> ofFunction = old.ofFunction();
    int index = choices.below(2 * ofArguments.size() + 1);
    if (index < ofArguments.size()
        && function.parameter(index).type() instanceof IrType.Int
        && !isCalled()) {
      ofArguments.set(
          index,
          withAtMostOne(
              ofArguments.get(index),
              List.of(IrAttribute.of("signext"), IrAttribute.of("zeroext"))));
    } else if (IrAttribute.has(ofFunction, "optnone") || choices.below(3) == 0) {
      ofFunction = withAtMostOne(ofFunction, Definitions.FOR_CODE_GENERATION.subList(0, 3));
    } else {
      ofFunction =
          withAtMostOne(ofFunction, List.of(IrAttribute.of("optsize"), IrAttribute.of("minsize")));
    }
    return function.withAttributes(
        new IrCallAttributes(old.convention(), old.ofResult(), ofArguments, ofFunction));
  }

  private List<IrAttribute> withAtMostOne(List<IrAttribute> attributes, List<IrAttribute> rivals) {
    List<IrAttribute> kept = new ArrayList<>(attributes);
    if (!kept.removeIf(attribute -> IrAttribute.has(rivals, attribute.name())) || choices.flip()) {
      kept.add(choices.oneOf(rivals));
    }
    return kept;
  }
}
