package dev.miracle.selector.aarch64.isa;

import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The operands and effects of an encoding class. Only the instruction table's set-up changes it.
 */
final class Format {
  private final List<Field> fields;
  private final List<OperandSpec> operands;
  private final int defCount;
  private Function<List<String>, String> syntax =
      texts -> texts.isEmpty() ? "" : " " + String.join(", ", texts);
  private List<PhysicalRegister> implicitDefs = List.of();
  private List<PhysicalRegister> implicitUses = List.of();
  private int traits;
  private int offsetScale;

  Format(Field... fields) {
    this.fields = List.of(fields);
    List<OperandSpec> specs = new ArrayList<>();
    int defs = 0;
    for (Field field : fields) {
      specs.add(field.spec());
      defs += field.spec() instanceof RegisterSpec register && register.def() ? 1 : 0;
    }
    operands = List.copyOf(specs);
    defCount = defs;
  }

  /** Sets what follows the mnemonic, with one {@code %s} for each written operand. */
  Format written(String template) {
    return written(texts -> template.formatted(texts.toArray()));
  }

  Format written(Function<List<String>, String> syntax) {
    this.syntax = syntax;
    return this;
  }

  Format with(Trait... traits) {
    this.traits = Trait.maskOf(traits);
    return this;
  }

  Format writes(PhysicalRegister register) {
    implicitDefs = List.of(register);
    return this;
  }

  Format reads(PhysicalRegister register) {
    implicitUses = List.of(register);
    return this;
  }

  Format setsFlags() {
    return writes(Registers.NZCV);
  }

  Format readsFlags() {
    return reads(Registers.NZCV);
  }

  Format offsetIn(int bytes) {
    offsetScale = bytes;
    return this;
  }

  List<OperandSpec> operands() {
    return operands;
  }

  int defCount() {
    return defCount;
  }

  int traits() {
    return traits;
  }

  List<PhysicalRegister> implicitDefs() {
    return implicitDefs;
  }

  List<PhysicalRegister> implicitUses() {
    return implicitUses;
  }

  int offsetScale() {
    return offsetScale;
  }

  int encode(Instruction instruction, int displacement) {
    long word = 0;
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      word |=
          field.place().applyAsLong(field.isDestination() ? displacement : value(instruction, i));
    }
    return (int) word;
  }

  private static long value(Instruction instruction, int index) {
    Operand operand = instruction.operand(index);
    if (operand instanceof PhysicalRegister register) {
      return register.encoding();
    }
    // The linker fills in anything else.
    return operand instanceof Immediate immediate ? immediate.value() : 0;
  }

  String text(Instruction instruction, Function<Operand, String> labels) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      Operand operand = instruction.operand(i);
      boolean isNumber = operand instanceof PhysicalRegister || operand instanceof Immediate;
      Function<Operand, String> text = isNumber ? field.text() : labels;
      if (text != null) {
        texts.add(text.apply(operand));
      }
    }
    return syntax.apply(texts);
  }
}
