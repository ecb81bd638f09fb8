package dev.miracle.oracle.qemu;

import dev.miracle.oracle.elf.ObjectFile;
import dev.miracle.oracle.input.Input;
import dev.miracle.oracle.input.MemoryPatch;
import dev.miracle.oracle.input.RegisterValue;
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
final class Request {
  static final Duration TICK = Duration.ofMillis(20);

  // The sizes of runner.c.
  private static final int CODE_SIZE = 64 << 20;
  private static final int JOBS_SIZE = 32 << 20;

  /** A batch closes early at this size, so that any job of the remaining size fits. */
  private static final int FULL = 1 << 20;

  private static final int HEADER = 2 * Long.BYTES;
  private static final int JOB_HEADER = 6 * Integer.BYTES;
  private static final int SETTING = 2 * Long.BYTES;

  private final GuestArchitecture architecture;
  private final GuestImage image;
  private ByteBuffer code = allocate(1 << 16).position(HEADER);
  private ByteBuffer jobs = allocate(1 << 16);
  private long ticks;

  Request(GuestArchitecture architecture, GuestImage image) {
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

  /** Where the code of the next job will lie. */
  long nextAddress() {
    return image.codeAddress() + code.position() - HEADER;
  }

  /**
   * Adds a job whose calls may each take {@code callTicks} ticks.
   *
   * @param careful whether the guest looks for stray writes, and cleans up, after every call
   * @throws UnsupportedException if it cannot be run; the request is then unchanged
   */
  void add(Job job, int callTicks, boolean careful) {
    int codeStart = code.position();
    int jobStart = jobs.position();
    try {
      link(job.code());
      jobs = withRoom(jobs, JOB_HEADER + Long.BYTES * job.outputs().size(), JOBS_SIZE);
      jobs.putInt(codeStart - HEADER).putInt(callTicks).putInt(careful ? 1 : 0);
      jobs.putInt(2 * job.outputs().size()).putInt(job.inputs().size()).putInt(0);
      for (int i = 0; i < job.outputs().size(); i++) {
        putOutput(job.outputs().get(i));
      }
      for (int i = 0; i < job.inputs().size(); i++) {
        putInput(job.inputs().get(i));
      }
      jobs.putInt(jobStart + JOB_HEADER - Integer.BYTES, jobs.position() - jobStart);
      ticks += (long) callTicks * job.inputs().size();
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

  private void link(MachineCode function) {
    long address = nextAddress();
    int start = code.position();
    code = withRoom(code, function.bytes().length + ObjectFile.ALIGNMENT, CODE_SIZE);
    code.put(function.bytes());
    // Zeros are no instruction, so running off the end faults.
    do {
      code.put((byte) 0);
    } while (code.position() % ObjectFile.ALIGNMENT != 0);
    if (architecture.reachesHost(code, start, code.position())) {
      throw new UnsupportedException("the code holds a system call");
    }
    for (MachineCode.Relocation relocation : function.relocations()) {
      int offset = relocation.offset();
      long target = resolve(relocation.symbol(), address) + relocation.addend();
      if (!architecture.relocate(
          code, start + offset, relocation.type(), address + offset, target)) {
        throw new UnsupportedException("the code needs ELF relocation " + relocation.type());
      }
    }
  }

  private long resolve(String symbol, long self) {
    if (symbol.equals(ObjectFile.SELF)) {
      return self;
    }
    Long routine = image.routine(symbol);
    if (routine == null) {
      throw new UnsupportedException(
          "the code refers to " + (symbol.isEmpty() ? "data" : symbol) + ", which the guest lacks");
    }
    return routine;
  }

  private void putOutput(PhysicalRegister register) {
    if (!architecture.canReturn(register)) {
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
    if (!architecture.canPass(register)) {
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
    if (needed > limit) {
      throw new UnsupportedException("the code or its inputs exceed " + (limit >> 20) + " MiB");
    }
    return needed <= buffer.capacity() ? buffer : allocate(2 * needed).put(buffer.flip());
  }
}
