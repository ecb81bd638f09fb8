package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.TreeSet;

/** The text of an LLVM IR module, made of lifted functions. It names no target. */
public final class IrModule {
  private final int release;
  private final StringBuilder definitions = new StringBuilder();
  private final Set<String> declarations = new TreeSet<>();

  /** A module that uses only what LLVM's major version {@code release} reads. */
  public IrModule(int release) {
    this.release = release;
  }

  /**
   * Adds {@code function} as the global symbol {@code name}.
   *
   * @throws UnsupportedException when IR cannot say the same; the module is then unchanged
   */
  public void add(MachineFunction function, String name) {
    Ir ir = new Ir(release);
    definitions.append(new FunctionLifter(function, ir).lift(symbol(name))).append('\n');
    declarations.addAll(ir.declarations());
  }

  public String text() {
    return (definitions + String.join("\n", declarations)).stripTrailing() + "\n";
  }

  private static String symbol(String name) {
    if (name.matches("[A-Za-z_][\\w.]*")) {
      return "@" + name;
    }
    StringBuilder escaped = new StringBuilder("@\"");
    for (byte unit : name.getBytes(StandardCharsets.UTF_8)) {
      escaped.append("\\%02X".formatted(unit));
    }
    return escaped.append('"').toString();
  }
}
