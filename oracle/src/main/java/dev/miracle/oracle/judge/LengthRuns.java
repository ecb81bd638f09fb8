package dev.miracle.oracle.judge;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.inputs.InputBudget;
import dev.miracle.oracle.ir.VectorLengths;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.aarch64.ScalableRegisters;
import dev.miracle.selector.emit.MachineCode;
import java.util.List;
import java.util.stream.Stream;

/** Runs the code of one compilation with SVE's vectors at several lengths. */
final class LengthRuns {
  private LengthRuns() {}

  /**
   * The length at which the stated inputs run.
   *
   * @throws UnsupportedException if the code allows none
   */
  static int first(Backend backend, Case subject) {
    return allowed(backend, subject).choose(subject.target().vectorBits());
  }

  private static VectorLengths allowed(Backend backend, Case subject) {
    SourceFormat format = backend.sourceFormat();
    if (subject.program() instanceof IrProgram ir) {
      return ir.vectorLengths(format.flagsFor(ir.source().flags()));
    }
    return subject.target().hasSve()
        ? VectorLengths.of(format.flagsFor(List.of()))
        : VectorLengths.ALL;
  }

  /** Whether the code or its meaning may depend on the length. */
  static boolean needSve(Backend backend, Case subject, MachineCode code) {
    return backend.processor(subject.target(), subject.program()).hasSve()
        && (hasSveInstruction(code)
            || (subject.program() instanceof IrProgram ir
                && VectorLengths.matterTo(ir.module(), ir.name())));
  }

  /** Bits 25 to 28 of an instruction tell its group. A constant may pass for one, harmlessly. */
  private static boolean hasSveInstruction(MachineCode code) {
    byte[] bytes = code.bytes();
    for (int last = Integer.BYTES - 1; last < bytes.length; last += Integer.BYTES) {
      if ((bytes[last] >> 1 & 0b1111) == 0b0010) {
        return true;
      }
    }
    return false;
  }

  /** The lengths that are left for a case which has been decided at its first. */
  static List<Integer> further(Backend backend, PendingCase decided) {
    if (!decided.needsSve || decided.budget.get().equals(InputBudget.NONE)) {
      return List.of();
    }
    return allowed(backend, decided.subject).tried().stream()
        .filter(bits -> bits != decided.vectorBits())
        .toList();
  }

  /**
   * The verdict on both. At some lengths the vectors of a function may not fit into {@code mem}.
   */
  static Verdict joined(Verdict earlier, Verdict later) {
    if (earlier instanceof Verdict.Pass one && later instanceof Verdict.Pass other) {
      return new Verdict.Pass(
          one.tried() + other.tried(),
          one.executed() + other.executed(),
          one.fullyDefined() + other.fullyDefined(),
          Stream.concat(one.scales().stream(), other.scales().stream()).sorted().toList());
    }
    return weight(later) > weight(earlier) ? later : earlier;
  }

  /** A pass names its length, so that a reader sees which ones have not been judged. */
  static Verdict withLength(Verdict verdict, PendingCase judged) {
    return judged.needsSve && verdict instanceof Verdict.Pass pass
        ? new Verdict.Pass(
            pass.tried(),
            pass.executed(),
            pass.fullyDefined(),
            List.of(judged.vectorBits() / ScalableRegisters.GRANULE))
        : verdict;
  }

  private static int weight(Verdict verdict) {
    if (verdict.kind().isFailure()) {
      return 3;
    } else if (verdict instanceof Verdict.Shared || verdict instanceof Verdict.OwnFault) {
      return 2;
    }
    return verdict instanceof Verdict.Pass ? 1 : 0;
  }
}
