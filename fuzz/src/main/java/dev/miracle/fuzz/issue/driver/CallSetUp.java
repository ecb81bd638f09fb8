package dev.miracle.fuzz.issue.driver;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.oracle.ir.abi.Piece;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The statements that put a driver's input in place. */
final class CallSetUp {
  /** The stack of the guest, so that the addresses on it are the same in every run. */
  private static final long STACK_END = 0x7c00_0000;

  /** At the far end of the stack. Nothing copies the initial contents of variables there. */
  static final String THREAD_POINTER = "0x78010000";

  private static final int BYTES_IN_LINE = 16;

  private final DriverNames names;
  private final DriverSymbols symbols;
  private final DriverAssembly assembly;
  private final Failure failure;
  private final Input input;
  private final List<String> lines = new ArrayList<>();

  CallSetUp(
      DriverNames names,
      DriverSymbols symbols,
      DriverAssembly assembly,
      Failure failure,
      Input input) {
    this.names = names;
    this.symbols = symbols;
    this.assembly = assembly;
    this.failure = failure;
    this.input = input;
  }

  /** The bytes above the stack pointer that hold arguments. */
  static int argumentBytes(Program program) {
    return program.inputs() instanceof IrInputs ir
        ? ir.stackBytes()
        : ScratchMemory.stackBytes(program.function().stackObjects());
  }

  /** What lies between the stack pointer and the end of the stack. */
  static int bytesAbove(Failure failure) {
    int own = argumentBytes(failure.program());
    return (own == 0 ? 0 : Math.max(own, ScratchMemory.STACK_ARGUMENTS))
        + failure.subject().target().abi().stackAlignment();
  }

  static long stackPointer(Failure failure) {
    return STACK_END - bytesAbove(failure);
  }

  List<String> statements(Fidelity fidelity, boolean usesMem) {
    lines.add("map((u8 *)0x78000000, 64 << 20);");
    lines.add("cpu.sp = (word)SP;");
    if (symbols.hasThreadLocals() && !assembly.threadPointerSetting(THREAD_POINTER).isEmpty()) {
      lines.add(assembly.threadPointerSetting(THREAD_POINTER));
    }
    if (fidelity != Fidelity.STATED) {
      lines.add("for (u64 *at = (u64 *)0x7bfff000; at < (u64 *)0x7c000000; at++)");
      lines.add("  *at = 0xa5c3e1978b6d4f2d;");
    }
    put("SP", input.stack(argumentBytes(failure.program())));
    if (usesMem) {
      lines.add("map(mem, 4096);");
      put("mem", input.memory());
    }
    globals();
    registers(fidelity);
    if (failure.program().inputs() instanceof IrInputs ir) {
      ir.layout().copies().forEach(this::pointAt);
    }
    return lines;
  }

  private void pointAt(ArgumentLayout.Copy copy) {
    PhysicalRegister register = copy.pointer().register();
    String address = "(word)SP + " + copy.offset();
    lines.add(
        register == null
            ? "store(SP + %d, 8, %s);".formatted(copy.pointer().stackOffset(), address)
            : names.slot(2 * register.unit()) + " = " + address + ";");
  }

  private void globals() {
    LinkedModule module = symbols.module();
    if (module == null) {
      return;
    }
    Set<LinkedModule.Variable> declared = Set.copyOf(symbols.declaredVariables());
    module
        .variables()
        .forEach(
            (name, variable) -> {
              List<GlobalPatch> patches =
                  input.globals().stream()
                      .filter(
                          it -> it.name().equals(name) && variable.takes(it.offset(), it.length()))
                      .toList();
              if (declared.contains(variable) || symbols.isThreadLocal(name)) {
                byte[] content = variable.global().data().bytes();
                patches.forEach(
                    patch ->
                        System.arraycopy(bytes(patch), 0, content, patch.offset(), patch.length()));
                if (symbols.isThreadLocal(name)) {
                  put(names.symbol(name), content);
                } else {
                  putRuns(() -> names.symbol(name), content);
                }
              } else if (symbols.hasName(name)) {
                patches.forEach(patch -> copy(names.symbol(name), patch.offset(), bytes(patch)));
              }
            });
  }

  private static byte[] bytes(GlobalPatch patch) {
    byte[] bytes = new byte[patch.length()];
    IntStream.range(0, bytes.length).forEach(i -> bytes[i] = patch.byteAt(i));
    return bytes;
  }

  private void registers(Fidelity fidelity) {
    Map<Integer, String> stated = new TreeMap<>();
    if (fidelity != Fidelity.STATED) {
      lines.addAll(assembly.junk());
      names.slots().stream()
          .filter(slot -> slot != assembly.stackPointerSlot() && !names.slot(slot).endsWith("]"))
          .forEach(slot -> stated.put(slot, ""));
    }
    Map<Integer, String> arguments = argumentNames();
    for (RegisterValue value : input.registers()) {
      slotsOf(value.register())
          .filter(slot -> assembly.member(slot).isPresent())
          .forEach(slot -> stated.put(slot, arguments.getOrDefault(slot, "")));
    }
    stated.forEach(
        (slot, argument) -> {
          long bits = names.fitted(slot, input.unitWord(slot / 2, slot % 2));
          String comment = argument.isEmpty() ? "" : " // " + argument;
          lines.add(names.slot(slot) + " = " + DriverNames.number(bits) + ";" + comment);
        });
  }

  private static IntStream slotsOf(PhysicalRegister register) {
    int first = 2 * register.unit() + register.offset() / Long.SIZE;
    return IntStream.range(first, first + (register.bits() + Long.SIZE - 1) / Long.SIZE);
  }

  private Map<Integer, String> argumentNames() {
    Map<Integer, String> bySlot = new TreeMap<>();
    if (failure.program() instanceof IrProgram ir) {
      List<String> parameters = ir.definition().parameterNames();
      for (int i = 0; i < parameters.size(); i++) {
        String name = "%" + parameters.get(i).replaceAll("[^-\\w.$]", "_");
        ir.inputs().layout().arguments().get(i).pieces().stream()
            .map(Piece::register)
            .filter(Objects::nonNull)
            .flatMapToInt(CallSetUp::slotsOf)
            .distinct()
            .forEach(slot -> bySlot.merge(slot, name, (one, other) -> one + ", " + other));
      }
    }
    return bySlot;
  }

  private void put(String base, byte[] content) {
    if (IntStream.range(0, content.length).anyMatch(i -> content[i] == DriverRun.PLAIN_JUNK)) {
      lines.add("fill(%s, %d, 0xa5);".formatted(base, content.length));
    }
    putRuns(() -> base, content);
  }

  /** Only the bytes that differ from the plain junk. */
  private void putRuns(Supplier<String> base, byte[] content) {
    for (int start = 0, end = 1; start < content.length; start = end++) {
      if (content[start] != DriverRun.PLAIN_JUNK) {
        while (end < Math.min(content.length, start + BYTES_IN_LINE)
            && content[end] != DriverRun.PLAIN_JUNK) {
          end++;
        }
        copy(base.get(), start, Arrays.copyOfRange(content, start, end));
      }
    }
  }

  private void copy(String base, int offset, byte[] bytes) {
    lines.add(
        "copy(%s, \"%s\", %d);"
            .formatted(
                offset == 0 ? base : base + " + " + offset,
                HexFormat.of().withPrefix("\\x").formatHex(bytes),
                bytes.length));
  }
}
