package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * What the programs of one run of llc have in common.
 *
 * @param flags all but those of the target and of the output
 * @param refusesFallback whether code that GlobalISel left to SelectionDAG counts as none
 * @param hasOwnFlags whether the program, and not just the command line, chose flags or target
 */
record RunKind(
    PipelineStart start, List<String> flags, boolean refusesFallback, boolean hasOwnFlags) {
  /** One function that GlobalISel gives up on must not end the run. */
  static final List<String> REPORTED_FALLBACK =
      List.of("-global-isel-abort=2", "-pass-remarks-missed=gisel.*");

  static RunKind of(Program program, LlcBackend llc) {
    LlcOptions options = llc.options();
    if (program instanceof IrProgram ir) {
      List<String> flags = LlcFlags.forIr(options, ir.source().flags());
      boolean isStrict = LlcFlags.forbidsFallback(flags);
      List<String> added = new ArrayList<>(isStrict ? REPORTED_FALLBACK : List.of());
      added.addAll(OpaquePointers.flagsFor(ir.module(), llc.major()));
      added.addAll(PipelineStart.LLVM_IR.flags(options));
      return new RunKind(PipelineStart.LLVM_IR, LlcFlags.overridden(flags, added), isStrict, true);
    }
    PipelineStart start = PipelineStart.of(program, options);
    List<String> flags = new ArrayList<>(List.of("-O" + options.opt()));
    flags.addAll(options.isel().flags());
    if (options.isel() == LlcOptions.Isel.GLOBAL) {
      flags.addAll(REPORTED_FALLBACK);
    }
    flags.addAll(start.flags(options));
    flags.addAll(options.extraArguments());
    return new RunKind(start, flags, true, false);
  }

  /** For LLVM IR that brings no flags. */
  static RunKind ofCommandLine(LlcBackend llc) {
    return new RunKind(PipelineStart.LLVM_IR, llc.options().extraArguments(), false, false);
  }

  /** As {@link #of}, but once for all the functions of a file. */
  static Function<Program, RunKind> remembering(LlcBackend llc) {
    IdentityHashMap<IrSource, RunKind> bySource = new IdentityHashMap<>();
    return program ->
        program instanceof IrProgram ir
            ? bySource.computeIfAbsent(ir.source(), source -> of(ir, llc))
            : of(program, llc);
  }

  /** Whether two programs of one kind can be given to llc as one text. */
  static boolean canShare(Program one, Program other) {
    if (one instanceof IrProgram first && other instanceof IrProgram second) {
      return Objects.equals(first.source().text(), second.source().text())
          && SharedModule.canShare(first.module(), second.module());
    }
    return one instanceof MirProgram && other instanceof MirProgram;
  }
}
