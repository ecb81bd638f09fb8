package dev.miracle.fuzz.generate;

import dev.miracle.oracle.backend.Configuration;
import java.util.EnumSet;
import java.util.Set;

/** What new functions are written in. */
public enum SourceLanguage {
  MIR,
  IR;

  /** Those that reach all of a backend: only GlobalISel reads generic MIR and translates IR. */
  public static Set<SourceLanguage> defaultFor(Configuration backend) {
    return switch (backend.selector()) {
      case Configuration.BUILT_IN -> EnumSet.of(MIR);
      case "global" -> EnumSet.of(MIR, IR);
      default -> EnumSet.of(IR);
    };
  }
}
