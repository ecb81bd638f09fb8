package dev.miracle.oracle.target.arch;

import java.nio.ByteBuffer;

/** How one instruction set lies in memory. Buffers hold code as an object file does. */
public interface InstructionEncoding {
  /** What a function's address has beyond the place of its first byte. */
  int addressBias();

  /** Whether an instruction between two offsets would call on the host. */
  boolean reachesHost(ByteBuffer code, int from, int to);

  /** Four bytes that fault when code runs into them, in the order that the processor reads. */
  int undefinedInstructions();

  /** Makes the instructions between two offsets little-endian, as every processor reads them. */
  void makeLittleEndian(ByteBuffer code, int from, int to);
}
