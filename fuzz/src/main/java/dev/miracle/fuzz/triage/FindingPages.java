package dev.miracle.fuzz.triage;

import static dev.miracle.fuzz.issue.Markdown.block;
import static dev.miracle.fuzz.issue.Markdown.code;

import dev.miracle.fuzz.cause.BuildHistory;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.reach.Reach;
import dev.miracle.fuzz.issue.IssueText;
import dev.miracle.fuzz.issue.Markdown;
import dev.miracle.fuzz.issue.Reproduction;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.CrossCheckBackends;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.program.MirProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Markdown pages of a finding.
 *
 * @param filed the failure as {@code issue.md} has it: in IR wherever some IR shows the bug
 * @param change the lines that the blamed passes took out of the minimal case and put in
 * @param history null without baselines
 */
record FindingPages(
    Diagnosis diagnosis,
    Reach reach,
    Diagnosis filed,
    Backend backend,
    Reproduction reproduction,
    Optional<String> change,
    CrossChecks.Trials trials,
    @Nullable BuildHistory history) {
  private static final int LOG_LINES = 30;

  String issue() {
    String where = blame(filed.blame().place(), filed.blame().reason());
    if (filed.minimal().equals(diagnosis.minimal())) {
      where += change.map(FindingPages::changeBlock).orElse("");
    }
    return new IssueText(
            filed.minimal(),
            backend.forProgram(filed.minimal().program()),
            reproduction,
            reach == Reach.OPTIMIZED_IR,
            where + selectors(),
            versions())
        .write();
  }

  /** {@code compileCommand} prints the assembly. */
  String readme(String compileCommand) {
    Failure minimal = diagnosis.minimal();
    List<String> replay =
        new ArrayList<>(List.of("replay", FindingFolder.caseName(minimal.subject())));
    replay.addAll(backend.forProgram(minimal.program()).arguments());
    return """
    # %s

    Minimized from size %d to %d, in instructions other than copies and returns.

    ## What happens

    %s
    The failure came back in %d of %d further runs. %s

    ## Who can be hit

    Reach: %s. %s

    ## Where

    %s%s
    ## Versions

    %s
    ## Commands

    In this folder, to compile the case, to judge it again, and to add it to a corpus:

    %s
    ## Files

    | File | Content, where the failure has it |
    |---|---|
    | `issue.md` | A bug report, with a way to see the failure without Miracle |
    | `case`, `original` | The minimal case, and the case as it was found, as `.mir` or `.ll` |
    | `trace.txt` | The right value of each instruction |
    | `disassembly.txt`, `crash.txt` | The object's code, or what the compiler said |
    | `before`, `after` | The code on both sides of the blamed passes |
    | `case.ll` beside `case.mir`, `optimized.ll` | The case as LLVM IR, and after `opt -O2` |
    | `test.mir` or `test.ll` | A lit test that fails until the bug is fixed |
    """
        .formatted(
            code(diagnosis.title()),
            diagnosis.original().size(),
            minimal.size(),
            symptom(),
            trials.repeats(),
            CrossChecks.REPLAYS,
            reproduction.isConfirmed()
                ? "The commands of `issue.md` show it without Miracle."
                : "The commands of `issue.md` did not show it, so check it before you file it.",
            code(reach.label()),
            reachSentence(),
            causeInOwnLanguage(),
            selectors(),
            versions(),
            block(
                "sh",
                String.join(
                    "\n",
                    compileCommand,
                    ShellCommand.ofMiracle(replay),
                    ShellCommand.ofMiracle(List.of("adopt", ".", "--corpus", "PATH")))));
  }

  private String symptom() {
    Failure failure = diagnosis.minimal();
    if (failure.verdict() instanceof Verdict.Miscompile wrong) {
      return block("", IssueText.values(failure, wrong));
    } else if (failure.verdict() instanceof Verdict.Crash
        && failure.program() instanceof MirProgram) {
      return block(
          "", reproduction.output().lines().limit(LOG_LINES).collect(Collectors.joining("\n")));
    }
    return block("", failure.verdict().detail());
  }

  private String reachSentence() {
    return switch (reach) {
      case OPTIMIZED_IR ->
          "It shows in IR that `opt -O2` has seen, so a front end's output can meet it.";
      case IR -> "It shows in IR, but in none that was found after `opt -O2`.";
      case MIR -> "No IR was found that shows it.";
    };
  }

  /** One who wrote IR gets generic MIR only in the files that are about it. */
  private String causeInOwnLanguage() {
    Predicate<String> fits =
        text -> diagnosis.minimal().program() instanceof MirProgram || !text.contains("G_");
    String reason =
        Stream.of(diagnosis.blame().reason().split("(?<=\\.) (?=[A-Z])"))
            .filter(fits)
            .collect(Collectors.joining(" "));
    return blame(diagnosis.blame().place(), reason)
        + change.filter(fits).map(FindingPages::changeBlock).orElse("");
  }

  private static String blame(String place, String reason) {
    return code(place) + ". " + reason + "\n";
  }

  private static String changeBlock(String lines) {
    return "\nBefore and after:\n\n" + block("diff", lines);
  }

  private String selectors() {
    String verdicts =
        trials.fromIr().entrySet().stream()
            .map(trial -> trial.getValue() + " with " + trial.getKey())
            .collect(Collectors.joining(", "));
    return verdicts.isEmpty() ? "" : "\nAs LLVM IR, the function gives: " + verdicts + ".\n";
  }

  private String versions() {
    StringBuilder text = new StringBuilder("Found with " + code(backend.version()));
    if (filed.minimal().verdict() instanceof Verdict.Miscompile) {
      text.append(" and ").append(code(Oracle.qemuVersion(filed.minimal().subject().target())));
    }
    text.append(".\n");
    if (history != null) {
      String lastGood = history.lastGood();
      text.append(
          lastGood == null
              ? "\nEvery baseline has the bug too, back to %s.\n"
                  .formatted(code(history.firstBad()))
              : "\nIt is a regression: it appeared between %s and %s.\n"
                  .formatted(code(lastGood), code(history.firstBad())));
    }
    if (!trials.byRelease().isEmpty()) {
      List<List<String>> rows = new ArrayList<>();
      rows.add(
          row(
              "llc",
              IntStream.range(0, CrossCheckBackends.LEVELS).mapToObj(n -> "-O" + n).toList()));
      trials.byRelease().forEach((llc, verdicts) -> rows.add(row(Markdown.plain(llc), verdicts)));
      text.append('\n').append(Markdown.table(rows));
    }
    return text.toString();
  }

  private static List<String> row(String first, List<String> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }
}
