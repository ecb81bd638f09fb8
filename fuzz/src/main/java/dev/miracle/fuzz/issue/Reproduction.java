package dev.miracle.fuzz.issue;

import dev.miracle.oracle.backend.StandaloneBuild;
import java.util.List;
import java.util.Map;

/**
 * The files and the commands that show a failure, with what they printed when they were tried.
 *
 * @param compile the command that runs the compiler
 * @param disassemble empty unless the code is wrong, as are the next three
 * @param driver the files, by their names
 * @param run the commands that build and start the driver, or else have the assembler reject the
 *     code
 * @param output that of the last command
 * @param isConfirmed whether the failure was seen in this form
 */
public record Reproduction(
    StandaloneBuild build,
    String compile,
    String disassemble,
    String disassembly,
    Map<String, String> driver,
    List<String> run,
    String output,
    boolean isConfirmed) {

  static Reproduction ofCompiler(
      StandaloneBuild build, String command, String output, boolean isConfirmed) {
    return new Reproduction(build, command, "", "", Map.of(), List.of(), output, isConfirmed);
  }
}
