package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.program.Clang;
import dev.miracle.oracle.program.ReadOptions;
import dev.miracle.oracle.target.ProcessorChoice;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.text.Dialect;
import java.util.List;

/** What an llc reads: MIR for GlobalISel, and IR for its other selectors. */
record LlcSourceFormat(LlcProgram program, LlcOptions options) implements SourceFormat {

  @Override
  public boolean isIr() {
    return options.isel() != LlcOptions.Isel.GLOBAL;
  }

  @Override
  public Dialect dialect(Target target) {
    return isIr() ? Dialect.PLAIN : program.dialects.of(target);
  }

  @Override
  public int irRelease() {
    return program.major;
  }

  @Override
  public List<String> flagsFor(List<String> own) {
    return LlcFlags.forIr(options, own);
  }

  @Override
  public List<String> ownFlags() {
    return flagsFor(LlcFlags.of(options));
  }

  @Override
  public ReadOptions readOptions() {
    return new ReadOptions(
        null,
        options.extraArguments(),
        this::flagsFor,
        Clang.beside(options.program(), program.major),
        ProcessorChoice.NONE,
        program.targets::asBuilt);
  }
}
