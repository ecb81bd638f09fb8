package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.ListedInstruction;
import dev.miracle.oracle.backend.ListedInstruction.Validity;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Asks llc which instructions it meant to write, and whether its own assembler takes them. A
 * disassembler would not do: it also approves a damaged word that happens to be valid.
 */
final class AssemblyListings {
  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static final Pattern FUNCTION =
      Pattern.compile("^\\t\\.type\\t\"?(?:\\.L)?(.*?)\"?,[@%]function");
  private static final Pattern INSTRUCTION = Pattern.compile("^\\t([a-z].*?)(?:\\s+(?://|@) .*)?$");
  private static final Pattern ENCODING = Pattern.compile(" encoding: \\[(.*)]");
  private static final Pattern COMPLAINT =
      Pattern.compile("<inline asm>:(\\d+):\\d+: (?:error: |note: )(instruction requires)?");

  private record Line(String function, String text, String encoding) {}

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
      LlcInput source = LlcInput.asWritten(functions, kind, llc, target);
      Subprocess.Result result = print(kind, source);
      if (!result.succeeded() && source.keepsNames()) {
        // Another function of the user's file may be the one that llc fails on.
        source = LlcInput.of(functions, kind, llc, target);
        result = print(kind, source);
      }
      if (result.succeeded() || functions.size() == 1) {
        return listings(functions, source, kind, lines(result.output()));
      }
    }
    int half = functions.size() / 2;
    return Stream.of(functions.subList(0, half), functions.subList(half, functions.size()))
        .flatMap(part -> of(part).stream())
        .toList();
  }

  private Subprocess.Result print(RunKind kind, LlcInput source) {
    return llc.emit(
        target,
        kind,
        source,
        new RunTimeLimits(LIMIT, LIMIT),
        "-filetype=asm",
        "-show-mc-encoding");
  }

  /** An encoding follows its instruction's other comments, which can take several lines. */
  private static List<Line> lines(String assembly) {
    List<Line> lines = new ArrayList<>();
    String function = "";
    String text = "";
    for (String line : assembly.lines().toList()) {
      Matcher label = FUNCTION.matcher(line);
      Matcher instruction = INSTRUCTION.matcher(line);
      Matcher encoding = ENCODING.matcher(line);
      function = label.find() ? label.group(1) : function;
      text = instruction.matches() ? instruction.group(1).replace('\t', ' ') : text;
      if (encoding.find()) {
        lines.add(new Line(function, text, encoding.group(1)));
      }
    }
    return lines;
  }

  /** What llc made itself, such as an outlined function, counts for every program. */
  private List<List<ListedInstruction>> listings(
      List<Program> programs, LlcInput source, RunKind kind, List<Line> lines) {
    Map<String, List<Integer>> users = new HashMap<>();
    Map<String, Target> processors = new HashMap<>();
    for (int i = 0; i < programs.size(); i++) {
      for (Program reached : reachedFrom(programs.get(i))) {
        String label =
            reached.name().equals(programs.get(i).name())
                ? source.names().get(i)
                : source.keepsNames()
                    ? reached.name()
                    : source.names().get(i) + "." + reached.name();
        users.computeIfAbsent(label, absent -> new ArrayList<>()).add(i);
        processors.put(label, llc.processor(target, reached));
      }
    }
    List<Integer> all = IntStream.range(0, programs.size()).boxed().toList();
    Function<String, List<Integer>> usersOf =
        label -> {
          int owner = source.indexOf(label);
          boolean isUnreached =
              source.keepsNames()
                  && programs.get(0) instanceof IrProgram ir
                  && ir.module().function(label).isPresent();
          return users.getOrDefault(
              label, owner >= 0 ? List.of(owner) : isUnreached ? List.of() : all);
        };
    Target usual = llc.processor(target, programs.get(0));
    List<List<ListedInstruction>> listings =
        Stream.<List<ListedInstruction>>generate(ArrayList::new).limit(programs.size()).toList();
    lines.stream()
        .filter(line -> !usersOf.apply(line.function).isEmpty())
        .collect(
            Collectors.groupingBy(
                line -> processors.getOrDefault(line.function, usual),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach(
            (processor, own) -> {
              List<ListedInstruction> classified = classify(own, processor, kind);
              for (int i = 0; i < own.size(); i++) {
                for (int user : usersOf.apply(own.get(i).function)) {
                  listings.get(user).add(classified.get(i));
                }
              }
            });
    return listings;
  }

  private static List<Program> reachedFrom(Program program) {
    return program instanceof IrProgram ir
        ? IrUnit.of(ir.module(), ir.name()).symbols().values().stream()
            .filter(symbol -> symbol instanceof IrFunction each && !each.isDeclaration())
            .<Program>map(each -> new IrProgram(ir.source(), each.name()))
            .toList()
        : List.of(program);
  }

  private List<ListedInstruction> classify(List<Line> lines, Target processor, RunKind kind) {
    List<String> flags = new ArrayList<>(processor.llcFlags());
    flags.addAll(TargetFlags.among(kind.flags()));
    Target preset = target.preset();
    boolean switchesSet = processor.seemsToHave("thumb-mode") != preset.seemsToHave("thumb-mode");
    List<String> base =
        (switchesSet
                ? preset.withProcessor(
                    null,
                    List.of(processor.seemsToHave("thumb-mode") ? "+thumb-mode" : "-thumb-mode"))
                : preset)
            .llcFlags();
    Map<Integer, Validity> refused = assemble(lines, flags);
    Map<Integer, Validity> refusedByBase = flags.equals(base) ? refused : assemble(lines, base);
    List<ListedInstruction> classified = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Validity taken = refusedByBase.containsKey(i) ? Validity.EXTENSION : Validity.BASE;
      classified.add(
          listed(lines.get(i).text, lines.get(i).encoding, refused.getOrDefault(i, taken)));
    }
    return classified;
  }

  /** The lines that the assembler refuses. They keep their order, as IT and VPT blocks need. */
  private Map<Integer, Validity> assemble(List<Line> lines, List<String> targetFlags) {
    String module =
        lines.stream()
            .map(line -> "module asm \"" + line.text.replace("\"", "\\22") + "\"\n")
            .collect(Collectors.joining());
    List<String> command = new ArrayList<>(List.of(llc.options().program()));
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
  static ListedInstruction listed(String text, String encoding, Validity validity) {
    int bits = 0;
    int mask = 0;
    String[] bytes = encoding.split(",", -1);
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
    return new ListedInstruction(text, bits, mask, validity);
  }
}
