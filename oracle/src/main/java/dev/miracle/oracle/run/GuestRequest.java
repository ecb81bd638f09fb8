package dev.miracle.oracle.run;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.oracle.target.arch.Relocations;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.List;

/** One batch on its way to the guest: linked code, then the jobs. See docs/execution.md. */
final class GuestRequest {
  static final Duration TICK = Duration.ofMillis(20);

  // The regions of guest.h.
  static final long CODE = 0x6d40_0000;
  private static final long GLOBALS = 0x7500_0000;
  private static final int CODE_SIZE = 64 << 20;
  private static final int GLOBALS_SIZE = 16 << 20;
  private static final int JOBS_SIZE = 32 << 20;

  /** A batch closes early at this size, so that any job of the remaining size fits. */
  private static final int FULL = 1 << 20;

  private static final int HEADER = 2 * Long.BYTES;
  private static final int JOB_HEADER = EntryConvention.BYTES + 8 * Integer.BYTES;
  private static final int SETTING = 2 * Long.BYTES;

  private final Architecture architecture;
  private final Abi abi;
  private final GuestImage image;
  private final Relocations relocations;
  private ByteBuffer code = allocate(1 << 16).position(HEADER);
  private ByteBuffer jobs = allocate(1 << 16);
  private long ticks;

  GuestRequest(Architecture architecture, GuestImage image) {
    relocations = architecture.relocations();
    abi = architecture.abi();
    this.architecture = architecture;
    this.image = image;
  }

  static ByteBuffer allocate(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  void clear() {
    code.position(HEADER);
    jobs.clear();
    ticks = 0;
  }

  boolean isFull() {
    return code.position() >= FULL || jobs.position() >= FULL;
  }

  /** The CPU time after which the guest must have stopped every call. */
  Duration longestRun() {
    return TICK.multipliedBy(ticks);
  }

  /**
   * Adds a job whose calls may each take {@code callTicks} ticks, and gives its code's address.
   *
   * @param careful whether the guest looks for stray writes, and cleans up, after every call
   * @throws UnsupportedException if it cannot be run; the request is then unchanged
   */
  long add(GuestJob job, int callTicks, boolean careful) {
    int codeStart = code.position();
    int jobStart = jobs.position();
    try {
      long address = putCode(job.code());
      int globals = job.code().data().bytes().length + Long.BYTES - 1 & -Long.BYTES;
      requireAtMost(globals, GLOBALS_SIZE);
      jobs = withRoom(jobs, JOB_HEADER + Long.BYTES * job.outputs().size() + globals, JOBS_SIZE);
      job.convention().writeTo(jobs);
      jobs.putInt((int) (address - CODE)).putInt(callTicks).putInt(careful ? 1 : 0);
      jobs.putInt(job.convention().stackBytes()).putInt(globals);
      jobs.putInt(2 * job.outputs().size()).putInt(job.inputs().size()).putInt(0);
      for (int i = 0; i < job.outputs().size(); i++) {
        putOutput(job.convention(), job.outputs().get(i));
      }
      putGlobals(job.code().data(), globals, address);
      for (int i = 0; i < job.inputs().size(); i++) {
        putInput(job.convention().complete(job.inputs().get(i)));
      }
      jobs.putInt(jobStart + JOB_HEADER - Integer.BYTES, jobs.position() - jobStart);
      ticks += (long) callTicks * job.inputs().size();
      return address;
    } catch (UnsupportedException e) {
      code.position(codeStart);
      jobs.position(jobStart);
      throw e;
    }
  }

  void writeTo(OutputStream out) throws IOException {
    code.putLong(0, code.position() - HEADER).putLong(Long.BYTES, jobs.position());
    out.write(code.array(), code.arrayOffset(), code.position());
    out.write(jobs.array(), jobs.arrayOffset(), jobs.position());
    out.flush();
  }

  private long putCode(MachineCode function) {
    int size = function.bytes().length;
    long address =
        CODE + code.position() - HEADER + function.alignment() - 1 & -function.alignment();
    int start = (int) (address - CODE) + HEADER;
    code = withRoom(code, start - code.position() + size + Integer.BYTES, CODE_SIZE);
    code.position(start).put(function.bytes()).putInt(architecture.undefinedInstructions());
    int from = 0;
    for (MachineCode.Span constants : function.constants()) {
      refuseHostCalls(start + from, start + constants.from());
      from = constants.to();
    }
    refuseHostCalls(start + from, start + size);
    link(function.relocations(), code, start, address, address);
    return address;
  }

  private void refuseHostCalls(int from, int to) {
    if (architecture.reachesHost(code, from, to)) {
      throw new UnsupportedException("the code holds a system call");
    }
  }

  private void putGlobals(MachineCode.Data data, int paddedSize, long codeAddress) {
    int start = jobs.position();
    jobs.put(data.bytes()).position(start + paddedSize);
    link(data.relocations(), jobs, start, GLOBALS, codeAddress);
  }

  /** Fills in the bytes from {@code start}, which the guest will put at {@code address}. */
  private void link(
      List<MachineCode.Relocation> open, ByteBuffer bytes, int start, long address, long self) {
    for (int i = 0; i < open.size(); i++) {
      MachineCode.Relocation relocation = open.get(i);
      long symbol =
          switch (relocation.symbol()) {
            case MachineCode.SELF -> self;
            case MachineCode.DATA -> GLOBALS;
            default -> image.routine(relocation.symbol());
          };
      int offset = relocation.offset();
      relocations
          .type(relocation.type())
          .apply(bytes, start + offset, address + offset, symbol + relocation.addend());
    }
  }

  private void putOutput(EntryConvention convention, PhysicalRegister register) {
    if (!abi.canReturn(register) && convention.released().stream().noneMatch(register::overlaps)) {
      throw new UnsupportedException("a result in " + register + ", which calls must preserve");
    }
    jobs.putInt(2 * register.unit()).putInt(2 * register.unit() + 1);
  }

  private void putInput(Input input) {
    List<RegisterValue> registers = input.registers();
    List<MemoryPatch> patches = input.patches();
    jobs =
        withRoom(jobs, Long.BYTES + 2 * SETTING * (registers.size() + patches.size()), JOBS_SIZE);
    int header = jobs.position();
    jobs.putLong(0);
    int registerStart = jobs.position();
    for (int i = 0; i < registers.size(); i++) {
      putRegister(registers.get(i).register(), input);
    }
    int memoryStart = jobs.position();
    for (int i = 0; i < patches.size(); i++) {
      putPatch(patches.get(i), input);
    }
    jobs.putInt(header, (memoryStart - registerStart) / SETTING);
    jobs.putInt(header + Integer.BYTES, (jobs.position() - memoryStart) / SETTING);
  }

  private void putRegister(PhysicalRegister register, Input input) {
    if (!abi.canPass(register)) {
      throw new UnsupportedException("an input in " + register + ", which the call itself sets");
    }
    for (int word = 0; word * Long.SIZE < register.offset() + register.bits(); word++) {
      jobs.putLong(2L * register.unit() + word).putLong(input.unitWord(register.unit(), word));
    }
  }

  private void putPatch(MemoryPatch patch, Input input) {
    int first = patch.offset() / Long.BYTES;
    if (patch.length() == Long.BYTES && patch.offset() % Long.BYTES == 0) {
      jobs.putLong(first).putLong(patch.bytes());
      return;
    }
    for (int word = first; word * Long.BYTES < patch.offset() + patch.length(); word++) {
      jobs.putLong(word).putLong(MemoryWords.at(input, word * Long.BYTES));
    }
  }

  private static ByteBuffer withRoom(ByteBuffer buffer, int more, int limit) {
    int needed = buffer.position() + more;
    requireAtMost(needed, limit);
    return needed <= buffer.capacity() ? buffer : allocate(2 * needed).put(buffer.flip());
  }

  private static void requireAtMost(int size, int limit) {
    if (size > limit) {
      throw new UnsupportedException(
          "the code, its data or its inputs exceed " + (limit >> 20) + " MiB");
    }
  }
}
