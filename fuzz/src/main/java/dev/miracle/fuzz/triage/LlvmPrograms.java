package dev.miracle.fuzz.triage;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** LLVM's programs on this machine, and commands as a shell reads them. */
public final class LlvmPrograms {
  private static final int OLDEST_RELEASE = 14;
  private static final int NEWEST_LOOKED_FOR = 40;

  private LlvmPrograms() {}

  /**
   * The names on the PATH of {@code tool}: Debian's numbered ones, oldest first, then the plain.
   */
  public static List<String> installed(String tool) {
    String[] path = Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator);
    return Stream.concat(
            IntStream.rangeClosed(OLDEST_RELEASE, NEWEST_LOOKED_FOR).mapToObj(n -> tool + "-" + n),
            Stream.of(tool))
        .filter(name -> Stream.of(path).anyMatch(in -> Files.isExecutable(Path.of(in, name))))
        .toList();
  }

  public static String shell(List<String> words) {
    return words.stream().map(LlvmPrograms::quote).collect(Collectors.joining(" "));
  }

  /** As {@link #shell}, for a command that is run in another folder. */
  static String shellElsewhere(List<String> words) {
    List<String> anchored = new ArrayList<>(words);
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      boolean isPath = word.contains("/") || (i > 0 && words.get(i - 1).equals("--rules"));
      if (isPath && new File(word).isFile()) {
        anchored.set(i, Path.of(word).toAbsolutePath().toString());
      }
    }
    return shell(anchored);
  }

  private static String quote(String word) {
    return word.matches("[\\w+=.,/:@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
