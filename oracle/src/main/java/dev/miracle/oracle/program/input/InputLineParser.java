package dev.miracle.oracle.program.input;

import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.List;

/** Reads one input line of MIR. */
final class InputLineParser {
  private static final int LONGEST_NUMBER = 80;

  private final Machine machine;
  private final InputScanner scanner;

  InputLineParser(Machine machine, String text, String file, int line, int firstColumn) {
    this.machine = machine;
    scanner = new InputScanner(text, file, line, firstColumn, "x0=1", LONGEST_NUMBER);
  }

  StatedInput parse() {
    return scanner.read(
        side -> new Input(registers(side), side.patches(), side.globals()),
        side -> new StatedResult(registers(side), side.patches(), side.globals()));
  }

  private List<RegisterValue> registers(InputScanner.Side side) {
    List<RegisterValue> registers = new ArrayList<>();
    for (InputScanner.Assignment stated : side.values()) {
      PhysicalRegister register = register(stated.place(), stated.at(), registers);
      registers.add(
          RegisterValue.of(
              register,
              scanner.integer(stated.value(), stated.valueAt(), register.bits(), register.name())));
    }
    return registers;
  }

  private PhysicalRegister register(String name, int at, List<RegisterValue> earlier) {
    PhysicalRegister register = machine.register(name);
    if (register == null) {
      throw scanner.error(at, "'" + name + "' is neither mem nor a register of " + machine.name());
    }
    if (register.role() != PhysicalRegister.Role.VALUE) {
      throw scanner.error(at, name + " cannot be given a value");
    }
    for (RegisterValue stated : earlier) {
      PhysicalRegister other = stated.register();
      if (other.overlaps(register)) {
        throw scanner.error(at, name + " is already stated by " + other.name() + "=");
      }
    }
    return register;
  }
}
