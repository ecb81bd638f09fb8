package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Control flow around the steps that follow: triangles, diamonds and counted loops. */
final class ControlFlowGenerator {
  /** One way into a join: the block that it comes from, and the values that it has to show. */
  private record Arm(Block end, List<VirtualRegister> values) {}

  private static final int MOST_TRIPS = 4;

  private final FunctionWriter writer;
  private final Builder builder;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperandGenerator operands;
  private final IntConsumer body;

  /** {@code body} writes as many steps as it is told. */
  ControlFlowGenerator(
      FunctionWriter writer, ValuesInScope scope, OperandGenerator operands, IntConsumer body) {
    this.writer = writer;
    this.scope = scope;
    this.operands = operands;
    this.body = body;
    builder = writer.builder;
    choices = writer.choices;
  }

  void branch(Type type, Supplier<VirtualRegister> test) {
    int firstSteps = choices.between(0, 2);
    int secondSteps = choices.between(0, 2);
    boolean diamond = choices.flip(BRANCH_HAS_TWO_ARMS);
    int fallThroughs = choices.below(8);
    VirtualRegister condition = test.get();
    VirtualRegister firstDefault = operands.second(type);
    VirtualRegister secondDefault = operands.second(type);
    int resultsBefore = scope.results.size();
    scope.results.add(secondDefault);
    Block head = builder.block();
    Block join = writer.function.newBlock();
    Block other = diamond ? writer.function.newBlock() : join;
    Block first = writer.function.newBlock();
    if ((fallThroughs & 1) == 0) {
      builder.branchIf(condition, first);
      builder.branch(other);
      writer.enter(first);
    } else {
      builder.branchIf(condition, other);
      proceedTo(first, (fallThroughs & 2) == 0);
    }
    Arm taken = arm(firstSteps, firstDefault);
    Arm skipped = new Arm(head, List.of());
    if (diamond) {
      builder.branch(join);
      writer.enter(other);
      skipped = arm(secondSteps, secondDefault);
    }
    proceedTo(join, (fallThroughs & 4) == 0);
    List<VirtualRegister> phis = join(taken, firstDefault, skipped, secondDefault);
    for (int i = resultsBefore; i < scope.results.size(); i++) {
      scope.results.set(i, phis.get((i - resultsBefore) % phis.size()));
    }
  }

  /** Afterwards {@code standIn} takes the place of the results, which dominate nothing else. */
  private Arm arm(int steps, VirtualRegister standIn) {
    int watchedBefore = scope.watched.size();
    int resultsBefore = scope.results.size();
    body.accept(steps);
    for (int i = resultsBefore; i < scope.results.size(); i++) {
      scope.results.set(i, standIn);
    }
    return new Arm(builder.block(), scope.takeDue(watchedBefore));
  }

  private List<VirtualRegister> join(
      Arm first, VirtualRegister firstDefault, Arm second, VirtualRegister secondDefault) {
    List<VirtualRegister> phis = new ArrayList<>();
    int count = Math.max(1, Math.max(first.values().size(), second.values().size()));
    for (int i = 0; i < count; i++) {
      VirtualRegister left = i < first.values().size() ? first.values().get(i) : firstDefault;
      VirtualRegister right = i < second.values().size() ? second.values().get(i) : secondDefault;
      Type type = left.bits() >= right.bits() ? left.type() : right.type();
      left = convertAtEndOf(first.end(), left, type);
      right = convertAtEndOf(second.end(), right, type);
      phis.add(writer.emit(G_PHI, type, left, first.end(), right, second.end()));
      scope.watch(phis.get(i));
    }
    scope.watch(firstDefault);
    scope.watch(secondDefault);
    return phis;
  }

  private VirtualRegister convertAtEndOf(Block block, VirtualRegister value, Type type) {
    Block current = builder.block();
    builder.at(block, block.firstTerminator());
    VirtualRegister converted = writer.convert(value, type);
    builder.atEnd(current);
    return converted;
  }

  /** A loop that counts down, and carries one value round, or several that change places. */
  void loop(Type type) {
    int steps = choices.between(1, 3);
    int shape = choices.below(16);
    Type counterType =
        choices.flip(LOOP_COUNTER_OF_32_BITS)
            ? Type.S32
            : choices.chance(OTHER_LOOP_COUNTER_IS_WORD) ? writer.wordType : Type.S8;
    VirtualRegister[] carried = new VirtualRegister[1 + choices.mostlySmall(3)];
    for (int i = 0; i < carried.length; i++) {
      carried[i] = operands.safeInPlaceOf(operands.second(type));
    }
    VirtualRegister trips = trips(counterType);
    Block before = builder.block();
    Block header = writer.function.newBlock();
    proceedTo(header, (shape & 1) == 0);
    VirtualRegister counter = writer.emit(G_PHI, counterType, trips, before);
    for (int i = 0; i < carried.length; i++) {
      carried[i] = writer.emit(G_PHI, type, carried[i], before);
    }
    VirtualRegister oldest = carried[carried.length - 1];
    scope.results.add(oldest);
    scope.watchAlways(oldest);
    body.accept(steps);
    VirtualRegister latest = scope.results.get(scope.results.size() - 1);
    boolean onlySwaps = carried.length > 1 && (shape & 2) == 0;
    VirtualRegister newest =
        onlySwaps || writer.isUnsafe(latest)
            ? oldest
            : writer.binary(G_ADD, oldest, writer.convert(latest, type));
    VirtualRegister remaining = writer.withConstant(G_ADD, counter, -1);
    Block latch = closeLoop(header, remaining, shape >> 2);
    addIncoming(counter, remaining, latch);
    for (int i = 0; i < carried.length; i++) {
      addIncoming(carried[i], i == 0 ? newest : carried[i - 1], latch);
    }
    scope.watchAlways(newest);
  }

  private VirtualRegister trips(Type type) {
    if (choices.flip(CONSTANT_TRIP_COUNT)) {
      return writer.constant(type, choices.between(2, MOST_TRIPS));
    }
    return writer.withConstant(
        G_ADD, writer.withConstant(G_AND, operands.arguments.any(type), MOST_TRIPS - 1), 1);
  }

  /** Leaves the loop at zero, and returns the block that goes back to the header. */
  private Block closeLoop(Block header, VirtualRegister remaining, int shape) {
    VirtualRegister zero = writer.constant(remaining.type(), 0);
    Block exit = writer.function.newBlock();
    if (shape == 0) {
      builder.branchIf(writer.emit(G_ICMP, Type.S1, IntPredicate.EQ, remaining, zero), exit);
      Block latch = writer.function.newBlock();
      proceedTo(latch, true);
      builder.branch(header);
      writer.enter(exit);
      return latch;
    }
    IntPredicate goesOn = shape == 1 ? IntPredicate.SGT : IntPredicate.NE;
    builder.branchIf(writer.emit(G_ICMP, Type.S1, goesOn, remaining, zero), header);
    Block latch = builder.block();
    proceedTo(exit, shape == 2);
    return latch;
  }

  private static void addIncoming(VirtualRegister phi, VirtualRegister value, Block from) {
    Instruction definition = Objects.requireNonNull(phi.definition());
    definition.addOperand(value);
    definition.addOperand(from);
  }

  private void proceedTo(Block next, boolean fallThrough) {
    if (fallThrough) {
      builder.block().addSuccessor(next);
    } else {
      builder.branch(next);
    }
    writer.enter(next);
  }
}
