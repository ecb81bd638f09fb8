package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.text.Dialect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an llc reads: MIR for GlobalISel, and IR for its other selectors. */
record LlcSourceFormat(LlcProgram program, LlcOptions options) implements SourceFormat {
  private static final Pattern IR_ERROR = Pattern.compile(":(\\d+):(\\d+): (?:error: )?(.*)");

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
  public Optional<SourceFormat.IrTranslator> irTranslator() {
    return Optional.of(this::translate);
  }

  private String translate(Target target, Path file) {
    List<String> command = new ArrayList<>(List.of(options.program(), "-O" + options.opt()));
    command.addAll(target.llcFlags());
    command.addAll(LlcOptions.Isel.GLOBAL.flags());
    if (program.major == LlcProgram.OLDEST_RELEASE) {
      command.add("-opaque-pointers");
    }
    command.addAll(
        List.of("-stop-after=irtranslator", "-o", "-", file.toAbsolutePath().toString()));
    Subprocess.Result result = program.runForked(command, "", LlcProgram.TOOL_LIMIT);
    if (result.succeeded()) {
      return result.output();
    }
    String cause = LlcProgram.firstError(result);
    Matcher error = IR_ERROR.matcher(cause);
    if (error.find()) {
      int line = Integer.parseInt(error.group(1));
      throw new InputException(
          file.toString(), line, Integer.parseInt(error.group(2)), error.group(3));
    }
    throw new InputException(file.toString(), options.program() + " cannot translate it: " + cause);
  }
}
