package dev.miracle.oracle.linkage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a run of LLVM IR shows beyond the known bits of its result registers and of {@code mem}.
 *
 * @param contents the bytes of globals that were stored to, and the addresses of symbols in result
 *     registers and in {@code mem}
 * @param calls those of stand-ins, in their order
 * @param stops whether the last call that is not optional never returns
 */
public record Effects(List<Content> contents, List<ExternalCall> calls, boolean stops) {
  public static final Effects NONE = new Effects(List.of(), List.of(), false);

  /** The most calls of one run that are compared. */
  public static final int MOST_CALLS = 64;

  /** The calls that compiled code has to make. */
  public List<ExternalCall> orderedCalls() {
    return calls.isEmpty() ? calls : calls.stream().filter(call -> !call.isOptional()).toList();
  }

  /** Whether a run of another lowering, which has call sites of its own, shows the same. */
  public boolean showsSameAs(Effects other) {
    return contents.equals(other.contents) && stops == other.stops && seen().equals(other.seen());
  }

  private List<List<Object>> seen() {
    return calls.stream()
        .map(call -> List.<Object>of(call.callee(), call.arguments(), call.memory()))
        .toList();
  }

  /** Grows with what it takes to tell the guest of the calls. */
  public int weight() {
    int weight = 0;
    for (ExternalCall call : calls) {
      weight += 2 + call.argumentContents().size() + call.memory().size() + call.answer().size();
    }
    return weight;
  }

  public boolean hasDefinedOutput() {
    return (!contents.isEmpty() && contents.stream().anyMatch(content -> content.defined() != 0))
        || !orderedCalls().isEmpty();
  }

  public boolean isFullyDefined() {
    return contents.isEmpty()
        || contents.stream()
            .allMatch(content -> content.defined() == Content.mask(content.length()));
  }

  /** What holds whichever of the two happens; empty if the stand-ins would have to know which. */
  public Optional<Effects> shared(Effects other) {
    if (equals(other)) {
      return Optional.of(this);
    }
    List<ExternalCall> both = new ArrayList<>();
    for (int i = 0; i < calls.size() && calls.size() == other.calls.size(); i++) {
      calls.get(i).shared(other.calls.get(i)).ifPresent(both::add);
    }
    return both.size() == Math.max(calls.size(), other.calls.size()) && stops == other.stops
        ? Optional.of(new Effects(Content.shared(contents, other.contents), both, stops))
        : Optional.empty();
  }
}
