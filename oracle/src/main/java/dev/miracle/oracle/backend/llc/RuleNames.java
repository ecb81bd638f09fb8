package dev.miracle.oracle.backend.llc;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of combiner rules, which a release build of llc knows only by number. */
final class RuleNames {
  /** What TableGen writes for each combiner, from the root of a build tree. */
  private static final Map<String, String> GENERATED =
      Map.of(
          "aarch64-prelegalizer-combiner", "AArch64/AArch64GenPreLegalizeGICombiner.inc",
          "aarch64-O0-prelegalizer-combiner", "AArch64/AArch64GenO0PreLegalizeGICombiner.inc",
          "aarch64-postlegalizer-combiner", "AArch64/AArch64GenPostLegalizeGICombiner.inc",
          "aarch64-postlegalizer-lowering", "AArch64/AArch64GenPostLegalizeGILowering.inc");

  private RuleNames() {}

  /** From the build tree that the program lies in, or else from the list of its release. */
  static Optional<String> of(LlcProgram llc, String pass, int number) {
    try {
      Path generated = Path.of(llc.name).resolveSibling("../lib/Target/" + GENERATED.get(pass));
      if (llc.name.contains("/") && Files.isRegularFile(generated)) {
        return Pattern.compile("Combiner Rule #" + number + ": (\\w+)")
            .matcher(Files.readString(generated, StandardCharsets.ISO_8859_1))
            .results()
            .map(match -> match.group(1))
            .findFirst();
      }
      return llc.version.contains("git")
          ? Optional.empty()
          : ofRelease(llc.major, pass).skip(number).findFirst();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Stream<String> ofRelease(int major, String pass) throws IOException {
    Properties lists = new Properties();
    try (InputStream text =
        RuleNames.class.getResourceAsStream("combiner-rules-" + major + ".properties")) {
      if (text != null) {
        lists.load(text);
      }
    }
    return Stream.of(lists.getProperty(pass, "").split(" ")).filter(name -> !name.isEmpty());
  }
}
