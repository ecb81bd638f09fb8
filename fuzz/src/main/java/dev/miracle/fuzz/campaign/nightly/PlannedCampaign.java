package dev.miracle.fuzz.campaign.nightly;

import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One campaign of a plan's matrix. Without an {@code llc}, it tests the built-in selector. */
record PlannedCampaign(
    Target target,
    @Nullable LlcOptions llc,
    List<Path> rules,
    List<Domain> only,
    List<SourceLanguage> from,
    boolean varies) {
  Backend open() {
    Backend backend = llc == null ? new BuiltInBackend(rules) : LlcBackend.open(llc);
    backend.requireProcessor(target);
    return backend;
  }

  /** The compiler that has to be installed, if any. */
  Optional<String> program() {
    return Optional.ofNullable(llc).map(LlcOptions::program);
  }

  /** What {@link Backend#arguments} would say, without starting a compiler. */
  List<String> arguments() {
    return llc == null
        ? rules.stream().flatMap(file -> Stream.of("--rules", file.toString())).toList()
        : llc.arguments();
  }

  /** A folder name, such as {@code aarch64-llc-22-global-O2}, that no other cell has. */
  String name() {
    List<String> words =
        new ArrayList<>(List.of(target.id().replace(",cpu=", "-").replace(',', '_')));
    if (varies) {
      words.add("vary");
    }
    boolean saysAll = rules.isEmpty();
    if (llc == null) {
      words.add("builtin");
    } else {
      String program = llc.program().replaceAll(".*/", "").replaceAll("[^\\w.-]", "_");
      words.addAll(List.of(program, llc.isel().label(), "O" + llc.opt()));
      saysAll = program.equals(llc.program()) && llc.extraArguments().isEmpty();
    }
    only.forEach(domain -> words.add(domain.name().toLowerCase(Locale.ROOT)));
    from.forEach(language -> words.add(language.name().toLowerCase(Locale.ROOT)));
    if (!saysAll) {
      words.add(HexFormat.of().toHexDigits(arguments().hashCode()));
    }
    return String.join("-", words);
  }
}
