package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.ListedInstruction;
import dev.miracle.oracle.backend.ListedInstruction.Validity;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Asks llc which instructions it meant to write, and whether its own assembler takes them. A
 * disassembler would not do: it also approves a damaged word that happens to be valid.
 */
final class AssemblyListings {
  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static final Pattern FUNCTION = Pattern.compile("^\"?f(\\d+)(?:\\.[^:]*)?\"?:");
  private static final Pattern INSTRUCTION = Pattern.compile("^\\t([a-z].*?)(?:\\s+(?://|@) .*)?$");
  private static final Pattern ENCODING = Pattern.compile(" encoding: \\[(.*)]");
  private static final Pattern COMPLAINT =
      Pattern.compile("<inline asm>:(\\d+):\\d+: (?:error: |note: )(instruction requires)?");

  private record Line(int function, String text, String encoding) {}

  private final LlcBackend llc;
  private final Target target;

  AssemblyListings(LlcBackend llc, Target target) {
    this.llc = llc;
    this.target = target;
  }

  /** For each function, its instructions and those of its callees; none if llc prints none. */
  List<List<ListedInstruction>> of(List<Program> functions) {
    RunKind kind = RunKind.of(functions.get(0), llc);
    if (functions.stream()
        .allMatch(
            each ->
                RunKind.canShare(functions.get(0), each) && RunKind.of(each, llc).equals(kind))) {
      LlcInput source = LlcInput.of(functions, kind, llc, target);
      RunTimeLimits limits = new RunTimeLimits(LIMIT, LIMIT);
      Subprocess.Result result =
          llc.emit(target, kind, source, limits, "-filetype=asm", "-show-mc-encoding");
      if (result.succeeded() || functions.size() == 1) {
        return classify(lines(result.output(), functions.size()), functions.size());
      }
    }
    int half = functions.size() / 2;
    return Stream.of(functions.subList(0, half), functions.subList(half, functions.size()))
        .flatMap(part -> of(part).stream())
        .toList();
  }

  /** An encoding follows its instruction's other comments, which can take several lines. */
  private static List<Line> lines(String assembly, int count) {
    List<Line> lines = new ArrayList<>();
    int function = 0;
    String text = "";
    for (String line : assembly.lines().toList()) {
      Matcher label = FUNCTION.matcher(line);
      Matcher instruction = INSTRUCTION.matcher(line);
      Matcher encoding = ENCODING.matcher(line);
      function = label.find() ? Math.min(Integer.parseInt(label.group(1)), count - 1) : function;
      text = instruction.matches() ? instruction.group(1).replace('\t', ' ') : text;
      if (encoding.find()) {
        lines.add(new Line(function, text, encoding.group(1)));
      }
    }
    return lines;
  }

  private List<List<ListedInstruction>> classify(List<Line> lines, int functions) {
    List<String> flags = llc.options().extraArguments();
    List<String> targetFlags = TargetFlags.among(flags);
    Map<Integer, Validity> refused = assemble(lines, targetFlags);
    Map<Integer, Validity> refusedByBase =
        targetFlags.isEmpty() ? refused : assemble(lines, List.of());
    List<List<ListedInstruction>> listings =
        Stream.<List<ListedInstruction>>generate(ArrayList::new).limit(functions).toList();
    for (int i = 0; i < lines.size(); i++) {
      Validity taken = refusedByBase.containsKey(i) ? Validity.EXTENSION : Validity.BASE;
      listings.get(lines.get(i).function).add(listed(lines.get(i), refused.getOrDefault(i, taken)));
    }
    return listings;
  }

  /** The lines that the assembler refuses. They keep their order, as IT and VPT blocks need. */
  private Map<Integer, Validity> assemble(List<Line> lines, List<String> targetFlags) {
    String module =
        lines.stream()
            .map(line -> "module asm \"" + line.text.replace("\"", "\\22") + "\"\n")
            .collect(Collectors.joining());
    List<String> command = new ArrayList<>(List.of(llc.options().program()));
    command.addAll(target.llcFlags());
    command.addAll(targetFlags);
    command.addAll(List.of("-x=ir", "-o", "-"));
    Map<Integer, Validity> refused = new HashMap<>();
    COMPLAINT
        .matcher(llc.program().runForked(command, module, LIMIT).errors())
        .results()
        .forEach(
            match ->
                refused.merge(
                    Integer.parseInt(match.group(1)) - 1,
                    match.group(2) == null ? Validity.MALFORMED : Validity.DISALLOWED,
                    (earlier, later) -> earlier == Validity.DISALLOWED ? earlier : later));
    return refused;
  }

  /**
   * A byte reads {@code 0x1c}, or with a fixup {@code 0b00AAAAAA}, {@code 0xf0'A'} or {@code A}.
   */
  private static ListedInstruction listed(Line line, Validity validity) {
    int bits = 0;
    int mask = 0;
    String[] bytes = line.encoding.split(",", -1);
    for (int i = 0; i < Math.min(bytes.length, Integer.BYTES); i++) {
      int value = 0;
      int known = 0;
      if (bytes[i].startsWith("0x")) {
        value = Integer.parseInt(bytes[i].substring(2, 4), 16);
        known = bytes[i].endsWith("'") ? value : 0xff;
      } else if (bytes[i].startsWith("0b")) {
        String digits = bytes[i].substring(2);
        value = Integer.parseInt(digits.replaceAll("[A-Z]", "0"), 2);
        known = Integer.parseInt(digits.replace('0', '1').replaceAll("[A-Z]", "0"), 2);
      }
      bits |= value << Byte.SIZE * i;
      mask |= known << Byte.SIZE * i;
    }
    return new ListedInstruction(line.text, bits, mask, validity);
  }
}
