package dev.miracle.fuzz.minimize;

import dev.miracle.oracle.input.RegisterValue;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Edits that give all values of one scalar type a narrower or more ordinary one. */
final class TypeEdits {
  private static final List<Integer> ORDINARY_WIDTHS = List.of(8, 16, 32, 64, 128);

  private TypeEdits() {}

  static List<Edit> of(Base base) {
    Set<Integer> widths = new TreeSet<>();
    base.instructions.stream()
        .flatMap(instruction -> Functions.defs(instruction).stream())
        .filter(value -> value.type().isScalar() && value.bits() > 1)
        .forEach(value -> widths.add(value.bits()));
    List<Edit> edits = new ArrayList<>();
    for (int from : widths) {
      Set<Integer> targets = new TreeSet<>(ORDINARY_WIDTHS);
      // One past an ordinary width is the least that the legalizer treats like this one.
      targets.add(Integer.highestOneBit(from - 1) + 1);
      targets.addAll(widths);
      targets.remove(from);
      for (int to : targets) {
        edits.add(draft -> retype(draft, Type.scalar(from), Type.scalar(to)));
      }
    }
    return edits;
  }

  private static void retype(Draft draft, Type from, Type to) {
    List<Instruction> instructions = Functions.instructions(draft.function);
    Set<VirtualRegister> changed = new HashSet<>();
    for (Instruction instruction : instructions) {
      Functions.defs(instruction).stream().filter(def -> def.type() == from).forEach(changed::add);
    }
    changed.forEach(value -> value.setType(to));
    for (Instruction at : instructions) {
      if (Functions.defs(at).stream().anyMatch(changed::contains)
          || Functions.uses(at).stream().anyMatch(changed::contains)) {
        repair(draft, at, from, to);
      }
    }
  }

  private static void repair(Draft draft, Instruction at, Type from, Type to) {
    if (Functions.readsArgument(at)) {
      repairArgument(draft, at, to);
    } else if (Functions.writesResult(at)) {
      repairResult(draft, at, to);
    } else if (at.opcode() instanceof GenericOpcode opcode) {
      switch (opcode.form()) {
        case CONSTANT ->
            at.setOperand(1, IntConstant.of(to.bits(), ((IntConstant) at.operand(1)).bigSigned()));
        case EXTEND, TRUNCATE -> repairResize(draft, at, opcode);
        case MERGE -> repairMerge(draft, at);
        case UNMERGE -> repairUnmerge(draft, at);
        case WITH_IMMEDIATE, FIXED_POINT -> {
          int last = at.explicitCount() - 1;
          at.setOperand(last, Immediate.of(Math.min(at.immediate(last), to.bits() - 1)));
        }
        default -> at.setAccesses(at.accesses().stream().map(a -> fit(a, from, to)).toList());
      }
    }
  }

  private static MemoryAccess fit(MemoryAccess access, Type from, Type to) {
    return access.type() == from || access.type().bits() > to.bits() ? access.slice(0, to) : access;
  }

  private static void repairResize(Draft draft, Instruction at, GenericOpcode opcode) {
    int growth = at.type(0).bits() - at.type(1).bits();
    if (growth == 0) {
      forward(draft, at, at.register(1));
    } else if ((growth > 0) != (opcode.form() == Form.EXTEND)) {
      at.setOpcode(growth > 0 ? GenericOpcode.G_ZEXT : GenericOpcode.G_TRUNC);
      at.setFlags(0);
    }
  }

  private static void repairMerge(Draft draft, Instruction at) {
    if (at.type(0).isScalar()
        && at.type(0).bits() != at.type(1).bits() * (at.explicitCount() - 1)) {
      forward(draft, at, Draft.convert(Draft.after(at), at.register(1), at.type(0)));
    }
  }

  private static void repairUnmerge(Draft draft, Instruction at) {
    VirtualRegister whole = at.register(at.defCount());
    if (whole.bits() != at.type(0).bits() * at.defCount()) {
      VirtualRegister low = Draft.convert(Draft.after(at), whole, at.type(0));
      forward(draft, at, low);
    }
  }

  private static void forward(Draft draft, Instruction at, VirtualRegister replacement) {
    Functions.defs(at).forEach(def -> draft.replaceUses(def, replacement));
    at.remove();
  }

  private static void repairArgument(Draft draft, Instruction copy, Type to) {
    PhysicalRegister old = (PhysicalRegister) copy.operand(1);
    PhysicalRegister register = alias(draft, old, to);
    draft.setInput(new RegisterValue(register, draft.input.valueOf(old).low(), 0));
    Builder builder = Draft.after(copy);
    VirtualRegister read =
        builder.build(GenericOpcode.COPY, Type.scalar(register.bits()), register);
    forward(draft, copy, Draft.convert(builder, read, to));
  }

  private static void repairResult(Draft draft, Instruction copy, Type to) {
    PhysicalRegister old = (PhysicalRegister) copy.operand(0);
    PhysicalRegister register = alias(draft, old, to);
    Builder builder = new Builder(copy.block()).before(copy);
    copy.setOperand(0, register);
    copy.setOperand(1, Draft.convert(builder, copy.register(1), Type.scalar(register.bits())));
    for (Instruction exit : Functions.instructions(draft.function)) {
      for (int i = 0; exit.is(Trait.RETURN) && i < exit.operandCount(); i++) {
        if (exit.operand(i) == old) {
          exit.setOperand(i, register);
        }
      }
    }
  }

  /** The name of {@code register}'s storage that best fits {@code type}. */
  private static PhysicalRegister alias(Draft draft, PhysicalRegister register, Type type) {
    return draft.argumentRegisters(type.bits()).stream()
        .filter(other -> other.unit() == register.unit())
        .findFirst()
        .orElse(register);
  }
}
