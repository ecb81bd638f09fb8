package dev.miracle.oracle.backend;

import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.util.Collections;
import java.util.List;

/** A compiler under test. */
public interface Backend {
  /** One result for each function, in order. The functions are left as they are. */
  List<Compilation> compile(Target target, List<MachineFunction> functions);

  /** What becomes of {@code function} in one run with its neighbours and nothing else. */
  default Compilation compileAmong(Target target, MachineFunction function, Neighbours others) {
    return compile(target, others.around(function)).get(others.before().size());
  }

  /** Which compiler this is, in one line. */
  String version();

  /** The options of {@code miracle} that choose this backend. */
  List<String> arguments();

  /** How many functions it takes for the fixed cost of a batch to matter little. */
  int batchSize();

  /** Whether it is given functions as LLVM IR, and not as the MIR that they are written in. */
  default boolean takesIr() {
    return false;
  }

  /** For each function, the instructions that it compiles to; none if the backend cannot say. */
  default List<List<ListedInstruction>> listings(Target target, List<MachineFunction> functions) {
    return Collections.nCopies(functions.size(), List.of());
  }

  /** How long its code takes a scalable vector to be at least; 0 if it assumes nothing. */
  default int leastVectorBits() {
    return 0;
  }
}
