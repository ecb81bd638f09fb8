package dev.miracle.oracle.program;

import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The {@code # compiled-with:} comment, which names the functions that the next one has to be
 * compiled with. A file that has such comments holds no other cases.
 */
final class NeighbourLines {
  static final String KEYWORD = "compiled-with";

  private NeighbourLines() {}

  /** The neighbours of {@code subject} under names of their own, fit to share its file. */
  static Neighbours renamed(Case subject) {
    List<MachineFunction> run = new ArrayList<>();
    for (Program each : subject.neighbours().around(subject.program())) {
      String name = subject.function().name() + "_neighbour" + run.size();
      run.add(LinkUnit.of(each.function()).renamed(name).functions().get(0));
    }
    return Neighbours.of(MirProgram.all(run), subject.neighbours().before().size());
  }

  static String comment(Neighbours neighbours) {
    return neighbours.all().stream()
        .map(Program::name)
        .collect(Collectors.joining(" ", "# " + KEYWORD + ": ", "\n"));
  }

  /** The entries of a file, of which the functions that {@code lines} belong to are the cases. */
  static List<CaseEntry> apply(List<CommentDirectives.Directive> lines, List<CaseEntry> entries) {
    if (lines.isEmpty() || !entries.stream().allMatch(CaseEntry.Ready.class::isInstance)) {
      return entries;
    }
    List<CaseEntry.Ready> functions = entries.stream().map(CaseEntry.Ready.class::cast).toList();
    return lines.stream().map(line -> withNeighbours(line, functions)).toList();
  }

  private static CaseEntry withNeighbours(
      CommentDirectives.Directive line, List<CaseEntry.Ready> functions) {
    CaseEntry.Ready subject =
        functions.stream()
            .filter(each -> each.line() > line.line())
            .findFirst()
            .orElseThrow(
                () -> line.error("this line belongs to the next 'name:', and none follows"));
    Set<String> names = new TreeSet<>(List.of(line.value().split("[\\h,]+", -1)));
    List<CaseEntry.Ready> run =
        functions.stream()
            .filter(each -> names.remove(each.name()) || each.line() == subject.line())
            .toList();
    if (!names.isEmpty()) {
      throw line.error("the file has no function '" + names.iterator().next() + "'");
    }
    List<Program> completed = run.stream().map(each -> each.completed().program()).toList();
    Neighbours neighbours = Neighbours.of(completed, run.indexOf(subject));
    return new CaseEntry.Ready(subject.line(), subject.asWritten().withNeighbours(neighbours));
  }
}
