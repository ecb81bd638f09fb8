package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.text.IrLexer.Kind;
import dev.miracle.oracle.ir.text.IrLexer.Position;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the operations that are both instructions and, in parentheses, constant expressions. */
final class IrOperationParser {
  static final Map<String, IrOpcode> OPCODES =
      Stream.of(IrOpcode.values()).collect(Collectors.toMap(IrOpcode::spelling, opcode -> opcode));

  private static final Map<String, IrFlag> FLAGS =
      Stream.of(IrFlag.values()).collect(Collectors.toMap(IrFlag::spelling, flag -> flag));

  private final IrLexer in;
  private final IrTypeParser types;
  private final IrOperandParser values;

  /** How many {@code inrange} were passed, which the model cannot hold. */
  private int ranges;

  IrOperationParser(IrLexer in, IrTypeParser types, IrOperandParser values) {
    this.in = in;
    this.types = types;
    this.values = values;
  }

  /** Adds those that come next; the checker knows which opcode may have which. */
  Set<IrFlag> flags(Set<IrFlag> flags) {
    while (in.is(Kind.WORD)) {
      if (in.accept("fast")) {
        flags.addAll(EnumSet.range(IrFlag.REASSOC, IrFlag.AFN));
      } else if (FLAGS.containsKey(in.text())) {
        flags.add(FLAGS.get(in.take()));
      } else {
        break;
      }
    }
    return flags;
  }

  /** At its opcode. */
  IrValue expression(IrOpcode opcode) {
    if (opcode.kind() == IrOpcode.Kind.MEMORY
        || opcode.kind() == IrOpcode.Kind.TERMINATOR
        || opcode == IrOpcode.PHI
        || opcode == IrOpcode.FREEZE) {
      throw in.expected("a value");
    }
    Position at = in.position();
    int rangesBefore = ranges;
    in.advance();
    IrInstruction operation = operation(opcode, flags(EnumSet.noneOf(IrFlag.class)), true);
    in.expect(")");
    boolean hasRange = ranges > rangesBefore;
    return hasRange
        ? new IrValue.Other(operation.type(), in.spellingFrom(at))
        : new IrValue.Expression(operation);
  }

  /** After the flags. The result has neither a name nor a line. */
  IrInstruction operation(IrOpcode opcode, Set<IrFlag> flags, boolean isConstant) {
    Position at = in.position();
    IrDetail detail = IrDetail.NONE;
    if (opcode == IrOpcode.ICMP || opcode == IrOpcode.FCMP) {
      if (!IrOperandRules.predicates(opcode).contains(in.text())) {
        throw in.expected("a predicate of " + opcode.spelling());
      }
      detail = new IrDetail.Predicate(in.take());
    }
    if (isConstant) {
      if (acceptRange()) {
        in.skipGroup("(", ")");
      }
      in.expect("(");
    }
    if (opcode == IrOpcode.GETELEMENTPTR) {
      detail = new IrDetail.SourceType(types.type());
      in.expect(",");
    }
    List<IrValue> operands = operands(opcode, isConstant);
    if (opcode == IrOpcode.EXTRACTVALUE || opcode == IrOpcode.INSERTVALUE) {
      List<Integer> path = new ArrayList<>();
      while (in.acceptOperandComma()) {
        path.add((int) in.takeCount("an index", 0, Integer.MAX_VALUE));
      }
      detail = new IrDetail.Indices(path);
    }
    IrType type =
        resultType(opcode, operands, detail)
            .orElseThrow(() -> in.error(at, "the operands do not fit " + opcode.spelling()));
    return new IrInstruction(null, opcode, type, operands, List.of(), flags, detail, Map.of(), 0);
  }

  private boolean acceptRange() {
    boolean found = in.accept("inrange");
    ranges += found ? 1 : 0;
    return found;
  }

  private List<IrValue> operands(IrOpcode opcode, boolean isConstant) {
    List<IrValue> operands = new ArrayList<>();
    operands.add(isConstant ? values.typedConstant() : values.typed());
    int count = IrOperandRules.fixedCount(opcode);
    while (opcode == IrOpcode.GETELEMENTPTR ? in.acceptOperandComma() : operands.size() < count) {
      if (opcode != IrOpcode.GETELEMENTPTR) {
        in.expect(",");
      }
      if (isConstant) {
        acceptRange();
        operands.add(values.typedConstant());
      } else {
        operands.add(
            IrOperandRules.sharesType(opcode)
                ? values.value(operands.get(0).type())
                : values.typed());
      }
    }
    return operands;
  }

  private Optional<IrType> resultType(IrOpcode opcode, List<IrValue> operands, IrDetail detail) {
    IrType first = operands.get(0).type();
    if (opcode.kind() == IrOpcode.Kind.CAST) {
      in.expect("to");
      return Optional.of(types.valueType());
    } else if (detail instanceof IrDetail.SourceType source) {
      return first.scalar() instanceof IrType.Pointer base
          ? IrTypeRules.indexed(source.type(), operands)
              .map(
                  pointee ->
                      IrTypeRules.addressShape(operands)
                          .withScalar(types.pointerTo(pointee, base.addressSpace())))
          : Optional.empty();
    } else if (opcode == IrOpcode.EXTRACTVALUE && detail instanceof IrDetail.Indices indices) {
      return IrTypeRules.memberAt(first, indices.path());
    }
    return Optional.of(
        switch (opcode) {
          case ICMP, FCMP -> first.withScalar(IrType.I1);
          case SELECT -> operands.get(1).type();
          case EXTRACTELEMENT -> first.scalar();
          case SHUFFLEVECTOR -> operands.get(2).type().withScalar(first.scalar());
          default -> first;
        });
  }
}
