package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.List;

/** Fixed rearrangements of lanes: subvectors, and AArch64's own generic opcodes. */
final class Permutations {
  /** Which lane of the sources, laid end to end, lane {@code index} of {@code count} comes from. */
  @FunctionalInterface
  interface Source {
    int of(int index, int count);
  }

  private Permutations() {}

  static Meaning of(Source source) {
    return (operation, run) -> permute(operation, run, source);
  }

  private static void permute(Operation operation, ProgramRunner run, Source source) {
    List<Lane> both = new ArrayList<>();
    for (int slot : operation.uses) {
      both.addAll(run.frame.get(slot).lanes());
    }
    int count = run.frame.type(operation.defs[0]).lanes();
    List<Lane> lanes = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      int from = source.of(i, count);
      lanes.add(from >= 0 && from < both.size() ? both.get(from) : Lane.undefined(operation.width));
    }
    run.define(operation, 0, new Value(lanes));
  }

  static Meaning zip(int half) {
    return of((i, count) -> half * count / 2 + i / 2 + i % 2 * count);
  }

  static Meaning unzip(int parity) {
    return of((i, count) -> 2 * i + parity);
  }

  static Meaning transpose(int parity) {
    return of((i, count) -> i - i % 2 + parity + i % 2 * count);
  }

  /** Reverses the lanes within each group of {@code bits}. */
  static Meaning reverse(int bits) {
    return (operation, run) -> {
      int group = bits / operation.width;
      permute(operation, run, (i, count) -> group < 2 ? -1 : i ^ (group - 1));
    };
  }

  static void duplicateLane(Operation operation, ProgramRunner run) {
    List<Lane> lanes = run.use(operation, 0).lanes();
    long index = amount(operation, run, 1);
    boolean valid = index >= 0 && index < lanes.size() && operation.width == operation.sourceWidth;
    MoveOperations.splat(
        operation, run, valid ? lanes.get((int) index) : Lane.undefined(operation.width));
  }

  /** The bytes of both sources from a given one on. */
  static void extractBytes(Operation operation, ProgramRunner run) {
    Type type = run.frame.type(operation.defs[0]);
    long first = amount(operation, run, 2);
    Value both = Value.concat(List.of(run.use(operation, 0), run.use(operation, 1)));
    int from = first >= 0 && first < type.bytes() ? (int) first * Byte.SIZE : both.width();
    run.define(operation, 0, both.cut(from, type.bits()));
  }

  static void extractSubvector(Operation operation, ProgramRunner run) {
    permute(operation, run, (i, count) -> (int) operation.immediate + i);
  }

  static void insertSubvector(Operation operation, ProgramRunner run) {
    int offset = (int) operation.immediate * operation.width;
    run.define(operation, 0, run.use(operation, 0).insert(offset, run.use(operation, 1)));
  }

  /** Use {@code index}, or the immediate that some releases put in its place; -1 if undefined. */
  private static long amount(Operation operation, ProgramRunner run, int index) {
    if (index >= operation.uses.length) {
      return operation.immediate;
    }
    Lane lane = run.frame.scalar(operation.uses[index]);
    return lane.isDefined() ? lane.low() : -1;
  }
}
