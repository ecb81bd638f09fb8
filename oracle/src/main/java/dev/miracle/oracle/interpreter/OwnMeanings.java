package dev.miracle.oracle.interpreter;

import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What each {@link OwnIntrinsic} means. */
final class OwnMeanings {
  private static final FloatFormat BFLOAT = FloatFormat.BFLOAT;

  private OwnMeanings() {}

  static Operation operation(OwnIntrinsic intrinsic, Instruction call, int[] defs, int[] uses) {
    // The search for inputs takes an operation for what its opcode says.
    GenericOpcode opcode =
        switch (intrinsic) {
          case DEREFERENCEABLE -> G_LOAD;
          case EITHER, BFLOAT_WIDEN -> G_INTRINSIC;
          default -> intrinsic.plain();
        };
    Operation operation = new Operation(opcode, meaning(intrinsic, call), defs, uses, call);
    operation.intrinsic = intrinsic;
    if (intrinsic == OwnIntrinsic.DEREFERENCEABLE) {
      long bytes =
          Math.min(
              InterpreterLimits.STACK_BYTES, Math.max(1, call.immediate(call.explicitCount() - 1)));
      operation.access = MemoryAccess.load(Type.scalar((int) bytes * Byte.SIZE), 1);
    }
    return operation;
  }

  private static Meaning meaning(OwnIntrinsic intrinsic, Instruction call) {
    return switch (intrinsic) {
      case POISON ->
          (operation, run) ->
              MoveOperations.splat(operation, run, Lane.poison(operation.width, false));
      case EITHER -> OwnMeanings::either;
      case RANGE -> range(bounds(call));
      case ALIGN -> promise((lane, bytes) -> (lane.bits().lowMax() & (bytes - 1)) == 0);
      case NOFPCLASS ->
          promise((lane, classes) -> (FloatArithmetic.possibleClasses(lane.bits()) & classes) == 0);
      case FLUSHABLE ->
          (operation, run) ->
              run.define(operation, 0, run.use(operation, 0).map(Denormals::blurAnyFormat));
      case NOUNDEF -> OwnMeanings::requireDefined;
      case ASSUME -> OwnMeanings::assume;
      case DEREFERENCEABLE -> dereferenceable(call.immediate(call.explicitCount() - 2) != 0);
      case LIFETIME_START -> lifetime(MemoryObject::revive);
      case LIFETIME_END -> lifetime(MemoryObject::release);
      case BFLOAT_WIDEN -> LaneWise.of(o -> PartlyKnownBits.of(BFLOAT.width, 0).concat(o.a()));
      case BFLOAT_ROUND -> LaneWise.choosing(o -> toBfloat(o, FloatArithmetic.decode(o.a())));
      case BFLOAT_FROM_INTEGER ->
          LaneWise.choosing(
              o -> toBfloat(o, o.a().isKnown() ? ExactReal.of(o.a().range(true).low()) : null));
      case BFLOAT_FMA -> LaneWise.choosing(OwnMeanings::fusedBfloat);
    };
  }

  static List<IntConstant> bounds(Instruction call) {
    return IntStream.range(0, call.explicitCount())
        .mapToObj(call::operand)
        .filter(IntConstant.class::isInstance)
        .map(IntConstant.class::cast)
        .toList();
  }

  private static void either(Operation operation, ProgramRunner run) {
    PartlyKnownBits choice = Objects.requireNonNull(run.rewrites).either(operation.immediate != 0);
    run.define(operation, 0, Value.of(Lane.of(choice, true)));
  }

  private static Meaning range(List<IntConstant> bounds) {
    boolean onlyExcludesZero =
        bounds.stream()
            .map(IntConstant::bigSigned)
            .toList()
            .equals(List.of(BigInteger.ONE, BigInteger.ZERO));
    return promise(
        (lane, unused) ->
            (onlyExcludesZero && (!lane.bits().mayBeZero() || pointsIntoObject(lane)))
                || LoadsAndStores.isInRange(lane.bits(), bounds));
  }

  private static boolean pointsIntoObject(Lane lane) {
    return lane.width() >= Integer.SIZE
        && lane.origin() instanceof MemoryObject region
        && lane.offset() >= 0
        && lane.offset() <= region.size();
  }

  /** A copy with poison in each lane for which the test fails. That also gets the immediate. */
  private static Meaning promise(BiPredicate<Lane, Long> holds) {
    return (operation, run) ->
        run.define(
            operation,
            0,
            run.use(operation, 0)
                .map(
                    lane -> {
                      if (lane.poison() || holds.test(lane, operation.immediate)) {
                        return lane;
                      }
                      run.notePoison(operation);
                      return Lane.poison(lane.width(), lane.fixed());
                    }));
  }

  private static void requireDefined(Operation operation, ProgramRunner run) {
    if (run.frame.isPlainAndDefined(operation.a)) {
      return;
    }
    for (Lane lane : run.use(operation, 0).lanes()) {
      if (lane.poison() || !(lane.isDefined() || lane.fixed())) {
        run.fail(
            operation, lane.fixed(), "the value is " + (lane.poison() ? "poison" : "not defined"));
        return;
      }
    }
  }

  private static void assume(Operation operation, ProgramRunner run) {
    for (Lane lane : run.use(operation, 0).lanes()) {
      if (lane.low() != 1) {
        run.fail(operation, lane.fixed(), "an assumption does not hold");
        return;
      }
    }
  }

  private static Meaning dereferenceable(boolean mayBeNull) {
    return (operation, run) -> {
      if (!(mayBeNull
          && run.frame.isPlainAndDefined(operation.a)
          && run.frame.bits[operation.a] == 0)) {
        MemoryRange.of(operation, run, operation.a, 0, operation.immediate, 1);
      }
    };
  }

  private static Meaning lifetime(Consumer<MemoryObject> change) {
    return (operation, run) -> {
      if (run.frame.kind[operation.a] == SlotValues.ADDRESS
          && run.stack.isLocal(run.frame.region(operation.a))) {
        change.accept(run.frame.region(operation.a));
      } else {
        run.fail(operation, false, "the pointer is to no stack object of the function");
      }
    };
  }

  private static @Nullable PartlyKnownBits fusedBfloat(LaneOperands o) {
    ExactReal a = FloatArithmetic.decode(o.a());
    ExactReal b = FloatArithmetic.decode(o.b());
    ExactReal c = FloatArithmetic.decode(o.c());
    boolean breaksPromise =
        o.uses().stream().anyMatch(use -> FloatArithmetic.breaksPromise(o.operation(), use));
    return breaksPromise
        ? null
        : toBfloat(o, a == null || b == null || c == null ? null : a.times(b).plus(c));
  }

  private static @Nullable PartlyKnownBits toBfloat(LaneOperands o, @Nullable ExactReal exact) {
    PartlyKnownBits bits =
        exact == null ? PartlyKnownBits.unknown(BFLOAT.width) : BFLOAT.encode(exact);
    ExactReal rounded = BFLOAT.decode(bits);
    if (exact != null
        && rounded != null
        && (o.has(Flag.CONTRACT) || o.has(Flag.AFN))
        && rounded.order(exact) != 0) {
      bits = PartlyKnownBits.unknown(BFLOAT.width);
    }
    PartlyKnownBits single =
        FloatArithmetic.underFlags(
            o.operation(), List.of(), PartlyKnownBits.of(BFLOAT.width, 0).concat(bits));
    return single == null ? null : single.slice(BFLOAT.width, BFLOAT.width);
  }
}
