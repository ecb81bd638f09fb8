package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Intrinsic;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MeasuredOperation;
import dev.miracle.selector.mir.MirModule;
import dev.miracle.selector.mir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link MeasuredOperation}. What depends on an operand that is not defined is not defined.
 */
record MeasuredMeaning(MeasuredOperation measured) implements Meaning {
  /** About what a call of the emulator costs. */
  static final int STEPS = 200;

  /** That of {@code call}, if it has one. */
  static @Nullable MeasuredMeaning of(MachineFunction function, Instruction call) {
    MirModule module = function.module();
    MeasuredOperation measured =
        module != null
                && call.opcode() == GenericOpcode.G_INTRINSIC
                && call.operand(call.defCount()) instanceof Intrinsic name
            ? module.measured(name)
            : null;
    return measured == null ? null : new MeasuredMeaning(measured);
  }

  @Override
  public void execute(Operation operation, ProgramRunner run) {
    List<Value> operands =
        IntStream.range(0, operation.uses.length).mapToObj(i -> run.use(operation, i)).toList();
    int[] open =
        IntStream.range(0, operands.size()).filter(i -> !operands.get(i).isDefined()).toArray();
    if (open.length > 0 && measured.isLaneWise() && defineByLanes(operation, run, operands)) {
      return;
    }
    boolean isPoison =
        Arrays.stream(open).anyMatch(i -> operands.get(i).lanes().stream().anyMatch(Lane::poison));
    Optional<List<PartlyKnownBits>> results = Optional.empty();
    if (open.length == 0 || (open.length == 1 && measured.passesThrough(open[0]))) {
      results = measure(operation, run, operands, open);
    }
    for (int def = 0; def < operation.defs.length; def++) {
      Type type = run.frame.type(operation.defs[def]);
      PartlyKnownBits bits =
          results.isEmpty() ? PartlyKnownBits.unknown(type.bits()) : results.get().get(def);
      Value value = Value.of(Lane.of(bits, open.length > 0)).as(type);
      run.define(
          operation,
          def,
          isPoison
              ? value.map(lane -> lane.isDefined() ? lane : Lane.poison(lane.width(), false))
              : value);
    }
  }

  /** Says whether it could: not if an operand is open that all lanes share. */
  private boolean defineByLanes(Operation operation, ProgramRunner run, List<Value> operands) {
    Type type = run.frame.type(operation.defs[0]);
    List<Value> open = operands.stream().filter(each -> !each.isDefined()).toList();
    if (open.stream().anyMatch(each -> each.laneCount() != type.lanes())) {
      return false;
    }
    Optional<List<BigInteger>> results =
        measured.results(operands.stream().map(Value::bits).toList());
    if (results.isEmpty()) {
      return false;
    }
    Value whole = Value.of(Lane.of(PartlyKnownBits.of(type.bits(), results.get().get(0)))).as(type);
    Lane[] lanes = new Lane[type.lanes()];
    Arrays.setAll(
        lanes,
        i ->
            open.stream().allMatch(each -> each.lane(i).isDefined())
                ? whole.lane(i)
                : Lane.poison(type.element().bits(), false));
    run.define(operation, 0, new Value(lanes));
    return true;
  }

  /**
   * An {@code open} operand is tried with its unknown bits clear and set, and then at the limits of
   * its lanes, where alone a long shift gives another result.
   */
  private Optional<List<PartlyKnownBits>> measure(
      Operation operation, ProgramRunner run, List<Value> operands, int[] open) {
    List<BigInteger> bits = new ArrayList<>(operands.stream().map(Value::bits).toList());
    Optional<List<BigInteger>> withZeros = measured.results(List.copyOf(bits));
    for (int index : open) {
      bits.set(index, operands.get(index).flatten().max());
    }
    Optional<List<BigInteger>> withOnes = measured.results(bits);
    if (withZeros.isEmpty() || withOnes.isEmpty()) {
      return Optional.empty();
    }
    List<PartlyKnownBits> results = new ArrayList<>();
    for (int def = 0; def < operation.defs.length; def++) {
      int width = run.frame.type(operation.defs[def]).bits();
      BigInteger low = withZeros.get().get(def);
      BigInteger high = withOnes.get().get(def);
      if (low.andNot(high).signum() != 0 || (def > 0 && !low.equals(high))) {
        return Optional.empty();
      }
      results.add(PartlyKnownBits.of(width, low).join(PartlyKnownBits.of(width, high)));
    }
    for (int index : open) {
      for (BigInteger limit : limits(operands.get(index))) {
        bits.set(index, limit);
        Optional<List<BigInteger>> atLimit = measured.results(bits);
        if (atLimit.isEmpty()) {
          return Optional.empty();
        }
        for (int def = 0; def < results.size(); def++) {
          PartlyKnownBits soFar = results.get(def);
          results.set(def, soFar.join(PartlyKnownBits.of(soFar.width(), atLimit.get().get(def))));
        }
      }
    }
    return Optional.of(results);
  }

  /** With only the unknown sign bits set, and with only the other unknown bits. */
  private static List<BigInteger> limits(Value value) {
    int width = value.lane(0).width();
    BigInteger signs = BigInteger.ZERO;
    for (int lane = 1; lane <= value.laneCount(); lane++) {
      signs = signs.setBit(lane * width - 1);
    }
    BigInteger unknown = value.flatten().unknown();
    return List.of(value.bits().or(unknown.and(signs)), value.bits().or(unknown.andNot(signs)));
  }
}
