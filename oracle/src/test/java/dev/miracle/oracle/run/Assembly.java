package dev.miracle.oracle.run;

import dev.miracle.oracle.run.elf.ElfFile;
import dev.miracle.oracle.run.elf.ObjectFile;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Machine code from assembly text, for behaviour that no correct compiler produces. */
public final class Assembly {
  private Assembly() {}

  /** One function; a semicolon separates instructions. */
  public static MachineCode of(Target target, String body) {
    String text =
        (target.machine().pointerType().bits() == Long.SIZE ? "" : ".syntax unified\n")
            + ".globl f\n.type f, %function\nf:\n"
            + body.replace(';', '\n')
            + "\n.text\n.size f, .-f\n";
    try {
      Path object = Files.createTempFile("miracle", ".o");
      try {
        List<String> command = new ArrayList<>(List.of("-filetype=obj", "-o", object.toString()));
        target.llcFlags().forEach(flag -> command.add(flag.replace("-mtriple", "-triple")));
        Tools.output(text, "llvm-mc-22", command.toArray(String[]::new));
        return new ObjectFile(new ElfFile(Files.readAllBytes(object)), target).function("f");
      } finally {
        Files.deleteIfExists(object);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
