package dev.miracle.selector.mir;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One instruction. Its operands are the defs, then the other explicit operands, then the implicit
 * uses. While it is in a block, it keeps its virtual registers' definitions and use counts current.
 */
public final class Instruction {
  private static final int UNREMOVABLE =
      Trait.maskOf(Trait.STORES, Trait.SIDE_EFFECTS, Trait.TERMINATOR, Trait.CALL);

  private Opcode opcode;

  /** The opcode's. Every pass asks for them, and a call through the interface is slow. */
  private int traits;

  private Operand[] operands;
  private final int defCount;
  private int explicitCount;
  private List<PhysicalRegister> implicitDefs;
  private int flags;
  private List<MemoryAccess> accesses = List.of();
  private List<NumberKind> statedKinds = List.of();
  private int line;
  private int column;
  private @Nullable String origin;
  @Nullable Block block;
  @Nullable Instruction previous;
  @Nullable Instruction next;

  /** An instruction with exactly these operands, whose array it keeps. */
  public Instruction(
      Opcode opcode,
      int defCount,
      int explicitCount,
      Operand[] operands,
      List<PhysicalRegister> implicitDefs) {
    this.opcode = opcode;
    traits = opcode.traits();
    this.defCount = defCount;
    this.explicitCount = explicitCount;
    this.operands = operands;
    this.implicitDefs = implicitDefs;
  }

  /** An instruction with these explicit operands and its opcode's implicit ones. */
  public static Instruction of(Opcode opcode, int defCount, Operand... explicit) {
    if (opcode instanceof GenericOpcode) {
      return new Instruction(opcode, defCount, explicit.length, explicit, List.of());
    }
    Instruction made =
        new Instruction(opcode, defCount, explicit.length, explicit, opcode.implicitDefs());
    List<PhysicalRegister> implicitUses = opcode.implicitUses();
    for (int i = 0; i < implicitUses.size(); i++) {
      made.addImplicitUse(implicitUses.get(i));
    }
    return made;
  }

  public Opcode opcode() {
    return opcode;
  }

  /** Changes to an opcode with the same operands. */
  public void setOpcode(Opcode opcode) {
    statedKinds = List.of();
    this.opcode = opcode;
    traits = opcode.traits();
  }

  public boolean is(Trait trait) {
    return (traits & trait.mask()) != 0;
  }

  public boolean isPhi() {
    return opcode == GenericOpcode.G_PHI || opcode == GenericOpcode.PHI;
  }

  /** Whether an operand that follows the uses is written, as ARM's {@code def $cpsr}. */
  public boolean isLateDef(int index) {
    return index < explicitCount
        && opcode instanceof TargetOpcode target
        && target.isLateDef(index);
  }

  public int defCount() {
    return defCount;
  }

  public int explicitCount() {
    return explicitCount;
  }

  public int operandCount() {
    return operands.length;
  }

  public Operand operand(int index) {
    return operands[index];
  }

  public VirtualRegister register(int index) {
    return (VirtualRegister) operands[index];
  }

  public Type type(int index) {
    return ((Register) operands[index]).type();
  }

  public long immediate(int index) {
    return ((Immediate) operands[index]).value();
  }

  /** The virtual register that the operand names in whole or in part, if any. */
  public @Nullable VirtualRegister virtualAt(int index) {
    Operand operand = operands[index];
    if (operand instanceof VirtualRegister register) {
      return register;
    }
    return operand instanceof SubRegister part ? part.register() : null;
  }

  public void setOperand(int index, Operand operand) {
    statedKinds = List.of();
    if (block == null) {
      operands[index] = operand;
    } else {
      release(index);
      operands[index] = operand;
      retain(index);
    }
  }

  /** Appends an explicit operand, such as a phi's. */
  public void addOperand(Operand operand) {
    insertOperand(explicitCount++, operand);
  }

  public void addImplicitUse(Register register) {
    insertOperand(operands.length, register);
  }

  private void insertOperand(int index, Operand operand) {
    statedKinds = List.of();
    Operand[] grown = Arrays.copyOf(operands, operands.length + 1, Operand[].class);
    System.arraycopy(operands, index, grown, index + 1, operands.length - index);
    grown[index] = operand;
    operands = grown;
    if (block != null) {
      retain(index);
    }
  }

  /** Removes an operand that is no def. */
  public void removeOperand(int index) {
    statedKinds = List.of();
    if (block != null) {
      release(index);
    }
    Operand[] shrunk = Arrays.copyOf(operands, operands.length - 1);
    System.arraycopy(operands, index + 1, shrunk, index, shrunk.length - index);
    operands = shrunk;
    if (index < explicitCount) {
      explicitCount--;
    }
  }

  public List<PhysicalRegister> implicitDefs() {
    return implicitDefs;
  }

  public void setImplicitDefs(List<PhysicalRegister> implicitDefs) {
    this.implicitDefs = implicitDefs;
  }

  /** A set of {@link Flag#mask}s. */
  public int flags() {
    return flags;
  }

  public void setFlags(int flags) {
    this.flags = flags;
  }

  public boolean has(Flag flag) {
    return (flags & flag.mask()) != 0;
  }

  public List<MemoryAccess> accesses() {
    return accesses;
  }

  public void setAccesses(List<MemoryAccess> accesses) {
    this.accesses = accesses;
  }

  /** The one access of a load or store. */
  public MemoryAccess access() {
    return accesses.get(0);
  }

  /**
   * What the source said of each operand, as in {@code i32}. Empty if it said nothing, or the
   * opcode or an operand has changed since.
   */
  public List<NumberKind> statedKinds() {
    return statedKinds;
  }

  public void setStatedKinds(List<NumberKind> statedKinds) {
    this.statedKinds = statedKinds;
  }

  /** The source line, from 1; 0 for an instruction that was built. */
  public int line() {
    return line;
  }

  public int column() {
    return column;
  }

  public void setPosition(int line, int column) {
    this.line = line;
    this.column = column;
  }

  /** The instruction or intrinsic of LLVM IR that this was lowered from, if any. */
  public @Nullable String origin() {
    return origin;
  }

  public void setOrigin(@Nullable String origin, int line) {
    this.origin = origin;
    this.line = line;
  }

  public boolean isInBlock() {
    return block != null;
  }

  public Block block() {
    return Objects.requireNonNull(block, "the instruction is in no block");
  }

  public @Nullable Instruction previous() {
    return previous;
  }

  public @Nullable Instruction next() {
    return next;
  }

  /** Whether removing this instruction changes nothing. */
  public boolean isDead() {
    for (int i = 0; i < defCount; i++) {
      if (!(operands[i] instanceof VirtualRegister def) || def.useCount > 0) {
        return false;
      }
    }
    return (traits & UNREMOVABLE) == 0
        && implicitDefs.isEmpty()
        && (accesses.isEmpty() || access().isSimple());
  }

  /** Takes this instruction out of its block. It may be inserted again. */
  public void remove() {
    block().unlink(this);
  }

  void retain(int index) {
    VirtualRegister register = virtualAt(index);
    if (register != null && index < defCount) {
      register.definition = this;
    } else if (register != null) {
      register.useCount++;
    }
  }

  void release(int index) {
    VirtualRegister register = virtualAt(index);
    if (register != null && index >= defCount) {
      register.useCount--;
    } else if (register != null && register.definition == this) {
      // Otherwise a replacement was inserted first, and has taken the register over.
      register.definition = null;
    }
  }

  @Override
  public String toString() {
    return opcode.name() + " " + Arrays.toString(operands);
  }
}
