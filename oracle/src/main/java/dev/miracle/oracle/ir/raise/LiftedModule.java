package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/** The text of an LLVM IR module, made of lifted functions. It names no target. */
public final class LiftedModule {
  private final int release;
  private final StringBuilder definitions = new StringBuilder();
  private final Set<String> declarations = new TreeSet<>();

  /** A module that uses only what LLVM's major version {@code release} reads. */
  public LiftedModule(int release) {
    this.release = release;
  }

  /**
   * Adds {@code function} as the global symbol {@code name}, and the functions and data that it
   * reaches as {@code name.1}, {@code name.2} and so on.
   *
   * @throws UnsupportedException when IR cannot say the same; the module is then unchanged
   */
  public void add(MachineFunction function, String name) {
    boolean isBigEndian = function.machine().isBigEndian();
    LinkUnit unit = LinkUnit.of(function).requireReadable();
    Set<String> needed = new HashSet<>();
    LiftedSignature signature = new LiftedSignature(unit.functions());
    SymbolLifter symbols =
        new SymbolLifter(unit, name, signature, new LiftedText(release, isBigEndian, needed));
    StringBuilder text = new StringBuilder();
    for (MachineFunction each : unit.functions()) {
      text.append(
          new FunctionLifter(each, signature, symbols, new LiftedText(release, isBigEndian, needed))
              .lift());
      text.append('\n');
    }
    definitions.append(text.append(symbols.data()));
    declarations.addAll(needed);
    declarations.addAll(symbols.declarations());
  }

  public String text() {
    return (definitions + String.join("\n", declarations)).stripTrailing() + "\n";
  }
}
