package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_COMPARISON_FOR_CONDITION;
import static dev.miracle.fuzz.generate.Chance.IR_INTRINSIC_FOR_OPERATION;
import static dev.miracle.fuzz.generate.Chance.IR_INTRINSIC_STEP;
import static dev.miracle.fuzz.generate.Chance.IR_OTHER_STEP_FIRST;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_ADJACENT_ACCESSES;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_AGGREGATE;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_ASSEMBLY;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_ASSUMPTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_ATOMIC;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_BRANCH;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_BUILT_VECTOR;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_CALL;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_EARLY_RETURN;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_FLAGGED_COPY;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_FLOAT_COMPARISON;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_FLOAT_REDUCTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_FROM_FLOAT;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_GLOBAL;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_INDIRECT_BRANCH;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_INSERTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_INTERLEAVED_ACCESSES;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_LANE_INTRINSIC;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_LANE_TEST;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_LANE_WISE;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_LOOP;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_MANY_LIVE_VALUES;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_MASKED_ACCESS;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_MEMORY_BLOCK;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_OPERATION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_OTHER_STEP;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_POINTER_ARITHMETIC;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_REDUCTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_REINTERPRETATION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_SCALABLE_LANE;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_SCALABLE_LOOP;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_SCALABLE_MEMORY;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_SHUFFLE;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_SPLAT;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_STACK_OBJECT;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_STORE;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_SWITCH;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_VECTORIZER_INTRINSIC;
import static dev.miracle.fuzz.generate.ir.IrTypes.isBoolean;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isInteger;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.fuzz.generate.WeightedOutcome;
import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Domain;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Draws steps and operations. A new family is a {@link WeightedOutcome}, and either its rows in
 * {@code operations.txt} or an entry in a table here.
 */
final class Families {
  /** Writes a value of a type; null, with nothing written, if it has none of that type. */
  interface Operation {
    @Nullable IrValue write(FunctionDraft f, IrType type);
  }

  /** Something that a function does, and the functions that can do it. */
  private record Step(Predicate<FunctionDraft> suits, Consumer<FunctionDraft> write) {}

  private static final int DRAWS = 6;
  private static final int DEEPEST_NESTING = 2;

  private static final Map<WeightedOutcome, Step> STEPS =
      Map.ofEntries(
          step(IR_OPERATION, f -> f.operation(f.types.any())),
          step(IR_STORE, Accesses::storeAny),
          step(IR_ADJACENT_ACCESSES, AdjacentAccesses::write),
          step(IR_INTERLEAVED_ACCESSES, f -> f.types.hasVectors(), VectorAccesses::interleaved),
          step(IR_MASKED_ACCESS, f -> f.types.hasVectors(), VectorAccesses::masked),
          step(IR_STACK_OBJECT, Families::isOutermost, MemoryObjects::onStack),
          step(IR_AGGREGATE, Aggregates::write),
          step(IR_POINTER_ARITHMETIC, Addresses::computeWithPointers),
          step(IR_BRANCH, Families::mayBranch, Branches::conditional),
          step(IR_EARLY_RETURN, Families::mayBranch, Branches::earlyReturn),
          step(IR_SWITCH, Families::isOutermost, Branches::multiway),
          step(IR_LOOP, Families::mayBranch, f -> new CountedLoop(f).write()),
          step(
              IR_SCALABLE_LOOP,
              f -> isOutermost(f) && f.types.hasScalableVectors(),
              ScalableOperations::loop),
          step(IR_SCALABLE_MEMORY, f -> f.types.hasScalableVectors(), ScalableMemory::write),
          step(
              IR_SCALABLE_LANE,
              f -> f.types.hasScalableVectors(),
              ScalableOperations::atUnknownLane),
          step(IR_MANY_LIVE_VALUES, Families::isOutermost, AdjacentAccesses::manyLiveValues),
          step(IR_ASSUMPTION, Branches::assumption),
          step(IR_FLAGGED_COPY, FlaggedCopies::write),
          step(IR_VECTORIZER_INTRINSIC, VectorizerIntrinsics::suit, VectorizerIntrinsics::write),
          step(IR_ASSEMBLY, AssemblyBarriers::write),
          step(
              IR_OTHER_STEP,
              f -> f.config.only().contains(Domain.OTHER),
              f -> step(f, Decision.IR_OTHER_STEP)),
          step(IR_CALL, Calls::write),
          step(IR_ATOMIC, Atomics::write),
          step(IR_GLOBAL, MemoryObjects::global),
          step(IR_MEMORY_BLOCK, MemoryObjects::copyOrFill),
          step(WeightedOutcome.IR_BLOCK_COMPARISON, MemoryObjects::compare),
          step(IR_INDIRECT_BRANCH, Families::isOutermost, Branches::indirect));

  private static final Map<WeightedOutcome, Operation> OPERATIONS =
      Map.of(
          IR_SHUFFLE,
          LaneOperations::anyShuffle,
          IR_INSERTION,
          LaneOperations::insertion,
          IR_BUILT_VECTOR,
          LaneOperations::built,
          IR_SPLAT,
          (f, type) -> LaneOperations.splat(f, f.value(type.scalar()), type),
          IR_REINTERPRETATION,
          LaneOperations::reinterpreted,
          IR_LANE_INTRINSIC,
          LaneOperations::byIntrinsic,
          WeightedOutcome.IR_COMPLEX_ARITHMETIC,
          ComplexArithmetic::write,
          WeightedOutcome.IR_FIXED_POINT,
          FixedPoint::product,
          IR_LANE_WISE,
          (f, type) -> lanewise(f, type));

  private static final Set<WeightedOutcome> READ_FLOATS =
      EnumSet.of(IR_FROM_FLOAT, IR_FLOAT_COMPARISON);
  private static final Set<WeightedOutcome> READ_VECTORS =
      EnumSet.of(IR_REDUCTION, IR_FLOAT_REDUCTION, IR_LANE_TEST);

  private Families() {}

  private static Map.Entry<WeightedOutcome, Step> step(
      WeightedOutcome family, Predicate<FunctionDraft> suits, Consumer<FunctionDraft> write) {
    return Map.entry(family, new Step(suits, write));
  }

  private static Map.Entry<WeightedOutcome, Step> step(
      WeightedOutcome family, Consumer<FunctionDraft> write) {
    return step(family, f -> true, write);
  }

  private static boolean isOutermost(FunctionDraft f) {
    return f.nesting == 0;
  }

  private static boolean mayBranch(FunctionDraft f) {
    return f.nesting < DEEPEST_NESTING;
  }

  static void step(FunctionDraft f) {
    if (!f.types.intrinsics.isEmpty()
        && (f.choices.recordsRead() == 1 || f.chance(IR_INTRINSIC_STEP))) {
      TargetIntrinsicCalls.write(f);
      return;
    }
    boolean wantsOther = f.types.domain == Domain.OTHER && f.chance(IR_OTHER_STEP_FIRST);
    step(f, wantsOther ? Decision.IR_OTHER_STEP : Decision.IR_STEP);
  }

  private static void step(FunctionDraft f, Decision decision) {
    for (int i = 0; i < DRAWS; i++) {
      Step step = Objects.requireNonNull(STEPS.get(f.choices.pick(decision)));
      if (step.suits().test(f)) {
        f.choices.nextField();
        step.write().accept(f);
        return;
      }
    }
  }

  static IrValue operation(FunctionDraft f, IrType type) {
    IrValue called =
        !f.types.intrinsics.isEmpty() && f.chance(IR_INTRINSIC_FOR_OPERATION)
            ? TargetIntrinsicCalls.giving(f, type)
            : null;
    if (called != null) {
      return called;
    }
    for (int i = 0; i < DRAWS; i++) {
      IrValue value =
          isVector(type)
              ? Objects.requireNonNull(OPERATIONS.get(f.choices.pick(Decision.IR_LANE_OPERATION)))
                  .write(f, type)
              : lanewise(f, type);
      if (value != null) {
        return value;
      }
    }
    return f.input(type);
  }

  private static @Nullable IrValue lanewise(FunctionDraft f, IrType type) {
    boolean isCondition = isBoolean(type) && f.chance(IR_COMPARISON_FOR_CONDITION);
    WeightedOutcome family =
        f.choices.pick(
            isCondition
                ? Decision.IR_CONDITION
                : isFloat(type) ? Decision.IR_FLOAT_OPERATION : Decision.IR_INTEGER_OPERATION);
    if ((READ_FLOATS.contains(family) && !f.types.hasFloats())
        || (READ_VECTORS.contains(family)
            && (!f.types.hasVectors() || isVector(type) || width(type) > Long.SIZE))) {
      return null;
    }
    Operation inJava = OPERATIONS.get(family);
    if (inJava != null) {
      return inJava.write(f, type);
    }
    OperationTable.Row row = f.choices.oneOf(OperationTable.SHIPPED.rows(family));
    boolean isPossible =
        row.since() <= f.config.release()
            && !(row.needsFixedLanes() && (isScalable(type) || f.types.hasScalableVectors()))
            && !(row.mayCallRoutine()
                && (!f.types.hasMathRoutines(type) || f.config.isForBasicSelector()));
    return !isPossible
        ? null
        : new TemplateWriter(f)
            .write(row.template(), isCondition ? compared(f, type, family) : type);
  }

  /** What a condition of the shape of {@code type} compares. */
  private static IrType compared(FunctionDraft f, IrType type, WeightedOutcome family) {
    IrType lane = f.types.any().scalar();
    if (family == IR_FLOAT_COMPARISON) {
      return isFloat(lane) && !isVector(type) ? lane : f.types.floatsLike(type);
    }
    boolean suits =
        isInteger(lane)
            && (width(lane) <= Long.SIZE || (!isVector(type) && family != IR_LANE_TEST));
    return type.withScalar(suits ? lane : IrType.I32);
  }
}
