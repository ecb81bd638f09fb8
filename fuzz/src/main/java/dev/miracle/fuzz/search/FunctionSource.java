package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.InputLayout;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Generates functions, and lets through those that the filter finds worth compiling. */
public final class FunctionSource {
  final ProgramGenerator generator;
  final FunctionFilter filter;
  private final Consumer<SearchCounts.Skip> onSkip;
  private long batch;

  public FunctionSource(
      ProgramGenerator generator,
      FunctionFilter filter,
      Consumer<SearchCounts.Skip> onSkip,
      long firstBatch) {
    this.generator = generator;
    this.filter = filter;
    this.onSkip = onSkip;
    batch = firstBatch;
  }

  public long batch() {
    return batch;
  }

  public void startBatch() {
    batch++;
  }

  /** Bytes that ask for IR come back with the number of this batch in them. */
  DrawnFunction generate(byte[] chosen, DrawnFunction.Origin origin) {
    byte[] bytes = generator.isIr(chosen) ? InputLayout.forIr(chosen, batch) : chosen;
    return new DrawnFunction(bytes, generator.generate(bytes), origin, false, null);
  }

  Optional<DrawnFunction> edit(byte[] bytes, Lineage lineage) {
    return generator
        .edit(bytes, lineage)
        .map(
            edited ->
                new DrawnFunction(bytes, edited, DrawnFunction.Origin.CORPUS, false, lineage));
  }

  Optional<DrawnFunction> draw(byte[] bytes, DrawnFunction.Origin origin) {
    return sift(generate(bytes, origin));
  }

  /** Filtering costs as much as generating, so it stops at the first that passes. */
  Optional<DrawnFunction> firstWorthwhile(List<DrawnFunction> candidates) {
    return candidates.stream().map(this::sift).flatMap(Optional::stream).findFirst();
  }

  Optional<DrawnFunction> sift(DrawnFunction drawn) {
    SearchCounts.Skip skip = filter.reasonToSkip(drawn.generated());
    if (skip != null) {
      onSkip.accept(skip);
      return Optional.empty();
    }
    return Optional.of(drawn);
  }
}
