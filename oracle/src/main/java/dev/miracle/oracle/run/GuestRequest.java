package dev.miracle.oracle.run;

import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.oracle.target.arch.Guest;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One batch on its way to the guest: linked code, then the jobs. See docs/execution.md. */
final class GuestRequest {
  // The sizes of guest.h.
  private static final int CODE_SIZE = 64 << 20;
  private static final int GLOBALS_SIZE = 16 << 20;
  private static final int JOBS_SIZE = 32 << 20;

  /** A batch closes early at this size, so that any job of the remaining size fits. */
  private static final int FULL = 1 << 20;

  /** All kept code is sent and translated again with each addition. */
  private static final int MOST_KEPT = 32 << 10;

  private static final int HEADER = 2 * Long.BYTES;
  private static final int JOB_HEADER = EntryConvention.BYTES + 8 * Integer.BYTES;
  private static final int SETTING = 2 * Long.BYTES;

  private final GuestImage image;
  private ByteBuffer code;
  private ByteBuffer jobs;
  private long ticks;

  /** The code that stays from one batch to the next, with its addresses. */
  private final IdentityHashMap<MachineCode, Long> kept = new IdentityHashMap<>();

  private final boolean keepsCode;
  private boolean isCodeSent;

  GuestRequest(GuestImage image, boolean keepsCode) {
    this.image = image;
    this.keepsCode = keepsCode;
    code = image.allocate(1 << 16).position(HEADER);
    jobs = image.allocate(1 << 16);
  }

  void clear() {
    if (!keepsCode || code.position() > MOST_KEPT) {
      code.position(HEADER);
      kept.clear();
    }
    jobs.clear();
    ticks = 0;
  }

  /** For a guest that has just started. */
  void sendCodeAgain() {
    isCodeSent = false;
  }

  boolean isFull() {
    return code.position() >= FULL || jobs.position() >= FULL;
  }

  /** The CPU time after which the guest must have stopped every call. */
  Duration longestRun() {
    return Guest.LINUX_TICK.multipliedBy(ticks);
  }

  /**
   * Adds a job whose calls may each take {@code callTicks} ticks.
   *
   * @param careful whether the guest looks for stray writes, and cleans up, after every call
   * @throws UnsupportedException if it cannot be run; the request is then unchanged
   */
  LoadedJob add(Target target, GuestJob job, int callTicks, boolean careful) {
    int codeStart = code.position();
    int jobStart = jobs.position();
    try {
      Linker linker = new Linker(image, target);
      Abi abi = target.abi();
      long address =
          kept.containsKey(job.code()) ? kept.get(job.code()) : putCode(job.code(), linker);
      int globals = job.code().data().bytes().length + Long.BYTES - 1 & -Long.BYTES;
      requireAtMost(globals, GLOBALS_SIZE);
      jobs = withRoom(jobs, JOB_HEADER + Long.BYTES * job.outputs().size() + globals, JOBS_SIZE);
      job.convention().writeTo(jobs);
      jobs.putInt((int) (address - Linker.CODE) + linker.entryBias(job.code()));
      jobs.putInt(callTicks).putShort((short) (careful ? 1 : 0));
      jobs.putShort((short) (job.script() == null ? 0 : 1));
      jobs.putInt(job.convention().stackBytes()).putInt(globals);
      jobs.putInt(2 * job.outputs().size()).putInt(job.inputs().size()).putInt(0);
      for (int i = 0; i < job.outputs().size(); i++) {
        putOutput(job.convention(), job.outputs().get(i), abi);
      }
      LoadedSymbols symbols = putGlobals(job, globals, address, linker);
      for (int i = 0; i < job.inputs().size(); i++) {
        putInput(job.convention().complete(job.inputs().get(i)), abi);
        if (symbols != null) {
          putScript(
              job.inputs().get(i), Objects.requireNonNull(job.script()).effects().get(i), symbols);
        }
      }
      jobs.putInt(jobStart + JOB_HEADER - Integer.BYTES, jobs.position() - jobStart);
      ticks += (long) callTicks * job.inputs().size();
      if (keepsCode) {
        kept.put(job.code(), address);
      }
      return new LoadedJob(job, address, symbols);
    } catch (UnsupportedException e) {
      code.position(codeStart);
      jobs.position(jobStart);
      throw e;
    }
  }

  void writeTo(OutputStream out) throws IOException {
    int end = isCodeSent ? HEADER : code.position();
    code.putLong(0, end - HEADER).putLong(Long.BYTES, jobs.position());
    out.write(code.array(), code.arrayOffset(), end);
    isCodeSent = true;
    out.write(jobs.array(), jobs.arrayOffset(), jobs.position());
    out.flush();
  }

  private long putCode(MachineCode function, Linker linker) {
    long address =
        Linker.CODE + code.position() - HEADER + function.alignment() - 1 & -function.alignment();
    int start = (int) (address - Linker.CODE) + HEADER;
    code = withRoom(code, start - code.position() + Linker.room(function), CODE_SIZE);
    linker.put(function, code.position(start), address);
    isCodeSent = false;
    return address;
  }

  private @Nullable LoadedSymbols putGlobals(
      GuestJob job, int paddedSize, long codeAddress, Linker linker) {
    MachineCode.Data data = job.code().data();
    int start = jobs.position();
    jobs.put(data.bytes()).position(start + paddedSize);
    linker.linkData(data, jobs, start, codeAddress);
    GuestJob.Script script = job.script();
    if (script == null) {
      return null;
    }
    byte[] linked = new byte[paddedSize];
    jobs.get(start, linked);
    return new LoadedSymbols(
        script.module(), job.code(), codeAddress, linked, jobs.order() == ByteOrder.BIG_ENDIAN);
  }

  private void putScript(Input input, Effects effects, LoadedSymbols symbols) {
    jobs = withRoom(jobs, ScriptWriter.size(input, effects, symbols.module()), JOBS_SIZE);
    new ScriptWriter(symbols, jobs).write(input, effects);
  }

  private void putOutput(EntryConvention convention, PhysicalRegister register, Abi abi) {
    if (!abi.canReturn(register) && convention.released().stream().noneMatch(register::overlaps)) {
      throw new UnsupportedException("a result in " + register + ", which calls must preserve");
    }
    jobs.putInt(2 * register.unit()).putInt(2 * register.unit() + 1);
  }

  private void putInput(Input input, Abi abi) {
    List<RegisterValue> registers = input.registers();
    List<MemoryPatch> patches = input.patches();
    jobs =
        withRoom(jobs, Long.BYTES + 2 * SETTING * (registers.size() + patches.size()), JOBS_SIZE);
    int header = jobs.position();
    jobs.putLong(0);
    int registerStart = jobs.position();
    for (int i = 0; i < registers.size(); i++) {
      putRegister(registers.get(i).register(), input, abi);
    }
    int memoryStart = jobs.position();
    for (int i = 0; i < patches.size(); i++) {
      putPatch(patches.get(i), input);
    }
    jobs.putInt(header, (memoryStart - registerStart) / SETTING);
    jobs.putInt(header + Integer.BYTES, (jobs.position() - memoryStart) / SETTING);
  }

  private void putRegister(PhysicalRegister register, Input input, Abi abi) {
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
      jobs.putLong(first).putLong(MemoryWords.reordered(patch.bytes(), jobs));
      return;
    }
    for (int word = first; word * Long.BYTES < patch.offset() + patch.length(); word++) {
      jobs.putLong(word)
          .putLong(MemoryWords.reordered(MemoryWords.at(input, word * Long.BYTES), jobs));
    }
  }

  private ByteBuffer withRoom(ByteBuffer buffer, int more, int limit) {
    int needed = buffer.position() + more;
    requireAtMost(needed, limit);
    return needed <= buffer.capacity() ? buffer : image.allocate(2 * needed).put(buffer.flip());
  }

  private static void requireAtMost(int size, int limit) {
    if (size > limit) {
      throw new UnsupportedException(
          "the code, its data or its inputs exceed " + (limit >> 20) + " MiB");
    }
  }
}
