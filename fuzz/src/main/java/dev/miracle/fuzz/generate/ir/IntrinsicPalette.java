package dev.miracle.fuzz.generate.ir;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.intrinsics.IntrinsicCatalog;
import dev.miracle.fuzz.generate.intrinsics.IntrinsicForm;
import dev.miracle.oracle.ir.IrType;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The few target intrinsics that the functions of one batch call. The oracle compiles each alone to
 * learn its meaning, which would cost more than the functions if each had its own.
 */
final class IntrinsicPalette {
  /** A form with values for its fixed operands. */
  record Call(IntrinsicForm form, List<Integer> immediates) {}

  private static final int SIZE = 24;

  private IntrinsicPalette() {}

  /** Empty if the target has no such intrinsics. */
  static List<Call> of(IrGeneratorConfig config, int batch, boolean isScalable) {
    List<List<IntrinsicForm>> all =
        IntrinsicCatalog.suiting(config.target(), config.release(), isScalable);
    SplittableRandom random = new SplittableRandom(ByteChoices.scramble(batch));
    List<Call> palette = new ArrayList<>();
    while (!all.isEmpty() && palette.size() < SIZE) {
      List<IntrinsicForm> forms = oneOf(all, random);
      // Every other one takes what the one before it gives, so that they can be combined.
      List<IrType> wanted =
          palette.size() % 2 == 1 ? palette.get(palette.size() - 1).form.results() : List.of();
      List<IntrinsicForm> fitting =
          forms.stream()
              .filter(it -> it.signature().parameters().stream().anyMatch(wanted::contains))
              .toList();
      IntrinsicForm form = oneOf(fitting.isEmpty() ? forms : fitting, random);
      palette.add(new Call(form, oneOf(form.immediates(), random)));
    }
    return palette;
  }

  private static <T> T oneOf(List<T> options, SplittableRandom random) {
    return options.get(random.nextInt(options.size()));
  }
}
