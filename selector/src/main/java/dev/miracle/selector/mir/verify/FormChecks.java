package dev.miracle.selector.mir.verify;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import java.util.Map;
import java.util.function.Consumer;

/** Holds an instruction to its opcode's {@link Form}, then to the rules of that form or opcode. */
final class FormChecks {
  private static final Map<GenericOpcode, Consumer<Subject>> RULES = rules();

  private FormChecks() {}

  private static Map<GenericOpcode, Consumer<Subject>> rules() {
    RuleTable table = new RuleTable();
    ScalarRules.addTo(table);
    VectorRules.addTo(table);
    MemoryRules.addTo(table);
    return table.byOpcode();
  }

  static void check(Subject subject, GenericOpcode opcode) {
    Form form = opcode.form();
    Instruction instruction = subject.instruction();
    boolean enough = subject.require(subject.count() >= form.operandCount(), "Too few operands");
    subject.require(
        form.isVariadic() || subject.count() <= form.operandCount(),
        "Extra explicit operand on non-variadic instruction");
    subject.forbid(
        instruction.defCount() < Math.min(form.defCount(), subject.count()),
        "Explicit definition marked as use");
    subject.forbid(
        instruction.defCount() > form.defCount() && form != Form.UNMERGE && form != Form.UNCHECKED,
        "Explicit operand marked as def");
    if (opcode.is(Trait.GENERIC)) {
      checkTypes(subject, form);
    }
    if (!enough) {
      return;
    }
    Consumer<Subject> rule = RULES.get(opcode);
    if (rule != null) {
      rule.accept(subject);
    }
    // Last, since a rule may have better words for an operand of the wrong kind.
    for (int i = 0; i < form.operandCount() && subject.isClean(); i++) {
      checkKind(subject, i, form.slot(i));
    }
  }

  private static void checkTypes(Subject subject, Form form) {
    Instruction instruction = subject.instruction();
    boolean repeatsTypes = form == Form.MERGE || form == Form.UNMERGE;
    int typed = repeatsTypes ? subject.count() : Math.min(subject.count(), form.operandCount());
    for (int i = 0; i < typed; i++) {
      if ((repeatsTypes || form.typeIndex(i) >= 0)
          && subject.require(
              subject.isRegister(i), "generic instruction must use register operands")
          && subject.require(
              subject.type(i) != Type.NONE,
              "Generic instruction is missing a virtual register type")
          && !repeatsTypes) {
        subject.require(
            agreesWithEarlier(subject, form, i), "Type mismatch in generic instruction");
      }
    }
    boolean physical = !instruction.implicitDefs().isEmpty();
    for (int i = 0; i < instruction.operandCount(); i++) {
      physical |= instruction.operand(i) instanceof PhysicalRegister;
    }
    subject.forbid(physical, "Generic instruction cannot have physical register");
  }

  private static boolean agreesWithEarlier(Subject subject, Form form, int index) {
    for (int earlier = 0; earlier < index; earlier++) {
      if (form.slot(earlier) == form.slot(index) && subject.type(earlier) != Type.NONE) {
        return subject.type(earlier) == subject.type(index);
      }
    }
    return true;
  }

  private static void checkKind(Subject subject, int index, char slot) {
    Operand operand = subject.operand(index);
    switch (slot) {
      case 'i' -> subject.require(operand instanceof Immediate, "Expected an immediate operand.");
      case 'r' -> subject.require(subject.isRegister(index), "Expected a register operand.");
      case 'a' ->
          subject.require(
              operand instanceof Immediate || subject.type(index) != Type.NONE,
              "Expected a register or immediate operand.");
      case 'b' -> subject.require(operand instanceof Block, "Expected a basic block operand.");
      case 'c' -> subject.requireOfOpcode(operand instanceof IntConstant, "operand must be cimm");
      case 'f' ->
          subject.requireOfOpcode(operand instanceof FloatConstant, "operand must be fpimm");
      case 'p' ->
          subject.require(operand instanceof IntPredicate, "Expected an integer predicate.");
      case 'q' ->
          subject.require(
              operand instanceof FloatPredicate, "Expected a floating-point predicate.");
      default -> {}
    }
  }
}
