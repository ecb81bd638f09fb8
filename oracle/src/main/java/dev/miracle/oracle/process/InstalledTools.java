package dev.miracle.oracle.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** LLVM's programs on this machine. */
public final class InstalledTools {
  private static final int OLDEST_RELEASE = 14;
  private static final int NEWEST_LOOKED_FOR = 40;

  private InstalledTools() {}

  /**
   * The names on the PATH of {@code tool}: Debian's numbered ones, oldest first, then the plain.
   */
  public static List<String> named(String tool) {
    return Stream.concat(
            IntStream.rangeClosed(OLDEST_RELEASE, NEWEST_LOOKED_FOR).mapToObj(n -> tool + "-" + n),
            Stream.of(tool))
        .filter(InstalledTools::isInstalled)
        .toList();
  }

  /** Of some of the names that {@link #named} gives, the highest release, or else the plain one. */
  public static Optional<String> newest(List<String> names) {
    return names.stream().reduce((older, newer) -> newer.matches(".*-\\d+") ? newer : older);
  }

  /** The {@code tool} that was installed with {@code llc}, or else that of its release. */
  public static Optional<String> beside(String llc, String tool, int major) {
    return Stream.of(llc.replaceFirst("(?<=^|/)llc(?=(-[\\d.]+)?$)", tool), tool + "-" + major)
        .filter(name -> !name.equals(llc) && isInstalled(name))
        .findFirst();
  }

  private static boolean isInstalled(String name) {
    return find(name).isPresent();
  }

  /** The file that a command of this name runs. */
  public static Optional<Path> find(String name) {
    String[] path = Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator);
    return (name.contains("/")
            ? Stream.of(Path.of(name))
            : Stream.of(path).map(in -> Path.of(in, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
