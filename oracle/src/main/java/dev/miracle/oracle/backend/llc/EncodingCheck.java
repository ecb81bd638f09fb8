package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.ListedInstruction;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.emit.MachineCode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares the instructions of an object with the encodings in llc's own assembly listing. */
record EncodingCheck(LlcBackend llc, Target target) {
  private static final Pattern FUNCTION =
      Pattern.compile(
          "^\\t\\.type\\t\"?(?:\\.L)?([^\\n\"]+)\"?,[@%]function$(.*?)^\\.Lfunc_end",
          Pattern.MULTILINE | Pattern.DOTALL);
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
    IdentityHashMap<Program, Map<String, String>> listings = new IdentityHashMap<>();
    List<List<Program>> runs = new ArrayList<>();
    for (Program program : programs) {
      runs.stream()
          .filter(run -> canShare(run.get(0), program))
          .findFirst()
          .ifPresentOrElse(
              run -> run.add(program), () -> runs.add(new ArrayList<>(List.of(program))));
    }
    runs.forEach(run -> list(run, listings));
    return IntStream.range(0, programs.size())
        .mapToObj(i -> compare(listings.getOrDefault(programs.get(i), Map.of()), code.get(i)))
        .toList();
  }

  private boolean canShare(Program one, Program other) {
    return RunKind.canShare(one, other) && RunKind.of(one, llc).equals(RunKind.of(other, llc));
  }

  /** Gives each program the listings of its functions, by the names that its code has for them. */
  private void list(List<Program> programs, IdentityHashMap<Program, Map<String, String>> into) {
    RunKind kind = RunKind.of(programs.get(0), llc);
    LlcInput source = LlcInput.of(programs, kind, llc, target);
    RunTimeLimits limits = RunTimeLimits.of(llc.options().timeout(), programs, source);
    Subprocess.Result result =
        llc.emit(
            target, kind, source, limits, "-filetype=asm", "-show-mc-encoding", "-asm-show-inst");
    if (!result.succeeded() && programs.size() > 1) {
      list(programs.subList(0, programs.size() / 2), into);
      list(programs.subList(programs.size() / 2, programs.size()), into);
      return;
    }
    for (MatchResult function : FUNCTION.matcher(result.output()).results().toList()) {
      String symbol = function.group(1);
      int index = source.keepsNames() ? 0 : source.indexOf(symbol);
      if (index >= 0) {
        Program program = programs.get(index);
        String own =
            source.keepsNames() || program instanceof MirProgram
                ? symbol
                : SharedModule.ownName(program, symbol);
        into.computeIfAbsent(program, unused -> new TreeMap<>())
            .put(
                symbol.equals(source.names().get(index)) ? MachineCode.SELF : own,
                function.group(2));
      }
    }
  }

  private static List<Pipeline.Misencoding> compare(
      Map<String, String> listings, MachineCode code) {
    List<Pipeline.Misencoding> found = new ArrayList<>();
    listings.forEach(
        (name, listing) -> {
          MachineCode.Definition callee = code.definitions().get(name);
          if (name.equals(MachineCode.SELF)) {
            found.addAll(compare(listing, code, 0));
          } else if (callee != null && callee.area().equals(MachineCode.SELF)) {
            // The address of a Thumb function is odd.
            found.addAll(compare(listing, code, (int) callee.offset() & ~1));
          }
        });
    return found;
  }

  private static List<Pipeline.Misencoding> compare(String listing, MachineCode code, int start) {
    List<Pipeline.Misencoding> found = new ArrayList<>();
    byte[] bytes = code.bytes();
    int offset = start;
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
