package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Trait;

/** The operands of an opcode that patterns can match, in the notation of {@link Form}. */
record Signature(Opcode opcode, int defCount, String slots, boolean variadic) {
  /** An operation that one selection rule emits for others to select. It never outlives them. */
  private record Pseudo(String name) implements Opcode {
    @Override
    public int traits() {
      return Trait.maskOf(Trait.GENERIC, Trait.SIDE_EFFECTS);
    }
  }

  static Signature of(GenericOpcode opcode) {
    Form form = opcode.form();
    StringBuilder slots = new StringBuilder();
    for (int i = 0; i < form.operandCount(); i++) {
      slots.append(form.slot(i));
    }
    return new Signature(opcode, form.defCount(), slots.toString(), form.isVariadic());
  }

  static Signature pseudo(String name, Node.Atom notation) {
    String text = notation.text();
    if (!text.matches("\\d?=[\\dipqb?]*")) {
      throw notation.error("expected a signature such as 0=p11, found '" + text + "'");
    }
    return new Signature(new Pseudo(name), text.indexOf('='), text.replace("=", ""), false);
  }

  /** Whether {@link #counted} can fix the number of operands. */
  boolean isCountable() {
    return variadic
        && opcode instanceof GenericOpcode generic
        && (generic.form() == Form.MERGE || generic.form() == Form.UNMERGE);
  }

  /** A merge or unmerge with this many operands. */
  Signature counted(int defs, int uses) {
    return new Signature(opcode, defs, "0".repeat(defs) + "1".repeat(uses), false);
  }

  boolean isRegister(int index) {
    return Character.isDigit(slots.charAt(index)) || slots.charAt(index) == 'r';
  }

  /** The first operand that must have the same type as operand {@code index}. */
  int firstOfSameType(int index) {
    return Character.isDigit(slots.charAt(index)) ? slots.indexOf(slots.charAt(index)) : index;
  }

  int useCount() {
    return slots.length() - defCount;
  }
}
