package dev.miracle.oracle.qemu;

import dev.miracle.oracle.elf.ElfFile;
import dev.miracle.oracle.elf.ObjectFile;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Machine code from assembly text, for behaviour that no correct compiler produces. */
public final class Assembly {
  private Assembly() {}

  /** One function; a semicolon separates instructions. */
  public static MachineCode of(String body) {
    String text =
        ".globl f\n.type f, %function\nf:\n" + body.replace(';', '\n') + "\n.text\n.size f, .-f\n";
    try {
      Path object = Files.createTempFile("miracle", ".o");
      try {
        Tools.output(
            text, "llvm-mc-22", "-triple=aarch64", "-filetype=obj", "-o", object.toString());
        return new ObjectFile(new ElfFile(Files.readAllBytes(object))).function("f");
      } finally {
        Files.deleteIfExists(object);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
