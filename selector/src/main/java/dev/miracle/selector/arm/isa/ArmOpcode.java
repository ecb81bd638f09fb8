package dev.miracle.selector.arm.isa;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.TargetOpcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One row of the tables, in one of the two encodings. */
public final class ArmOpcode implements TargetOpcode {
  /** An explicit operand, and the letter by which its row knows it. */
  record Field(char letter, OperandSpec spec, OperandKind kind) {}

  /** What a row says besides its name, operands and encoding. */
  record Effects(
      int traits,
      List<PhysicalRegister> writes,
      List<PhysicalRegister> reads,
      boolean variadic,
      int alignment) {}

  private static final Pattern PLACEHOLDER = Pattern.compile("\\$[a-z]");

  private final String name;
  private final List<Field> fields;
  private final int defCount;
  private final Effects effects;
  private final String syntax;
  private final BitPattern pattern;
  private final int fixedBits;
  private final BitPattern.Run[][] runs;
  private final List<OperandSpec> operands;
  private final List<Operand> defaults = new ArrayList<>();
  private final int predicateIndex;

  ArmOpcode(
      String name,
      List<Field> fields,
      int defCount,
      Effects effects,
      String syntax,
      BitPattern pattern) {
    this.name = name;
    this.fields = fields;
    this.defCount = defCount;
    this.effects = effects;
    this.syntax = syntax;
    this.pattern = pattern;
    fixedBits = pattern.fixedBits();
    runs = new BitPattern.Run[fields.size()][];
    OperandSpec[] specs = new OperandSpec[runs.length];
    for (int i = 0; i < runs.length; i++) {
      Field field = fields.get(i);
      runs[i] = pattern.runs(field.letter());
      specs[i] = field.spec();
      Operand usual = field.kind().usual();
      if (usual == null) {
        defaults.clear();
      } else {
        defaults.add(usual);
      }
    }
    operands = List.of(specs);
    predicateIndex = indexOf('p');
  }

  private int indexOf(char letter) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).letter() == letter) {
        return i;
      }
    }
    return -1;
  }

  /** The same opcode, whose instructions have {@code def $cpsr} unless they say otherwise. */
  ArmOpcode settingFlags() {
    List<Field> changed = new ArrayList<>(fields);
    Field sets = changed.remove(indexOf('s'));
    changed.add(new Field('s', sets.spec(), sets.kind().usually(Registers.CPSR)));
    Effects more =
        new Effects(effects.traits(), List.of(Registers.CPSR), effects.reads(), false, 1);
    return new ArmOpcode(name, changed, defCount, more, syntax, pattern);
  }

  boolean canSetFlags() {
    return indexOf('s') >= 0;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<OperandSpec> operands() {
    return operands;
  }

  @Override
  public int defCount() {
    return defCount;
  }

  @Override
  public int traits() {
    return effects.traits();
  }

  @Override
  public List<PhysicalRegister> implicitDefs() {
    return effects.writes();
  }

  @Override
  public List<PhysicalRegister> implicitUses() {
    return effects.reads();
  }

  @Override
  public boolean isVariadic() {
    return effects.variadic();
  }

  @Override
  public int leastAlignment() {
    return effects.alignment();
  }

  /** The usual values of the last operands: "always", and no flags. */
  public List<Operand> defaults() {
    return defaults;
  }

  int predicateIndex() {
    return predicateIndex;
  }

  /** An instruction with these operands, defs first, and the defaults for those left out. */
  public Instruction with(Operand... given) {
    Operand[] all = Arrays.copyOf(given, Math.max(given.length, fields.size()), Operand[].class);
    for (int i = given.length; i < all.length; i++) {
      all[i] = defaults.get(defaults.size() - (all.length - i));
    }
    return Instruction.of(this, defCount, all);
  }

  /** 2 or 4, and 0 for a pseudo-instruction, which others must replace before encoding. */
  public int size() {
    return pattern.bytes();
  }

  /** Adds {@code bytes} to the offset that follows operand {@code base}, if the sum fits there. */
  public boolean addOffset(Instruction access, int base, long bytes) {
    int index = base + 1;
    if (index < fields.size() && access.operand(index) == PhysicalRegister.NONE) {
      index++;
    }
    OperandKind.Offset offset = index < fields.size() ? fields.get(index).kind().offset() : null;
    if (offset == null) {
      return false;
    }
    long sum = offset.toBytes().applyAsLong(access.immediate(index)) + bytes;
    long value = offset.fromBytes().applyAsLong(sum);
    boolean fits =
        ((ImmediateSpec) operands.get(index)).accepts().test(value)
            && offset.toBytes().applyAsLong(value) == sum;
    if (fits) {
      access.setOperand(index, Immediate.of(value));
    }
    return fits;
  }

  /**
   * The bits of an instruction with this opcode, whose block, if it names one, lies {@code
   * displacement} bytes on. Nothing is checked, and each value is cut to its field, so that a wrong
   * rule yields wrong code for the oracle to find.
   */
  public int encode(Instruction instruction, int displacement) {
    long word = fixedBits;
    for (int i = 0; i < runs.length; i++) {
      if (runs[i].length > 0) {
        long value = number(instruction.operand(i), displacement);
        long bits = fields.get(i).kind().encoder().bits(value, instruction, i);
        for (BitPattern.Run run : runs[i]) {
          word |= (bits >>> run.from() & run.mask()) << run.position();
        }
      }
    }
    return (int) word;
  }

  /** ELF32 keeps a symbol's offset in the field that the linker fills. */
  private static long number(Operand operand, int displacement) {
    if (operand instanceof PhysicalRegister register) {
      return register.encoding();
    } else if (operand instanceof Immediate immediate) {
      return immediate.value();
    } else if (operand instanceof Symbol symbol) {
      return symbol.offset();
    }
    return operand instanceof Block ? displacement : 0;
  }

  /** The text for an instruction with this opcode; {@code labels} names blocks and addresses. */
  public String assembly(Instruction instruction, Function<Operand, String> labels) {
    return PLACEHOLDER
        .matcher(syntax)
        .replaceAll(
            found -> Matcher.quoteReplacement(text(instruction, found.group().charAt(1), labels)));
  }

  private String text(Instruction instruction, char letter, Function<Operand, String> labels) {
    int index = indexOf(letter);
    if (index < 0) {
      return "";
    }
    Operand operand = instruction.operand(index);
    if (operand instanceof PhysicalRegister || operand instanceof Immediate) {
      return fields.get(index).kind().writer().text(number(operand, 0), instruction, index);
    }
    boolean isHalf = operands.get(index) instanceof ImmediateSpec;
    String half = name.contains("MOVT") ? ":upper16:(" : ":lower16:(";
    return isHalf ? half + labels.apply(operand) + ")" : labels.apply(operand);
  }

  @Override
  public String toString() {
    return name;
  }
}
