package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.WeightedOutcome.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns each record into one step: an expression, a variation on one, a branch or a loop. */
final class StepGenerator {
  private static final int DEEPEST_REGION = 3;

  private static final List<GenericOpcode> SIGNED_DIVISIONS = divisions(true);
  private static final List<GenericOpcode> UNSIGNED_DIVISIONS = divisions(false);
  private static final GenericOpcode[] COMBINING_OPCODES = {G_ADD, G_XOR, G_SUB};
  private static final GenericOpcode[] FLOAT_COMBINING_OPCODES = {G_FADD, G_FSUB};

  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperationGenerator operations;
  private final OperandGenerator operands;
  private final PatternLibrary patterns;
  private final List<PatternLibrary.ExpressionPattern> aim;
  private int depth;

  StepGenerator(
      FunctionWriter writer, PatternLibrary patterns, List<PatternLibrary.ExpressionPattern> aim) {
    this.aim = aim;
    this.patterns = patterns;
    this.writer = writer;
    choices = writer.choices;
    scope = new ValuesInScope(choices);
    operations = new OperationGenerator(writer, scope);
    operands = operations.operands;
  }

  private static List<GenericOpcode> divisions(boolean signed) {
    return List.copyOf(
        GenericOpcode.where(
            opcode -> opcode.isIntegerDivision() && opcode.has(OpcodeFact.SIGNED) == signed));
  }

  void writeAll() {
    // The return is one more instruction.
    while (choices.hasRecord()
        || writer.function.instructionCount() < Generator.LEAST_INSTRUCTIONS - 1) {
      step();
    }
    new OutputGenerator(writer, operands.arguments).write(scope.watched);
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
    boolean typical =
        writer.function.registerCount() == 0 && writer.profile.domain != Domain.INTEGER;
    WeightedOutcome kind = typical ? STEP_OPERATION : choices.pick(Decision.STEP);
    GenericOpcode wanted =
        typical ? writer.profile.opcodeOf(writer.profile.domain) : writer.profile.opcode();
    choices.nextField();
    Type type = writer.profile.type();
    GenericOpcode opcode = writer.profile.admitted(wanted, type);
    operands.begin(opcode);
    PatternLibrary.ExpressionPattern pattern = typical ? null : patternFor(kind);
    if (pattern != null) {
      follow(pattern, type);
    } else if (kind == STEP_BRANCH && depth < DEEPEST_REGION) {
      new ControlFlowGenerator(writer, scope, operands, this::region)
          .branch(type, () -> operands.safeCondition(Type.S1));
    } else if (isUpTo(kind, STEP_LOOP) && depth < DEEPEST_REGION) {
      new ControlFlowGenerator(writer, scope, operands, this::region).loop(type);
    } else if (isUpTo(
            kind,
            writer.profile.domain == Domain.INTEGER
                ? STEP_MANY_LIVE_VALUES
                : STEP_MANY_LIVE_NON_INTEGERS)
        && type.bits() <= (type.isVector() ? 128 : 64)) {
      scope.addResult(manyLiveValues(type));
    } else if (isUpTo(kind, STEP_VARIANT) && !scope.results.isEmpty()) {
      scope.addResult(variationOn(scope.recent(), opcode, type));
    } else {
      scope.addResult(operations.build(opcode, type));
    }
  }

  private static boolean isUpTo(WeightedOutcome kind, WeightedOutcome last) {
    return kind.compareTo(last) <= 0;
  }

  private PatternLibrary.@Nullable ExpressionPattern patternFor(WeightedOutcome kind) {
    if (!aim.isEmpty() && (!isUpTo(kind, STEP_PATTERN) || choices.recordsRead() == 2)) {
      return choices.oneOf(aim);
    }
    boolean followsPattern =
        choices.isExotic()
            ? kind == STEP_AIM_OR_PATTERN_EVEN_IF_EXOTIC
            : !isUpTo(kind, STEP_OPERATION);
    return followsPattern ? patterns.any(writer.profile.domain, choices) : null;
  }

  private void follow(PatternLibrary.ExpressionPattern pattern, Type type) {
    Type suggested =
        pattern.domain() == Domain.VECTOR || choices.flip(PATTERN_KEEPS_LANES)
            ? type
            : type.element();
    Supplier<VirtualRegister> expression =
        () -> new PatternInstantiator(operations).write(pattern, suggested);
    if (pattern.sketch().opcode() == G_BRCOND && depth < DEEPEST_REGION) {
      new ControlFlowGenerator(writer, scope, operands, this::region)
          .branch(type, () -> operands.safeInPlaceOf(expression.get()));
    } else {
      scope.addResult(expression.get());
    }
  }

  /** Nearly the same expression again, which tempts a compiler to share what differs. */
  private VirtualRegister variationOn(VirtualRegister earlier, GenericOpcode otherwise, Type type) {
    Instruction original = Objects.requireNonNull(earlier.definition());
    GenericOpcode opcode = (GenericOpcode) original.opcode();
    VirtualRegister variant;
    if (opcode.isIntegerDivision()) {
      GenericOpcode sibling =
          choices.oneOf(opcode.has(OpcodeFact.SIGNED) ? SIGNED_DIVISIONS : UNSIGNED_DIVISIONS);
      VirtualRegister divisor = original.register(original.defCount() + 1);
      VirtualRegister dividend =
          choices.flip(VARIANT_SHARES_DIVIDEND)
              ? original.register(original.defCount())
              : operands.any(divisor.type());
      variant = operations.divide(sibling, dividend, divisor);
    } else if (opcode == G_ICMP) {
      int left = choices.between(2, 3);
      variant =
          writer.emit(
              opcode,
              earlier.type(),
              operands.predicate(),
              original.operand(left),
              original.operand(5 - left));
      if (choices.flip(VARIANT_COMPARES_COMBINED)) {
        variant = writer.binary(choices.flip() ? G_AND : G_OR, earlier, variant);
      }
    } else if (opcode.domain() == Domain.INTEGER
        && (opcode.form() == Form.BINARY || opcode.form() == Form.SHIFT)) {
      variant = withOtherFlags(opcode, original);
    } else if (choices.isExotic() && AccessGenerator.canReload(original)) {
      variant = operations.accesses.reloadPart(original);
    } else {
      return operations.build(otherwise, type);
    }
    if (choices.isExotic()
        && variant.type() == earlier.type()
        && choices.chance(EXOTIC_SELECT_OF_VARIANTS)) {
      variant =
          writer.emit(G_SELECT, variant.type(), operands.condition(Type.S1), earlier, variant);
    }
    return writer.isUnsafe(earlier) ? writer.markUnsafe(variant) : variant;
  }

  private VirtualRegister withOtherFlags(GenericOpcode opcode, Instruction original) {
    VirtualRegister left =
        choices.flip(VARIANT_SHARES_LEFT_OPERAND)
            ? original.register(1)
            : operands.any(original.type(1));
    VirtualRegister variant = writer.binary(opcode, left, original.operand(2));
    if (writer.profile.skipsGuard(UNGUARDED_VARIANT_FLAGS)) {
      return writer.markUnsafe(writer.flagged(variant, writer.profile.flags(opcode)));
    }
    return choices.flip(VARIANT_STANDS_ALONE)
        ? variant
        : writer.binary(choices.oneOf(COMBINING_OPCODES), original.register(0), variant);
  }

  /** Computes more values than there are registers, and uses them in the opposite order. */
  private VirtualRegister manyLiveValues(Type type) {
    VirtualRegister[] values = new VirtualRegister[choices.between(18, 40)];
    boolean floats =
        writer.profile.floats && type == OperationGenerator.nearestType(G_FADD, type, type);
    GenericOpcode[] opcodes = floats ? FLOAT_COMBINING_OPCODES : COMBINING_OPCODES;
    values[0] = operands.any(type);
    values[1] = operands.arguments.any(type);
    for (int i = 2; i < values.length; i++) {
      values[i] = writer.binary(opcodes[i % 2], values[i - 1], values[i / 2 - 1]);
    }
    region(depth < DEEPEST_REGION ? choices.below(3) : 0);
    VirtualRegister sum = values[values.length - 1];
    for (int i = values.length - 2; i >= 0; i--) {
      sum = writer.binary(opcodes[i % opcodes.length], sum, values[i]);
    }
    return sum;
  }
}
