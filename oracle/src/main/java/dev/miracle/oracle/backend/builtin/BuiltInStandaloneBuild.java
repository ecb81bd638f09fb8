package dev.miracle.oracle.backend.builtin;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.StandaloneBuild;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A run of {@code miracle select} on a case file. */
record BuiltInStandaloneBuild(BuiltInListings listings, Case subject) implements StandaloneBuild {
  @Override
  public String file() {
    return STEM + CaseWriter.suffix(subject);
  }

  @Override
  public String source() {
    return CaseWriter.write(subject);
  }

  @Override
  public String symbol() {
    return subject.program().name();
  }

  @Override
  public String command() {
    List<String> words = new ArrayList<>(List.of("select", file(), "--emit", "obj", "-o", OBJECT));
    words.addAll(listings.backend().arguments());
    return ShellCommand.ofMiracle(words);
  }

  @Override
  public Optional<String> runIn(Path folder) {
    Compilation result =
        listings.backend().compile(subject.target(), List.of(subject.program())).get(0);
    if (result instanceof Compilation.Code) {
      try {
        Files.write(folder.resolve(OBJECT), listings.object(subject.program()));
      } catch (IOException e) {
        throw new EnvironmentException("cannot write to " + folder + ": " + e.getMessage(), e);
      }
    }
    return result instanceof Compilation.Crash crash ? Optional.of(crash.log()) : Optional.empty();
  }
}
