package dev.miracle.oracle.run;

import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.run.elf.ElfFile;
import dev.miracle.oracle.target.arch.Guest;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;

/** The guest program that the build left on the class path. */
final class GuestImage {

  private final byte[] content;
  private final Map<String, Long> routines = new HashMap<>();

  GuestImage(Guest guest) {
    String name = "guest-" + guest.image();
    try (InputStream in = GuestImage.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new EnvironmentException("this build lacks " + name + "; build Miracle again");
      }
      content = in.readAllBytes();
    } catch (IOException e) {
      throw new EnvironmentException("cannot read " + name + ": " + e.getMessage(), e);
    }
    for (ElfFile.Symbol symbol : new ElfFile(content).symbols()) {
      if (symbol.isGlobalFunction()) {
        routines.put(symbol.name(), symbol.value());
      }
    }
  }

  /**
   * The address of a runtime routine.
   *
   * @throws UnsupportedException if the guest lacks it
   */
  long routine(String name) {
    Long address = routines.get(name);
    if (address == null) {
      throw new UnsupportedException("the code refers to " + name + ", which the guest lacks");
    }
    return address;
  }

  /** Writes a temporary file, with the execute bit without which QEMU exits in silence. */
  Path unpack() throws IOException {
    Path file =
        Files.createTempFile(
            "miracle-guest",
            "",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    return Files.write(file, content);
  }
}
