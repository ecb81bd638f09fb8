package dev.miracle.fuzz.testing;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.program.Case;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A wrong encoding to plant in a real llc, with a function that shows it. */
public record PlantedFault(String name, String bits, String body) {
  private static final Path FOLDER = Path.of("src/test/resources/planted").toAbsolutePath();

  public static List<PlantedFault> all() {
    return Disk.read(FOLDER.resolve("encodings.csv"))
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(" \\| "))
        .map(fields -> new PlantedFault(fields[0], fields[1], fields[2].replace("; ", "\n")))
        .toList();
  }

  public static PlantedFault named(String name) {
    return all().stream().filter(fault -> fault.name.equals(name)).findFirst().orElseThrow();
  }

  public Case subject() {
    return Bugs.parse(body);
  }

  /** The faulty llc, as words for a shell. */
  public String command() {
    return "perl '%s' %s %s"
        .formatted(FOLDER.resolve("faulty-llc.pl"), bits, Tools.require("llc-22"));
  }

  public Path program(Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("llc"), "#!/bin/sh\nexec " + command() + " \"$@\"\n");
    file.toFile().setExecutable(true);
    return file;
  }

  public Backend backend(Path folder) throws IOException {
    return LlcBackend.open(LlcOptions.of(program(folder).toString()));
  }

  @Override
  public String toString() {
    return name;
  }
}
