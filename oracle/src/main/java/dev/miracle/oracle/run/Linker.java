package dev.miracle.oracle.run;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.oracle.target.arch.InstructionEncoding;
import dev.miracle.oracle.target.arch.RelocationType;
import dev.miracle.oracle.target.arch.Relocations;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.mir.UnsupportedException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Puts one job's code where the guest will load it, and fills in its references. */
final class Linker {
  // The addresses of guest.h.
  static final long CODE = 0x6d40_0000;
  static final long GLOBALS = 0x7500_0000;
  static final long SHADOW_STACK = 0x7600_0000;
  private static final long THREAD_POINTER = GLOBALS - 256;

  /** R9, which no input states. */
  private static final long STATIC_BASE = Input.filler(9, 0);

  private record Instructions(int from, int to, InstructionEncoding encoding) {}

  private final GuestImage image;
  private final Target target;
  private final Architecture architecture;

  Linker(GuestImage image, Target target) {
    this.image = image;
    this.target = target;
    architecture = target.architecture();
  }

  /** The most bytes that {@link #put} adds. */
  static int room(MachineCode function) {
    return function.bytes().length
        + 2 * Integer.BYTES
        + Relocations.VENEER_BYTES * function.relocations().size();
  }

  /** What the address at which the function is called has beyond that of its first byte. */
  int entryBias(MachineCode function) {
    return entryEncoding(function).addressBias();
  }

  /**
   * Adds the function at the buffer's position, which will lie at {@code address}.
   *
   * @throws UnsupportedException if it could reach the host, or refers to what the guest lacks
   */
  void put(MachineCode function, ByteBuffer code, long address) {
    int start = code.position();
    code.put(function.bytes());
    int undefined = entryEncoding(function).undefinedInstructions();
    code.putInt(RelocationType.littleEndian(code, undefined));
    code.position(code.position() + Integer.BYTES - 1 & -Integer.BYTES);
    List<Instructions> runs = instructions(function);
    if (runs.isEmpty() || runs.get(0).from > 0) {
      throw new UnsupportedException("the function starts with data");
    }
    for (Instructions run : runs) {
      if (run.encoding.reachesHost(code, start + run.from, start + run.to)) {
        throw new UnsupportedException("the code holds a system call");
      }
      Optional<String> wrong = run.encoding.misemulated(code, start + run.from, start + run.to);
      if (wrong.isPresent()) {
        throw new UnsupportedException("QEMU does not emulate " + wrong.get());
      }
    }
    for (MachineCode.Relocation open : function.relocations()) {
      int offset = open.offset();
      architecture
          .relocations()
          .link(open.type(), code, start + offset, address + offset, value(open, address));
    }
    if (code.order() == ByteOrder.BIG_ENDIAN) {
      runs.forEach(run -> run.encoding.makeLittleEndian(code, start + run.from, start + run.to));
    }
  }

  /** Fills in the globals, which lie in {@code bytes} from {@code start}. */
  void linkData(MachineCode.Data data, ByteBuffer bytes, int start, long codeAddress) {
    for (MachineCode.Relocation open : data.relocations()) {
      architecture
          .relocations()
          .type(open.type())
          .apply(bytes, start + open.offset(), GLOBALS + open.offset(), value(open, codeAddress));
    }
  }

  private long value(MachineCode.Relocation open, long codeAddress) {
    long symbol =
        switch (open.symbol()) {
          case MachineCode.SELF -> codeAddress;
          case MachineCode.DATA -> GLOBALS;
          case ExternalLinker.ABSOLUTE -> 0;
          default -> image.routine(open.symbol(), target::isHardFloat);
        };
    long origin =
        switch (architecture.relocations().type(open.type()).origin()) {
          case ZERO -> 0;
          case THREAD_POINTER -> THREAD_POINTER;
          case STATIC_BASE -> STATIC_BASE;
        };
    return symbol + open.addend() - origin;
  }

  /** What lies between the constants, split where the instruction set changes. */
  private List<Instructions> instructions(MachineCode function) {
    if (function.constants().isEmpty() && function.switched().isEmpty()) {
      return List.of(new Instructions(0, function.bytes().length, architecture.encoding(false)));
    }
    List<Instructions> runs = new ArrayList<>();
    Set<MachineCode.Span> switched = Set.copyOf(function.switched());
    List<MachineCode.Span> spans = new ArrayList<>(function.constants());
    spans.addAll(switched);
    spans.add(new MachineCode.Span(function.bytes().length, function.bytes().length));
    spans.sort(Comparator.comparingInt(MachineCode.Span::from));
    int at = 0;
    for (MachineCode.Span span : spans) {
      if (at < span.from()) {
        runs.add(new Instructions(at, span.from(), architecture.encoding(false)));
      }
      if (switched.contains(span)) {
        runs.add(new Instructions(span.from(), span.to(), architecture.encoding(true)));
      }
      at = Math.max(at, span.to());
    }
    return runs;
  }

  private InstructionEncoding entryEncoding(MachineCode function) {
    return architecture.encoding(
        !function.switched().isEmpty() && function.switched().get(0).from() == 0);
  }
}
