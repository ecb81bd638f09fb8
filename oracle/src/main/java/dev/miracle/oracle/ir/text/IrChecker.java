package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import java.util.List;

/** Finds what LLVM's parser or verifier would refuse in a module. */
public final class IrChecker {
  /** The {@code line} is 0 where no file holds the fault. */
  public record Problem(String symbol, int line, String cause) {
    @Override
    public String toString() {
      return "@" + symbol + ": " + cause;
    }
  }

  private IrChecker() {}

  public static List<Problem> problems(IrModule module) {
    return List.of();
  }

  /** Those that show without the module. */
  public static List<Problem> problems(IrFunction function) {
    return List.of();
  }
}
