package dev.miracle.fuzz.cause;

import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.program.IrProgram;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The operations of a function of IR and its callees, in the words of IR. */
final class IrOperations {
  /** These only carry values in and out. */
  private static final Set<String> CARRIERS =
      Set.of(
          "trunc",
          "zext",
          "sext",
          "bitcast",
          "ptrtoint",
          "inttoptr",
          "extractvalue",
          "insertvalue");

  private IrOperations() {}

  private static List<IrFunction> functions(IrProgram program) {
    return IrUnit.of(program.module(), program.name()).definitions();
  }

  private static Stream<IrInstruction> instructions(IrProgram program) {
    return functions(program).stream()
        .flatMap(IrFunction::instructions)
        .filter(
            at ->
                at.opcode() != IrOpcode.RET
                    && !(at.opcode() == IrOpcode.BR && at.operands().isEmpty()));
  }

  /** Such as {@code udiv} or {@code llvm.fshl}, once for each instruction. */
  static Stream<String> names(IrProgram program) {
    return instructions(program).map(IrInstruction::word);
  }

  /** The names without those of carriers, unless there are no others. */
  static List<String> essential(IrProgram program) {
    List<String> all = names(program).distinct().sorted().toList();
    return CARRIERS.containsAll(all)
        ? all
        : all.stream().filter(name -> !CARRIERS.contains(name)).toList();
  }

  /** Each operation with its types, for a function that has no generic MIR. */
  static List<String> steps(IrProgram program) {
    return instructions(program)
        .map(
            at ->
                at.word()
                    + " "
                    + at.type()
                    + " "
                    + at.operands().stream().map(IrValue::type).toList())
        .sorted()
        .toList();
  }

  /** Whether it does nothing but call, with a convention or a copied argument. */
  static boolean onlyCallsInAnUnusualWay(IrProgram program) {
    return essential(program).equals(List.of("call"))
        && annotations(program).stream().anyMatch(it -> it.endsWith("cc") || it.equals("byval"));
  }

  /** Its own, which a scalable argument or result implies; empty for that of C. */
  static String convention(IrProgram program) {
    IrFunction function = program.definition();
    String stated = function.attributes().convention();
    return stated.isEmpty() && function.signature().toString().contains("<vscale")
        ? "aarch64_sve_vector_pcs"
        : stated;
  }

  /** The kinds of its calls: plain, {@code tail} or {@code musttail}. */
  static List<String> calls(IrProgram program) {
    return instructions(program)
        .filter(at -> at.detail() instanceof IrDetail.Call)
        .map(at -> "call " + at.flags().stream().sorted().toList())
        .distinct()
        .sorted()
        .toList();
  }

  /** Conventions and attributes, which generic MIR does not show. A minimal case needs each. */
  static Set<String> annotations(IrProgram program) {
    Stream<IrCallAttributes> ofCalls =
        instructions(program)
            .filter(at -> at.word().equals("call"))
            .map(IrInstruction::detail)
            .filter(IrDetail.Call.class::isInstance)
            .map(call -> ((IrDetail.Call) call).attributes());
    Set<String> words = new TreeSet<>();
    Stream.concat(functions(program).stream().map(IrFunction::attributes), ofCalls)
        .forEach(
            each -> {
              // LLVM lowers these two in one place.
              words.add(each.convention().replace("swifttailcc", "tailcc"));
              Stream.concat(
                      Stream.of(each.ofResult(), each.ofFunction()), each.ofArguments().stream())
                  .flatMap(List::stream)
                  .forEach(attribute -> words.add(attribute.name()));
            });
    words.remove("");
    return words;
  }
}
