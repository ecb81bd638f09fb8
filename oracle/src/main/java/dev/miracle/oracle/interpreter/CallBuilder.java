package dev.miracle.oracle.interpreter;

import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.G_GLOBAL_VALUE;
import static dev.miracle.selector.mir.GenericOpcode.G_MERGE_VALUES;
import static dev.miracle.selector.mir.GenericOpcode.G_UNMERGE_VALUES;

import dev.miracle.oracle.linkage.CallSite;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.target.abi.CallingConvention;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.OpaqueOperand;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a call into operations. That of a library routine becomes what the routine does. */
final class CallBuilder {
  /** An argument or a result of a library routine. The first register holds its lowest bits. */
  private record Carrier(Type type, List<PhysicalRegister> registers) {}

  /** A callee is compiled for AAPCS, so it keeps no more registers than these masks say. */
  private static final Pattern STANDARD_MASK =
      Pattern.compile("csr_(darwin_)?(aarch64_)?(aapcs|ios)(_thisreturn)?");

  private final OperationWriter writer;
  private final Instruction call;

  CallBuilder(OperationWriter writer, Instruction call) {
    this.writer = writer;
    this.call = call;
  }

  /** The registers that need slots for this call, besides those that it reads. */
  static List<PhysicalRegister> touched(Instruction call) {
    List<PhysicalRegister> registers = new ArrayList<>(call.implicitDefs());
    registers.removeIf(register -> !PhysicalSlots.isData(register));
    LibraryRoutines.Routine routine = libraryRoutine(call);
    if (routine != null) {
      for (String letters : List.of(routine.arguments(), routine.results())) {
        carriers(letters, routine, call).forEach(carrier -> registers.addAll(carrier.registers()));
      }
    }
    return registers;
  }

  private static Operand callee(Instruction call) {
    for (int i = call.defCount(); i < call.explicitCount(); i++) {
      Operand operand = call.operand(i);
      if (operand instanceof Symbol
          || (OperationWriter.isRegister(operand) && operand != PhysicalRegister.NONE)) {
        return operand;
      }
    }
    throw new UnsupportedException("a call that names no callee");
  }

  private static LibraryRoutines.@Nullable Routine libraryRoutine(Instruction call) {
    MachineFunction caller = call.block().function();
    return callee(call) instanceof Symbol symbol
            && symbol.offset() == 0
            && site(call) == null
            && (symbol.external() || caller.function(symbol.name()) == null)
        ? LibraryRoutines.named(symbol.name())
        : null;
  }

  private static @Nullable CallSite site(Instruction call) {
    LinkedModule linked = LinkedModule.of(call.block().function());
    return linked == null ? null : linked.site(call);
  }

  private static List<Carrier> carriers(
      String letters, LibraryRoutines.Routine routine, Instruction call) {
    Machine machine = call.block().function().machine();
    CallingConvention convention = new CallingConvention(machine);
    List<Carrier> carriers = new ArrayList<>();
    for (int i = 0; i < letters.length(); i++) {
      char letter = letters.charAt(i);
      Type type = LibraryRoutines.type(letter, machine);
      CallingConvention.Location location =
          convention
              .takeScalar(type, Character.isUpperCase(letter) && !routine.softFloat())
              .orElseThrow(
                  () ->
                      new UnsupportedException(
                          "a library call with values that no registers carry"));
      carriers.add(new Carrier(type, location.registers()));
    }
    return carriers;
  }

  /** Control goes on in {@code rest}, unless this is a tail call. */
  void build(PreparedBlock rest) {
    checkConvention();
    int[] arguments = writer.implicitUses(call);
    int[] results = slots(call.implicitDefs().stream().filter(PhysicalSlots::isData).toList());
    LibraryRoutines.Routine routine = libraryRoutine(call);
    if (routine == null) {
      LinkedModule linked = LinkedModule.of(call.block().function());
      boolean hidesCaller = linked != null && linked.isMarkedAsTail(call);
      Call meaning =
          new Call(
              arguments, results, call.is(Trait.RETURN) ? null : rest, site(call), hidesCaller);
      writer.emit(meaning, call, target()).shown = OperationWriter.NO_SLOTS;
      return;
    }
    keepOnly(arguments);
    int[] returned = inline(routine);
    keepOnly(returned);
    (call.is(Trait.RETURN)
                ? writer.emit(BranchesAndReturns::exit, call, returned)
                : keepOnly(results))
            .shown =
        returned;
  }

  private void checkConvention() {
    String name = call.opcode().name();
    if (!CallingConvention.isPlainCall(call)) {
      throw Meanings.missing(name);
    }
    String twin = name.startsWith("t") ? name.substring(1) : "t" + name;
    if (writer.machine.opcode(name) == null && writer.machine.opcode(twin) != null) {
      throw new UnsupportedException(name + ", a call of the other instruction set");
    }
    boolean masked = call.is(Trait.RETURN);
    for (int i = 0; i < call.explicitCount(); i++) {
      Operand operand = call.operand(i);
      masked |= operand instanceof RegisterMask;
      if (operand instanceof OpaqueOperand
          || (operand instanceof RegisterMask mask && !STANDARD_MASK.matcher(mask.name()).matches())
          || (call.is(Trait.RETURN) && operand instanceof Immediate moved && moved.value() != 0)) {
        throw new UnsupportedException("a call under another convention than AAPCS");
      }
    }
    if (!masked) {
      throw new UnsupportedException("a call without a register mask");
    }
  }

  private int target() {
    if (!(callee(call) instanceof Symbol symbol)) {
      return writer.use(callee(call), call);
    }
    ProgramPreparer.requireDefined(call.block().function(), symbol);
    int[] address = {writer.temporary(writer.machine.pointerType())};
    Meaning meaning = Pointers.addressOf(symbol.name(), symbol.offset());
    writer.add(new Operation(G_GLOBAL_VALUE, meaning, address, OperationWriter.NO_SLOTS, call));
    return address[0];
  }

  private Operation keepOnly(int[] kept) {
    return writer.emit((operation, run) -> run.program.physical().keepOnly(kept, run.frame), call);
  }

  /** Gives the slots of the result registers. */
  private int[] inline(LibraryRoutines.Routine routine) {
    int[] uses =
        carriers(routine.arguments(), routine, call).stream().mapToInt(this::gather).toArray();
    List<Carrier> results = carriers(routine.results(), routine, call);
    int[] values;
    if (routine.opcode().is(Trait.STORES)) {
      Operation fill = writer.emit(routine.opcode(), call, OperationWriter.NO_SLOTS, uses);
      LoadsAndStores.describe(fill, writer.type(uses[0]));
      // Such a routine returns its destination, if anything.
      values = uses;
    } else {
      values = results.stream().mapToInt(result -> writer.temporary(result.type())).toArray();
      writer.emit(routine.opcode(), call, values, uses);
    }
    for (int i = 0; i < results.size(); i++) {
      int[] parts = slots(results.get(i).registers());
      writer.emit(parts.length == 1 ? COPY : G_UNMERGE_VALUES, call, parts, new int[] {values[i]});
    }
    return results.stream()
        .flatMapToInt(result -> IntStream.of(slots(result.registers())))
        .toArray();
  }

  private int gather(Carrier argument) {
    int value = writer.temporary(argument.type());
    int[] parts = slots(argument.registers());
    writer.emit(parts.length == 1 ? COPY : G_MERGE_VALUES, call, value, parts);
    return value;
  }

  private int[] slots(List<PhysicalRegister> registers) {
    return registers.stream().mapToInt(register -> writer.physical.entry(register).slot).toArray();
  }
}
