package dev.miracle.oracle.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.interpreter.Outcome.Returned;
import dev.miracle.oracle.interpreter.Outcome.WrittenWord;
import dev.miracle.selector.aarch64.legal.AArch64Legality;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.legalize.Legalizer;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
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

  /** A table, with the scalar types that its output may compute on. */
  private record Target(Legality legality, int wordBits, Set<Type> scalars) {}

  private static final List<Target> TARGETS =
      List.of(
          new Target(AArch64Legality.TABLE, 64, Set.of(Type.S32, Type.S64)),
          new Target(ShortWordTable.create(), 32, Set.of(Type.S32)));

  static List<GenericOpcode> opcodes() {
    return Operations.OPCODES;
  }

  @ParameterizedTest
  @MethodSource("opcodes")
  void everyOpcodeAtEveryKindOfWidth(GenericOpcode opcode) {
    Random random = new Random(opcode.name().hashCode());
    for (Target target : TARGETS) {
      int compared = 0;
      for (int bits : WIDTHS) {
        compared += checkOne(random, target, opcode, bits, INPUTS);
      }
      assertThat(compared).as("inputs with a defined output").isGreaterThan(WIDTHS.length);
    }
    checkOne(random, TARGETS.get(0), opcode, random.nextBoolean() ? 792 : 1024, 1);
  }

  @Property(tries = 2000, seed = "1", shrinking = ShrinkingMode.OFF)
  void resultsFeedingOneAnother(@ForAll Random random) {
    Target target = TARGETS.get(random.nextInt(4) / 3);
    Subject subject = new Subject(random, target.wordBits());
    Operations operations = new Operations(random, subject);
    int widest = random.nextInt(4) == 0 ? 140 : 64;
    for (int i = 0; i < 6 && subject.bytesLeft() > 256; i++) {
      GenericOpcode opcode = Operations.OPCODES.get(random.nextInt(Operations.OPCODES.size()));
      int bits = random.nextBoolean() ? 1 + random.nextInt(widest) : 8 << random.nextInt(4);
      operations.add(opcode, bits);
    }
    check(subject, target, INPUTS);
  }

  private static int checkOne(
      Random random, Target target, GenericOpcode opcode, int bits, int inputs) {
    Subject subject = new Subject(random, target.wordBits());
    new Operations(random, subject).add(opcode, bits);
    return check(subject, target, inputs);
  }

  /** Returns the number of inputs that had something to compare. */
  private static int check(Subject subject, Target target, int inputs) {
    MachineFunction original = subject.finish();
    MachineFunction legal = original.copy();
    new Legalizer(target.legality()).run(legal);
    Supplier<String> both = () -> MirPrinter.print(original) + MirPrinter.print(legal);
    assertEquals(List.of(), Verifier.verify(legal), both);
    boolean calls = false;
    for (Block block : legal.blocks()) {
      for (Instruction instruction : block) {
        assertTrue(hasLegalTypes(instruction, target), both);
        calls |= instruction.is(Trait.CALL);
      }
    }
    // The library's routines are tested by running them, in the corpus.
    return calls
        ? 0
        : compare(subject, Interpreter.of(original), Interpreter.of(legal), inputs, both);
  }

  private static boolean hasLegalTypes(Instruction instruction, Target target) {
    boolean transfers =
        EnumSet.of(G_LOAD, G_STORE).contains(instruction.opcode())
            && instruction.type(0) == Type.S128;
    for (int i = transfers ? 1 : 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister register
          && !register.type().isPointer()
          && !target.scalars().contains(register.type())) {
        return false;
      }
    }
    return true;
  }

  private static int compare(
      Subject subject, Interpreter before, Interpreter after, int inputs, Supplier<String> both) {
    int compared = 0;
    for (int i = 0; i < inputs; i++) {
      Input input = subject.newInput();
      if (before.run(input) instanceof Returned expected && expected.hasDefinedOutput()) {
        Outcome actual = after.run(input);
        if (actual instanceof Outcome.Unknown && !expected.isFullyDefined()) {
          // A poison dividend, once frozen and extended, looks as if it could be the minimum.
          continue;
        }
        assertTrue(
            actual instanceof Returned returned && refines(returned, expected),
            () -> both.get() + input + "\nbefore: " + expected + "\nafter:  " + actual);
        compared++;
      }
    }
    return compared;
  }

  private static boolean refines(Returned actual, Returned expected) {
    if (actual.memory().size() != expected.memory().size()) {
      return false;
    }
    for (int i = 0; i < expected.memory().size(); i++) {
      WrittenWord want = expected.memory().get(i);
      WrittenWord got = actual.memory().get(i);
      if (want.offset() != got.offset()
          || want.stored() != got.stored()
          || (want.defined() & ~got.defined()) != 0
          || !want.admits(got.value())) {
        return false;
      }
    }
    return true;
  }
}
