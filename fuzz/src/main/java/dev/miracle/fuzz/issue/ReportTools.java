package dev.miracle.fuzz.issue;

import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.process.UnpackedTools;
import dev.miracle.oracle.run.QemuProgram;
import dev.miracle.oracle.target.arch.Guest;
import java.util.List;
import java.util.stream.Stream;

/** The names by which a report's commands call their tools. A reader may have other releases. */
final class ReportTools {
  private ReportTools() {}

  /** The name without a release, unless that is missing. */
  static String any(String tool) {
    return installed(tool).contains(tool) ? tool : newest(tool);
  }

  static String newest(String tool) {
    return InstalledTools.newest(installed(tool)).orElse(tool);
  }

  /** Only what a user's shell finds too. */
  private static List<String> installed(String tool) {
    return InstalledTools.named(tool).stream()
        .filter(name -> UnpackedTools.inShell(name).equals(name))
        .toList();
  }

  /**
   * QEMU's user mode, which needs no start-up code, on the processor of one of {@code guests}. The
   * system's own comes first, as a reader has no other.
   */
  static Stream<String> qemus(List<Guest> guests, int vectorBits) {
    return guests.stream()
        .filter(guest -> guest.arguments().get(0).equals("-cpu"))
        .limit(1)
        .map(guest -> guest.withVectorBits(vectorBits))
        .flatMap(
            guest ->
                Stream.of(guest.qemu(), UnpackedTools.inShell(QemuProgram.of(guest)))
                    .map(qemu -> Stream.concat(Stream.of(qemu), guest.arguments().stream())))
        .map(words -> ShellCommand.inAnyFolder(words.toList()));
  }
}
