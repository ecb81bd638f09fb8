package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Edits that keep every instruction, but give it a simpler opcode or simpler constants. */
final class IrOperandEdits {
  /** The most ordinary first. */
  private static final List<IrOpcode> PLAIN =
      List.of(
          IrOpcode.RET,
          IrOpcode.BR,
          IrOpcode.BITCAST,
          IrOpcode.TRUNC,
          IrOpcode.ZEXT,
          IrOpcode.EXTRACTELEMENT,
          IrOpcode.ADD,
          IrOpcode.XOR,
          IrOpcode.FADD);

  private static final Map<IrOpcode, IrOpcode> SIMPLER_CASTS =
      Map.of(
          IrOpcode.SEXT,
          IrOpcode.ZEXT,
          IrOpcode.SITOFP,
          IrOpcode.UITOFP,
          IrOpcode.FPTOSI,
          IrOpcode.FPTOUI);
  private static final List<String> PREDICATES = List.of("eq", "ult", "slt", "oeq", "olt");

  /** Intrinsics of one signature that LLVM mostly handles in one place, the plainest first. */
  private static final List<List<String>> SIBLINGS =
      Stream.of(
              "uadd.with.overflow sadd.with.overflow usub.with.overflow ssub.with.overflow"
                  + " umul.with.overflow smul.with.overflow",
              "fma fmuladd")
          .map(names -> Stream.of(names.split(" ")).map(name -> "llvm." + name + ".").toList())
          .toList();

  private IrOperandEdits() {}

  /** How unusual the operation is. */
  static int rank(IrInstruction at) {
    if (at.detail() instanceof IrDetail.Predicate predicate) {
      int index = PREDICATES.indexOf(predicate.name());
      return PLAIN.size() + (index < 0 ? PREDICATES.size() : index);
    } else if (at.opcode() == IrOpcode.CALL) {
      return 3 * PLAIN.size() + (at.callee().isPresent() ? plainerSiblings(at).size() : 1);
    }
    int index = PLAIN.indexOf(at.opcode());
    return index >= 0 ? index : PLAIN.size() + (SIMPLER_CASTS.containsKey(at.opcode()) ? 1 : 0);
  }

  private static List<IrInstruction> plainerSiblings(IrInstruction at) {
    String callee = at.callee().orElse("");
    for (List<String> family : SIBLINGS) {
      for (int own = 0; own < family.size(); own++) {
        if (callee.startsWith(family.get(own))) {
          String types = callee.substring(family.get(own).length());
          return family.subList(0, own).stream()
              .map(name -> new IrValue.GlobalName(at.operand(0).type(), name + types))
              .map(other -> IrBodies.withOperand(at, 0, other))
              .toList();
        }
      }
    }
    return List.of();
  }

  static List<IrEdit> opcodes(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    for (IrFunction function : base.bodies()) {
      for (IrInstruction at : function.instructions().toList()) {
        for (IrInstruction simpler : simpler(at, base.layout())) {
          edits.add(IrEdit.at(function, at, now -> now.equals(at) ? simpler : now));
        }
      }
    }
    return edits;
  }

  private static List<IrInstruction> simpler(IrInstruction at, DataLayout layout) {
    IrOpcode cast = SIMPLER_CASTS.get(at.opcode());
    if (cast != null) {
      return List.of(IrInstruction.of(at.name(), cast, at.type(), at.operands()));
    } else if (at.detail() instanceof IrDetail.Predicate) {
      return PREDICATES.stream()
          .filter(name -> name.startsWith("o") == (at.opcode() == IrOpcode.FCMP))
          .map(name -> at.withDetail(new IrDetail.Predicate(name)))
          .toList();
    } else if (at.opcode() == IrOpcode.GETELEMENTPTR) {
      return inBytes(at, layout).stream().toList();
    } else if (at.opcode() == IrOpcode.ATOMICRMW) {
      return List.of(
          IrInstruction.of(at.name(), IrOpcode.LOAD, at.type(), List.of(at.operand(0)))
              .withDetail(new IrDetail.Access(0)));
    }
    List<IrInstruction> others = new ArrayList<>(plainerSiblings(at));
    List<IrValue> alike =
        at.operands().stream()
            .filter(operand -> operand.type().equals(at.type()))
            .limit(2)
            .toList();
    if (alike.size() < 2 || at.opcode() == IrOpcode.PHI) {
      return others;
    }
    Stream<IrOpcode> opcodes =
        at.type().scalar() instanceof IrType.Int
            ? Stream.of(IrOpcode.ADD, IrOpcode.XOR)
            : Stream.of(IrOpcode.FADD)
                .filter(unused -> at.type().scalar() instanceof IrType.Floating);
    opcodes.forEach(opcode -> others.add(IrInstruction.of(at.name(), opcode, at.type(), alike)));
    return others;
  }

  /** The same address as one offset in bytes, if every index is a constant. */
  private static Optional<IrInstruction> inBytes(IrInstruction at, DataLayout layout) {
    IrType type = ((IrDetail.SourceType) at.detail()).type();
    if (!at.type().equals(IrType.PTR) || !IrLiterals.isData(type)) {
      return Optional.empty();
    }
    long offset = 0;
    for (int i = 1; i < at.operands().size(); i++) {
      if (!(at.operand(i) instanceof IrValue.Bits index)) {
        return Optional.empty();
      }
      long number = index.signed().longValue();
      IrType outer = type;
      type = i == 1 ? type : type.member((int) number);
      offset +=
          i > 1 && outer instanceof IrType.Struct struct
              ? layout.offsets(struct)[(int) number]
              : number * layout.allocationSize(type);
    }
    return Optional.of(
        at.withDetail(new IrDetail.SourceType(IrType.I8))
            .withOperands(List.of(at.operand(0), new IrValue.Bits(IrType.I32, offset))));
  }

  /** The operands that are constants, and could as well be computed. */
  static List<Integer> freeConstants(IrInstruction at) {
    return IntStream.range(0, at.operands().size())
        .filter(
            i ->
                !(at.operand(i) instanceof IrValue.Local)
                    && IrLiterals.isData(at.operand(i).type())
                    && isFree(at, i))
        .boxed()
        .toList();
  }

  private static boolean isFree(IrInstruction at, int index) {
    return switch (at.opcode()) {
      case SWITCH, GETELEMENTPTR, EXTRACTELEMENT, SHUFFLEVECTOR -> index == 0;
      case INSERTELEMENT, INSERTVALUE -> index == 1;
      case ALLOCA, RET -> false;
      case CALL ->
          index > 0 && !(IrIntrinsicCalls.isOne(at) && IrIntrinsicCalls.mayBeImmediate(at, index));
      default -> true;
    };
  }

  static List<IrEdit> constants(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    for (IrFunction function : base.bodies()) {
      for (IrInstruction at :
          function.instructions().filter(each -> !IrIntrinsicCalls.isOfTarget(each)).toList()) {
        for (int i = at.opcode() == IrOpcode.CALL ? 1 : 0; i < at.operands().size(); i++) {
          int index = i;
          IrValue old = at.operand(i);
          for (IrValue simpler : isFixed(at, i) ? List.<IrValue>of() : IrLiterals.simpler(old)) {
            edits.add(
                IrEdit.at(
                    function,
                    at,
                    now ->
                        now.operand(index).equals(old)
                            ? IrBodies.withOperand(now, index, simpler)
                            : now));
          }
        }
      }
    }
    for (IrSymbol symbol : base.module().symbols().values()) {
      if (symbol instanceof IrVariable old && old.initializer() != null) {
        for (IrValue simpler :
            Stream.concat(
                    Stream.of(IrLiterals.zero(old.type())),
                    IrLiterals.simpler(old.initializer()).stream())
                .toList()) {
          edits.add(
              draft ->
                  draft.editVariables(
                      now ->
                          now.equals(old) ? IrHeads.withContent(now, now.type(), simpler) : now));
        }
      }
    }
    return edits;
  }

  /** LLVM restricts the alignments, scales and masks of intrinsics; a length or a flag is free. */
  private static boolean isFixed(IrInstruction at, int index) {
    return IrIntrinsicCalls.isOne(at)
        && IrIntrinsicCalls.mayBeImmediate(at, index)
        && !at.operand(index).type().equals(IrType.I1)
        && !at.callee().orElseThrow().startsWith("llvm.mem");
  }
}
