package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Complexity;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import java.util.Optional;

/** Measures how hard a case in IR is to read. */
final class IrComplexity {
  /** In order of weight: a later measure only breaks ties. */
  private enum Measure {
    BLOCKS,
    OPERATIONS,
    EDGES,
    SYMBOLS,
    CONFIGURATION,
    ANNOTATIONS,
    OPCODES,
    /**
     * A constant stays only where an argument does not fail, which tells a reader where to look.
     */
    CONSTANT_OPERANDS,
    PARAMETERS,
    MEMBERS,
    WIDTHS,
    CONSTANTS,
    DISORDER,
    INPUT
  }

  /** What has no plain value counts as the hardest of constants. */
  private static final int SPECIAL_CONSTANT = 1 << 16;

  private final long[] measures = new long[Measure.values().length];

  private IrComplexity() {}

  static Complexity of(IrDraft draft) {
    IrComplexity complexity = new IrComplexity();
    draft.module().symbols().values().forEach(complexity::add);
    complexity.add(Measure.CONFIGURATION, IrConfigurationEdits.size(draft));
    complexity.add(Measure.DISORDER, IrCanonicalForm.disorder(draft));
    IrAnnotationEdits.heads(draft).forEach(complexity::add);
    draft.arguments().values().forEach(value -> complexity.add(Measure.INPUT, value));
    complexity.add(
        Measure.INPUT, draft.memory().patches().size() + draft.memory().globals().size());
    return new Complexity(complexity.measures);
  }

  /** The instructions of all functions, other than returns. */
  static int operations(IrModule module) {
    return module.definitions().stream().mapToInt(IrComplexity::operations).sum();
  }

  private static int operations(IrFunction function) {
    IrFunction.UnreadBody unread = function.unread();
    return (int)
        (unread == null
            ? function.instructions().filter(at -> at.opcode() != IrOpcode.RET).count()
            : unread.text().lines().filter(line -> !line.isBlank() && !line.contains(":")).count());
  }

  private void add(IrSymbol symbol) {
    add(Measure.ANNOTATIONS, symbol.keywords().size());
    if (symbol instanceof IrFunction function) {
      if (!function.isIntrinsic()) {
        add(Measure.SYMBOLS, 1);
        add(Measure.BLOCKS, function.blocks().size());
        add(Measure.OPERATIONS, operations(function));
        add(Measure.ANNOTATIONS, function.clauses().size());
        add(Measure.PARAMETERS, function.parameterNames().size());
        add(Measure.PARAMETERS, function.signature().result() == IrType.Special.VOID ? 0 : 1);
        add(function.signature().result());
        function.signature().parameters().forEach(this::add);
        function.instructions().forEach(this::add);
      }
      return;
    }
    add(Measure.SYMBOLS, 1);
    if (symbol instanceof IrVariable variable) {
      add(Measure.ANNOTATIONS, variable.clauses().size());
      add(variable.type());
      Optional.ofNullable(variable.initializer()).ifPresent(value -> add(Measure.CONSTANTS, value));
    }
  }

  private void add(IrCallAttributes attributes) {
    add(Measure.ANNOTATIONS, attributes.convention().isEmpty() ? 0 : 1);
    IrHeads.all(attributes)
        .forEach(
            each ->
                add(
                    Measure.ANNOTATIONS,
                    1 + (each.isString() ? String.valueOf(each.argument()).length() : 0)));
  }

  private void add(IrInstruction at) {
    add(Measure.EDGES, at.labels().size());
    add(Measure.OPCODES, IrOperandEdits.rank(at));
    add(Measure.ANNOTATIONS, at.flags().size() + at.metadata().size());
    if (at.detail() instanceof IrDetail.Access access) {
      add(Measure.ANNOTATIONS, IrAnnotationEdits.weight(access));
    } else if (at.detail() instanceof IrDetail.Allocation allocation) {
      add(Measure.ANNOTATIONS, Long.signum(allocation.alignment()));
    } else if (at.detail() instanceof IrDetail.Call call) {
      add(Measure.ANNOTATIONS, call.bundles().size());
      add(
          Measure.PARAMETERS,
          call.attributes().ofArguments().size() - call.signature().parameters().size());
    } else if (at.detail() instanceof IrDetail.SourceType source) {
      add(Measure.OPCODES, source.type().equals(IrType.I8) ? 0 : 1);
    }
    add(Measure.CONSTANT_OPERANDS, IrOperandEdits.freeConstants(at).size());
    IrTypeEdits.types(at).forEach(this::add);
    at.operands().forEach(operand -> add(Measure.CONSTANTS, operand));
  }

  private void add(IrType type) {
    add(Measure.WIDTHS, IrTypeEdits.complexity(type));
    if (type instanceof IrType.Vector vector) {
      add(Measure.MEMBERS, Complexity.ofWidth(vector.lanes()));
    } else if (type instanceof IrType.Array array) {
      add(Measure.MEMBERS, array.length());
    } else if (type instanceof IrType.Struct struct) {
      add(Measure.MEMBERS, struct.fields().size());
    }
    IrLiterals.inner(type).forEach(this::add);
  }

  private void add(Measure measure, IrValue value) {
    add(
        measure,
        value instanceof IrValue.Expression
            ? SPECIAL_CONSTANT
            : value instanceof IrValue.Elements ? 1 : 0);
    IrLiterals.forEachLeaf(
        value,
        leaf -> {
          if (leaf instanceof IrValue.Bits bits) {
            add(measure, IrLiterals.complexity(bits));
          } else if (!(leaf instanceof IrValue.Local || leaf instanceof IrValue.Zero)) {
            add(measure, SPECIAL_CONSTANT);
          }
        });
  }

  private void add(Measure measure, long amount) {
    measures[measure.ordinal()] += amount;
  }
}
