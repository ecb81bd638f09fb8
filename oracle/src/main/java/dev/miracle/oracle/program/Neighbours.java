package dev.miracle.oracle.program;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The other functions in a run of the compiler, for a failure that does not show alone. */
public record Neighbours(List<Program> before, List<Program> after) {
  public static final Neighbours NONE = new Neighbours(List.of(), List.of());

  public Neighbours {
    before = List.copyOf(before);
    after = List.copyOf(after);
  }

  /** All of {@code run} but the function at {@code index}. */
  public static Neighbours of(List<Program> run, int index) {
    return new Neighbours(run.subList(0, index), run.subList(index + 1, run.size()));
  }

  public int size() {
    return before.size() + after.size();
  }

  public boolean isEmpty() {
    return size() == 0;
  }

  public List<Program> all() {
    return Stream.concat(before.stream(), after.stream()).toList();
  }

  /** The whole run, with {@code program} in its place. */
  public List<Program> around(Program program) {
    return Stream.of(before, List.of(program), after).flatMap(List::stream).toList();
  }

  public Neighbours keeping(Predicate<Program> wanted) {
    return new Neighbours(
        before.stream().filter(wanted).toList(), after.stream().filter(wanted).toList());
  }
}
