package dev.miracle.fuzz.issue;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.StandaloneBuild;
import dev.miracle.oracle.judge.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A bug report. {@code scripts/check-reports} relies on its form: a file is a block after a line
 * with its name, commands are in {@code sh} blocks, and a {@code text} block right after the last
 * of those is its output.
 *
 * @param backend as it compiles the failure's program
 * @param isOptimized whether the IR is what {@code opt -O2} leaves
 * @param where what is known of the cause, in Markdown
 * @param versions likewise
 */
public record IssueText(
    Failure failure,
    Backend backend,
    Reproduction reproduction,
    boolean isOptimized,
    String where,
    String versions) {
  private static final int LOG_LINES = 30;

  public String write() {
    StandaloneBuild build = reproduction.build();
    List<String> parts = new ArrayList<>();
    parts.add("# " + Markdown.plain(IssueTitle.of(failure, backend.configuration())) + "\n");
    parts.add(file(build.file(), build.source()));
    if (isOptimized) {
      parts.add("This IR still shows the bug after `opt -O2`.\n");
    }
    if (failure.verdict() instanceof Verdict.Miscompile wrong) {
      parts.addAll(wrongCode(wrong));
    } else {
      parts.add(Markdown.block("sh", reproduction.compile()));
      parts.add(
          failure.verdict() instanceof Verdict.Hang hang
              ? "It does not finish: " + Markdown.code(hang.detail()) + ".\n"
              : Markdown.block("text", firstLines(reproduction.output())));
    }
    parts.add("## Cause\n\n" + where);
    parts.add("## Versions\n\n" + versions);
    if (!reproduction.driver().isEmpty()) {
      parts.addAll(driver());
    } else if (!reproduction.run().isEmpty()) {
      parts.add("## To see it\n\nThe assembler rejects the code under the same features.\n");
      parts.addAll(commands());
    }
    if (!reproduction.isConfirmed()) {
      parts.add("These commands did not show the failure when this report was written.\n");
    }
    parts.add(
        "The test case was generated or reduced by a fuzzer, Miracle, which also wrote this"
            + " text.\n");
    return String.join("\n", parts);
  }

  private static String firstLines(String log) {
    return log.lines().limit(LOG_LINES).collect(Collectors.joining("\n"));
  }

  private List<String> wrongCode(Verdict.Miscompile wrong) {
    List<String> parts = new ArrayList<>();
    parts.add(Markdown.block("sh", reproduction.compile() + "\n" + reproduction.disassemble()));
    if (!reproduction.disassembly().isEmpty()) {
      parts.add(Markdown.block("", reproduction.disassembly()));
    }
    String values = values(failure, wrong);
    parts.add(
        values.contains("mem")
            ? "The code is wrong on this input. `mem` is a buffer; its bytes are listed in the"
                + " order of their addresses, and the others hold junk.\n"
            : "The code is wrong on this input:\n");
    parts.add(Markdown.block("", values));
    return parts;
  }

  /** The input and both results, on three lines. */
  public static String values(Failure failure, Verdict.Miscompile wrong) {
    String input = failure.program().inputs().print(failure.input());
    return "input:    %s\nexpected: %s\nactual:   %s"
        .formatted(input.isEmpty() ? "any" : input, wrong.expected(), wrong.actual());
  }

  private List<String> driver() {
    List<String> parts = new ArrayList<>();
    parts.add("## To run it\n");
    parts.add(
        "The driver below makes this call from assembly, and exits with 0 if the code is right."
            + (reproduction.driver().containsKey("runtime.c")
                ? " `runtime.c` only stands in for the library routines that the code calls.\n"
                : "\n"));
    parts.add(
        "<details><summary>" + String.join(", ", reproduction.driver().keySet()) + "</summary>\n");
    reproduction.driver().forEach((name, text) -> parts.add(file(name, text)));
    parts.add("</details>\n");
    parts.addAll(commands());
    return parts;
  }

  private List<String> commands() {
    List<String> parts = new ArrayList<>();
    parts.add(Markdown.block("sh", String.join("\n", reproduction.run())));
    if (!reproduction.output().isBlank()) {
      parts.add(Markdown.block("text", reproduction.output()));
    }
    return parts;
  }

  private static String file(String name, String text) {
    String language =
        Map.of("ll", "llvm", "mir", "yaml", "s", "asm", "c", "c")
            .getOrDefault(name.substring(name.indexOf('.') + 1), "");
    return Markdown.code(name) + ":\n\n" + Markdown.block(language, text);
  }
}
