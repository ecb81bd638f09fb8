package dev.miracle.fuzz.generate;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns each record into one step: an expression, a variation on one, a branch or a loop. */
final class StepGenerator {
  private static final int DEEPEST_REGION = 3;

  /** Of 1000 steps, how many follow a model, and how many of those follow the aim. */
  private static final int MODEL_ODDS = 400;

  private static final int AIM_ODDS = 250;

  private static final GenericOpcode[] SIGNED =
      OperationGenerator.SIGNED_DIVISIONS.toArray(GenericOpcode[]::new);
  private static final GenericOpcode[] UNSIGNED =
      OperationGenerator.UNSIGNED_DIVISIONS.toArray(GenericOpcode[]::new);
  private static final GenericOpcode[] MIXERS = {G_ADD, G_XOR, G_SUB};
  private static final GenericOpcode[] FLOAT_MIXERS = {G_FADD, G_FSUB};

  private final FunctionDraft draft;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperationGenerator operations;
  private final OperandGenerator operands;
  private final PatternLibrary models;
  private final List<PatternLibrary.Model> aim;
  private int depth;

  StepGenerator(FunctionDraft draft, PatternLibrary models, List<PatternLibrary.Model> aim) {
    this.aim = aim;
    this.models = models;
    this.draft = draft;
    choices = draft.choices;
    scope = new ValuesInScope(choices);
    operations = new OperationGenerator(draft, scope);
    operands = operations.operands;
  }

  void writeAll() {
    // The return is one more instruction.
    while (choices.hasRecord()
        || draft.function.instructionCount() < Generator.LEAST_INSTRUCTIONS - 1) {
      step();
    }
    new OutputGenerator(draft, operands.arguments).write(scope.watched);
  }

  /** The body of a branch or loop: the next {@code count} records, as far as there are any. */
  private void region(int count) {
    depth++;
    for (int i = 0; i < count && choices.hasRecord(); i++) {
      step();
    }
    depth--;
  }

  private void step() {
    choices.nextRecord();
    // The first step makes sure that the function belongs to its class.
    boolean typical = draft.function.registerCount() == 0 && draft.mix.domain != Domain.INTEGER;
    int kind = typical ? 999 : choices.below(1000);
    GenericOpcode wanted = typical ? draft.mix.opcodeOf(draft.mix.domain) : draft.mix.opcode();
    choices.nextField();
    Type type = draft.mix.type();
    GenericOpcode opcode = draft.mix.admitted(wanted, type);
    operands.begin(opcode);
    PatternLibrary.Model model = typical ? null : modelFor(kind);
    if (model != null) {
      follow(model, type);
    } else if (kind < 70 && depth < DEEPEST_REGION) {
      new ControlFlowGenerator(draft, scope, operands, this::region)
          .branch(type, () -> operands.soundCondition(Type.S1));
    } else if (kind < 95 && depth < DEEPEST_REGION) {
      new ControlFlowGenerator(draft, scope, operands, this::region).loop(type);
    } else if (kind < 98 + (draft.mix.domain == Domain.INTEGER ? 0 : 4)
        && type.bits() <= (type.isVector() ? 128 : 64)) {
      scope.addResult(manyLiveValues(type));
    } else if (kind < 190 && !scope.results.isEmpty()) {
      scope.addResult(variationOn(scope.recent(), opcode, type));
    } else {
      scope.addResult(operations.build(opcode, type));
    }
  }

  private PatternLibrary.@Nullable Model modelFor(int kind) {
    if (!aim.isEmpty() && (kind >= 1000 - AIM_ODDS || choices.recordsRead() == 2)) {
      return choices.oneOf(aim);
    }
    int odds = choices.isExotic() ? MODEL_ODDS / 4 : MODEL_ODDS;
    return kind >= 1000 - odds ? models.any(draft.mix.domain, choices) : null;
  }

  private void follow(PatternLibrary.Model model, Type type) {
    Type suggested = model.domain() == Domain.VECTOR || choices.flip() ? type : type.element();
    Supplier<VirtualRegister> expression =
        () -> new PatternInstantiator(operations).write(model, suggested);
    if (model.sketch().opcode() == G_BRCOND && depth < DEEPEST_REGION) {
      new ControlFlowGenerator(draft, scope, operands, this::region)
          .branch(type, () -> operands.soundInPlaceOf(expression.get()));
    } else {
      scope.addResult(expression.get());
    }
  }

  /** Nearly the same expression again, which tempts a compiler to share what differs. */
  private VirtualRegister variationOn(VirtualRegister earlier, GenericOpcode otherwise, Type type) {
    Instruction model = Objects.requireNonNull(earlier.definition());
    GenericOpcode opcode = (GenericOpcode) model.opcode();
    VirtualRegister twin;
    if (OperationGenerator.SIGNED_DIVISIONS.contains(opcode)
        || OperationGenerator.UNSIGNED_DIVISIONS.contains(opcode)) {
      GenericOpcode sibling =
          choices.oneOf(OperationGenerator.SIGNED_DIVISIONS.contains(opcode) ? SIGNED : UNSIGNED);
      VirtualRegister divisor = model.register(model.defCount() + 1);
      VirtualRegister dividend =
          choices.flip() ? model.register(model.defCount()) : operands.any(divisor.type());
      twin = operations.divide(sibling, dividend, divisor);
    } else if (opcode == G_ICMP) {
      int left = choices.between(2, 3);
      twin =
          draft.emit(
              opcode,
              earlier.type(),
              operands.predicate(),
              model.operand(left),
              model.operand(5 - left));
      if (choices.flip()) {
        twin = draft.binary(choices.flip() ? G_AND : G_OR, earlier, twin);
      }
    } else if (opcode.domain() == Domain.INTEGER
        && (opcode.form() == Form.BINARY || opcode.form() == Form.SHIFT)) {
      twin = withOtherFlags(opcode, model);
    } else if (choices.isExotic() && AccessGenerator.canReload(model)) {
      twin = operations.accesses.reloadPart(model);
    } else {
      return operations.build(otherwise, type);
    }
    if (choices.isExotic() && twin.type() == earlier.type() && choices.percent(40)) {
      twin = draft.emit(G_SELECT, twin.type(), operands.condition(Type.S1), earlier, twin);
    }
    return draft.isDoubtful(earlier) ? draft.doubt(twin) : twin;
  }

  private VirtualRegister withOtherFlags(GenericOpcode opcode, Instruction model) {
    VirtualRegister left = choices.flip() ? model.register(1) : operands.any(model.type(1));
    VirtualRegister twin = draft.binary(opcode, left, model.operand(2));
    if (draft.mix.dares(80)) {
      return draft.doubt(draft.flagged(twin, draft.mix.flags(opcode)));
    }
    return choices.flip() ? twin : draft.binary(choices.oneOf(MIXERS), model.register(0), twin);
  }

  /** Computes more values than there are registers, and uses them in the opposite order. */
  private VirtualRegister manyLiveValues(Type type) {
    VirtualRegister[] values = new VirtualRegister[choices.between(18, 40)];
    boolean real = draft.mix.floats && type == OperationGenerator.nearestType(G_FADD, type, type);
    GenericOpcode[] mixers = real ? FLOAT_MIXERS : MIXERS;
    values[0] = operands.any(type);
    values[1] = operands.arguments.any(type);
    for (int i = 2; i < values.length; i++) {
      values[i] = draft.binary(mixers[i % 2], values[i - 1], values[i / 2 - 1]);
    }
    region(depth < DEEPEST_REGION ? choices.below(3) : 0);
    VirtualRegister sum = values[values.length - 1];
    for (int i = values.length - 2; i >= 0; i--) {
      sum = draft.binary(mixers[i % mixers.length], sum, values[i]);
    }
    return sum;
  }
}
