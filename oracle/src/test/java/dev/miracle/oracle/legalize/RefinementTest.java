package dev.miracle.oracle.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.Outcome.Returned;
import dev.miracle.oracle.interpreter.Outcome.WrittenWord;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.aarch64.legal.AArch64Legality;
import dev.miracle.selector.arm.ArmTarget;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.legalize.Legalizer;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every bit that the interpreter defines before legalization is defined and equal after it. */
class RefinementTest {
  private static final int[] WIDTHS = {
    1, 2, 3, 7, 8, 16, 24, 31, 32, 33, 48, 63, 64, 65, 88, 127, 128, 129, 192, 264
  };
  private static final int INPUTS = 8;
  private static final Set<GenericOpcode> TRANSFERS =
      EnumSet.of(COPY, G_LOAD, G_STORE, G_ANYEXT, G_TRUNC, G_MERGE_VALUES, G_UNMERGE_VALUES);

  private static final int[] LANE_COUNTS = {2, 2, 3, 4, 4, 4, 5, 7, 8, 8, 12, 16, 17};
  private static final int[] LANE_WIDTHS = {1, 1, 3, 8, 8, 11, 16, 16, 24, 32, 32, 33, 64, 64, 72};
  private static final int MOST_VECTOR_BITS = 576;
  private static final int ROUNDS = Integer.getInteger("miracle.rounds", 6);

  /** A table, with the scalar types that its output may have. */
  private record Target(Machine machine, Legality legality, Set<Type> scalars) {}

  private static final List<Target> TARGETS =
      List.of(
          new Target(AArch64.MACHINE, AArch64Legality.TABLE, Set.of(Type.S32, Type.S64)),
          arm(Arm.ARM),
          arm(Arm.MVE),
          arm(Arm.MVE_BE));

  private static Target arm(Arm machine) {
    return new Target(machine, new ArmTarget(machine).legality(), Set.of(Type.S32));
  }

  static List<GenericOpcode> scalarOpcodes() {
    return Operations.OPCODES;
  }

  static List<GenericOpcode> laneWiseOpcodes() {
    return Operations.LANE_WISE;
  }

  static List<GenericOpcode> laneMovingOpcodes() {
    return LaneOperations.OPCODES;
  }

  static List<GenericOpcode> floatOpcodes() {
    return FloatOperations.OPCODES;
  }

  static List<GenericOpcode> neonOpcodes() {
    return NeonOperations.OPCODES;
  }

  static List<GenericOpcode> memoryOpcodes() {
    return MemoryOperations.OPCODES;
  }

  @ParameterizedTest
  @MethodSource("scalarOpcodes")
  void everyOpcodeAtEveryKindOfWidth(GenericOpcode opcode) {
    Random random = new Random(opcode.name().hashCode());
    repeat(
        random,
        WIDTHS.length,
        (subject, round) -> new Operations(random, subject, 1).add(opcode, WIDTHS[round]));
    Subject subject = new Subject(random, AArch64.MACHINE);
    new Operations(random, subject, 1).add(opcode, random.nextBoolean() ? 792 : 1024);
    check(subject, TARGETS.get(0), 1);
  }

  @ParameterizedTest
  @MethodSource("laneWiseOpcodes")
  void everyOpcodeOnVectors(GenericOpcode opcode) {
    Random random = new Random(opcode.name().hashCode());
    repeat(
        random,
        ROUNDS,
        (subject, round) -> {
          int lanes = pick(random, LANE_COUNTS);
          new Operations(random, subject, lanes).add(opcode, laneWidth(random, lanes));
        });
  }

  @ParameterizedTest
  @MethodSource("laneMovingOpcodes")
  void everyWayToMoveLanes(GenericOpcode opcode) {
    Random random = new Random(opcode.name().hashCode());
    repeat(
        random,
        2 * ROUNDS,
        (subject, round) -> {
          int lanes = pick(random, LANE_COUNTS);
          new LaneOperations(random, subject, lanes).add(opcode, laneWidth(random, lanes));
        });
  }

  @ParameterizedTest
  @MethodSource("floatOpcodes")
  void everyExactFloatOpcodeInEveryFormat(GenericOpcode opcode) {
    Random random = new Random(opcode.name().hashCode());
    repeat(
        random,
        2 * ROUNDS,
        (subject, round) -> {
          int bits = 16 << round % 4;
          int lanes = random.nextBoolean() ? 1 : 2 + random.nextInt(256 / bits);
          new FloatOperations(random, subject, lanes).add(opcode, bits);
        });
  }

  @ParameterizedTest
  @MethodSource("neonOpcodes")
  void everyOpcodeOfAArch64sOwn(GenericOpcode opcode) {
    Random random = new Random(opcode.name().hashCode());
    int compared = 0;
    for (int round = 0; round < 2 * ROUNDS; round++) {
      Subject subject = new Subject(random, AArch64.MACHINE);
      new NeonOperations(random, subject).add(opcode);
      compared += check(subject, TARGETS.get(0), INPUTS);
    }
    assertThat(compared).as("inputs with a defined output").isGreaterThan(ROUNDS);
  }

  @ParameterizedTest
  @MethodSource("memoryOpcodes")
  void atomicsAndBlocksOfMemory(GenericOpcode opcode) {
    Random random = new Random(opcode.name().hashCode());
    repeat(random, ROUNDS, (subject, round) -> new MemoryOperations(random, subject).add(opcode));
  }

  @Property(tries = 600, seed = "1", shrinking = ShrinkingMode.OFF)
  void scalarsFeedingOneAnother(@ForAll Random random) {
    Target target = pick(random, TARGETS);
    Subject subject = new Subject(random, target.machine());
    Operations operations = new Operations(random, subject, 1);
    int widest = random.nextInt(4) == 0 ? 140 : 64;
    for (int i = 0; i < 6 && subject.bytesLeft() > 256; i++) {
      int bits = random.nextBoolean() ? 1 + random.nextInt(widest) : 8 << random.nextInt(4);
      operations.add(pick(random, Operations.OPCODES), bits);
    }
    check(subject, target, INPUTS);
  }

  /** Each user meets its operands in whatever registers their producers left them. */
  @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF)
  void vectorsFeedingOneAnother(@ForAll Random random) {
    Target target = pick(random, TARGETS);
    Subject subject = new Subject(random, target.machine());
    int lanes = pick(random, LANE_COUNTS);
    for (int i = 0; i < 5 && subject.bytesLeft() > ScratchMemory.SIZE / 2; i++) {
      int bits = laneWidth(random, lanes);
      if (random.nextInt(3) == 0) {
        new LaneOperations(random, subject, lanes).add(pick(random, LaneOperations.OPCODES), bits);
      } else {
        new Operations(random, subject, lanes).add(pick(random, Operations.LANE_WISE), bits);
      }
    }
    check(subject, target, INPUTS / 2);
  }

  private static int laneWidth(Random random, int lanes) {
    int bits = pick(random, LANE_WIDTHS);
    return lanes * bits <= MOST_VECTOR_BITS ? bits : laneWidth(random, lanes);
  }

  private static int pick(Random random, int[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static void repeat(Random random, int rounds, ObjIntConsumer<Subject> writer) {
    for (Target target : TARGETS) {
      int compared = 0;
      for (int round = 0; round < rounds; round++) {
        Subject subject = new Subject(random, target.machine());
        writer.accept(subject, round);
        compared += check(subject, target, INPUTS);
      }
      assertThat(compared).as("inputs with a defined output").isGreaterThan(rounds / 2);
    }
  }

  /** Returns the number of inputs that had something to compare. */
  private static int check(Subject subject, Target target, int inputs) {
    if (subject.bytesLeft() < 0) {
      return 0;
    }
    MachineFunction original = subject.finish();
    MachineFunction legal = original.copy();
    Supplier<String> before =
        () -> "# target: " + target.machine().name() + "\n" + MirPrinter.print(original);
    assertEquals(List.of(), Verifier.verify(original), before);
    assertDoesNotThrow(() -> new Legalizer(target.legality()).run(legal), before);
    Supplier<String> both = () -> before.get() + MirPrinter.print(legal);
    assertEquals(List.of(), Verifier.verify(legal), both);
    assertTrue(instructions(legal).allMatch(at -> hasLegalTypes(at, target)), both);
    return hasMeaning(legal) ? compare(subject, original, legal, inputs, both) : 0;
  }

  /** The interpreter knows most library calls. The others are run, in the corpus. */
  private static boolean hasMeaning(MachineFunction legal) {
    try {
      Interpreter.of(legal);
      return true;
    } catch (UnsupportedException refusal) {
      assertTrue(instructions(legal).anyMatch(at -> at.is(Trait.CALL)), refusal::getMessage);
      return false;
    }
  }

  private static Stream<Instruction> instructions(MachineFunction function) {
    return function.blocks().stream()
        .flatMap(block -> StreamSupport.stream(block.spliterator(), false));
  }

  /** Integer arithmetic has the target's scalars; all else has the size of some register. */
  private static boolean hasLegalTypes(Instruction instruction, Target target) {
    boolean computes =
        instruction.opcode() instanceof GenericOpcode opcode
            && opcode.domain() == Domain.INTEGER
            && !TRANSFERS.contains(opcode);
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister register) {
        Type type = register.type();
        boolean fits =
            computes && type.isScalar()
                ? target.scalars().contains(type)
                : Integer.bitCount(type.bits()) == 1 && type.bits() <= Type.S128.bits();
        if (!fits) {
          return false;
        }
      }
    }
    return true;
  }

  private static int compare(
      Subject subject,
      MachineFunction original,
      MachineFunction legal,
      int inputs,
      Supplier<String> both) {
    Interpreter before = Interpreter.of(original);
    Interpreter after = Interpreter.of(legal);
    Loss loss = Loss.allowedIn(subject, legal);
    int compared = 0;
    for (int i = 0; i < inputs; i++) {
      Input input = subject.newInput();
      if (before.run(input) instanceof Returned expected && expected.hasDefinedOutput()) {
        Outcome actual = after.run(input);
        if (actual instanceof Outcome.Unknown && !expected.isFullyDefined()) {
          // A poison dividend, once frozen and extended, looks as if it could be the minimum.
          continue;
        }
        String difference =
            actual instanceof Returned returned
                ? difference(returned, expected, loss)
                : actual.toString();
        assertEquals("", difference, () -> both.get() + input);
        compared++;
      }
    }
    return compared;
  }

  /**
   * Where bits may become undefined. The interpreter forgets that a NaN is one when it leaves the
   * payload open, so it can say nothing of a second operation on it.
   */
  private enum Loss {
    NOWHERE,
    BESIDE_A_NAN,
    ANYWHERE;

    static Loss allowedIn(Subject subject, MachineFunction legal) {
      if (!subject.hasFloats()) {
        return NOWHERE;
      }
      return instructions(legal).anyMatch(at -> at.opcode() == G_FPEXT) ? ANYWHERE : BESIDE_A_NAN;
    }

    boolean covers(WrittenWord expected) {
      return this == ANYWHERE || (this == BESIDE_A_NAN && expected.defined() != -1);
    }
  }

  private static String difference(Returned actual, Returned expected, Loss loss) {
    if (actual.memory().size() != expected.memory().size()) {
      return "other words are written";
    }
    for (int i = 0; i < expected.memory().size(); i++) {
      WrittenWord want = expected.memory().get(i);
      WrittenWord got = actual.memory().get(i);
      if (want.offset() != got.offset()
          || want.stored() != got.stored()
          || ((want.defined() & ~got.defined()) != 0 && !loss.covers(want))
          || ((want.value() ^ got.value()) & want.defined() & got.defined()) != 0) {
        return describe(want) + " became " + describe(got);
      }
    }
    return "";
  }

  private static String describe(WrittenWord word) {
    return "%d: %016x, defined %016x".formatted(word.offset(), word.value(), word.defined());
  }
}
