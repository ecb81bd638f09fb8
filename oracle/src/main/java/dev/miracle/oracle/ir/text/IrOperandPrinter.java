package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.math.BigInteger;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes operands, attributes, metadata and the operations that constants can hold too. */
final class IrOperandPrinter {
  private static final int FIRST_RELEASE_WITH_SPLAT = 18;
  private static final IrFlag[] FLAGS = IrFlag.values();
  private static final Set<IrFlag> FAST = EnumSet.range(IrFlag.REASSOC, IrFlag.AFN);

  private final IrModule module;
  private final IrMentions mentions;
  private final int release;
  private final StringBuilder out;
  private final Map<String, Map<String, String>> blockNames = new HashMap<>();
  private IrNumbering locals = new IrNumbering();
  private @Nullable IrFunction function;
  private @Nullable Set<IrValue> defined;

  IrOperandPrinter(IrModule module, IrMentions mentions, int release, StringBuilder out) {
    this.module = module;
    this.mentions = mentions;
    this.release = release;
    this.out = out;
  }

  void enter(IrFunction entered) {
    function = entered;
    locals = IrNumbering.of(entered);
    defined = null;
  }

  String local(String name) {
    return locals.spelled(name);
  }

  void type(IrType type) {
    out.append(mentions.type(type));
  }

  <T> void list(String open, List<T> items, Consumer<T> printer, String close) {
    out.append(open);
    for (int i = 0; i < items.size(); i++) {
      out.append(i == 0 ? "" : ", ");
      printer.accept(items.get(i));
    }
    out.append(close);
  }

  /** Each after a space. */
  void attributes(List<IrAttribute> attributes) {
    for (IrAttribute attribute : attributes) {
      out.append(' ').append(spelling(attribute, mentions::type));
    }
  }

  static String spelling(IrAttribute attribute, Function<IrType, String> types) {
    String name = attribute.name();
    String argument = attribute.argument();
    if (attribute.isString()) {
      return IrNames.quoted(name) + (argument == null ? "" : "=" + IrNames.quoted(argument));
    } else if (attribute.type() != null) {
      return name
          + "("
          + types.apply(attribute.type())
          + (argument == null ? "" : " " + argument)
          + ")";
    } else if (argument == null) {
      return name;
    }
    return name.equals("align") ? "align " + argument : name + "(" + argument + ")";
  }

  void typed(IrValue value) {
    type(value.type());
    out.append(' ');
    value(value);
  }

  void value(IrValue value) {
    if (value instanceof IrValue.Local local) {
      out.append('%').append(local(local.name()));
    } else if (value instanceof IrValue.Bits bits) {
      out.append(spelling(bits));
    } else if (value instanceof IrValue.GlobalName global) {
      out.append(mentions.symbol(global.name()));
    } else if (value instanceof IrValue.Zero) {
      out.append(value.type() instanceof IrType.Pointer ? "null" : "zeroinitializer");
    } else if (value instanceof IrValue.Undef) {
      out.append("undef");
    } else if (value instanceof IrValue.Poison) {
      out.append("poison");
    } else if (value instanceof IrValue.Elements elements) {
      elements(value.type(), elements.elements());
    } else if (value instanceof IrValue.Splat splat) {
      splat(splat);
    } else if (value instanceof IrValue.Expression expression) {
      operation(expression.operation(), true);
    } else if (value instanceof IrValue.BlockAddress address) {
      blockAddress(address);
    } else if (value instanceof IrValue.InlineAssembly assembly) {
      out.append("asm ");
      assembly.keywords().forEach(keyword -> out.append(keyword).append(' '));
      out.append(IrNames.quoted(assembly.text()))
          .append(", ")
          .append(IrNames.quoted(assembly.constraints()));
    } else if (value instanceof IrValue.MetadataArgument argument) {
      metadata(argument.metadata());
    } else {
      out.append(mentions.text(((IrValue.Other) value).spelling()));
    }
  }

  private static String spelling(IrValue.Bits value) {
    if (value.type() instanceof IrType.Floating floating) {
      return IrFloatSpelling.print(value.bits(), floating);
    } else if (value.type().equals(IrType.I1)) {
      return Boolean.toString(value.bits().signum() != 0);
    }
    BigInteger signed = value.signed();
    return signed.bitLength() < Long.SIZE ? Long.toString(signed.longValue()) : signed.toString();
  }

  private void elements(IrType type, List<IrValue> elements) {
    if (type instanceof IrType.Struct struct) {
      list(struct.packed() ? "<{ " : "{ ", elements, this::typed, struct.packed() ? " }>" : " }");
    } else if (type instanceof IrType.Vector) {
      list("<", elements, this::typed, ">");
    } else if (type.member(0).equals(IrType.I8)
        && elements.stream().allMatch(IrValue.Bits.class::isInstance)) {
      byte[] bytes = new byte[elements.size()];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = ((IrValue.Bits) elements.get(i)).bits().byteValue();
      }
      out.append('c').append(IrNames.quoted(bytes));
    } else {
      list("[", elements, this::typed, "]");
    }
  }

  private void splat(IrValue.Splat splat) {
    IrType type = splat.type();
    if (release >= FIRST_RELEASE_WITH_SPLAT) {
      list("splat (", List.of(splat.element()), this::typed, ")");
    } else if (type instanceof IrType.Vector vector && vector.scalable()) {
      IrValue poison = new IrValue.Poison(type);
      List<IrValue> inserted = List.of(poison, splat.element(), new IrValue.Bits(IrType.I64, 0));
      IrValue first =
          new IrValue.Expression(IrInstruction.of(null, IrOpcode.INSERTELEMENT, type, inserted));
      list(
          "shufflevector (",
          List.of(first, poison, new IrValue.Zero(type.withScalar(IrType.I32))),
          this::typed,
          ")");
    } else {
      elements(type, Collections.nCopies(type.laneCount(), splat.element()));
    }
  }

  private void blockAddress(IrValue.BlockAddress address) {
    String symbol = mentions.symbol(address.function());
    IrFunction owner = module.function(address.function()).orElse(null);
    String block = null;
    if (owner != null) {
      block =
          owner.unread() != null
              ? IrNames.spelled(address.block())
              : blockNames
                  .computeIfAbsent(owner.name(), unused -> blockNames(owner))
                  .get(address.block());
    }
    if (block == null) {
      // What LLVM itself leaves of the address of a block that it deletes.
      out.append("inttoptr (i32 1 to ").append(mentions.type(address.type())).append(')');
    } else {
      out.append("blockaddress(").append(symbol).append(", %").append(block).append(')');
    }
  }

  private static Map<String, String> blockNames(IrFunction owner) {
    IrNumbering numbering = IrNumbering.of(owner);
    Map<String, String> names = new HashMap<>();
    owner.blocks().forEach(block -> names.put(block.name(), numbering.spelled(block.name())));
    return names;
  }

  /** Each after a space, but for those that stand before {@code call}. */
  void flags(Set<IrFlag> flags) {
    if (flags.isEmpty()) {
      return;
    }
    boolean isFast = flags.containsAll(FAST);
    out.append(isFast ? " fast" : "");
    for (IrFlag flag : FLAGS) {
      if (flags.contains(flag)
          && flag.compareTo(IrFlag.TAIL) < 0
          && !(isFast && flag.isFastMath())) {
        out.append(' ').append(flag.spelling());
      }
    }
  }

  /** From the opcode on, for all that {@link IrOperationParser} reads. */
  void operation(IrInstruction operation, boolean isConstant) {
    IrOpcode opcode = operation.opcode();
    out.append(opcode.spelling());
    flags(operation.flags());
    if (operation.detail() instanceof IrDetail.Predicate predicate) {
      out.append(' ').append(predicate.name());
    }
    out.append(isConstant ? " (" : " ");
    if (operation.detail() instanceof IrDetail.SourceType source) {
      type(source.type());
      out.append(", ");
    }
    if (!isConstant && IrOperandRules.sharesType(opcode)) {
      typed(operation.operand(0));
      out.append(", ");
      value(operation.operand(1));
    } else {
      list("", operation.operands(), this::typed, "");
    }
    if (operation.detail() instanceof IrDetail.Indices indices) {
      indices.path().forEach(index -> out.append(", ").append(index));
    } else if (opcode.kind() == IrOpcode.Kind.CAST) {
      out.append(" to ");
      type(operation.type());
    }
    out.append(isConstant ? ")" : "");
  }

  void metadata(IrMetadata metadata) {
    if (metadata instanceof IrMetadata.Reference reference) {
      out.append(mentions.node(reference.id()));
    } else if (metadata instanceof IrMetadata.Node node) {
      list("!{", node.operands(), this::metadata, "}");
    } else if (metadata instanceof IrMetadata.Text text) {
      out.append('!').append(IrNames.quoted(text.text()));
    } else if (metadata instanceof IrMetadata.Wrapped wrapped) {
      described(wrapped.value());
    } else if (metadata instanceof IrMetadata.Values values) {
      list("!DIArgList(", values.values(), this::described, ")");
    } else {
      out.append(mentions.text(((IrMetadata.Other) metadata).spelling()));
    }
  }

  /** Metadata keeps no value alive, so its value may be gone. */
  private void described(IrValue value) {
    typed(exists(value) ? value : new IrValue.Undef(value.type()));
  }

  private boolean exists(IrValue value) {
    if (value instanceof IrValue.GlobalName global) {
      return mentions.exists(global.name());
    } else if (value instanceof IrValue.Expression expression) {
      return expression.operation().operands().stream().allMatch(this::exists);
    } else if (value instanceof IrValue.Elements elements) {
      return elements.elements().stream().allMatch(this::exists);
    } else if (!(value instanceof IrValue.Local) || function == null) {
      return true;
    }
    if (defined == null) {
      defined =
          Stream.<IrValue>concat(
                  IntStream.range(0, function.parameterNames().size())
                      .mapToObj(function::parameter),
                  function
                      .instructions()
                      .filter(each -> each.name() != null)
                      .map(IrInstruction::result))
              .collect(Collectors.toSet());
    }
    return defined.contains(value);
  }
}
