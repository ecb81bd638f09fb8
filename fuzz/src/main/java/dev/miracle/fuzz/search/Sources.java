package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.ir.IrSeeds;
import java.util.List;
import java.util.Set;

/**
 * Where a campaign's functions come from, as plain data.
 *
 * @param fresh the languages of new functions; none if only seeds are edited
 * @param mirSeeds files of generic MIR
 */
public record Sources(
    Set<SourceLanguage> fresh, List<String> mirSeeds, List<IrSeeds.SeedFile> irSeeds) {
  /** A seed is edited in its own language, whatever new functions are written in. */
  public boolean has(SourceLanguage language) {
    return fresh.contains(language)
        || !(language == SourceLanguage.MIR ? mirSeeds : irSeeds).isEmpty();
  }
}
