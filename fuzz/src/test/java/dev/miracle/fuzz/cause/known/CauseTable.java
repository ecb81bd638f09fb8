package dev.miracle.fuzz.cause.known;

import dev.miracle.fuzz.cause.reach.Reach;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes the generated part of {@code docs/llvm-bugs.md}. */
final class CauseTable {
  private static final String COUNTS =
      """
      | Causes | Wrong code | With a report | Crashes and hangs | With a report |
      |---|--:|--:|--:|--:|
      """;
  private static final String CAUSES =
      """

      | Cause | Target | Selector | Reach | Releases | Report | What goes wrong |
      |---|---|---|---|---|---|---|
      """;
  private static final Comparator<CorpusCause> ORDER =
      Comparator.comparing((CorpusCause cause) -> !cause.isWrongCode())
          .thenComparing(cause -> !cause.isInNewest())
          .thenComparing(cause -> cause.reach().isEmpty())
          .thenComparing(cause -> cause.reach().orElse(Reach.MIR))
          .thenComparing(CorpusCause::name);

  private CauseTable() {}

  static String markdown(List<CorpusCause> causes) {
    String newest = "In LLVM " + CorpusCause.NEWEST;
    return COUNTS
        + counts("In all", causes, cause -> true)
        + counts(newest, causes, CorpusCause::isInNewest)
        + counts(newest + ", reached by IR", causes, it -> it.isInNewest() && it.isReachedByIr())
        + CAUSES
        + causes.stream().sorted(ORDER).map(CauseTable::row).collect(Collectors.joining());
  }

  private static String counts(String title, List<CorpusCause> all, Predicate<CorpusCause> which) {
    List<CorpusCause> wrong = all.stream().filter(which.and(CorpusCause::isWrongCode)).toList();
    List<CorpusCause> others = all.stream().filter(which.and(it -> !it.isWrongCode())).toList();
    return line(title, count(wrong), count(others));
  }

  private static String count(List<CorpusCause> causes) {
    return causes.size() + " | " + causes.stream().filter(CorpusCause::hasReport).count();
  }

  private static String row(CorpusCause cause) {
    CorpusCause.ListedCase best = cause.bestCase();
    String report = cause.report();
    String what = cause.what().strip().replaceAll("\\s+", " ").replace("|", "\\|");
    return line(
        link(cause.name(), "../corpus/" + best.path())
            + best.writeUp().map(it -> " (" + link("write-up", "../corpus/" + it) + ")").orElse(""),
        String.join(", ", cause.targets()),
        String.join(", ", cause.selectors()),
        cause.reach().map(Reach::label).orElse("not measured"),
        String.join(", ", cause.releases()),
        cause.hasReport() ? link(report.replaceFirst(".*/(?=.)", ""), report) : report,
        cause.isWrongCode() ? what : "*(" + cause.kind() + ")* " + what);
  }

  private static String link(String text, String address) {
    return "[" + text + "](" + address + ")";
  }

  private static String line(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
