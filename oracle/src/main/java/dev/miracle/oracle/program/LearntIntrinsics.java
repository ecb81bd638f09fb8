package dev.miracle.oracle.program;

import dev.miracle.oracle.ir.lower.IntrinsicMeanings;
import dev.miracle.selector.mir.MeasuredOperation;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The meanings of target intrinsics for a source and all that is derived from it. The first
 * compiler that is judged on one of them provides them, so that edits can be interpreted alike.
 */
public final class LearntIntrinsics implements IntrinsicMeanings {
  private final AtomicReference<IntrinsicMeanings> provider = new AtomicReference<>(NONE);

  public void learnFrom(IntrinsicMeanings meanings) {
    provider.compareAndSet(NONE, meanings);
  }

  @Override
  public MeasuredOperation of(IntrinsicMeanings.Call call) {
    return Objects.requireNonNull(provider.get()).of(call);
  }
}
