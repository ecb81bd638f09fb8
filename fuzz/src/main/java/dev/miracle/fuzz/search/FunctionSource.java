package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.Generator;
import dev.miracle.selector.mir.MachineFunction;
import java.util.Optional;
import java.util.function.Consumer;

/** Generates functions, and lets through those that the filter finds worth compiling. */
public record FunctionSource(
    Generator generator, FunctionFilter filter, Consumer<SearchCounts.Skip> onSkip) {
  Optional<DrawnFunction> draw(byte[] bytes, DrawnFunction.Origin origin) {
    return sift(bytes, generator.generate(bytes), origin);
  }

  Optional<DrawnFunction> sift(
      byte[] bytes, MachineFunction function, DrawnFunction.Origin origin) {
    GeneratedFunction generated = new GeneratedFunction(function);
    SearchCounts.Skip skip = filter.reasonToSkip(generated);
    if (skip != null) {
      onSkip.accept(skip);
      return Optional.empty();
    }
    return Optional.of(new DrawnFunction(bytes, generated, origin));
  }
}
