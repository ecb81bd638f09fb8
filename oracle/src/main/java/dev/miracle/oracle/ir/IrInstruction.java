package dev.miracle.oracle.ir;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One instruction; {@link IrOpcode} says what its operands are.
 *
 * @param name null if {@code type} is {@code void}, and in a constant expression
 * @param labels the blocks that a terminator goes to, or that a phi's values come from
 * @param metadata the attachments by their kinds, such as {@code range}
 * @param line 0 where no file holds it
 */
public record IrInstruction(
    @Nullable String name,
    IrOpcode opcode,
    IrType type,
    List<IrValue> operands,
    List<String> labels,
    Set<IrFlag> flags,
    IrDetail detail,
    Map<String, IrMetadata> metadata,
    int line) {
  public IrInstruction {
    operands = List.copyOf(operands);
    labels = List.copyOf(labels);
    flags = Set.copyOf(flags);
    metadata = Map.copyOf(metadata);
  }

  public static IrInstruction of(
      @Nullable String name, IrOpcode opcode, IrType type, List<IrValue> operands) {
    return new IrInstruction(
        name, opcode, type, operands, List.of(), Set.of(), IrDetail.NONE, Map.of(), 0);
  }

  public IrValue operand(int index) {
    return operands.get(index);
  }

  public boolean has(IrFlag flag) {
    return flags.contains(flag);
  }

  /** For an instruction that has a name. */
  public IrValue.Local result() {
    return new IrValue.Local(type, Objects.requireNonNull(name));
  }

  /** The name of the function that a direct call calls. */
  public Optional<String> callee() {
    return opcode == IrOpcode.CALL && operand(0) instanceof IrValue.GlobalName global
        ? Optional.of(global.name())
        : Optional.empty();
  }

  /** Such as {@code udiv} or {@code llvm.fshl}. */
  public String word() {
    return opcode == IrOpcode.CALL
            && operand(0) instanceof IrValue.GlobalName callee
            && callee.name().startsWith("llvm.")
        ? IntrinsicNames.withoutTypes(callee.name())
        : opcode.spelling();
  }

  /** Those of a call. */
  public List<IrValue> arguments() {
    return operands.subList(1, operands.size());
  }

  public IrInstruction withResult(@Nullable String otherName, IrType otherType) {
    return new IrInstruction(
        otherName, opcode, otherType, operands, labels, flags, detail, metadata, line);
  }

  public IrInstruction withOperands(List<IrValue> others) {
    return new IrInstruction(name, opcode, type, others, labels, flags, detail, metadata, line);
  }

  public IrInstruction withLabels(List<String> others) {
    return new IrInstruction(name, opcode, type, operands, others, flags, detail, metadata, line);
  }

  public IrInstruction withFlags(Set<IrFlag> others) {
    return new IrInstruction(name, opcode, type, operands, labels, others, detail, metadata, line);
  }

  public IrInstruction withDetail(IrDetail other) {
    return new IrInstruction(name, opcode, type, operands, labels, flags, other, metadata, line);
  }

  public IrInstruction withMetadata(Map<String, IrMetadata> others) {
    return new IrInstruction(name, opcode, type, operands, labels, flags, detail, others, line);
  }
}
