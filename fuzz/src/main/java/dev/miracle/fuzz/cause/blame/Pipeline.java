package dev.miracle.fuzz.cause.blame;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A backend seen from inside: its passes, the MIR between them, and its rules. */
interface Pipeline {
  /** Stands for all that follows instruction selection. */
  String EMISSION = "emission";

  static Pipeline of(Backend backend, Target target) {
    return backend instanceof LlcBackend llc
        ? new LlcPipeline(llc, target)
        : new BuiltInPipeline((BuiltInBackend) backend, target);
  }

  /** The passes that {@code function} goes through while it is generic MIR, in order. */
  List<String> genericPasses(MachineFunction function);

  /** The pass that follows them. */
  String selection();

  /** The name here of the pass that a crash or a hang reports. */
  String passCalled(String reported);

  /** A MIR file; empty when the backend does not get that far. */
  Optional<String> dumpAfter(String pass, MachineFunction function);

  /** A backend that takes the MIR which {@code pass} left. */
  Backend resumedAfter(String pass);

  /** The rule of {@code pass} to blame, given the verdict that {@code judge} has for a backend. */
  Optional<String> findRule(String pass, Failure failure, Function<Backend, Verdict> judge);

  /** The optional pass after selection that brings the failure, if the backend has such passes. */
  default Optional<String> findLatePass(Failure failure, Function<Backend, Verdict> judge) {
    return Optional.empty();
  }

  /** The backend with a rule turned off. A rule's written name stands for all its instances. */
  Backend without(String pass, String rule);
}
