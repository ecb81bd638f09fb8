package dev.miracle.oracle.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an instruction says beyond its operands and flags. Keywords are kept as spelled. */
public sealed interface IrDetail {
  IrDetail NONE = new None();

  record None() implements IrDetail {}

  record Predicate(String name) implements IrDetail {}

  record Indices(List<Integer> path) implements IrDetail {
    public Indices {
      path = List.copyOf(path);
    }
  }

  record SourceType(IrType type) implements IrDetail {}

  /** An {@code alignment} of 0 is not written. */
  record Allocation(IrType type, long alignment) implements IrDetail {}

  /**
   * A use of memory.
   *
   * @param alignment 0 if it is not written
   * @param orderings none unless it is atomic, and two for {@code cmpxchg}
   * @param scope the name in {@code syncscope}
   * @param operation that of {@code atomicrmw}
   */
  record Access(
      long alignment, List<String> orderings, @Nullable String scope, @Nullable String operation)
      implements IrDetail {
    public Access {
      orderings = List.copyOf(orderings);
    }

    public Access(long alignment) {
      this(alignment, List.of(), null, null);
    }
  }

  /** A call, whose {@code attributes} have a list for each argument, also past the fixed ones. */
  record Call(IrType.Signature signature, IrCallAttributes attributes, List<Bundle> bundles)
      implements IrDetail {
    public Call {
      bundles = List.copyOf(bundles);
    }

    /** With fixed arguments alone, and without attributes or bundles. */
    public static Call plain(IrType.Signature signature) {
      return new Call(signature, IrCallAttributes.none(signature.parameters().size()), List.of());
    }
  }

  /** An operand bundle of a call. */
  record Bundle(String tag, List<IrValue> operands) {}
}
