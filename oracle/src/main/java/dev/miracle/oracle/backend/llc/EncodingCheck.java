package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.ListedInstruction;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.emit.MachineCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares the instructions of an object with the encodings in llc's own assembly listing. */
record EncodingCheck(LlcBackend llc, Target target) {
  private static final Pattern LABEL = Pattern.compile("\"?([^\\s\"]+)\"?:.*");
  private static final Pattern ITEM =
      Pattern.compile(
          "^\\t\\.p2align\\t(\\d+)(?:, *\\w*, *(\\d+))?|^\\t([a-z][^\\n"
              + "]*?) *(?:(?://|@) [^\\n"
              + "]*\\n"
              + " *)*?(?://|@) encoding: \\[([^\\n"
              + "]*)](?s:.*?)<MCInst #\\d+ (\\w+)",
          Pattern.MULTILINE);

  /** Opcodes end in their widths and in the kinds of their operands, as {@code CSINCWr} does. */
  private static final Pattern WIDTH_AND_FORM = Pattern.compile("(?<=[A-Z])[BHWXSDQ]*([a-z].*)?$");

  List<List<Pipeline.Misencoding>> of(List<Program> programs, List<MachineCode> code) {
    List<String> listings = listings(programs);
    return IntStream.range(0, programs.size())
        .mapToObj(i -> compare(listings.get(i), code.get(i)))
        .toList();
  }

  private List<String> listings(List<Program> programs) {
    RunKind kind = RunKind.of(programs.get(0), llc);
    if (programs.stream()
        .allMatch(
            each ->
                RunKind.canShare(programs.get(0), each) && RunKind.of(each, llc).equals(kind))) {
      LlcInput source = LlcInput.of(programs, kind, llc, target);
      RunTimeLimits limits = RunTimeLimits.of(llc.options().timeout(), programs, source);
      Subprocess.Result result =
          llc.emit(
              target, kind, source, limits, "-filetype=asm", "-show-mc-encoding", "-asm-show-inst");
      if (result.succeeded() || programs.size() == 1) {
        Map<String, StringBuilder> bodies = bodies(result.output(), Set.copyOf(source.names()));
        return source.names().stream().map(name -> Objects.toString(bodies.get(name), "")).toList();
      }
    }
    int half = programs.size() / 2;
    return Stream.of(programs.subList(0, half), programs.subList(half, programs.size()))
        .flatMap(part -> listings(part).stream())
        .toList();
  }

  private static Map<String, StringBuilder> bodies(String assembly, Set<String> names) {
    Map<String, StringBuilder> bodies = new HashMap<>();
    StringBuilder body = new StringBuilder();
    for (String line : assembly.lines().toList()) {
      Matcher label = LABEL.matcher(line);
      if (label.matches() && (names.contains(label.group(1)) || line.startsWith(".Lfunc_end"))) {
        body = new StringBuilder();
        bodies.put(label.group(1), body);
      }
      body.append(line).append('\n');
    }
    return bodies;
  }

  private static List<Pipeline.Misencoding> compare(String listing, MachineCode code) {
    List<Pipeline.Misencoding> found = new ArrayList<>();
    byte[] bytes = code.bytes();
    int offset = 0;
    for (MatchResult item : ITEM.matcher(listing).results().toList()) {
      if (item.group(1) != null) {
        int padding = -offset & (1 << Integer.parseInt(item.group(1))) - 1;
        offset += item.group(2) == null || padding <= Integer.parseInt(item.group(2)) ? padding : 0;
        continue;
      }
      for (MachineCode.Span span : code.constants()) {
        offset = span.from() <= offset && offset < span.to() ? span.to() : offset;
      }
      int length = item.group(4).split(",", -1).length;
      if (offset + length > bytes.length) {
        break;
      }
      ListedInstruction listed =
          AssemblyListings.listed(
              item.group(3).replace('\t', ' '), item.group(4), ListedInstruction.Validity.BASE);
      int word = 0;
      for (int i = 0; i < Math.min(length, Integer.BYTES); i++) {
        word |= Byte.toUnsignedInt(bytes[offset + i]) << Byte.SIZE * i;
      }
      int flipped = (word ^ listed.bits()) & listed.mask();
      if (flipped != 0) {
        String opcode = item.group(5);
        found.add(
            new Pipeline.Misencoding(
                stem(opcode) + "^" + Integer.toHexString(flipped),
                opcode,
                listed.text(),
                offset,
                flipped));
      }
      offset += length;
    }
    return found;
  }

  /** What the forms of one instruction have in common. */
  static String stem(String opcode) {
    return WIDTH_AND_FORM.matcher(opcode).replaceFirst("");
  }
}
