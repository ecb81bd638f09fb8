package dev.miracle.oracle.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.icedland.iced.x86.ConstantOffsets;
import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.dec.Decoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * What the machine code of one of the compiler's functions says about it.
 *
 * @param blocks the addresses of its basic blocks, in order; none if it is not all code
 * @param hash the same wherever the linker has put it and all that it refers to. A callee counts by
 *     its name, if it has one
 * @param movable how many of its first bytes, in whole instructions, work at any address
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record FunctionCode(int[] blocks, int hash, int movable) {
  /** The size of the jump that takes their place. */
  private static final int ENOUGH_MOVABLE = 5;

  static FunctionCode decode(Executable file, Executable.Range range) {
    ByteBuffer code = file.from(range.start());
    byte[] bytes = new byte[Math.min(code.remaining(), range.end() - range.start())];
    code.get(bytes);
    byte[] withoutAddresses = bytes.clone();
    Decoder decoder = new Decoder(Long.SIZE, bytes);
    Instruction at = new Instruction();
    BitSet starts = new BitSet();
    BitSet leaders = new BitSet();
    Checksum hash = new CRC32C();
    int movable = 0;
    for (boolean leads = true; decoder.getIP() < bytes.length; ) {
      decoder.decode(at);
      if (at.isInvalid()) {
        return new FunctionCode(new int[0], 0, 0);
      }
      int offset = (int) at.getIP();
      int flow = at.getFlowControl();
      boolean isPadding = at.getMnemonic() == Mnemonic.NOP || at.getMnemonic() == Mnemonic.INT3;
      starts.set(offset, at.getMnemonic() != Mnemonic.INT3);
      if (leads && !isPadding) {
        leaders.set(offset);
        leads = false;
      }
      leads |=
          flow != FlowControl.NEXT && flow != FlowControl.CALL && flow != FlowControl.INDIRECT_CALL;
      if (isBranch(at) && isWithin(at, bytes)) {
        leaders.set((int) at.getNearBranchTarget());
      } else if (isBranch(at) || flow == FlowControl.CALL) {
        hash.update(file.nameAt(range.start() + (int) at.getNearBranchTarget()).getBytes(UTF_8));
      }
      boolean isMovable = flow == FlowControl.NEXT && !at.isIPRelativeMemoryOperand();
      movable += isMovable && offset == movable && movable < ENOUGH_MOVABLE ? at.getLength() : 0;
      clearAddresses(file, at, decoder.getConstantOffsets(at), withoutAddresses);
    }
    leaders.and(starts);
    hash.update(withoutAddresses);
    return new FunctionCode(
        leaders.stream().map(offset -> range.start() + offset).toArray(),
        (int) hash.getValue(),
        leaders.get(1, Math.max(1, movable)).isEmpty() ? movable : 0);
  }

  private static boolean isBranch(Instruction at) {
    return at.getFlowControl() == FlowControl.CONDITIONAL_BRANCH
        || at.getFlowControl() == FlowControl.UNCONDITIONAL_BRANCH;
  }

  private static boolean isWithin(Instruction branch, byte[] function) {
    return branch.getNearBranchTarget() >= 0 && branch.getNearBranchTarget() < function.length;
  }

  private static void clearAddresses(
      Executable file, Instruction at, ConstantOffsets constants, byte[] function) {
    int start = (int) at.getIP();
    if (at.isIPRelativeMemoryOperand() || file.isFixedAddress(at.getMemoryDisplacement64())) {
      int from = start + constants.displacementOffset;
      Arrays.fill(function, from, from + constants.displacementSize, (byte) 0);
    }
    if (at.getFlowControl() == FlowControl.CALL
        || (isBranch(at) ? !isWithin(at, function) : file.isFixedAddress(at.getImmediate32()))) {
      int from = start + constants.immediateOffset;
      Arrays.fill(function, from, from + constants.immediateSize, (byte) 0);
    }
  }
}
