package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.text.IrLexer.Kind;
import dev.miracle.oracle.ir.text.IrLexer.Position;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads operands, constants and metadata. */
final class IrOperandParser {
  private static final List<IrValue> BYTES =
      IntStream.range(0, 1 << Byte.SIZE)
          .<IrValue>mapToObj(i -> new IrValue.Bits(IrType.I8, i))
          .toList();

  private static final Set<String> ASSEMBLY_KEYWORDS =
      Set.of("sideeffect", "alignstack", "inteldialect", "unwind");

  private final IrLexer in;
  private final IrTypeParser types;
  private final IrOperationParser operations;

  IrOperandParser(IrLexer in, IrTypeParser types) {
    this.in = in;
    this.types = types;
    operations = new IrOperationParser(in, types, this);
  }

  IrOperationParser operations() {
    return operations;
  }

  IrValue typed() {
    return value(types.valueType());
  }

  IrValue typedConstant() {
    return constant(types.valueType());
  }

  IrValue value(IrType type) {
    if (type == IrType.Special.METADATA) {
      return new IrValue.MetadataArgument(metadata(true));
    }
    return in.is(Kind.LOCAL)
        ? new IrValue.Local(type, in.takeName(Kind.LOCAL, "a value"))
        : constant(type);
  }

  IrValue constant(IrType type) {
    Position at = in.position();
    IrValue value = in.nested(() -> unchecked(type));
    if (!IrTypeRules.same(value.type(), type)) {
      throw in.error(at, "this constant has the type " + value.type() + ", not " + type);
    }
    return value;
  }

  private IrValue unchecked(IrType type) {
    if (in.is(Kind.NUMBER)) {
      return number(type);
    } else if (in.is(Kind.GLOBAL)) {
      return new IrValue.GlobalName(pointer(type), in.takeName(Kind.GLOBAL, "a name"));
    } else if (in.is(Kind.WORD)) {
      return keyword(type);
    }
    Position at = in.position();
    boolean isAngled = in.accept("<");
    if (in.accept("{")) {
      List<IrValue> fields = in.listUntil("}", this::typedConstant);
      if (isAngled) {
        in.expect(">");
      }
      return elements(
          type, type instanceof IrType.Struct struct && struct.packed() == isAngled, fields, at);
    } else if (isAngled) {
      boolean fits = type instanceof IrType.Vector vector && !vector.scalable();
      return elements(type, fits, in.listUntil(">", this::typedConstant), at);
    } else if (in.accept("[")) {
      return elements(
          type, type instanceof IrType.Array, in.listUntil("]", this::typedConstant), at);
    }
    throw in.expected("a constant of the type " + type);
  }

  private IrType pointer(IrType type) {
    if (!(type instanceof IrType.Pointer)) {
      throw in.expected("a value of the type " + type);
    }
    return type;
  }

  private IrValue elements(IrType type, boolean isOfKind, List<IrValue> elements, Position at) {
    if (!isOfKind || !IrTypeRules.holds(type, elements)) {
      throw in.error(at, "these elements do not make a " + type);
    }
    return new IrValue.Elements(type, elements);
  }

  private IrValue number(IrType type) {
    if (type instanceof IrType.Int) {
      return new IrValue.Bits(type, in.takeInteger());
    }
    Position at = in.position();
    StringBuilder spelling = new StringBuilder(in.take());
    if (spelling.toString().endsWith("nan") && in.accept("(")) {
      spelling.append('(').append(in.take()).append(')');
      in.expect(")");
    }
    if (type instanceof IrType.Other) {
      return new IrValue.Other(type, in.spellingFrom(at));
    }
    Optional<BigInteger> bits =
        type instanceof IrType.Floating floating
            ? IrFloatSpelling.parse(spelling.toString(), floating)
            : Optional.empty();
    if (bits.isEmpty()) {
      in.moveTo(at);
      throw in.expected("a value of the type " + type);
    }
    return new IrValue.Bits(type, bits.get());
  }

  private IrValue keyword(IrType type) {
    Position at = in.position();
    IrOpcode opcode = IrOperationParser.OPCODES.get(in.text());
    if (opcode != null) {
      return operations.expression(opcode);
    } else if (in.text().startsWith("0x", 1)) {
      return number(type);
    }
    String word = in.take();
    return switch (word) {
      case "true", "false" -> new IrValue.Bits(IrType.I1, word.equals("true") ? 1 : 0);
      case "undef" -> new IrValue.Undef(type);
      case "poison" -> new IrValue.Poison(type);
      case "zeroinitializer" -> new IrValue.Zero(type);
      case "null" -> new IrValue.Zero(type instanceof IrType.Pointer ? type : IrType.PTR);
      case "c" -> string(type, at);
      case "splat" -> splat(type);
      case "blockaddress" -> blockAddress(pointer(type));
      case "asm" -> assembly(pointer(type));
      case "none" -> new IrValue.Other(type, word);
      case "dso_local_equivalent", "no_cfi" -> {
        in.takeName(Kind.GLOBAL, "a function");
        yield new IrValue.Other(type, in.spellingFrom(at));
      }
      case "ptrauth" -> {
        in.skipGroup("(", ")");
        yield new IrValue.Other(type, in.spellingFrom(at));
      }
      default -> {
        in.moveTo(at);
        throw in.expected("a value of the type " + type);
      }
    };
  }

  private IrValue string(IrType type, Position at) {
    byte[] bytes = IrNames.bytes(in.takeQuoted());
    if (type instanceof IrType.Array array && array.element() instanceof IrType.Other) {
      return new IrValue.Other(type, in.spellingFrom(at));
    }
    List<IrValue> elements = new ArrayList<>(bytes.length);
    for (byte each : bytes) {
      elements.add(BYTES.get(Byte.toUnsignedInt(each)));
    }
    return new IrValue.Elements(new IrType.Array(bytes.length, IrType.I8), elements);
  }

  private IrValue splat(IrType type) {
    if (!(type instanceof IrType.Vector)) {
      throw in.error("a splat is a vector, not " + type);
    }
    in.expect("(");
    IrValue lane = typedConstant();
    in.expect(")");
    return new IrValue.Splat(type.withScalar(lane.type()), lane);
  }

  private IrValue blockAddress(IrType type) {
    in.expect("(");
    String function = in.takeName(Kind.GLOBAL, "a function");
    in.expect(",");
    String block = in.takeName(Kind.LOCAL, "a block");
    in.expect(")");
    return new IrValue.BlockAddress(type, function, block);
  }

  private IrValue assembly(IrType type) {
    List<String> keywords = new ArrayList<>();
    while (ASSEMBLY_KEYWORDS.contains(in.text())) {
      keywords.add(in.take());
    }
    String text = in.takeString();
    in.expect(",");
    return new IrValue.InlineAssembly(type, List.copyOf(keywords), text, in.takeString());
  }

  /** Only the argument of a call {@code mayBeLocal}. */
  IrMetadata metadata(boolean mayBeLocal) {
    return in.nested(() -> node(mayBeLocal));
  }

  private IrMetadata node(boolean mayBeLocal) {
    Position at = in.position();
    boolean distinct = in.accept("distinct");
    if (in.accept("!")) {
      if (in.is(Kind.STRING)) {
        return new IrMetadata.Text(in.takeString());
      }
      in.expect("{");
      return new IrMetadata.Node(in.listUntil("}", () -> metadata(false)), distinct);
    } else if (mayBeLocal && in.accept("!DIArgList")) {
      in.expect("(");
      return new IrMetadata.Values(in.listUntil(")", this::typed));
    } else if (in.is(Kind.METADATA)) {
      String name = in.takeName(Kind.METADATA, "metadata");
      if (IrNames.isNumber(name)) {
        return new IrMetadata.Reference(name);
      }
      in.skipGroup("(", ")");
      return new IrMetadata.Other(in.spellingFrom(at));
    } else if (in.accept("null")) {
      return new IrMetadata.Other("null");
    }
    return new IrMetadata.Wrapped(mayBeLocal ? typed() : typedConstant());
  }
}
