package dev.miracle.oracle.program;

import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.UnsupportedException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns C into LLVM IR.
 *
 * @param program gives its name when the first file needs it, or throws an {@link
 *     UnsupportedException}
 */
public record Clang(Supplier<String> program, List<String> arguments) {
  static final Clang NEWEST = new Clang(Clang::newest, List.of());

  private static final Duration CPU_LIMIT = Duration.ofSeconds(60);
  private static final Pattern ERROR =
      Pattern.compile("(?m)^(?:(.+?):(\\d{1,9}):(\\d{1,9})|\\S+): (?:fatal )?error: (.*)");
  private static final Pattern INCLUDED =
      Pattern.compile("(?m)^In file included from .*:(\\d{1,9}):$");

  /** The one of the release of {@code llc}. */
  public static Clang beside(String llc, int major) {
    return new Clang(
        () ->
            InstalledTools.beside(llc, "clang", major).orElseThrow(() -> missing("clang-" + major)),
        List.of());
  }

  private static String newest() {
    List<String> installed = InstalledTools.named("clang");
    return installed.stream()
        .reduce((older, newer) -> newer.equals("clang") ? older : newer)
        .orElseThrow(() -> missing("clang"));
  }

  private static UnsupportedException missing(String name) {
    return new UnsupportedException(
        "C needs " + name + ", which is not installed; --clang names another");
  }

  /** With the {@code other} program, if there is one, and with the user's arguments. */
  public Clang with(@Nullable String other, List<String> otherArguments) {
    return new Clang(other == null ? program : () -> other, List.copyOf(otherArguments));
  }

  /**
   * The text of the IR.
   *
   * @throws InputException with the place in the C file, if clang refuses it
   */
  String compile(Path file, Target target, int level) {
    String path = file.toAbsolutePath().toString();
    List<String> command =
        new ArrayList<>(List.of(program.get(), "--target=" + target.triple(), "-O" + level));
    command.addAll(
        List.of(
            "-ffreestanding",
            "-fno-pic",
            "-fno-discard-value-names",
            "-fno-color-diagnostics",
            "-fno-crash-diagnostics"));
    command.addAll(machineFlags(target));
    command.addAll(arguments);
    command.addAll(List.of("-S", "-emit-llvm", "-o", "-", "-x", "c", path));
    Subprocess.Result result = Subprocess.run(command, new byte[0], CPU_LIMIT);
    if (result.succeeded()) {
      return result.output();
    }
    Matcher error = ERROR.matcher(result.errors());
    if (result.limit() != null || !error.find()) {
      String how =
          result.limit() == null
              ? "ended with the code " + result.exitCode()
              : "was stopped at a limit";
      throw new InputException(file.toString(), command.get(0) + " " + how);
    } else if (path.equals(error.group(1))) {
      throw new InputException(
          file.toString(),
          Integer.parseInt(error.group(2)),
          Integer.parseInt(error.group(3)),
          error.group(4));
    }
    Matcher included = INCLUDED.matcher(result.errors());
    throw included.find()
        ? new InputException(file.toString(), Integer.parseInt(included.group(1)), 1, error.group())
        : new InputException(file.toString(), error.group());
  }

  /** Clang writes its processor into each function, where llc's own flags would not change it. */
  private static List<String> machineFlags(Target target) {
    List<String> flags = new ArrayList<>();
    if (target.cpu() != null) {
      flags.add("-mcpu=" + target.cpu());
    }
    if (target.machine().pointerType().bits() == Long.SIZE) {
      // The default depends on the libraries that happen to be installed.
      flags.add("-mno-outline-atomics");
    } else {
      flags.add(target.triple().startsWith("thumb") ? "-mthumb" : "-marm");
      flags.add(
          "-mfloat-abi="
              + (target.isHardFloat() ? "hard" : target.usesFloatRegisters() ? "softfp" : "soft"));
    }
    target
        .features()
        .forEach(
            feature -> flags.addAll(List.of("-Xclang", "-target-feature", "-Xclang", feature)));
    return flags;
  }
}
