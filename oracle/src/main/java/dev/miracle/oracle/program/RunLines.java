package dev.miracle.oracle.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the runs of llc in the RUN lines of a test for LLVM's lit. */
final class RunLines {
  /**
   * One run of llc.
   *
   * @param arguments without the file and the redirections
   * @param obstacle why it does something else than to compile this file
   */
  record Run(List<String> arguments, @Nullable String obstacle) {}

  private static final String THIS_FILE = "%s";
  private static final Pattern LINE =
      Pattern.compile("\\h*+(?:;|//)[^\"]*?\\bRUN:(.*)", Pattern.DOTALL);
  private static final Pattern TOKEN =
      Pattern.compile(
          "(\\|\\||&&|;|%if\\h[^%]*+%\\{(?=\\h)|%\\}|%else\\h*+%\\{)|(\\|&?)|(\\d?>>?&\\d)|([\\d&]?>>?|<)"
              + "|(?:[^\\s|&;<>'\"]++|'[^']*+'|\"[^\"]*+\"|['\"&])++");
  private static final Pattern QUOTED = Pattern.compile("'([^']*+)'|\"([^\"]*+)\"");
  private static final Pattern LLC = Pattern.compile("(?:.*/)?llc(?:-[\\d.]+|\\.exe)?|%llc\\w*+");
  private static final Pattern PREFIX = Pattern.compile("not|--crash|env|!|\\(|\\w+=.*");

  /** These hand on what they read with its meaning intact. */
  private static final Set<String> COPYING = Set.of("cat", "llvm-as", "llvm-dis");

  private final String fileName;
  private final List<Run> runs = new ArrayList<>();

  private RunLines(String fileName) {
    this.fileName = fileName;
  }

  /** Those in the {@code text} of a file that is called {@code fileName}. */
  static List<Run> of(String fileName, String text) {
    RunLines lines = new RunLines(fileName);
    StringBuilder command = new StringBuilder();
    for (String line : (Iterable<String>) text.lines()::iterator) {
      Matcher run = LINE.matcher(line);
      if (line.contains("RUN:") && run.matches()) {
        command.append(run.group(1).strip());
        if (run.group(1).strip().endsWith("\\")) {
          command.setLength(command.length() - 1);
        } else {
          lines.commandLine(command.toString());
          command.setLength(0);
        }
      }
    }
    lines.commandLine(command.toString());
    return lines.runs;
  }

  private void commandLine(String line) {
    List<String> words = new ArrayList<>();
    String input = THIS_FILE;
    String redirection = null;
    Matcher token = TOKEN.matcher(line);
    while (token.find()) {
      if (token.group(1) != null || token.group(2) != null) {
        String output = command(words, input);
        input = token.group(2) == null ? THIS_FILE : output;
        words.clear();
      } else if (token.group(4) != null) {
        redirection = token.group();
      } else if (token.group(3) == null) {
        String word = QUOTED.matcher(token.group()).replaceAll("$1$2");
        if (redirection == null) {
          words.add(word);
        } else if (redirection.equals("<")) {
          input = word;
        }
        redirection = null;
      }
    }
    command(words, input);
  }

  /** Returns what the next command of a pipeline reads. */
  private String command(List<String> words, String standardInput) {
    int first = 0;
    while (first < words.size() && PREFIX.matcher(words.get(first)).matches()) {
      first++;
    }
    if (first == words.size()) {
      return standardInput;
    }
    String program = words.get(first);
    String input = standardInput;
    List<String> arguments = new ArrayList<>();
    for (int i = first + 1; i < words.size(); i++) {
      String word = words.get(i);
      if (word.equals("-o") || word.equals("--o")) {
        i++;
      } else if (!word.startsWith("-") && word.matches("%[sSpt].*|.*\\.(?:ll|bc|mir)")) {
        input = word;
      } else if (!word.equals("-")) {
        arguments.add(word);
      }
    }
    if (program.startsWith("%{")) {
      runs.add(new Run(arguments, "the RUN line needs lit to substitute " + program));
    } else if (LLC.matcher(program).matches()) {
      boolean mustFail = words.subList(0, first).contains("not") || words.get(0).equals("!");
      runs.add(new Run(arguments, obstacle(mustFail, input)));
    }
    return COPYING.contains(program) ? input : "the output of " + program;
  }

  private @Nullable String obstacle(boolean mustFail, String input) {
    if (mustFail) {
      return "the RUN line expects llc to fail";
    }
    boolean isThisFile = input.equals(THIS_FILE) || ("/" + input).endsWith("/" + fileName);
    return isThisFile ? null : "the RUN line gives llc " + input + ", not this file";
  }
}
