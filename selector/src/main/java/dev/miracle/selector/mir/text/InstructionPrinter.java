package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ConstantPoolIndex;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Intrinsic;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.MemoryAccess.Attribute;
import dev.miracle.selector.mir.NumberKind;
import dev.miracle.selector.mir.OpaqueOperand;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.SubRegisterIndex;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes one instruction as LLVM does, less what LLVM can work out again. */
final class InstructionPrinter {
  private final StringBuilder out;
  private final Function<Operand, String> names;
  private final Function<List<IntConstant>, String> ranges;
  private final Dialect dialect;
  private final Function<VirtualRegister, NumberKind> kinds;

  /**
   * A printer that appends to {@code out}.
   *
   * @param names spells each virtual register, block and stack object
   * @param ranges spells the metadata after {@code !range}
   */
  InstructionPrinter(
      StringBuilder out,
      Function<Operand, String> names,
      Function<List<IntConstant>, String> ranges,
      Dialect dialect,
      Function<VirtualRegister, NumberKind> kinds) {
    this.dialect = dialect;
    this.kinds = kinds;
    this.out = out;
    this.names = names;
    this.ranges = ranges;
  }

  static String spelling(Attribute attribute) {
    return attribute.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** What LLVM assumes of an access that states no alignment. */
  static long naturalAlignment(Type type) {
    return type.bytes() <= 1 ? 1 : Long.highestOneBit(type.bytes() - 1L) << 1;
  }

  static String tuple(List<IntConstant> values) {
    return values.stream()
        .map(InstructionPrinter::constant)
        .collect(Collectors.joining(", ", "!{", "}"));
  }

  void print(Instruction instruction) {
    for (int i = 0; i < instruction.defCount(); i++) {
      out.append(i == 0 ? "" : ", ");
      definition(instruction.operand(i));
    }
    out.append(instruction.defCount() == 0 ? "" : " = ");
    for (int rest = instruction.flags(); rest != 0; rest &= rest - 1) {
      out.append(Flag.values()[Integer.numberOfTrailingZeros(rest)].spelling()).append(' ');
    }
    out.append(dialect.name(instruction.opcode()));
    String separator = " ";
    List<PhysicalRegister> implicitDefs = new ArrayList<>(instruction.implicitDefs());
    for (int i = instruction.defCount(); i < instruction.explicitCount(); i++) {
      out.append(separator);
      if (instruction.opcode() instanceof TargetOpcode opcode
          && opcode.isLateDef(i)
          && instruction.operand(i) instanceof PhysicalRegister written
          && implicitDefs.contains(written)) {
        out.append("def ");
        if (!opcode.implicitDefs().contains(written)) {
          implicitDefs.remove(written);
        }
      }
      use(instruction, i);
      separator = ", ";
    }
    for (PhysicalRegister register : implicitDefs) {
      out.append(separator).append("implicit-def ").append(register);
      separator = ", ";
    }
    for (int i = instruction.explicitCount(); i < instruction.operandCount(); i++) {
      out.append(separator).append("implicit ");
      use(instruction, i);
      separator = ", ";
    }
    separator = " :: ";
    for (MemoryAccess access : instruction.accesses()) {
      out.append(separator);
      access(access, kindInMemory(instruction));
      separator = ", ";
    }
  }

  private void definition(Operand operand) {
    out.append(text(operand));
    VirtualRegister register =
        operand instanceof SubRegister part
            ? part.register()
            : operand instanceof VirtualRegister whole ? whole : null;
    if (register != null) {
      Object constraint =
          register.registerClass() == null ? register.bank() : register.registerClass();
      out.append(':').append(constraint == null ? "_" : constraint);
      type(register);
    }
  }

  private void use(Instruction instruction, int index) {
    if (instruction.operand(index) instanceof VirtualRegister register
        && register.definition() == null) {
      definition(register);
      return;
    }
    out.append(text(instruction.operand(index)));
    if (instruction.operand(index) instanceof VirtualRegister register
        && !isTypeImplied(instruction, index)) {
      type(register);
    }
  }

  /** Whether the form gives this operand the type of an earlier one. */
  private static boolean isTypeImplied(Instruction instruction, int index) {
    if (!(instruction.opcode() instanceof GenericOpcode opcode)
        || opcode.form().isVariadic()
        || index >= opcode.form().operandCount()) {
      return false;
    }
    int typeIndex = opcode.form().typeIndex(index);
    for (int earlier = 0; earlier < index; earlier++) {
      if (typeIndex >= 0 && opcode.form().typeIndex(earlier) == typeIndex) {
        return true;
      }
    }
    return false;
  }

  private void type(VirtualRegister register) {
    if (register.type() != Type.NONE) {
      out.append('(').append(kinds.apply(register).spell(register.type())).append(')');
    }
  }

  private String text(Operand operand) {
    if (operand instanceof VirtualRegister
        || operand instanceof Block
        || operand instanceof StackObject) {
      return names.apply(operand);
    } else if (operand instanceof SubRegister part) {
      return names.apply(part.register()) + "." + part.index().name();
    } else if (operand instanceof Immediate immediate) {
      return Long.toString(immediate.value());
    } else if (operand instanceof IntConstant constant) {
      return constant(constant);
    } else if (operand instanceof FloatConstant constant) {
      return Floats.print(constant);
    } else if (operand instanceof IntPredicate predicate) {
      return "intpred(" + predicate.spelling() + ")";
    } else if (operand instanceof FloatPredicate predicate) {
      return "floatpred(" + predicate.spelling() + ")";
    } else if (operand instanceof ShuffleMask mask) {
      return mask.lanes().stream()
          .map(lane -> lane < 0 ? "undef" : lane.toString())
          .collect(Collectors.joining(", ", "shufflemask(", ")"));
    } else if (operand instanceof SubRegisterIndex index) {
      return "%subreg." + index.name();
    } else if (operand instanceof RegisterMask mask) {
      return mask.name();
    } else if (operand instanceof Intrinsic intrinsic) {
      return "intrinsic(@" + Names.forSymbol(intrinsic.name()) + ")";
    } else if (operand instanceof JumpTableIndex table) {
      return address(table.targetFlags(), "%jump-table." + table.id(), 0);
    } else if (operand instanceof ConstantPoolIndex constant) {
      return address(constant.targetFlags(), "%const." + constant.id(), constant.offset());
    } else if (operand instanceof Symbol symbol) {
      String name = (symbol.external() ? "&" : "@") + Names.forSymbol(symbol.name());
      return address(symbol.targetFlags(), name, symbol.offset());
    }
    return operand instanceof OpaqueOperand opaque ? opaque.text() : operand.toString();
  }

  private static String constant(IntConstant constant) {
    return constant.bits() == 1 ? "i1 " + (constant.signed() != 0) : constant.toString();
  }

  private static String address(String targetFlags, String base, long offset) {
    String name = targetFlags.isEmpty() ? base : "target-flags(" + targetFlags + ") " + base;
    return offset == 0 ? name : -offset > 0 ? name + " - " + -offset : name + " + " + offset;
  }

  /**
   * That of the value that is moved. Memory intrinsics, which have none, access bytes of no kind.
   */
  private NumberKind kindInMemory(Instruction instruction) {
    int value = instruction.opcode() == GenericOpcode.G_INDEXED_STORE ? 1 : 0;
    VirtualRegister register =
        value < instruction.operandCount() ? instruction.virtualAt(value) : null;
    return register != null && register.type().element().isScalar()
        ? kinds.apply(register)
        : NumberKind.ANY;
  }

  private void access(MemoryAccess access, NumberKind kind) {
    out.append('(');
    for (Attribute attribute : Attribute.values()) {
      if (access.has(attribute)) {
        out.append(spelling(attribute)).append(' ');
      }
    }
    if (access.isAtomic()) {
      out.append(access.ordering()).append(' ');
    }
    out.append(access.type() == Type.NONE ? "unknown-size" : "(" + kind.spell(access.type()) + ")");
    // Releases disagree on the default for a size that is no power of two.
    if (access.alignment() != access.type().bytes()) {
      out.append(", align ").append(access.alignment());
    }
    if (!access.range().isEmpty()) {
      out.append(", !range ").append(ranges.apply(access.range()));
    }
    if (access.addressSpace() != 0) {
      out.append(", addrspace ").append(access.addressSpace());
    }
    out.append(')');
  }
}
