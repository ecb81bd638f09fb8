package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.selector.mir.GenericOpcode.G_BRCOND;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;
import static dev.miracle.selector.mir.GenericOpcode.G_FCONSTANT;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the header decides for a whole function: its class, types, opcodes and guards. */
final class FunctionProfile {
  private static final int FAVOURITES = 3;
  private static final int FAVOURITE_LEVELS = 4;
  private static final int ATTEMPTS = 6;

  final TypePicker types;
  final TargetProfile targetProfile;
  final Domain domain;

  /** Whether there is floating-point arithmetic, on scalars or on vectors. */
  final boolean floats;

  private final ByteChoices choices;
  private final OpcodeWeights weights;
  private final SupportedOperations supported;
  private final GenericOpcode[] favourites = new GenericOpcode[FAVOURITES];
  private final int favouritePercent;
  private final boolean maySkipGuards;

  FunctionProfile(
      ByteChoices choices,
      OpcodeWeights weights,
      GeneratorConfig config,
      PatternLibrary.@Nullable ExpressionPattern aim) {
    this.choices = choices;
    this.weights = weights;
    supported = config.supported();
    targetProfile = weights.targetProfile;
    domain = aim == null ? weights.anyClass(choices) : classFor(aim, config.only());
    floats = domain == Domain.FLOAT || (domain == Domain.VECTOR && choices.chance(FLOAT_VECTORS));
    types = new TypePicker(choices, targetProfile, config, floats, domain == Domain.VECTOR);
    choices.nextField();
    types.drawSecond();
    maySkipGuards = choices.chance(FUNCTION_MAY_SKIP_GUARDS);
    choices.nextField();
    favourites[0] = anyOpcode();
    favourites[1] = weights.relativeOf(favourites[0], choices);
    favourites[2] = anyOpcode();
    favouritePercent =
        choices.percentOf(FAVOURITE_OPCODE_PER_LEVEL) * choices.below(FAVOURITE_LEVELS);
  }

  private Domain classFor(PatternLibrary.ExpressionPattern aim, Set<Domain> classes) {
    if (aim.domain() != Domain.INTEGER) {
      return aim.domain();
    }
    Domain likely =
        aim.mayHaveLanes() && choices.flip(VECTORS_FOR_WIDE_AIMED_RULE)
            ? Domain.VECTOR
            : Domain.INTEGER;
    return classes.contains(likely) && choices.chance(CLASS_SUITS_AIMED_RULE)
        ? likely
        : weights.anyClass(choices);
  }

  Type type() {
    return types.type();
  }

  GenericOpcode opcode() {
    return choices.roll() < favouritePercent ? choices.oneOf(favourites) : anyOpcode();
  }

  private GenericOpcode anyOpcode() {
    if (floats && choices.chance(FLOAT_OPCODE)) {
      return opcodeOf(Domain.FLOAT);
    }
    return opcodeOf(
        domain != Domain.FLOAT && choices.chance(OPCODE_OF_OWN_CLASS) ? domain : Domain.INTEGER);
  }

  GenericOpcode opcodeOf(Domain wanted) {
    return choices.isExotic()
        ? weights.anyUnweighted(wanted, choices)
        : weights.any(wanted, choices);
  }

  GenericOpcode opcodeUnder(GenericOpcode user) {
    return choices.chance(OPCODE_RELATED_TO_USER) ? weights.relativeOf(user, choices) : opcode();
  }

  /** Whether {@link OperationGenerator} can be asked for the opcode. */
  boolean draws(GenericOpcode opcode) {
    return weights.draws(opcode);
  }

  /** Whether a sketch may be followed where it has the opcode. */
  boolean follows(GenericOpcode opcode) {
    return opcode == G_CONSTANT
        || opcode == G_FCONSTANT
        || opcode == G_BRCOND
        || opcode == GenericOpcode.G_PTRTOINT
        || opcode == GenericOpcode.G_INTTOPTR
        || (draws(opcode)
            && !opcode.is(Trait.HINT)
            && opcode.domain() != Domain.OTHER
            && (maySkipGuards || !opcode.has(OpcodeFact.INEXACT)));
  }

  /** A related opcode that takes the same operands, or else the same opcode. */
  GenericOpcode siblingOf(GenericOpcode opcode) {
    GenericOpcode other = draws(opcode) ? weights.relativeOf(opcode, choices) : opcode;
    boolean alike =
        other.form() == opcode.form()
            && other.domain() == opcode.domain()
            && opcode.form() != Form.MERGE
            && opcode.form() != Form.CONVERT;
    return alike && follows(other) ? other : opcode;
  }

  /** {@code wanted} if it suits this function and the backend takes it, else another opcode. */
  GenericOpcode admitted(GenericOpcode wanted, Type type) {
    GenericOpcode opcode = wanted;
    for (int i = 0; i < ATTEMPTS && !suits(opcode, type); i++) {
      opcode = opcodeOf(i < ATTEMPTS / 2 ? wanted.domain() : Domain.INTEGER);
    }
    return opcode;
  }

  private boolean suits(GenericOpcode opcode, Type type) {
    return admits(opcode, OperationGenerator.nearestType(opcode, type, types.main()))
        && (maySkipGuards || !opcode.has(OpcodeFact.INEXACT))
        && (floats || !opcode.isFloatReduction());
  }

  boolean admits(GenericOpcode opcode, Type type) {
    return supported.admits(opcode, WidthClass.of(type));
  }

  boolean admitsAnyIndexType() {
    return supported.anyIndexType();
  }

  /** Some of the poison flags of {@code opcode}; none only where it has none. */
  int flags(GenericOpcode opcode) {
    int possible = opcode.poisonFlags() & ~supported.refusedFlags();
    int some = possible & (int) choices.bits();
    return some == 0 ? Integer.highestOneBit(possible) : some;
  }

  /**
   * Whether to leave out a guard. Only a minority of functions ever does, so that the others are
   * defined on every input.
   */
  boolean skipsGuard(Chance chance) {
    return choices.chance(chance) && maySkipGuards;
  }
}
