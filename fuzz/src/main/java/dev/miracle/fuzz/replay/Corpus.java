package dev.miracle.fuzz.replay;

import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.selector.mir.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Replays a folder of cases for a test framework. With JUnit 5, one test per function:
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; corpus() {
 *   List&lt;Result&gt; results = Corpus.replay(Path.of("corpus"));
 *   return DynamicTest.stream(results.stream(), Result::name, Result::assertPassed);
 * }
 * </pre>
 */
public final class Corpus {
  private Corpus() {}

  /** As {@link #replay(Path, Backend)}, with the built-in selector. */
  public static List<Result> replay(Path path) {
    return replay(path, new BuiltInBackend(List.of()));
  }

  /**
   * One result for each function in or below {@code path}, under each of its configurations.
   *
   * @throws InputException if there is none, so that a wrong path cannot pass for a green run
   */
  public static List<Result> replay(Path path, Backend backend) {
    List<Result> results = new ArrayList<>();

    try (Oracle oracle = new Oracle(backend)) {
      Replay replay =
          new Replay(
              oracle.withInputs(InputBudget.THOROUGH),
              backend.sourceFormat().readOptions(),
              KnownBugs.NONE,
              results::add);

      replay.run(List.of(path));
    }
    if (results.isEmpty() || CaseFinder.isEmptyFolder(path)) {
      throw new InputException(path.toString(), "there are no cases here");
    }
    return results;
  }
}
