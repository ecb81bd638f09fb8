package dev.miracle.fuzz.cli;

import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.mir.verify.Violation;
import java.nio.file.Path;
import java.util.List;

/** Messages about one function of a file, each starting with its position. */
final class FunctionMessages {
  private FunctionMessages() {}

  static String about(Path file, CaseEntry entry, String message) {
    return at(file, entry.line(), 1, entry, message);
  }

  static String unsupported(Path file, CaseEntry entry, String reason) {
    return about(file, entry, "unsupported: " + reason);
  }

  /** What the verifier says of {@code function}. */
  static List<String> violations(Path file, CaseEntry entry, MachineFunction function) {
    return Verifier.verify(function).stream().map(found -> describe(file, entry, found)).toList();
  }

  private static String describe(Path file, CaseEntry entry, Violation violation) {
    Instruction instruction = violation.instruction();
    String message =
        violation.message() + (instruction == null ? "" : ": " + MirPrinter.print(instruction));
    return violation.line() > 0
        ? at(file, violation.line(), violation.column(), entry, message)
        : about(file, entry, message);
  }

  private static String at(Path file, int line, int column, CaseEntry entry, String message) {
    return file
        + ":"
        + line
        + ":"
        + column
        + ": "
        + (entry.name().isEmpty() ? "" : entry.name() + ": ")
        + message;
  }
}
