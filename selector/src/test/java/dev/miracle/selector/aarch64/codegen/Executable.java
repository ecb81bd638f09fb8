package dev.miracle.selector.aarch64.codegen;

import dev.miracle.selector.emit.CodeGenerator;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compiles selected functions, links our object with a small driver, and runs it under QEMU. */
final class Executable {
  static final CodeGenerator GENERATOR = new AArch64CodeGenerator();

  /**
   * {@code try} calls a function, traps unless SP and the saved registers are back, and prints X0
   * in binary. {@code increment} adds one to X0 and destroys all that a callee may.
   */
  private static final String DRIVER =
      """
      .macro try function, argument
        .irp n,19,20,21,22,23,24,25,26,27,28,29
          add x\\n, sp, #\\n
        .endr
        .irp n,8,9,10,11,12,13,14,15
          fmov d\\n, x19
        .endr
        ldr x0, =\\argument
        bl \\function
        bl report
        b 1f
        .ltorg
      1:
      .endm
      report:
        .irp n,19,20,21,22,23,24,25,26,27,28,29
          add x1, sp, #\\n
          cmp x1, x\\n
          b.ne broken
        .endr
        .irp n,8,9,10,11,12,13,14,15
          fmov x1, d\\n
          cmp x1, x19
          b.ne broken
        .endr
        sub x1, sp, #80
        mov x2, #0
      digit:
        lsr x3, x0, #63
        add x3, x3, #48
        strb w3, [x1, x2]
        lsl x0, x0, #1
        add x2, x2, #1
        tbz x2, #6, digit
        mov x3, #10
        strb w3, [x1, x2]
        mov x2, #65
        mov x0, #1
        mov x8, #64
        svc #0
        ret
      broken:
        mov x0, #1
        b exit
      .globl increment, _start
      increment:
        add x0, x0, #1
        .irp n,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18
          mov x\\n, #-1
        .endr
        .irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
          movi v\\n\\().16b, #1
        .endr
        ret
      _start:
      %s
        mov x0, #0
      exit:
        mov x8, #93
        svc #0
      """;

  private Executable() {}

  static MachineFunction compile(MachineFunction function) {
    GENERATOR.allocateRegisters(function);
    GENERATOR.layOutFrame(function);
    return function;
  }

  /** What each function, which this renames and compiles, returns for {@code argument} in X0. */
  static List<Long> results(Path folder, List<MachineFunction> functions, long argument)
      throws IOException {
    for (int i = 0; i < functions.size(); i++) {
      compile(functions.get(i)).setName("f" + i);
    }
    String calls =
        IntStream.range(0, functions.size())
            .mapToObj(i -> "try f" + i + ", " + argument)
            .collect(Collectors.joining("\n"));
    String ours = Files.write(folder.resolve("ours.o"), GENERATOR.object(functions)).toString();
    String driver = assemble(DRIVER.formatted(calls), folder.resolve("driver.o"));
    String program = folder.resolve("program").toString();
    Tools.output("", "ld.lld", driver, ours, "-o", program);
    return Tools.output("", "qemu-aarch64", "-s", "64M", program)
        .lines()
        .map(line -> Long.parseUnsignedLong(line, 2))
        .toList();
  }

  static String assemble(String text, Path object) {
    Tools.output(text, "llvm-mc-22", "-triple=aarch64", "-filetype=obj", "-o", object.toString());
    return object.toString();
  }
}
