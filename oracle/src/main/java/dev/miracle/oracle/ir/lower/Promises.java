package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What attributes and metadata promise of a value, as checks that give poison or end the run. */
final class Promises {
  private static final Map<String, Integer> FLOAT_CLASSES =
      Map.ofEntries(
          Map.entry("all", 0x3ff),
          Map.entry("nan", 0x003),
          Map.entry("snan", 0x001),
          Map.entry("qnan", 0x002),
          Map.entry("inf", 0x204),
          Map.entry("ninf", 0x004),
          Map.entry("pinf", 0x200),
          Map.entry("norm", 0x108),
          Map.entry("nnorm", 0x008),
          Map.entry("pnorm", 0x100),
          Map.entry("sub", 0x090),
          Map.entry("nsub", 0x010),
          Map.entry("psub", 0x080),
          Map.entry("zero", 0x060),
          Map.entry("nzero", 0x020),
          Map.entry("pzero", 0x040));

  /** In the order of their checks: what makes poison comes before what forbids it. */
  static final List<String> NAMES =
      List.of(
          "range",
          "nonnull",
          "align",
          "nofpclass",
          "dereferenceable",
          "dereferenceable_or_null",
          "noundef");

  private static final Pattern SEPARATOR = Pattern.compile("[\\s,]+");

  private Promises() {}

  /** The parts, with poison where they break a promise. */
  static List<VirtualRegister> apply(
      LoweringScope scope, IrType type, List<VirtualRegister> parts, List<IrAttribute> attributes) {
    if (attributes.isEmpty()) {
      return parts;
    }
    // The alignment of such an argument is that of the copy.
    boolean isCopied = IrAttribute.has(attributes, "byval");
    List<VirtualRegister> checked = new ArrayList<>(parts);
    List<Leaf> leaves = scope.leaves(type);
    for (String name : NAMES) {
      for (IrAttribute attribute : attributes) {
        for (int i = 0;
            attribute.name().equals(name)
                && !(isCopied && name.equals("align"))
                && i < leaves.size();
            i++) {
          checked.set(i, apply(scope.emit(), leaves.get(i).source(), checked.get(i), attribute));
        }
      }
    }
    return checked;
  }

  private static VirtualRegister apply(
      Emitter emit, IrType type, VirtualRegister value, IrAttribute attribute) {
    return switch (attribute.name()) {
      case "range" -> range(emit, value, attribute);
      case "nonnull" -> emit.excluding(value, BigInteger.ZERO);
      case "align" ->
          emit.call(OwnIntrinsic.ALIGN, value.type(), value, new Immediate(number(attribute)));
      case "nofpclass" -> FloatOperations.excluding(emit, type, value, classes(attribute));
      case "noundef" -> {
        emit.check(OwnIntrinsic.NOUNDEF, value);
        yield value;
      }
      default -> {
        emit.check(
            OwnIntrinsic.DEREFERENCEABLE,
            value,
            new Immediate(attribute.name().endsWith("null") ? 1 : 0),
            new Immediate(number(attribute)));
        yield value;
      }
    };
  }

  /** The promises in an instruction's metadata, as the attributes of the same names. */
  static List<IrAttribute> ofMetadata(IrModule module, IrInstruction instruction) {
    if (instruction.metadata().isEmpty()) {
      return List.of();
    }
    List<IrAttribute> attributes = new ArrayList<>();
    for (String name : NAMES) {
      IrMetadata attached = instruction.metadata().get(name);
      if (attached != null) {
        if (!(module.resolve(attached) instanceof IrMetadata.Node node)) {
          throw new UnsupportedException("!" + name + " that is no list");
        }
        attributes.add(
            IrAttribute.of(
                name,
                node.operands().stream()
                    .map(
                        operand ->
                            operand instanceof IrMetadata.Wrapped number
                                ? String.valueOf(ConstantLowering.integer(number.value()))
                                : "?")
                    .collect(Collectors.joining(", "))));
      }
    }
    return attributes;
  }

  private static VirtualRegister range(Emitter emit, VirtualRegister value, IrAttribute attribute) {
    int bits = value.type().element().bits();
    Stream<Operand> bounds =
        words(attribute).map(word -> IntConstant.of(bits, integer(attribute, word)));
    return emit.call(
        OwnIntrinsic.RANGE,
        value.type(),
        Stream.concat(Stream.of(value), bounds).toArray(Operand[]::new));
  }

  private static int classes(IrAttribute attribute) {
    return words(attribute)
        .mapToInt(
            word ->
                FLOAT_CLASSES.containsKey(word)
                    ? FLOAT_CLASSES.get(word)
                    : integer(attribute, word).intValue())
        .reduce(0, (a, b) -> a | b);
  }

  /** The first one in the attribute's parentheses. */
  static long number(IrAttribute attribute) {
    return integer(attribute, words(attribute).findFirst().orElse("")).longValue();
  }

  static Stream<String> words(IrAttribute attribute) {
    return SEPARATOR.splitAsStream(Objects.requireNonNullElse(attribute.argument(), "").strip());
  }

  static BigInteger integer(IrAttribute attribute, String word) {
    try {
      return new BigInteger(word.replace("true", "1").replace("false", "0"));
    } catch (NumberFormatException e) {
      throw new UnsupportedException(attribute.name() + "(" + attribute.argument() + ")");
    }
  }
}
