package dev.miracle.fuzz.testing;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.target.Target;
import java.util.List;

/** Cases in LLVM IR, whose function is called {@code top}. */
public final class IrCases {
  private IrCases() {}

  public static Case parse(String text) {
    return parse(text, Target.AARCH64, List.of());
  }

  public static Case parse(String text, Target target, List<String> flags) {
    return new Case(
        new IrProgram(new IrSource(IrParser.parse("test.ll", text), text, target, flags), "top"));
  }

  public static String text(Failure failure) {
    return IrPrinter.print(((IrProgram) failure.program()).module());
  }
}
