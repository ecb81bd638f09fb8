package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** One architecture's rules, as they hand out places to the arguments of one call in turn. */
interface Assigner {
  /** The pieces of each leaf. */
  List<List<Piece>> argument(
      IrType type, List<IrAttribute> attributes, List<SplitLeaf> leaves, boolean isFixed);

  /** The registers that take the first words of a {@code byval}; perhaps none. */
  List<PhysicalRegister> registersFor(long size, long alignment);

  /** The pieces of one part of a result; none if the registers have run out. */
  List<Piece> result(Part part, Places results);

  /** Where the address of a result in memory goes. It is asked first. */
  PhysicalRegister resultAddress();

  /** Whether the callee may be sure that an {@code i1} fills a byte. */
  boolean extendsBooleans();

  /** What a callee keeps, in the release that keeps the most or the least. */
  List<PhysicalRegister> preserved(boolean most);

  /** The registers in which further, variadic arguments would come. */
  List<PhysicalRegister> unused(boolean floats);

  static PhysicalRegister named(Machine machine, String name) {
    return Objects.requireNonNull(machine.register(name), name);
  }

  static List<PhysicalRegister> range(Machine machine, String prefix, int first, int last) {
    return IntStream.rangeClosed(first, last).mapToObj(n -> named(machine, prefix + n)).toList();
  }

  /** What {@code alignstack} asks for, or else {@code natural}. */
  static long stackAlignment(List<IrAttribute> attributes, long natural) {
    return number(attributes, "alignstack", natural);
  }

  static long number(List<IrAttribute> attributes, String name, long otherwise) {
    return IrAttribute.find(attributes, name)
        .map(IrAttribute::argument)
        .map(digits -> Long.parseLong(digits.strip()))
        .orElse(otherwise);
  }
}
