package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.text.IrLexer.Kind;
import dev.miracle.oracle.ir.text.IrLexer.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one instruction. */
final class IrInstructionParser {
  private static final Set<String> ORDERINGS =
      Set.of("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst");
  private static final IrType VOID = IrType.Special.VOID;

  private final IrLexer in;
  private final IrTypeParser types;
  private final IrOperandParser values;
  private final IrAttributeParser attributes;
  private final Set<IrFlag> flags = EnumSet.noneOf(IrFlag.class);
  private final List<IrValue> operands = new ArrayList<>();
  private final List<String> labels = new ArrayList<>();
  private IrDetail detail = IrDetail.NONE;

  IrInstructionParser(
      IrLexer in, IrTypeParser types, IrOperandParser values, IrAttributeParser attributes) {
    this.in = in;
    this.types = types;
    this.values = values;
    this.attributes = attributes;
  }

  /** After the name, which the result lacks. */
  IrInstruction instruction(int line) {
    flags.clear();
    operands.clear();
    labels.clear();
    detail = IrDetail.NONE;
    if (in.is("tail") || in.is("musttail") || in.is("notail")) {
      values.operations().flags(flags);
    }
    IrOpcode opcode = IrOperationParser.OPCODES.get(in.text());
    if (opcode == null) {
      throw in.expected("an instruction");
    }
    in.advance();
    boolean isAtomic = (opcode == IrOpcode.LOAD || opcode == IrOpcode.STORE) && in.accept("atomic");
    if (opcode.kind() != IrOpcode.Kind.TERMINATOR) {
      values.operations().flags(flags);
    }
    IrType type = rest(opcode, isAtomic);
    Map<String, IrMetadata> attachments = new HashMap<>();
    while (in.accept(",")) {
      attachments.put(
          in.takeName(Kind.METADATA, "an attachment such as '!range'"), values.metadata(false));
    }
    return new IrInstruction(
        null, opcode, type, operands, labels, flags, detail, attachments, line);
  }

  /** A debug record, as the call that releases before 19 write for it and later ones still read. */
  IrInstruction debugRecord() {
    Position at = in.position();
    String callee = "llvm.dbg." + in.take().substring("#dbg_".length());
    in.expect("(");
    List<IrMetadata> nodes = in.listUntil(")", () -> values.metadata(true));
    if (nodes.size() < 2) {
      throw in.error(at, "a debug record needs a subject and a location");
    }
    IrMetadata location = nodes.remove(nodes.size() - 1);
    IrType.Signature signature =
        new IrType.Signature(
            VOID, Collections.nCopies(nodes.size(), IrType.Special.METADATA), false);
    List<IrValue> all =
        new ArrayList<>(List.of(new IrValue.GlobalName(types.pointerTo(signature, 0), callee)));
    nodes.forEach(node -> all.add(new IrValue.MetadataArgument(node)));
    IrDetail call = IrDetail.Call.plain(signature);
    return new IrInstruction(
        null,
        IrOpcode.CALL,
        VOID,
        all,
        List.of(),
        Set.of(),
        call,
        Map.of("dbg", location),
        at.line());
  }

  private IrType rest(IrOpcode opcode, boolean isAtomic) {
    return switch (opcode) {
      case PHI -> phi();
      case CALL -> call();
      case ALLOCA -> alloca();
      case LOAD -> {
        IrType type = types.valueType();
        in.expect(",");
        access(1, isAtomic ? 1 : 0, null);
        yield type;
      }
      case STORE -> access(2, isAtomic ? 1 : 0, null);
      case FENCE -> access(0, 1, null);
      case ATOMICRMW -> {
        if (!IrOperandRules.isUpdate(in.text())) {
          throw in.expected("an operation of atomicrmw");
        }
        access(2, 1, in.take());
        yield operands.get(1).type();
      }
      case CMPXCHG -> {
        access(3, 2, null);
        yield new IrType.Struct(List.of(operands.get(1).type(), IrType.I1));
      }
      case VA_ARG -> {
        operands.add(values.typed());
        in.expect(",");
        yield types.valueType();
      }
      case RET, BR, SWITCH, INDIRECTBR, UNREACHABLE -> terminator(opcode);
      default -> {
        IrInstruction operation = values.operations().operation(opcode, flags, false);
        operands.addAll(operation.operands());
        detail = operation.detail();
        yield operation.type();
      }
    };
  }

  private IrType terminator(IrOpcode opcode) {
    if (opcode == IrOpcode.RET) {
      IrType type = types.type();
      if (type != VOID) {
        operands.add(values.value(type));
      }
    } else if (opcode == IrOpcode.BR && in.is("label")) {
      labels.add(label());
    } else if (opcode != IrOpcode.UNREACHABLE) {
      operands.add(values.typed());
      in.expect(",");
      destinations(opcode);
    }
    return VOID;
  }

  private void destinations(IrOpcode opcode) {
    if (opcode == IrOpcode.INDIRECTBR) {
      in.expect("[");
      labels.addAll(in.listUntil("]", this::label));
      return;
    }
    labels.add(label());
    if (opcode == IrOpcode.BR) {
      in.expect(",");
      labels.add(label());
      return;
    }
    in.expect("[");
    while (!in.accept("]")) {
      operands.add(values.typedConstant());
      in.expect(",");
      labels.add(label());
    }
  }

  private String label() {
    in.expect("label");
    return in.takeName(Kind.LOCAL, "a block");
  }

  private IrType phi() {
    IrType type = types.valueType();
    for (boolean more = in.is("["); more; more = in.acceptOperandComma()) {
      in.expect("[");
      operands.add(values.value(type));
      in.expect(",");
      labels.add(in.takeName(Kind.LOCAL, "a block"));
      in.expect("]");
    }
    return type;
  }

  private IrType alloca() {
    IrType type = types.valueType();
    long alignment = 0;
    int space = 0;
    while (in.acceptOperandComma()) {
      if (in.accept("align")) {
        alignment = in.takeAlignment();
      } else if (in.is("addrspace")) {
        space = types.addressSpace();
      } else {
        operands.add(values.typed());
      }
    }
    detail = new IrDetail.Allocation(type, alignment);
    return types.pointerTo(type, space);
  }

  private IrType access(int operandCount, int orderingCount, @Nullable String operation) {
    for (int i = 0; i < operandCount; i++) {
      if (i > 0) {
        in.expect(",");
      }
      operands.add(values.typed());
    }
    String scope = null;
    if (orderingCount > 0 && in.accept("syncscope")) {
      in.expect("(");
      scope = in.takeString();
      in.expect(")");
    }
    List<String> orderings = new ArrayList<>();
    while (orderings.size() < orderingCount) {
      if (!ORDERINGS.contains(in.text())) {
        throw in.expected("an ordering such as 'seq_cst'");
      }
      orderings.add(in.take());
    }
    long alignment = 0;
    if (operandCount > 0 && in.acceptOperandComma()) {
      in.expect("align");
      alignment = in.takeAlignment();
    }
    detail = new IrDetail.Access(alignment, orderings, scope, operation);
    return VOID;
  }

  private IrType call() {
    String convention = attributes.convention();
    List<IrAttribute> ofResult = attributes.ofValue();
    int space = types.addressSpace();
    IrType written = types.type();
    IrValue callee = values.value(new IrType.Pointer(space, null));
    List<List<IrAttribute>> ofArguments = new ArrayList<>();
    in.expect("(");
    // A musttail call passes its caller's variable arguments on with an ellipsis.
    while (!in.is(")") && !in.accept("...")) {
      IrType type = types.valueType();
      ofArguments.add(attributes.ofValue());
      operands.add(values.value(type));
      if (!in.is(")") && !in.accept(",")) {
        throw in.expected("',' or ')'");
      }
    }
    in.expect(")");
    IrType.Signature signature =
        written instanceof IrType.Signature whole
            ? whole
            : new IrType.Signature(written, operands.stream().map(IrValue::type).toList(), false);
    operands.add(0, withType(callee, types.pointerTo(signature, space)));
    IrCallAttributes all =
        new IrCallAttributes(convention, ofResult, ofArguments, attributes.ofFunction());
    detail =
        new IrDetail.Call(
            signature, all, in.accept("[") ? in.listUntil("]", this::bundle) : List.of());
    return signature.result();
  }

  /** The type of a typed pointer to the callee is known only after the arguments. */
  private static IrValue withType(IrValue callee, IrType type) {
    if (callee instanceof IrValue.Local local) {
      return new IrValue.Local(type, local.name());
    }
    return callee instanceof IrValue.GlobalName global
        ? new IrValue.GlobalName(type, global.name())
        : callee;
  }

  private IrDetail.Bundle bundle() {
    String tag = in.takeString();
    in.expect("(");
    return new IrDetail.Bundle(tag, List.copyOf(in.listUntil(")", values::typed)));
  }
}
