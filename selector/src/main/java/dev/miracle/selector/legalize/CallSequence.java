package dev.miracle.selector.legalize;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.List;

/** How a target calls a routine of the runtime library. */
@FunctionalInterface
public interface CallSequence {
  /** Inserts a call that reads {@code arguments}, which are set, and writes {@code results}. */
  void insert(
      Builder builder,
      String routine,
      List<PhysicalRegister> arguments,
      List<PhysicalRegister> results);

  /** Gives {@code call} these registers as implicit operands, and returns it. */
  static Instruction connect(
      Instruction call, List<PhysicalRegister> arguments, List<PhysicalRegister> results) {
    arguments.forEach(call::addImplicitUse);
    List<PhysicalRegister> written = new ArrayList<>(call.implicitDefs());
    written.addAll(results);
    call.setImplicitDefs(written);
    return call;
  }
}
