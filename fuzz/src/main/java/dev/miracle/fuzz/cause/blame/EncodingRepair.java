package dev.miracle.fuzz.cause.blame;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.selector.emit.MachineCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Runs objects whose instructions have been given the bits that the assembly listing shows. */
record EncodingRepair(Oracle oracle, Pipeline pipeline) {
  private record Compiled(Failure failure, MachineCode code, List<Pipeline.Misencoding> faults) {
    Compilation repaired(Predicate<String> kinds) {
      byte[] bytes = code.bytes().clone();
      for (Pipeline.Misencoding fault : faults) {
        for (int bits = fault.flipped(), at = fault.offset();
            bits != 0 && kinds.test(fault.kind());
            bits >>>= Byte.SIZE) {
          bytes[at++] ^= (byte) bits;
        }
      }
      return new Compilation.Code(code.withBytes(bytes));
    }
  }

  /** The first kind of misencoding that the failure shows with all others repaired. */
  Optional<Pipeline.Culprit> find(Failure failure) {
    for (Compiled compiled : compile(List.of(failure))) {
      if (cured(List.of(compiled), any -> true).isEmpty()) {
        break;
      }
      return compiled.faults.stream()
          .sorted(Comparator.comparing(Pipeline.Misencoding::kind))
          .filter(fault -> cured(List.of(compiled), kind -> !kind.equals(fault.kind())).isEmpty())
          .findFirst()
          .map(
              fault ->
                  new Pipeline.Culprit(
                      Pipeline.EMISSION,
                      fault.kind(),
                      "encoding of " + fault.opcode(),
                      null,
                      "In the object, the bits 0x%08x of `%s` are the opposite of what `-show-mc-encoding` lists. With the listed bits the code is right."
                          .formatted(fault.flipped(), fault.text())));
    }
    return Optional.empty();
  }

  /** Those of one target's failures that go away once that kind of misencoding is repaired. */
  List<Failure> curedOf(String kind, List<Failure> failures) {
    return cured(
        compile(failures).stream()
            .filter(each -> each.faults.stream().anyMatch(fault -> fault.kind().equals(kind)))
            .toList(),
        kind::equals);
  }

  private List<Failure> cured(List<Compiled> all, Predicate<String> kinds) {
    List<Verdict> verdicts =
        oracle.judgeCompiled(
            all.stream().map(each -> each.failure.subject()).toList(),
            all.stream().map(each -> each.repaired(kinds)).toList());
    return IntStream.range(0, all.size())
        .filter(i -> all.get(i).failure.isCuredIn(verdicts.get(i)))
        .mapToObj(i -> all.get(i).failure)
        .toList();
  }

  /** Those that have a misencoding. */
  private List<Compiled> compile(List<Failure> failures) {
    Case first = failures.get(0).subject();
    List<Compilation> results =
        failures.size() == 1 && !first.neighbours().isEmpty()
            ? List.of(
                oracle.backend().compileAmong(first.target(), first.program(), first.neighbours()))
            : oracle
                .backend()
                .compile(first.target(), failures.stream().map(Failure::program).toList());
    List<Failure> selected = new ArrayList<>();
    List<MachineCode> code = new ArrayList<>();
    for (int i = 0; i < failures.size(); i++) {
      if (results.get(i) instanceof Compilation.Code made) {
        selected.add(failures.get(i));
        code.add(made.code());
      }
    }
    List<List<Pipeline.Misencoding>> faults =
        pipeline.misencodings(selected.stream().map(Failure::program).toList(), code);
    return IntStream.range(0, selected.size())
        .filter(i -> !faults.get(i).isEmpty())
        .mapToObj(i -> new Compiled(selected.get(i), code.get(i), faults.get(i)))
        .toList();
  }
}
