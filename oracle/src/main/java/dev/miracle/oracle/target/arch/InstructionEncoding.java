package dev.miracle.oracle.target.arch;

import java.nio.ByteBuffer;
import java.util.Optional;

/** How one instruction set lies in memory. Buffers hold code as an object file does. */
public interface InstructionEncoding {
  /** What a function's address has beyond the place of its first byte. */
  int addressBias();

  /** Whether an instruction between two offsets would call on the host. */
  boolean reachesHost(ByteBuffer code, int from, int to);

  /** The name of an instruction between two offsets that QEMU would run wrongly. */
  default Optional<String> misemulated(ByteBuffer code, int from, int to) {
    return Optional.empty();
  }

  /** Four bytes that fault when code runs into them, in the order that the processor reads. */
  int undefinedInstructions();

  /** Makes the instructions between two offsets little-endian, as every processor reads them. */
  void makeLittleEndian(ByteBuffer code, int from, int to);
}
