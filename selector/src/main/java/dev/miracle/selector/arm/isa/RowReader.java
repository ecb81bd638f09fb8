package dev.miracle.selector.arm.isa;

import static dev.miracle.selector.mir.OperandSpec.RegisterSpec.UNTIED;

import dev.miracle.selector.arm.isa.ArmOpcode.Effects;
import dev.miracle.selector.arm.isa.ArmOpcode.Field;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Makes an opcode of a row. An operand is a letter, then {@code :kind} unless it is a general
 * register, then {@code ^x} if tied to the def {@code x}, {@code !} for an early clobber or an at
 * sign if a stack object may stand there. Defs come before {@code =}.
 */
final class RowReader {
  private final Map<String, OperandKind> kinds;
  private final List<String> operands = new ArrayList<>();
  private final List<PhysicalRegister> writes = new ArrayList<>();
  private final List<PhysicalRegister> reads = new ArrayList<>();
  private int defCount;
  private int traits;
  private boolean variadic;
  private int alignment = 1;

  private RowReader(Map<String, OperandKind> kinds) {
    this.kinds = kinds;
  }

  static ArmOpcode read(
      String name,
      String operands,
      String syntax,
      BitPattern pattern,
      boolean predicated,
      Map<String, OperandKind> kinds) {
    RowReader row = new RowReader(kinds);
    for (String word : operands.split(" ", -1)) {
      row.add(word);
    }
    if (predicated && !row.operands.contains("p:condition")) {
      row.add("p");
    }
    if (pattern.has('s')) {
      row.add("s:sets");
    }
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < row.operands.size(); i++) {
      fields.add(row.field(i));
    }
    Effects effects =
        new Effects(
            row.traits,
            List.copyOf(row.writes),
            List.copyOf(row.reads),
            row.variadic,
            row.alignment);
    return new ArmOpcode(name, fields, row.defCount, effects, syntax, pattern);
  }

  private void add(String word) {
    if (word.equals("=")) {
      defCount = operands.size();
    } else if (word.equals("p")) {
      operands.addAll(List.of("p:condition", "_:flags"));
    } else if (word.equals("+variadic")) {
      variadic = true;
    } else if (word.startsWith("+aligned:")) {
      alignment = Integer.parseInt(word.substring(word.indexOf(':') + 1));
    } else if (word.startsWith("+writes:") || word.startsWith("+reads:")) {
      (word.startsWith("+w") ? writes : reads)
          .add(Objects.requireNonNull(Arm.ARM.register(word.substring(word.indexOf(':') + 1))));
    } else if (word.startsWith("+")) {
      traits |= Trait.valueOf(word.substring(1).replace('-', '_').toUpperCase(Locale.ROOT)).mask();
    } else if (!word.isEmpty()) {
      operands.add(word);
    }
  }

  private Field field(int index) {
    String word = operands.get(index);
    int end = 1;
    while (end < word.length() && "^!@".indexOf(word.charAt(end)) < 0) {
      end++;
    }
    OperandKind kind =
        Objects.requireNonNull(kinds.get(end == 1 ? "gpr" : word.substring(2, end)), word);
    String letter = word.substring(0, 1);
    OperandSpec spec = kind.spec();
    if (spec instanceof RegisterSpec register) {
      spec =
          new RegisterSpec(
              "R" + letter,
              register.registerClass(),
              index < defCount || register.def(),
              partner(index),
              word.contains("!"),
              word.contains("@"),
              register.ownZero());
    } else if (spec instanceof ImmediateSpec immediate) {
      spec = new ImmediateSpec("imm", immediate.range(), immediate.accepts());
    }
    return new Field(word.charAt(0), spec, kind);
  }

  private int partner(int index) {
    for (int other = 0; other < operands.size(); other++) {
      if (other != index && isTied(Math.min(index, other), Math.max(index, other))) {
        return other;
      }
    }
    return UNTIED;
  }

  private boolean isTied(int def, int use) {
    int mark = operands.get(use).indexOf('^');
    return def < defCount
        && mark >= 0
        && operands.get(use).charAt(mark + 1) == operands.get(def).charAt(0);
  }
}
