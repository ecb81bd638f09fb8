package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Pipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The passes of one command line, learnt from what llc prints for an empty function. */
final class PassList {
  static final String GLOBAL_SELECTION = "instruction-select";

  private static final Pattern HEADER =
      Pattern.compile(
          "^(# |; )?\\*\\*\\* IR Dump After (.+?)(?: \\(([\\w-]+)\\))? \\*\\*\\*.*\\n",
          Pattern.MULTILINE);
  private static final Pattern DAG_PASS =
      Pattern.compile(".*-isel(?<!finalize-isel)|.* Instruction Selection");

  private final Map<String, String> byTitle = new HashMap<>();
  private final List<String> machinePasses = new ArrayList<>();

  /** Takes the output of {@code -print-after-all}. */
  PassList(String log) {
    HEADER
        .matcher(log)
        .results()
        .forEach(
            header -> {
              byTitle.put(header.group(2), name(header));
              if (isMachinePass(header)) {
                machinePasses.add(name(header));
              }
            });
  }

  /** The dumps of IR, or of machine code, in the output of {@code -print-after-all}. */
  static List<Pipeline.Dump> dumps(String log, boolean ofMachineCode) {
    List<MatchResult> headers = HEADER.matcher(log).results().toList();
    List<Pipeline.Dump> dumps = new ArrayList<>();
    for (int i = 0; i < headers.size(); i++) {
      MatchResult header = headers.get(i);
      int end = i + 1 < headers.size() ? headers.get(i + 1).start() : log.length();
      if (isMachinePass(header) == ofMachineCode) {
        dumps.add(new Pipeline.Dump(name(header), log.substring(header.end(), end)));
      }
    }
    return dumps;
  }

  private static boolean isMachinePass(MatchResult header) {
    return "# ".equals(header.group(1));
  }

  private static String name(MatchResult header) {
    return plain(Objects.requireNonNullElse(header.group(3), header.group(2)));
  }

  /** In LLVM 14, SelectionDAG calls itself {@code amdgpu-isel} for every target. */
  private static String plain(String pass) {
    return DAG_PASS.matcher(pass).matches() ? Pipeline.SELECTION_DAG : pass;
  }

  /** Takes a pass's title or its name. */
  String called(String reported) {
    return byTitle.getOrDefault(reported, plain(reported));
  }

  boolean hasGlobalIsel() {
    return machinePasses.contains(GLOBAL_SELECTION);
  }

  List<String> genericPasses() {
    return machinePasses.subList(0, Math.max(0, machinePasses.indexOf(GLOBAL_SELECTION))).stream()
        .distinct()
        .toList();
  }
}
