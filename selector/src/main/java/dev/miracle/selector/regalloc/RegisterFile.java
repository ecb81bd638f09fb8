package dev.miracle.selector.regalloc;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.StackObject;
import java.util.List;

/** What the allocator needs to know of a target. */
public interface RegisterFile {
  /**
   * The storage that writing {@code register} destroys, as a set of up to 64 pieces. Registers
   * overlap when their footprints do. It is empty for one that can hold no value, such as SP.
   */
  long footprint(PhysicalRegister register);

  /** The pieces that a call destroys. */
  long callClobbers();

  /** The registers that a value of this class may get, best first. */
  List<PhysicalRegister> allocationOrder(RegisterClass type);

  /**
   * Whether one register, taken from the wider class, can serve both classes. If their widths
   * differ, an instruction that writes the narrow view must clear the rest.
   */
  boolean canShare(RegisterClass one, RegisterClass other);

  /** Whether the rest of a wide register may hold other values while a narrow one is in use. */
  default boolean hasNeighbours() {
    return false;
  }

  /** No spill slot needs to be aligned to more bytes than this. */
  default int stackAlignment() {
    return 16;
  }

  /** The register of {@code bits} bits that starts {@code offset} bits into {@code register}. */
  PhysicalRegister view(PhysicalRegister register, int offset, int bits);

  /** A store that leaves the flags alone. */
  Instruction spill(PhysicalRegister register, StackObject slot);

  /** A load that leaves the flags alone. */
  Instruction reload(PhysicalRegister register, StackObject slot);
}
