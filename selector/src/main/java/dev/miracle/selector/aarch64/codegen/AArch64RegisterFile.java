package dev.miracle.selector.aarch64.codegen;

import static dev.miracle.selector.aarch64.isa.Registers.*;

import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.regalloc.RegisterFile;
import java.util.List;
import java.util.stream.IntStream;

/** The registers under the procedure call standard. Each X or V register is one piece. */
final class AArch64RegisterFile implements RegisterFile {
  static final AArch64RegisterFile INSTANCE = new AArch64RegisterFile();

  /** X19 to X30, and the low halves of V8 to V15. */
  static final long CALLEE_SAVED = 0x0000FF00_7FF80000L;

  /** X19 to X29. A call destroys LR, and the top half of every V register. */
  private static final long KEPT_BY_CALLS = 0x3FF80000L;

  // Argument registers come late, to stay free for the values that are copied from or to them, and
  // those that need saving last. X16 and X29 are left to the frame.
  private static final int[] GENERAL_ORDER = spans(8, 15, 17, 18, 0, 7, 19, 28, 30, 30);
  private static final int[] VECTOR_ORDER = spans(16, 31, 0, 15);

  /** The registers of one bank and width. */
  private record Family(
      List<PhysicalRegister> all,
      List<PhysicalRegister> order,
      AArch64Opcode load,
      AArch64Opcode store) {
    static Family of(List<PhysicalRegister> all, AArch64Opcode load, AArch64Opcode store) {
      int[] order = all.get(0).bank() == GPR ? GENERAL_ORDER : VECTOR_ORDER;
      return new Family(all, IntStream.of(order).mapToObj(all::get).toList(), load, store);
    }
  }

  private static final List<Family> GENERAL =
      List.of(
          Family.of(W, AArch64Opcode.LDRWui, AArch64Opcode.STRWui),
          Family.of(X, AArch64Opcode.LDRXui, AArch64Opcode.STRXui));
  private static final List<Family> VECTOR =
      List.of(
          Family.of(B, AArch64Opcode.LDRBui, AArch64Opcode.STRBui),
          Family.of(H, AArch64Opcode.LDRHui, AArch64Opcode.STRHui),
          Family.of(S, AArch64Opcode.LDRSui, AArch64Opcode.STRSui),
          Family.of(D, AArch64Opcode.LDRDui, AArch64Opcode.STRDui),
          Family.of(Q, AArch64Opcode.LDRQui, AArch64Opcode.STRQui));

  private AArch64RegisterFile() {}

  /** The numbers between each pair of bounds, both included. */
  private static int[] spans(int... bounds) {
    return IntStream.range(0, bounds.length / 2)
        .flatMap(pair -> IntStream.rangeClosed(bounds[2 * pair], bounds[2 * pair + 1]))
        .toArray();
  }

  private static Family family(RegisterBank bank, int bits) {
    if (bank == GPR && (bits == 32 || bits == 64)) {
      return GENERAL.get(bits / 64);
    }
    if (bank == FPR && bits <= 128) {
      return VECTOR.get(Integer.numberOfTrailingZeros(bits / 8));
    }
    throw new UnsupportedException(bits + "-bit registers in bank " + bank);
  }

  /** The register with the same number in the same bank, at another width. */
  static PhysicalRegister resized(PhysicalRegister register, int bits) {
    return switch (register.role()) {
      case ZERO -> bits == 32 ? WZR : XZR;
      case STACK_POINTER -> bits == 32 ? WSP : SP;
      default -> family(register.bank(), bits).all().get(register.encoding());
    };
  }

  @Override
  public long footprint(PhysicalRegister register) {
    return register.role() == PhysicalRegister.Role.VALUE ? 1L << register.unit() : 0;
  }

  @Override
  public long callClobbers() {
    return ~KEPT_BY_CALLS;
  }

  @Override
  public List<PhysicalRegister> allocationOrder(RegisterClass type) {
    return family(type.bank(), type.bits()).order();
  }

  /** The classes of a bank differ only in width and in register 31, which is never allocated. */
  @Override
  public boolean canShare(RegisterClass one, RegisterClass other) {
    return one.bank() == other.bank();
  }

  @Override
  public PhysicalRegister view(PhysicalRegister register, int offset, int bits) {
    if (offset != 0) {
      throw new UnsupportedException("a subregister that starts at bit " + offset);
    }
    return register.bits() == bits ? register : resized(register, bits);
  }

  @Override
  public Instruction spill(PhysicalRegister register, StackObject slot) {
    AArch64Opcode store = family(register.bank(), register.bits()).store();
    return Instruction.of(store, 0, register, slot, Immediate.of(0));
  }

  @Override
  public Instruction reload(PhysicalRegister register, StackObject slot) {
    AArch64Opcode load = family(register.bank(), register.bits()).load();
    return Instruction.of(load, 1, register, slot, Immediate.of(0));
  }
}
