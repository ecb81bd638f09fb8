package dev.miracle.fuzz.issue.driver;

import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.aarch64.ScalableRegisters;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The part of a driver that is in assembly, so that no compiler places an argument. */
interface DriverAssembly {
  /** More slots than any register file has. */
  int SLOT_LIMIT = 2048;

  /**
   * A function that IR only declares.
   *
   * @param handler the function in C that checks and answers a call
   * @param offset where its entry must lie in the text section; negative if anywhere
   */
  record StandIn(String symbol, String handler, int poppedBytes, long offset) {}

  static DriverAssembly of(Target target, Program program) {
    boolean isBigEndian = target.machine().isBigEndian();
    if (target.machine().pointerType().bits() != Long.SIZE) {
      return new ArmDriverAssembly(target);
    }
    return new AArch64DriverAssembly(
        isBigEndian,
        usesSve(target, program)
            ? new SveVectorFile(isBigEndian, target.vectorBits())
            : new NeonVectorFile(isBigEndian));
  }

  private static boolean usesSve(Target target, Program program) {
    return target.seemsToHave("sve")
        && (target.vectorBits() > ScalableRegisters.GRANULE
            || (program instanceof IrProgram ir
                && IrPrinter.print(IrUnit.of(ir.module(), ir.name())).contains("<vscale x")));
  }

  /** The folder of the guest's sources that fits. */
  String family();

  /** The target for clang: the least that every processor which runs the code has. */
  String triple();

  List<String> linkerFlags();

  /** The numbers of the system calls, as the body of an enum in C. */
  String systemCalls();

  /** The members of {@code cpu}, the structure in C that holds the registers. */
  String registerFile();

  /** The member for a slot, of which each {@link PhysicalRegister#unit} has two of 64 bits. */
  Optional<String> member(int slot);

  int stackPointerSlot();

  /** Statements that give the members that are arrays the filler of {@link Input}. */
  List<String> junk();

  /** The slots that a function in C may change. */
  IntStream volatileSlots();

  /**
   * The entry, the system call, and the ways into C.
   *
   * @param slots those that travel between {@code cpu} and the registers
   */
  String code(String function, SortedSet<Integer> slots, List<StandIn> standIns);

  /** What leads from a call of each routine to {@code run_routine}. */
  String routineEntries(List<String> routines);

  /** A statement in C, or none. */
  String threadPointerSetting(String address);

  /** What code calls to get the thread pointer, if it calls anything. */
  String threadPointerRoutine(String address);

  /** What the sources of the routines take from the guest's {@code arch.h}. */
  String floatStride();

  /** A loop of the assembler over {@code numbers}, which {@code lines} know as {@code \n}. */
  static String forEach(IntStream numbers, String... lines) {
    String list = numbers.mapToObj(Integer::toString).collect(Collectors.joining(","));
    return list.isEmpty()
        ? ""
        : "  .irp n, " + list + "\n    " + String.join("\n    ", lines) + "\n  .endr\n";
  }

  static String function(String symbol) {
    return "  .globl %1$s\n  .type %1$s, %%function\n%1$s:\n".formatted(symbol);
  }
}
