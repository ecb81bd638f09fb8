package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.CrossCheckBackends;
import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.InstalledTools;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@code llc} programs on this machine, as {@link CrossCheckBackends#releases} lists them. */
public final class InstalledReleases {
  private InstalledReleases() {}

  /** Each with GlobalISel. Their runs are charged to {@code cpu}. */
  public static Map<String, List<Backend>> all(CpuAccount cpu) {
    return byVersion(open(LlcOptions.Isel.GLOBAL, cpu));
  }

  /** {@code tested} itself, and then the others with its selector. */
  static Map<String, List<Backend>> beside(LlcBackend tested) {
    return byVersion(
        Stream.concat(Stream.of(tested), open(tested.options().isel(), tested.program().cpu)));
  }

  private static Stream<LlcBackend> open(LlcOptions.Isel isel, CpuAccount cpu) {
    return InstalledTools.named("llc").stream()
        .flatMap(name -> openIfUsable(LlcOptions.of(name).withIsel(isel), cpu));
  }

  private static Stream<LlcBackend> openIfUsable(LlcOptions options, CpuAccount cpu) {
    try {
      return Stream.of(LlcBackend.open(options, cpu));
    } catch (EnvironmentException e) {
      return Stream.empty();
    }
  }

  private static Map<String, List<Backend>> byVersion(Stream<LlcBackend> found) {
    Map<String, List<Backend>> releases = new LinkedHashMap<>();
    found.forEachOrdered(llc -> releases.putIfAbsent(llc.version(), atEachLevel(llc)));
    return releases;
  }

  private static List<Backend> atEachLevel(LlcBackend llc) {
    return IntStream.range(0, CrossCheckBackends.LEVELS)
        .<Backend>mapToObj(level -> llc.with(llc.options().withOpt(level)))
        .toList();
  }
}
