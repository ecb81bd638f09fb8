package dev.miracle.fuzz.minimize;

import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.MemoryPatch;
import dev.miracle.oracle.input.RegisterValue;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction.Property;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.MemoryAccess.Attribute;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Trait;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Edits that keep every instruction: flags, constants, register numbers and the input. */
final class DetailEdits {
  private DetailEdits() {}

  static List<Edit> of(Base base) {
    List<Edit> edits = new ArrayList<>();
    edits.add(DetailEdits::forgetStage);
    edits.add(DetailEdits::lowerArguments);
    edits.add(DetailEdits::lowerResults);
    for (Instruction instruction : base.instructions) {
      for (Flag flag : Flag.values()) {
        if (instruction.has(flag)) {
          edits.add(draft -> draft.at(instruction, at -> at.setFlags(at.flags() & ~flag.mask())));
        }
      }
      if (!instruction.accesses().isEmpty()) {
        edits.add(draft -> draft.at(instruction, DetailEdits::makePlain));
      }
      if (instruction.operandCount() == 2 && instruction.operand(1) instanceof IntConstant old) {
        simpler(old).forEach(value -> edits.add(setConstant(instruction, old, value)));
      }
    }
    return edits;
  }

  static List<Edit> inputs(Base base) {
    List<Edit> edits = new ArrayList<>();
    for (RegisterValue old : base.input.registers()) {
      simpler(IntConstant.of(old.register().bits(), Cost.unsigned(old)))
          .map(value -> RegisterValue.of(old.register(), value.bigUnsigned()))
          .forEach(value -> edits.add(draft -> setInput(draft, old, value)));
    }
    edits.add(draft -> removePatches(draft, patch -> true));
    base.input.patches().forEach(patch -> edits.add(draft -> removePatches(draft, patch::equals)));
    return edits;
  }

  private static Stream<IntConstant> simpler(IntConstant constant) {
    BigInteger value = constant.bigUnsigned();
    int half = value.bitLength() / 2;
    BigInteger highHalf = value.shiftRight(half).shiftLeft(half);
    BigInteger topBit = BigInteger.ONE.shiftLeft(Math.max(0, value.bitLength() - 1));
    return Stream.of(
            BigInteger.ZERO,
            BigInteger.ONE,
            BigInteger.TWO,
            BigInteger.ONE.negate(),
            topBit,
            topBit.add(BigInteger.ONE),
            topBit.shiftLeft(1).subtract(BigInteger.ONE),
            value.and(BigInteger.valueOf(0xff)),
            value.subtract(highHalf),
            highHalf)
        .map(number -> IntConstant.of(constant.bits(), number))
        .filter(candidate -> Cost.complexity(candidate) < Cost.complexity(constant))
        .distinct();
  }

  /** Of several edits to one constant or register, only the first applies. */
  private static Edit setConstant(Instruction instruction, IntConstant old, IntConstant value) {
    return draft ->
        draft.at(
            instruction, at -> at.setOperand(1, old.equals(at.operand(1)) ? value : at.operand(1)));
  }

  private static void setInput(Draft draft, RegisterValue old, RegisterValue value) {
    if (draft.input.valueOf(old.register()).equals(old)) {
      draft.setInput(value);
    }
  }

  private static void removePatches(Draft draft, Predicate<MemoryPatch> unwanted) {
    List<MemoryPatch> kept = draft.input.patches().stream().filter(unwanted.negate()).toList();
    draft.input = new Input(draft.input.registers(), kept);
  }

  private static void makePlain(Instruction instruction) {
    MemoryAccess old = instruction.access();
    int direction = old.attributes() & (Attribute.LOAD.mask() | Attribute.STORE.mask());
    instruction.setAccesses(
        List.of(
            new MemoryAccess(old.type(), old.alignment(), direction, old.ordering(), List.of())));
  }

  private static void forgetStage(Draft draft) {
    draft.function.properties().retainAll(List.of(Property.TRACKS_REG_LIVENESS));
    for (int id = 0; id < draft.function.registerCount(); id++) {
      draft.function.register(id).setBank(null);
    }
  }

  private static void lowerArguments(Draft draft) {
    Renumbering renumbering = new Renumbering(draft);
    Input old = draft.input;
    for (Instruction at : Functions.instructions(draft.function)) {
      if (Functions.readsArgument(at) && at.operand(1) instanceof PhysicalRegister register) {
        PhysicalRegister lower = renumbering.of(register);
        at.setOperand(1, lower);
        draft.setInput(RegisterValue.of(lower, Cost.unsigned(old.valueOf(register))));
      }
    }
  }

  private static void lowerResults(Draft draft) {
    Renumbering renumbering = new Renumbering(draft);
    for (Instruction at : Functions.instructions(draft.function)) {
      int written = Functions.writesResult(at) ? 1 : 0;
      for (int i = 0; i < (at.is(Trait.RETURN) ? at.operandCount() : written); i++) {
        if (at.operand(i) instanceof PhysicalRegister register) {
          at.setOperand(i, renumbering.of(register));
        }
      }
    }
  }

  /** Numbers the argument registers of each bank from zero, as they are met. */
  private static final class Renumbering {
    private final Draft draft;
    private final Map<RegisterBank, List<Integer>> units = new HashMap<>();

    Renumbering(Draft draft) {
      this.draft = draft;
    }

    PhysicalRegister of(PhysicalRegister register) {
      if (register.role() != PhysicalRegister.Role.VALUE) {
        return register;
      }
      List<Integer> met = units.computeIfAbsent(register.bank(), bank -> new ArrayList<>());
      if (!met.contains(register.unit())) {
        met.add(register.unit());
      }
      String name = register.name().replaceFirst("\\d+$", "" + met.indexOf(register.unit()));
      return Objects.requireNonNullElse(draft.function.machine().register(name), register);
    }
  }
}
