package dev.miracle.oracle.process;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes commands as a shell reads them. */
public final class ShellCommand {

  private ShellCommand() {}

  public static String of(List<String> words) {
    return words.stream().map(ShellCommand::quote).collect(Collectors.joining(" "));
  }

  /** As {@link #of}, for a command that is run in another folder. */
  public static String inAnyFolder(List<String> words) {
    List<String> anchored = new ArrayList<>(words);
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      boolean isPath = word.contains("/") || (i > 0 && words.get(i - 1).equals("--rules"));
      if (isPath && new File(word).isFile()) {
        anchored.set(i, Path.of(word).toAbsolutePath().toString());
      }
    }
    return of(anchored);
  }

  /** A command of Miracle's own, for a shell in any folder. */
  public static String ofMiracle(List<String> arguments) {
    List<String> words =
        new ArrayList<>(List.of(System.getProperty("miracle.launcher", "miracle")));
    words.addAll(arguments);
    return inAnyFolder(words);
  }

  /** Runs one command as a user's shell in {@code folder} would. */
  public static Subprocess.Result runIn(Path folder, String line, Duration cpuLimit) {
    String script = "cd \"$0\" && PATH=$1 && exec " + line;
    return Subprocess.run(
        List.of("sh", "-c", script, folder.toString(), UnpackedTools.usersPath()),
        new byte[0],
        cpuLimit);
  }

  private static String quote(String word) {
    return word.matches("[\\w+=.,/:@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
