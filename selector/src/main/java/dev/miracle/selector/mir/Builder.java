package dev.miracle.selector.mir;

import static dev.miracle.selector.mir.GenericOpcode.*;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inserts instructions at one movable position. It checks nothing: that is the verifier's job. */
public final class Builder {
  private Block block;
  private @Nullable Instruction before;

  /** A builder at the end of {@code block}. */
  public Builder(Block block) {
    this.block = block;
  }

  public MachineFunction function() {
    return block.function();
  }

  public Block block() {
    return block;
  }

  /** Moves before {@code before}, or to the end of {@code block} when that is null. */
  public Builder at(Block block, @Nullable Instruction before) {
    this.block = block;
    this.before = before;
    return this;
  }

  public Builder atEnd(Block block) {
    return at(block, null);
  }

  public Builder before(Instruction instruction) {
    return at(instruction.block(), instruction);
  }

  public Builder after(Instruction instruction) {
    return at(instruction.block(), instruction.next());
  }

  public Instruction insert(Instruction instruction) {
    block.insert(instruction, before);
    return instruction;
  }

  /** Inserts an instruction whose first {@code defCount} operands are its defs. */
  public Instruction insert(Opcode opcode, int defCount, Operand... operands) {
    return insert(Instruction.of(opcode, defCount, operands));
  }

  /** Inserts an instruction that defines one new register of {@code type}. */
  public VirtualRegister build(Opcode opcode, Type type, Operand... uses) {
    VirtualRegister result = function().newRegister(type);
    Operand[] operands = new Operand[uses.length + 1];
    operands[0] = result;
    System.arraycopy(uses, 0, operands, 1, uses.length);
    insert(opcode, 1, operands);
    return result;
  }

  /** An operation whose result has the type of its first operand. */
  public VirtualRegister binary(Opcode opcode, VirtualRegister left, Operand right) {
    VirtualRegister result = function().newRegister(left.type());
    insert(opcode, 1, result, left, right);
    return result;
  }

  /** {@code value}, truncated or sign-extended to {@code type}. */
  public VirtualRegister constant(Type type, long value) {
    return build(G_CONSTANT, type, IntConstant.of(type.bits(), value));
  }

  public VirtualRegister constant(Type type, BigInteger value) {
    return build(G_CONSTANT, type, IntConstant.of(type.bits(), value));
  }

  public Instruction copy(Register to, Operand from) {
    return insert(COPY, 1, to, from);
  }

  public VirtualRegister compare(Type type, IntPredicate predicate, Register left, Register right) {
    return build(G_ICMP, type, predicate, left, right);
  }

  public VirtualRegister select(Register condition, VirtualRegister yes, VirtualRegister no) {
    return build(G_SELECT, yes.type(), condition, yes, no);
  }

  /** {@code value} as the scalar {@code type}: by {@code extension}, by truncation, or as it is. */
  public VirtualRegister resize(GenericOpcode extension, Type type, VirtualRegister value) {
    if (type.bits() == value.bits()) {
      return value;
    }
    return build(type.bits() > value.bits() ? extension : G_TRUNC, type, value);
  }

  /** A {@code G_LOAD}, {@code G_ZEXTLOAD} or {@code G_SEXTLOAD}. */
  public VirtualRegister load(Opcode opcode, Type type, Register address, MemoryAccess access) {
    VirtualRegister result = function().newRegister(type);
    insert(opcode, 1, result, address).setAccesses(List.of(access));
    return result;
  }

  public Instruction store(Register value, Register address, MemoryAccess access) {
    Instruction store = insert(G_STORE, 0, value, address);
    store.setAccesses(List.of(access));
    return store;
  }

  /** Jumps to {@code target}, and records the edge. */
  public Instruction branch(Block target) {
    block.addSuccessor(target);
    return insert(G_BR, 0, target);
  }

  /** Jumps to {@code target} when {@code condition} holds, and records that edge. */
  public Instruction branchIf(Register condition, Block target) {
    block.addSuccessor(target);
    return insert(G_BRCOND, 0, condition, target);
  }
}
