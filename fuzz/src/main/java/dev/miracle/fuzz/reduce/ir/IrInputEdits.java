package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Ranges;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.ScratchMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Edits that simplify the arguments, and drop what the input says of memory. */
final class IrInputEdits {
  private static final int PLACES = 4;

  private IrInputEdits() {}

  static List<IrEdit> of(IrDraft base) {
    List<IrEdit> edits = arguments(base);
    for (List<MemoryPatch> range : Ranges.withSingles(base.memory().patches())) {
      edits.add(
          onMemory(
              old -> new Input(old.registers(), without(old.patches(), range), old.globals())));
    }
    for (List<GlobalPatch> range : Ranges.withSingles(base.memory().globals())) {
      edits.add(onMemory(old -> old.withGlobals(without(old.globals(), range))));
    }
    return edits;
  }

  /** An address stays in {@code mem}. The bytes of a {@code byval} are held as a vector. */
  private static List<IrValue> simpler(IrType type, IrValue old) {
    if (type instanceof IrType.Pointer && old instanceof IrValue.Bits) {
      return IntStream.range(0, PLACES)
          .<IrValue>mapToObj(
              i ->
                  new IrValue.Bits(
                      old.type(), ScratchMemory.ADDRESS + (long) i * ScratchMemory.SIZE / PLACES))
          .toList();
    }
    return type instanceof IrType.Pointer || !IrLiterals.holdsPointer(type)
        ? IrLiterals.simpler(old)
        : List.of();
  }

  private static IrEdit onMemory(UnaryOperator<Input> change) {
    return draft -> draft.withMemory(change.apply(draft.memory()));
  }

  private static <T> List<T> without(List<T> all, List<T> unwanted) {
    return all.stream().filter(Predicate.not(Set.copyOf(unwanted)::contains)).toList();
  }

  private static List<IrEdit> arguments(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    for (IrHeads.Parameter parameter : IrHeads.parameters(base.rootFunction())) {
      String name = parameter.value().name();
      IrValue old = base.arguments().get(name);
      if (old != null) {
        for (IrValue simpler : simpler(parameter.value().type(), old)) {
          edits.add(
              draft -> {
                Map<String, IrValue> arguments = new HashMap<>(draft.arguments());
                arguments.replace(name, old, simpler);
                return draft.withArguments(arguments);
              });
        }
      }
    }
    return edits;
  }
}
