package dev.miracle.fuzz.reduce.mir;

import dev.miracle.fuzz.reduce.edit.Definedness;
import dev.miracle.fuzz.reduce.edit.Interpreters;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What an edit made of a {@link CurrentCase}: cleaned up and valid, but not judged yet. */
record CleanedCase(
    MachineFunction function,
    Input input,
    Definedness definedness,
    Function<Target, Target> retargeting) {
  /** Empty when the verifier rejects the result. */
  static Optional<CleanedCase> of(CurrentCase base, Edit edit, boolean removesDeadCode) {
    EditedCase edited = new EditedCase(base);
    edit.apply(edited);
    DeadCodeCleanup.removeUnreachable(edited);
    if (removesDeadCode) {
      DeadCodeCleanup.removeDeadCode(edited.function);
    }
    MachineFunction function = DeadCodeCleanup.renumbered(edited.function);
    if (!Verifier.verify(function).isEmpty()) {
      return Optional.empty();
    }
    Input input = edited.input;
    Definedness definedness = Definedness.UNKNOWN;
    Optional<Interpreter> interpreter = Interpreters.of(new MirProgram(function));
    if (interpreter.isPresent()) {
      List<PhysicalRegister> read =
          interpreter.get().inputRegisters().stream()
              .sorted(Comparator.comparingInt(PhysicalRegister::unit))
              .toList();
      function.blocks().get(0).liveIns().clear();
      function.blocks().get(0).liveIns().addAll(read);
      input = new Input(read.stream().map(input::valueOf).toList(), input.patches());
      definedness = Definedness.of(interpreter.get().run(input, base.allowance));
    }
    return Optional.of(new CleanedCase(function, input, definedness, edited.retargeting));
  }

  String text() {
    return InputLine.print(input) + "\n" + MirPrinter.print(function);
  }
}
