package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands in the manual's code blocks, page by page, with their budgets cut short. */
@Timeout(900)
class DocsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```.*?^```");
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?m)^(?:\\$ )?((?:(?:scripts/)?miracle |echo |scripts/nightly(?![.\\w])).*)");
  private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#]+)[^)]*\\)");

  static Stream<Path> pages() {
    return Stream.concat(
            Stream.of(ROOT.resolve("README.md")), Disk.list(ROOT.resolve("docs")).stream())
        .filter(page -> page.toString().endsWith(".md") && Files.exists(page));
  }

  private static List<String> commands(Path page) throws IOException {
    return BLOCK
        .matcher(Files.readString(page).replace("\\\n", ""))
        .results()
        .flatMap(block -> COMMAND.matcher(block.group()).results())
        .map(command -> command.group(1))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void commandsWork(Path page, @TempDir Path home) throws IOException {
    List<String> commands = commands(page);
    if (commands.isEmpty()) {
      return;
    }
    Shell shell = checkoutIn(home);
    for (String command : commands) {
      Miracle run = shell.run(shortened(command));
      assertThat(run.exitCode())
          .as("%s: %s%n%s%s", page, command, run.out(), run.err())
          .isIn(allowedExitCodes(command));
    }
  }

  /** A benchmark takes minutes, and has a test of its own, so here it is only parsed. */
  private static String shortened(String command) {
    return command
        .replaceAll("(miracle bench[^#|>]*)", "$1 --help ")
        .replaceAll("--time \\S+", "--time 1s")
        .replaceAll("--functions \\d{3,}", "--functions 100")
        .replaceAll("(miracle fuzz|nightly)(?= |$)(?!.*--jobs)", "$1 --jobs 1")
        .replaceAll("miracle fuzz(?!.*--(time|functions))", "$0 --time 1s");
  }

  /** Whether some LLVM shows a bug is not the manual's to promise. */
  private static List<Integer> allowedExitCodes(String command) {
    if (command.matches(".*#.* exits \\d.*")) {
      return List.of(Integer.valueOf(command.replaceAll(".* exits (\\d).*", "$1")));
    }
    return command.contains("--llc") ? List.of(0, 1) : List.of(0);
  }

  private static Shell checkoutIn(Path home) throws IOException {
    Disk.copy(ROOT.resolve("corpus"), home.resolve("corpus"));
    Tools.output("", "cp", "-r", ROOT.resolve("scripts").toString(), home.toString());
    Shell.launcher(home.resolve("scripts/miracle"));
    Shell.script(
        home.resolve("llvm-project/build/bin/llc"), "exec " + Tools.require("llc-22") + " \"$@\"");
    Disk.write(
        home.resolve("llvm-project/llvm/test/CodeGen/AArch64/my-combine.ll"),
        """
        ; RUN: llc -mtriple=aarch64 < %s | FileCheck %s
        define i32 @f(i32 %x) {
          %r = mul i32 %x, 9
          ret i32 %r
        }
        """);
    Disk.write(home.resolve("scripts/nightly.yaml"), "{time: 1s, matrix: {target: aarch64}}");
    return new Shell(
        home,
        Map.of(
            "HOME", home.toString(),
            "PATH", home.resolve("scripts") + ":" + System.getenv("PATH"),
            "MIRACLE_PLAN", home.resolve("scripts/nightly.yaml").toString()));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Path page) throws IOException {
    String prose = BLOCK.matcher(Files.readString(page)).replaceAll("").replaceAll("`.*?`", "");
    for (MatchResult link : LINK.matcher(prose).results().toList()) {
      assertThat(page.resolveSibling(link.group(1))).as(page.toString()).exists();
    }
  }

  @Test
  void theRecipeForBisectingSkipsBrokenBuilds(@TempDir Path home) throws IOException {
    String recipe =
        Files.readString(ROOT.resolve("docs/patches.md"))
            .replaceFirst("(?s).*\n(git bisect run .*?)```.*", "$1");
    Shell shell = checkoutIn(home);
    Shell.script(home.resolve("scripts/ninja"), "mkdir -p build/bin && cp llc build/bin");
    String commits =
        """
        git init -q history && cd history || exit
        for llc in %1$s %1$s false %1$s %2$s %2$s; do
          printf '#!/bin/sh\\nexec %%s "$@"\\n' $llc >llc && chmod +x llc && git add llc
          git -c user.name=test -c user.email=test commit -q --allow-empty -m "$((n += 1)) $llc"
        done
        git bisect start HEAD HEAD~5
        finding=../corpus/aarch64/llvm-bugs/divrem-pairs-wrong-operands.mir
        """
            .formatted(Tools.require("llc-22"), Tools.require("llc-14"));

    shell.run(commits + recipe).exits(0);

    assertThat(shell.run("git -C history bisect log").out())
        .containsPattern("# skip: \\S+ 3 false")
        .containsPattern("# first bad commit: \\S+ 5 ");
  }

  @Test
  void theManualNamesEveryCommand() throws IOException {
    Path page = ROOT.resolve("docs/commands.md");
    assertThat(commands(page)).isNotEmpty();
    for (String name : Main.commandLine().getSubcommands().keySet()) {
      assertThat(page).content().contains("| `" + name);
    }
  }
}
