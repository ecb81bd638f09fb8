package dev.miracle.oracle.backend;

import dev.miracle.oracle.program.Program;
import java.util.List;
import java.util.Optional;

/** A backend seen from inside: its passes, the MIR between them, and its rules. */
public interface Pipeline {
  /** Stands for all that follows instruction selection. */
  String EMISSION = "emission";

  /** The passes that {@code program} goes through while it is generic MIR, in order. */
  List<String> genericPasses(Program program);

  /** The pass that follows them. */
  String selection();

  /** The name here of the pass that a crash or a hang reports. */
  String passCalled(String reported);

  /** A MIR file; empty when the backend does not get that far. */
  Optional<String> dumpAfter(String pass, Program program);

  /** A backend that takes the MIR which {@code pass} left. */
  Backend resumedAfter(String pass);

  /** The rule of {@code pass} to blame. */
  Optional<String> findRule(String pass, FailingFunction failure);

  /** The optional pass after selection that brings the failure, if the backend has such passes. */
  default Optional<String> findLatePass(FailingFunction failure) {
    return Optional.empty();
  }

  /** The backend with a rule turned off. A rule's written name stands for all its instances. */
  Backend without(String pass, String rule);
}
