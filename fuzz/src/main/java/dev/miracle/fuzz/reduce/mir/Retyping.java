package dev.miracle.fuzz.reduce.mir;

import static dev.miracle.selector.mir.GenericOpcode.G_BITCAST;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Changes the types of a case's values, and repairs the instructions that no longer fit. */
final class Retyping {
  private final EditedCase edited;
  private final UnaryOperator<Type> change;
  private final int firstLane;
  private final Map<VirtualRegister, Type> former = new HashMap<>();

  /** Of a vector that gets shorter, the lanes from {@code firstLane} on are kept. */
  Retyping(EditedCase edited, UnaryOperator<Type> change, int firstLane) {
    this.edited = edited;
    this.change = change;
    this.firstLane = firstLane;
  }

  void apply() {
    List<Instruction> instructions = FunctionViews.instructions(edited.function);
    for (Instruction instruction : instructions) {
      for (VirtualRegister def : FunctionViews.defs(instruction)) {
        if (change.apply(def.type()) != def.type()) {
          former.put(def, def.type());
        }
      }
    }
    former.forEach((value, type) -> value.setType(change.apply(type)));
    List<Instruction> touched =
        instructions.stream()
            .filter(
                at ->
                    FunctionViews.defs(at).stream().anyMatch(former::containsKey)
                        || FunctionViews.uses(at).stream().anyMatch(former::containsKey))
            .toList();
    for (Instruction at : touched) {
      if (at.opcode() instanceof GenericOpcode opcode) {
        repair(at, opcode);
      }
    }
    Input input = edited.input;
    ArgumentAndResultCopies.reassignRegisters(
        edited, copy -> content(copy, input), /* keepsBanks= */ true);
  }

  private BigInteger content(Instruction argument, Input input) {
    VirtualRegister value = argument.register(0);
    BigInteger bits = MirComplexity.unsigned(input.valueOf((PhysicalRegister) argument.operand(1)));
    return ValueConversions.relaned(bits, formerType(value), value.type(), firstLaneOf(value));
  }

  private Type formerType(VirtualRegister value) {
    return former.getOrDefault(value, value.type());
  }

  private int firstLaneOf(VirtualRegister value) {
    return formerType(value).lanes() == value.type().lanes() ? 0 : firstLane;
  }

  private void repair(Instruction at, GenericOpcode opcode) {
    at.setAccesses(at.accesses().stream().map(access -> fit(access, at)).toList());
    switch (opcode.form()) {
      case CONSTANT ->
          at.setOperand(
              1, IntConstant.of(at.type(0).bits(), ((IntConstant) at.operand(1)).bigSigned()));
      case FLOAT_CONSTANT -> at.setOperand(1, ValueConversions.one(at.type(0).bits()));
      case EXTEND, TRUNCATE -> repairResize(at, opcode);
      case MERGE -> repairMerge(at, opcode);
      case UNMERGE -> repairUnmerge(at);
      case SHUFFLE -> repairShuffle(at);
      case CAST -> forwardIf(opcode == G_BITCAST && !isBitcast(at), at, 1);
      case SPLAT -> forwardIf(!at.type(0).isVector(), at, 1);
      case REDUCE, EXTRACT_LANE -> forwardIf(!at.type(1).isVector(), at, 1);
      case INSERT_LANE -> forwardIf(!at.type(0).isVector(), at, 2);
      case WITH_IMMEDIATE, FIXED_POINT -> {
        int last = at.explicitCount() - 1;
        long most = at.type(0).element().bits() - 1L;
        at.setOperand(last, Immediate.of(Math.min(at.immediate(last), most)));
      }
      default -> {}
    }
  }

  private MemoryAccess fit(MemoryAccess access, Instruction at) {
    Type type = change.apply(access.type());
    Type value = at.type(at.is(Trait.LOADS) ? 0 : at.defCount());
    Type fitted = type.bits() > value.bits() ? value : type;
    return fitted == access.type() ? access : access.slice(0, fitted);
  }

  private static boolean isBitcast(Instruction at) {
    return at.type(0) != at.type(1) && at.type(0).bits() == at.type(1).bits();
  }

  private void repairResize(Instruction at, GenericOpcode opcode) {
    int growth = at.type(0).bits() - at.type(1).bits();
    if (growth != 0 && (growth > 0) != (opcode.form() == Form.EXTEND)) {
      at.setOpcode(growth > 0 ? G_ZEXT : G_TRUNC);
      at.setFlags(0);
    }
    forwardIf(growth == 0, at, 1);
  }

  private void repairMerge(Instruction at, GenericOpcode opcode) {
    Type whole = at.type(0);
    if (opcode == G_BUILD_VECTOR || opcode == G_BUILD_VECTOR_TRUNC) {
      for (int i = 0; i < firstLaneOf(at.register(0)); i++) {
        at.removeOperand(1);
      }
      while (at.explicitCount() > 1 + whole.lanes()) {
        at.removeOperand(at.explicitCount() - 1);
      }
      forwardIf(!whole.isVector(), at, 1);
    } else {
      forwardIf(whole.bits() != at.type(1).bits() * (at.explicitCount() - 1), at, 1);
    }
  }

  private void repairUnmerge(Instruction at) {
    forwardIf(
        at.type(at.defCount()).bits() != at.type(0).bits() * at.defCount(), at, at.defCount());
  }

  private void repairShuffle(Instruction at) {
    int was = formerType(at.register(1)).lanes();
    int now = at.type(1).lanes();
    int first = firstLaneOf(at.register(0));
    List<Integer> lanes =
        ((ShuffleMask) at.operand(3))
            .lanes().subList(first, first + at.type(0).lanes()).stream()
                .map(lane -> lane < 0 ? lane : lane / was * now + lane % was % now)
                .toList();
    at.setOperand(3, new ShuffleMask(lanes));
    forwardIf(now == 1 || lanes.size() == 1, at, 1);
  }

  /** Replaces the results of {@code at} by what can be made of one operand. */
  private void forwardIf(boolean isInvalid, Instruction at, int operand) {
    if (isInvalid) {
      VirtualRegister source = at.register(operand);
      VirtualRegister replacement =
          ValueConversions.convert(EditedCase.after(at), source, at.type(0));
      FunctionViews.defs(at).forEach(def -> edited.replaceUses(def, replacement));
      at.remove();
    }
  }
}
