package dev.miracle.oracle.backend;

import dev.miracle.oracle.program.Program;
import dev.miracle.selector.emit.MachineCode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A backend seen from inside: its passes, the code between them, and its switches. */
public interface Pipeline {
  /** Stands for all that follows instruction selection. */
  String EMISSION = "emission";

  /** The pass that combines, legalizes and selects where there is no generic MIR. */
  String SELECTION_DAG = "SelectionDAG";

  /** How the part of a {@link Culprit} in DAGCombiner begins. */
  String COMBINING = "combining";

  /** The code as a pass left it. */
  record Dump(String pass, String text) {}

  /**
   * A pass at fault, or a part of one.
   *
   * @param rule tells this fault from the others of the pass, in any function of this build
   * @param part the same for a reader, in a few words that can be searched for
   * @param flag an option of the compiler with which the failure goes away
   * @param explanation what was seen, in sentences
   */
  record Culprit(
      String pass,
      @Nullable String rule,
      @Nullable String part,
      @Nullable String flag,
      String explanation) {}

  /**
   * An instruction that has other bits in the object than in the compiler's own listing.
   *
   * @param kind alike for the same bits of one instruction, whatever its operands and width
   * @param flipped the bits that differ, with the first byte lowest
   */
  record Misencoding(String kind, String opcode, String text, int offset, int flipped) {}

  /** The LLVM IR that the compiler gets, then after each pass that changes it. None for MIR. */
  default List<Dump> irDumps(Program program) {
    return List.of();
  }

  /** The first and the last of those, for a tenth of the cost. */
  default List<Dump> outerIrDumps(Program program) {
    return irDumps(program);
  }

  /** The passes that leave {@code program} as generic MIR, in order. */
  List<String> genericPasses(Program program);

  /** The pass that follows them. */
  String selection(Program program);

  /** The name here of the pass that a crash or a hang reports. */
  String passCalled(String reported, Program program);

  /** The part of a pass that the stack of a crash shows. */
  default Optional<String> partOfCrash(String log) {
    return Optional.empty();
  }

  /** The code as text; empty when the backend does not get that far. */
  Optional<String> dumpAfter(String pass, Program program);

  /** What the pass was given; for a part of a pass, what comes out without that part. */
  Optional<String> dumpBefore(Culprit culprit, Program program);

  default Optional<String> dumpAfter(Culprit culprit, Program program) {
    return dumpAfter(culprit.pass(), program);
  }

  /** A backend that takes the MIR which {@code pass} left. */
  Backend resumedAfter(String pass);

  /** The rule of {@code pass} to blame. */
  Optional<Culprit> findRule(String pass, FailingFunction failure);

  /** The first pass whose output the compiler's own verifier rejects. */
  default Optional<Culprit> findInvalidCode(Program program) {
    return Optional.empty();
  }

  /** The first optional pass after selection whose output runs wrong. */
  default Optional<Culprit> findLatePass(FailingFunction failure) {
    return Optional.empty();
  }

  /** The phase to blame, for a selector that does everything in one pass. */
  default Optional<Culprit> findSelectorPhase(FailingFunction failure) {
    return Optional.empty();
  }

  /** For each program, where its {@code code} differs from the listing. */
  default List<List<Misencoding>> misencodings(List<Program> programs, List<MachineCode> code) {
    return Collections.nCopies(programs.size(), List.of());
  }

  /**
   * The backend with a rule turned off, or else the whole pass, if it has such a switch. A rule's
   * written name stands for all its instances.
   */
  Optional<Backend> without(String pass, @Nullable String rule);
}
