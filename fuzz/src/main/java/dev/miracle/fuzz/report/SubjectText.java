package dev.miracle.fuzz.report;

import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says what a campaign tested, in the words of those who work on that compiler. */
final class SubjectText {
  private static final Map<String, String> SELECTORS =
      Map.of("global", "GlobalISel", "dag", "SelectionDAG", "fast", "FastISel");
  private static final String LLC_ARGUMENT = "--llc-arg=";

  private SubjectText() {}

  /** A line for each different one of its parts. */
  static List<String> lines(StoredCampaign campaign) {
    List<String> lines = campaign.parts().stream().map(SubjectText::ofPart).distinct().toList();
    return lines.isEmpty() ? List.of("no campaign") : lines;
  }

  /** The compiler, the selector, the level, the target with its features, and further flags. */
  private static String ofPart(StoredCampaign part) {
    Summary.Setup setup = part.summary().setup();
    List<String> arguments = new ArrayList<>(setup.backendArguments());
    List<String> words = new ArrayList<>(List.of(setup.backend()));
    String target = setup.target();
    if (take(arguments, "--llc").isPresent()) {
      String selector = take(arguments, "--isel").orElse("global");
      words.add(SELECTORS.getOrDefault(selector, selector));
      take(arguments, "--opt").ifPresent(level -> words.add("-O" + level));
      target =
          Target.named(target)
              .map(it -> it.preset().id() + " (" + String.join(" ", it.llcFlags()) + ")")
              .orElse(target);
    }
    words.add(target);
    if (!arguments.isEmpty()) {
      words.add(
          ShellCommand.of(
              arguments.stream()
                  .map(
                      word ->
                          word.startsWith(LLC_ARGUMENT)
                              ? word.substring(LLC_ARGUMENT.length())
                              : word)
                  .toList()));
    }
    return String.join(" · ", words);
  }

  private static Optional<String> take(List<String> arguments, String option) {
    int at = arguments.indexOf(option);
    if (at < 0 || at + 1 == arguments.size()) {
      return Optional.empty();
    }
    arguments.remove(at);
    return Optional.of(arguments.remove(at));
  }
}
