package dev.miracle.fuzz.issue;

import dev.miracle.fuzz.cause.OpcodeShape;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.mir.FunctionViews;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A title in the manner of LLVM's tracker: the backend, the selector, and what goes wrong. */
final class IssueTitle {
  private static final Map<String, String> SELECTORS =
      Map.of("global", "[GlobalISel]", "dag", "[SelectionDAG]", "fast", "[FastISel]");
  private static final int MOST_OPERATIONS = 3;

  /** Named last, where there is no room for all. */
  private static final Set<String> GLUE =
      Set.of(
          "alloca",
          "br",
          "getelementptr",
          "phi",
          "G_BRCOND",
          "G_FRAME_INDEX",
          "G_PHI",
          "G_PTR_ADD");

  private static final int LONGEST_MESSAGE = 70;

  private IssueTitle() {}

  static String of(Failure failure, Configuration configuration) {
    Target target = failure.subject().target();
    String tags =
        (target.machine().pointerType().bits() == Long.SIZE ? "[AArch64]" : "[ARM]")
            + (target.architecture().vectorUnit() == Architecture.VectorUnit.MVE ? "[MVE]" : "")
            + (target.isThumb1() ? "[Thumb1]" : "")
            + SELECTORS.getOrDefault(configuration.selector(), "");
    String where =
        (target.machine().isBigEndian() ? " on big-endian" : "")
            + (configuration.level().equals("0") ? " at -O0" : "");
    List<String> operations = operations(failure);
    String subject =
        (operations.isEmpty() ? "arguments and results" : String.join(" + ", operations))
            + type(failure, operations)
            + where;
    if (failure.verdict() instanceof Verdict.Crash crash) {
      String message = crash.signature().replaceFirst("^(LLVM ERROR|error): ", "");
      boolean isTelling =
          !message.matches("(signal|exit code) .*") && message.length() <= LONGEST_MESSAGE;
      return tags + " Crash on " + subject + (isTelling ? ": " + message : " in " + crash.pass());
    } else if (failure.verdict() instanceof Verdict.Hang hang) {
      return tags + " " + hang.pass() + " hangs on " + subject;
    }
    return tags + " Wrong code for " + subject;
  }

  private static List<String> operations(Failure failure) {
    return OpcodeShape.asWritten(failure.program()).opcodes().stream()
        .sorted(Comparator.comparing(GLUE::contains))
        .limit(MOST_OPERATIONS)
        .toList();
  }

  /** The least usual type is what a maintainer would name. */
  private static String type(Failure failure, List<String> operations) {
    Stream<String> types =
        failure.program() instanceof IrProgram ir
            ? ir.definition()
                .instructions()
                .filter(at -> operations.stream().anyMatch(name -> isCalled(at, name)))
                .flatMap(
                    at ->
                        Stream.concat(
                            Stream.of(at.type()), at.operands().stream().map(IrValue::type)))
                .map(IrType::toString)
            : FunctionViews.instructions(failure.function()).stream()
                .filter(at -> at.defCount() > 0 && at.operand(0) instanceof VirtualRegister)
                .map(at -> at.type(0).toString());
    return types
        .filter(type -> type.matches("<[\\w ]+>|[is]\\d+|half|bfloat|float|double|fp128"))
        .min(Comparator.comparingInt(IssueTitle::usualness))
        .map(type -> " with " + type)
        .orElse("");
  }

  private static boolean isCalled(IrInstruction at, String name) {
    return at.opcode().spelling().equals(name)
        || at.callee().filter(callee -> callee.startsWith(name + ".")).isPresent();
  }

  private static int usualness(String type) {
    if (type.matches("[is](1|32|64)")) {
      return type.endsWith("1") ? 3 : 2;
    }
    return type.matches("[is](8|16)|float|double") ? 1 : 0;
  }
}
