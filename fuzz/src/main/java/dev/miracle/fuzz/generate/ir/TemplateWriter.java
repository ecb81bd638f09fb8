package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_COMMUTED;
import static dev.miracle.fuzz.generate.Chance.IR_NEAR_MISS;
import static dev.miracle.fuzz.generate.Chance.IR_OTHER_RESULT_USED;
import static dev.miracle.fuzz.generate.ir.IrTypes.booleans;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.rounded;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;
import static dev.miracle.fuzz.generate.ir.IrTypes.withWidth;

import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes one instance of a {@link Template}, or something that just misses it. */
final class TemplateWriter {
  private static final Map<String, IrOpcode> OPCODES =
      Stream.of(IrOpcode.values()).collect(Collectors.toMap(IrOpcode::spelling, opcode -> opcode));
  private static final Set<IrOpcode> COMMUTATIVE =
      EnumSet.of(
          IrOpcode.ADD,
          IrOpcode.MUL,
          IrOpcode.AND,
          IrOpcode.OR,
          IrOpcode.XOR,
          IrOpcode.FADD,
          IrOpcode.FMUL);

  /** Divisible by every number of alternatives. */
  private static final int LINKED_CHOICES = 840;

  private record Key(Object what, IrType type) {}

  private final FunctionDraft f;
  private final TemplateConstants constants;
  private final int linkedChoice;
  private final Map<Key, IrValue> written = new HashMap<>();
  private final Map<Key, IrType> retypings = new HashMap<>();

  TemplateWriter(FunctionDraft f) {
    this.f = f;
    constants = new TemplateConstants(f);
    linkedChoice = f.choices.below(LINKED_CHOICES);
  }

  IrValue write(Template node, IrType outer) {
    IrType subject = retyped(node, outer);
    boolean isValue =
        node.kind() == Template.Kind.LEAF && Character.isLowerCase(node.words().get(0).charAt(0));
    Key key = isValue ? new Key(node.words(), subject) : new Key(node, outer);
    IrValue value = written.get(key);
    if (value == null) {
      value =
          node.kind() == Template.Kind.OPERATION
              ? operation(node, subject)
              : leaf(node, subject, outer);
      written.put(key, value);
    }
    return value;
  }

  private String word(Template node) {
    List<String> words = node.words();
    return node.isLinked() ? words.get(linkedChoice % words.size()) : f.choices.oneOf(words);
  }

  private IrType retyped(Template node, IrType outer) {
    IrType type = outer;
    for (char letter : node.retyping().toCharArray()) {
      type = retypings.computeIfAbsent(new Key(letter, type), key -> retyped(letter, key.type()));
    }
    return type;
  }

  private IrType retyped(char letter, IrType type) {
    int width = width(type);
    int widest =
        Math.max(
            width, f.config.isForBasicSelector() ? Integer.SIZE : isVector(type) ? Long.SIZE : 256);
    int other = width(f.types.integersLike(type));
    return switch (letter) {
      case 'D' -> withWidth(type, Math.min(widest, 2 * width));
      case 'H' -> withWidth(type, Math.max(1, width / 2));
      case 'W' ->
          withWidth(
              type,
              other > width ? other : Math.min(widest, width(rounded(withWidth(type, width + 1)))));
      case 'N' ->
          withWidth(type, other < width ? other : Math.max(1, Integer.highestOneBit(width - 1)));
      case 'I' -> withWidth(type, other);
      case 'C' -> Conversions.convertible(f, type);
      case 'S' -> withWidth(type, width);
      case 'J' -> type.withScalar(IrType.I32);
      case 'F' -> f.types.floatsLike(type);
      case 'B' -> booleans(type);
      case 'L' -> type.scalar();
      case 'V' ->
          f.types.main.scalar().equals(type) && isVector(f.types.main)
              ? f.types.main
              : f.types.vectorOf(type);
      default -> throw new IllegalArgumentException("no type is called " + letter);
    };
  }

  private IrValue leaf(Template node, IrType subject, IrType outer) {
    String word = word(node);
    return switch (node.kind() == Template.Kind.LEAF ? word : "") {
      case "x", "y", "z" -> f.value(subject);
      case "o", "p" -> f.operand(subject);
      case "c", "d" -> f.value(booleans(subject));
      case "b" -> f.condition();
      case "s" -> f.bounded(subject, width(subject) - 1);
      case "K", "L" -> f.constants.any(subject);
      case "true", "false" -> IrConstants.of(IrType.I1, word.equals("true") ? 1 : 0);
      case "CLASSES" ->
          IrConstants.of(
              IrType.I32,
              f.choices.flip()
                  ? f.choices.below(1 << 10)
                  : f.choices.oneOf(List.of(3, 96, 144, 264, 504, 516, 519)));
      default -> {
        BigInteger bits = number(node, word, subject);
        yield IrConstants.of(
            node.retyping().equals("B") ? subject : outer,
            f.chance(IR_NEAR_MISS)
                ? bits.add(BigInteger.valueOf(f.choices.flip() ? 1 : -1))
                : bits);
      }
    };
  }

  private BigInteger number(Template node, String word, IrType subject) {
    if (node.kind() == Template.Kind.LEAF) {
      return constants.named(word, subject);
    }
    return TemplateConstants.folded(
        word,
        node.operands().stream()
            .map(each -> number(each, word(each), retyped(each, subject)))
            .toList());
  }

  private IrValue operation(Template node, IrType subject) {
    List<IrValue> operands = new ArrayList<>();
    for (Template operand : node.operands()) {
      operands.add(write(operand, subject));
    }
    String[] parts = word(node).split("\\+", -1);
    String word = parts[0];
    if (parts.length == 1 && f.chance(IR_NEAR_MISS)) {
      word = Siblings.of(word, f.choices, f.config.release());
    }
    IrValue first = operands.get(0);
    OperationTable.Intrinsic intrinsic = OperationTable.SHIPPED.intrinsic(word);
    if (intrinsic != null) {
      return call(word, intrinsic, subject, operands);
    }
    IrOpcode opcode = OPCODES.get(word);
    if (opcode == null) {
      return other(word, subject, operands);
    }
    return switch (opcode) {
      case ZEXT, SEXT, TRUNC, FPEXT, FPTRUNC, SITOFP, UITOFP ->
          Conversions.lanewise(
              f, first, subject, opcode == IrOpcode.SEXT || opcode == IrOpcode.SITOFP);
      case FPTOSI, FPTOUI, BITCAST -> f.body.add(opcode, subject, first);
      case FNEG, FREEZE -> f.body.add(opcode, first.type(), first);
      case SELECT -> f.arithmetic.select(first, operands.get(1), operands.get(2));
      case ICMP, FCMP ->
          f.arithmetic.compare(
              f.choices.oneOf(
                  opcode == IrOpcode.ICMP
                      ? Siblings.INTEGER_PREDICATES
                      : Siblings.FLOAT_PREDICATES),
              first,
              operands.get(1));
      default -> binary(opcode, operands, List.of(parts).subList(1, parts.length));
    };
  }

  private IrValue binary(IrOpcode opcode, List<IrValue> operands, List<String> marks) {
    int left = COMMUTATIVE.contains(opcode) && f.chance(IR_COMMUTED) ? 1 : 0;
    Set<IrFlag> promised = EnumSet.noneOf(IrFlag.class);
    marks.stream()
        .filter(mark -> !mark.equals("unguarded"))
        .forEach(mark -> promised.add(IrFlag.valueOf(mark.toUpperCase(Locale.ROOT))));
    return marks.contains("unguarded")
        ? f.arithmetic.unguarded(opcode, operands.get(left), operands.get(1 - left), promised)
        : f.arithmetic.binary(opcode, operands.get(left), operands.get(1 - left), promised);
  }

  private IrValue other(String word, IrType subject, List<IrValue> operands) {
    IrValue first = operands.get(0);
    return switch (word) {
      case "not" -> f.arithmetic.binary(IrOpcode.XOR, first, -1);
      case "first", "second" -> {
        int field = word.equals("first") ? 0 : 1;
        if (f.chance(IR_OTHER_RESULT_USED)) {
          field(first, 1 - field);
        }
        yield field(first, field);
      }
      case "lane" -> LaneOperations.extractAny(f, first);
      case "bits" ->
          f.body.add(
              IrOpcode.BITCAST,
              new IrType.Int(width(first.type()) * first.type().laneCount()),
              first);
      case "any", "all" ->
          f.arithmetic.compare(
              word.equals("any") ? "ne" : "eq",
              first,
              IrConstants.of(first.type(), word.equals("any") ? 0 : -1));
      case "splat" -> isVector(subject) ? LaneOperations.splat(f, first, subject) : first;
      default -> f.arithmetic.compare(word, first, operands.get(1));
    };
  }

  private IrValue field(IrValue pair, int index) {
    return written.computeIfAbsent(
        new Key(List.of(pair, index), pair.type()),
        key -> Aggregates.extract(f, pair, List.of(index)));
  }

  private IrValue call(
      String word, OperationTable.Intrinsic intrinsic, IrType subject, List<IrValue> operands) {
    IrType first = operands.get(0).type();
    IrType result =
        switch (intrinsic.result()) {
          case SAME -> first;
          case SUBJECT -> subject;
          case LANE -> first.scalar();
          case BOOLEAN -> booleans(first);
          case WITH_OVERFLOW -> new IrType.Struct(List.of(first, booleans(first)));
          case WITH_EXPONENT -> new IrType.Struct(List.of(first, first.withScalar(IrType.I32)));
        };
    List<IrType> overloads = new ArrayList<>();
    for (char which : intrinsic.overloads().toCharArray()) {
      overloads.add(
          which == 'r'
              ? result
              : which == 'e' ? result.member(1) : operands.get(which - '0').type());
    }
    if (word.endsWith("cmp") && width(result) < 2) {
      return f.arithmetic.compare("ne", operands.get(0), operands.get(1));
    }
    String name =
        word.equals("bswap") && width(first) % Short.SIZE != 0
            ? "bitreverse"
            : word.replace("llvm.", "");
    return f.intrinsic(name, result, overloads, operands.toArray(IrValue[]::new));
  }
}
