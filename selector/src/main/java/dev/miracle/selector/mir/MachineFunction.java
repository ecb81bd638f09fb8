package dev.miracle.selector.mir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One function of a MIR file, at any stage of the pipeline. Passes change it in place. */
public final class MachineFunction {
  /** The boolean keys of a function's YAML. */
  public enum Property {
    LEGALIZED,
    REG_BANK_SELECTED,
    SELECTED,
    TRACKS_REG_LIVENESS
  }

  private final Machine machine;
  private final List<Block> blocks = new ArrayList<>();
  private final List<VirtualRegister> registers = new ArrayList<>(64);
  private final List<StackObject> stackObjects = new ArrayList<>();
  private final Set<Property> properties = EnumSet.noneOf(Property.class);
  private final List<List<Block>> jumpTables = new ArrayList<>();
  private final List<Data> constantPool = new ArrayList<>();
  private @Nullable MirModule module;
  private String name;
  private int blockIdLimit;

  public MachineFunction(String name, Machine machine) {
    this.name = name;
    this.machine = machine;
  }

  public String name() {
    return name;
  }

  /** Leaves symbols alone, so a function that has any needs {@link LinkUnit#renamed} instead. */
  public void setName(String name) {
    this.name = name;
  }

  public Machine machine() {
    return machine;
  }

  /** The file's other functions and globals; none for a function that stands alone. */
  public @Nullable MirModule module() {
    return module;
  }

  /** Lets this function reach what {@code module} holds, without becoming a member. */
  public void setModule(@Nullable MirModule module) {
    this.module = module;
  }

  /** The function that {@code @symbol} names here, which may be this one. */
  public @Nullable MachineFunction function(String symbol) {
    if (symbol.equals(name)) {
      return this;
    }
    return module == null ? null : module.function(symbol);
  }

  /** The variable that {@code @symbol} names here. */
  public @Nullable Global global(String symbol) {
    return module == null ? null : module.global(symbol);
  }

  public boolean isThreadLocal(Symbol symbol) {
    return module != null
        && !symbol.external()
        && MirModule.THREAD_LOCAL.equals(module.omission(symbol.name()));
  }

  /** Changes write through. */
  public Set<Property> properties() {
    return properties;
  }

  /** The layout, entry first. Changes write through. */
  public List<Block> blocks() {
    return blocks;
  }

  /** A new block at the end of the layout. */
  public Block addBlock() {
    Block block = newBlock();
    blocks.add(block);
    return block;
  }

  /** A new block that the caller has yet to put into {@link #blocks}. */
  public Block newBlock() {
    return new Block(this, blockIdLimit++);
  }

  public int blockIdLimit() {
    return blockIdLimit;
  }

  public VirtualRegister newRegister(Type type) {
    VirtualRegister register = new VirtualRegister(registers.size(), type);
    registers.add(register);
    return register;
  }

  public VirtualRegister newRegister(RegisterClass registerClass) {
    VirtualRegister register = newRegister(Type.NONE);
    register.setRegisterClass(registerClass);
    return register;
  }

  /** Counts every register ever made, in use or not. */
  public int registerCount() {
    return registers.size();
  }

  public VirtualRegister register(int id) {
    return registers.get(id);
  }

  public StackObject newStackObject(long size, long alignment) {
    return newStackObject(size, alignment, StackObject.Kind.LOCAL, 0);
  }

  public StackObject newStackObject(long size, long alignment, StackObject.Kind kind, long offset) {
    StackObject object = new StackObject(stackObjects.size(), size, alignment, kind, offset);
    stackObjects.add(object);
    return object;
  }

  public List<StackObject> stackObjects() {
    return Collections.unmodifiableList(stackObjects);
  }

  /** Adds a table, which is {@code targets} itself and not a copy. */
  public JumpTableIndex addJumpTable(List<Block> targets) {
    jumpTables.add(targets);
    return new JumpTableIndex(jumpTables.size() - 1, "");
  }

  /** Changes write through: whoever redirects an edge of a {@code G_BRJT} changes its table too. */
  public List<List<Block>> jumpTables() {
    return jumpTables;
  }

  public ConstantPoolIndex addConstant(Data constant) {
    constantPool.add(constant);
    return new ConstantPoolIndex(constantPool.size() - 1, 0, "");
  }

  public List<Data> constantPool() {
    return Collections.unmodifiableList(constantPool);
  }

  public int instructionCount() {
    int count = 0;
    for (Block block : blocks) {
      for (Instruction at = block.first(); at != null; at = at.next) {
        count++;
      }
    }
    return count;
  }

  /** A deep copy in which registers and blocks keep their ids. */
  public MachineFunction copy() {
    MachineFunction copy = new MachineFunction(name, machine);
    copy.properties.addAll(properties);
    copy.stackObjects.addAll(stackObjects);
    copy.constantPool.addAll(constantPool);
    copy.module = module;
    copy.blockIdLimit = blockIdLimit;
    for (VirtualRegister register : registers) {
      VirtualRegister twin = copy.newRegister(register.type());
      twin.setName(register.name());
      twin.setBank(register.bank());
      RegisterClass registerClass = register.registerClass();
      if (registerClass != null) {
        twin.setRegisterClass(registerClass);
      }
    }
    Block[] twins = new Block[blockIdLimit];
    for (Block block : blocks) {
      twins[block.id()] = new Block(copy, block.id());
      copy.blocks.add(twins[block.id()]);
    }
    for (Block block : blocks) {
      Block twin = twins[block.id()];
      twin.liveIns().addAll(block.liveIns());
      for (Block successor : block.successors()) {
        twin.successors().add(twins[successor.id()]);
      }
      for (Instruction at = block.first(); at != null; at = at.next) {
        twin.append(copy.adopt(at, twins));
      }
    }
    for (List<Block> table : jumpTables) {
      List<Block> twin = new ArrayList<>(table.size());
      table.forEach(target -> twin.add(twins[target.id()]));
      // A table whose branch was unreachable may still name blocks that went with it.
      twin.removeIf(Objects::isNull);
      copy.jumpTables.add(twin);
    }
    return copy;
  }

  private Instruction adopt(Instruction original, Block[] twins) {
    Operand[] operands = new Operand[original.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Operand operand = original.operand(i);
      if (operand instanceof VirtualRegister register) {
        operands[i] = registers.get(register.id());
      } else if (operand instanceof SubRegister part) {
        operands[i] = new SubRegister(registers.get(part.register().id()), part.index());
      } else {
        operands[i] = operand instanceof Block block ? twins[block.id()] : operand;
      }
    }
    Instruction twin =
        new Instruction(
            original.opcode(),
            original.defCount(),
            original.explicitCount(),
            operands,
            original.implicitDefs());
    twin.setFlags(original.flags());
    twin.setAccesses(original.accesses());
    twin.setStatedKinds(original.statedKinds());
    twin.setPosition(original.line(), original.column());
    twin.setOrigin(original.origin(), original.line());
    return twin;
  }
}
