package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;
import java.util.TreeMap;

/** Writes the blocks of a function. */
final class IrInstructionPrinter {
  private static final List<IrFlag> TAIL_FLAGS =
      List.of(IrFlag.TAIL, IrFlag.MUSTTAIL, IrFlag.NOTAIL);

  private final IrFunction function;
  private final IrOperandPrinter values;
  private final StringBuilder out;

  IrInstructionPrinter(IrFunction function, IrOperandPrinter values, StringBuilder out) {
    this.function = function;
    this.values = values;
    this.out = out;
  }

  void blocks() {
    boolean isEntry = true;
    for (IrBlock block : function.blocks()) {
      if (!isEntry || !IrNames.isNumber(block.name())) {
        out.append(isEntry ? "" : "\n").append(values.local(block.name())).append(":\n");
      }
      isEntry = false;
      for (IrInstruction instruction : block.instructions()) {
        out.append("  ");
        instruction(instruction);
        out.append('\n');
      }
    }
  }

  void instruction(IrInstruction instruction) {
    if (instruction.name() != null && instruction.type() != IrType.Special.VOID) {
      out.append('%').append(values.local(instruction.name())).append(" = ");
    }
    if (instruction.detail() instanceof IrDetail.Call call) {
      call(instruction, call);
    } else if (instruction.opcode().kind() == IrOpcode.Kind.TERMINATOR) {
      out.append(instruction.opcode().spelling());
      terminator(instruction);
    } else if (instruction.opcode() == IrOpcode.PHI) {
      phi(instruction);
    } else if (instruction.opcode().kind() == IrOpcode.Kind.MEMORY) {
      memory(instruction);
    } else {
      values.operation(instruction, false);
    }
    if (!instruction.metadata().isEmpty()) {
      new TreeMap<>(instruction.metadata())
          .forEach(
              (kind, node) -> {
                out.append(", !").append(kind).append(' ');
                values.metadata(node);
              });
    }
  }

  private void terminator(IrInstruction instruction) {
    List<IrValue> operands = instruction.operands();
    List<String> labels = instruction.labels();
    if (!operands.isEmpty()) {
      out.append(' ');
      values.typed(operands.get(0));
    }
    switch (instruction.opcode()) {
      case RET -> out.append(operands.isEmpty() ? " void" : "");
      case BR -> values.list(operands.isEmpty() ? " " : ", ", labels, this::label, "");
      case INDIRECTBR -> values.list(", [", labels, this::label, "]");
      case SWITCH -> {
        values.list(", ", labels.subList(0, 1), this::label, " [");
        for (int i = 1; i < labels.size(); i++) {
          out.append("\n    ");
          values.typed(operands.get(i));
          out.append(", ");
          label(labels.get(i));
        }
        out.append("\n  ]");
      }
      default -> {}
    }
  }

  private void label(String block) {
    out.append("label %").append(values.local(block));
  }

  private void phi(IrInstruction phi) {
    out.append("phi");
    values.flags(phi.flags());
    out.append(' ');
    values.type(phi.type());
    for (int i = 0; i < phi.labels().size(); i++) {
      out.append(i == 0 ? " [ " : ", [ ");
      values.value(phi.operand(i));
      out.append(", %").append(values.local(phi.labels().get(i))).append(" ]");
    }
  }

  private void memory(IrInstruction instruction) {
    IrOpcode opcode = instruction.opcode();
    IrDetail.Access access =
        instruction.detail() instanceof IrDetail.Access it ? it : new IrDetail.Access(0);
    boolean saysAtomic = opcode == IrOpcode.LOAD || opcode == IrOpcode.STORE;
    out.append(opcode.spelling())
        .append(saysAtomic && !access.orderings().isEmpty() ? " atomic" : "");
    values.flags(instruction.flags());
    if (instruction.detail() instanceof IrDetail.Allocation allocation) {
      out.append(' ');
      values.type(allocation.type());
      values.list(
          instruction.operands().isEmpty() ? "" : ", ", instruction.operands(), values::typed, "");
      alignment(allocation.alignment());
      addressSpace(", ", instruction.type());
      return;
    }
    if (access.operation() != null) {
      out.append(' ').append(access.operation());
    } else if (opcode == IrOpcode.LOAD) {
      values.list(" ", List.of(instruction.type()), values::type, ",");
    }
    values.list(opcode == IrOpcode.FENCE ? "" : " ", instruction.operands(), values::typed, "");
    if (opcode == IrOpcode.VA_ARG) {
      values.list(", ", List.of(instruction.type()), values::type, "");
    }
    if (access.scope() != null && !access.orderings().isEmpty()) {
      out.append(" syncscope(").append(IrNames.quoted(access.scope())).append(')');
    }
    access.orderings().forEach(ordering -> out.append(' ').append(ordering));
    alignment(access.alignment());
  }

  private void alignment(long alignment) {
    if (alignment != 0) {
      out.append(", align ").append(alignment);
    }
  }

  private void addressSpace(String separator, IrType type) {
    if (type instanceof IrType.Pointer pointer && pointer.addressSpace() != 0) {
      out.append(separator).append("addrspace(").append(pointer.addressSpace()).append(')');
    }
  }

  private void call(IrInstruction instruction, IrDetail.Call call) {
    IrCallAttributes attributes = call.attributes();
    for (IrFlag flag : TAIL_FLAGS) {
      if (instruction.has(flag)) {
        out.append(flag.spelling()).append(' ');
      }
    }
    out.append("call");
    values.flags(instruction.flags());
    out.append(attributes.convention().isEmpty() ? "" : " ").append(attributes.convention());
    values.attributes(attributes.ofResult());
    addressSpace(" ", instruction.operand(0).type());
    out.append(' ');
    values.type(call.signature().variadic() ? call.signature() : call.signature().result());
    out.append(' ');
    values.value(instruction.operand(0));
    out.append('(');
    List<IrValue> arguments = instruction.arguments();
    for (int i = 0; i < arguments.size(); i++) {
      out.append(i == 0 ? "" : ", ");
      values.type(arguments.get(i).type());
      values.attributes(
          i < attributes.ofArguments().size() ? attributes.ofArguments().get(i) : List.of());
      out.append(' ');
      values.value(arguments.get(i));
    }
    if (instruction.has(IrFlag.MUSTTAIL) && function.signature().variadic()) {
      out.append(arguments.isEmpty() ? "..." : ", ...");
    }
    out.append(')');
    values.attributes(attributes.ofFunction());
    if (!call.bundles().isEmpty()) {
      values.list(
          " [ ",
          call.bundles(),
          bundle ->
              values.list(
                  IrNames.quoted(bundle.tag()) + "(", bundle.operands(), values::typed, ")"),
          " ]");
    }
  }
}
