package dev.miracle.fuzz.generate.ir;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.target.Target;
import java.util.List;

/** A function of IR with all that it reaches, as plain data that can go to another process. */
public record IrText(String name, String module, Target target, List<String> flags) {
  public static IrText of(IrProgram program) {
    IrSource source = program.source();
    return new IrText(
        program.name(),
        IrPrinter.print(IrUnit.of(source.module(), program.name())),
        source.target(),
        source.flags());
  }

  public static IrText doingNothing(Target target, Backend backend) {
    return new IrText(
        "f", "define void @f() {\n  ret void\n}\n", target, backend.sourceFormat().ownFlags());
  }

  public IrProgram program() {
    return new IrProgram(new IrSource(IrParser.parse(name, module), null, target, flags), name);
  }
}
