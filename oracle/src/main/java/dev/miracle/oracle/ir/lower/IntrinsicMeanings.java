package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MeasuredOperation;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import java.util.Optional;

/** Where the lowering learns what a pure intrinsic of the target does. */
public interface IntrinsicMeanings {
  IntrinsicMeanings NONE =
      call -> {
        throw new UnsupportedException(
            "the intrinsic " + call.name() + ", whose meaning takes an llc");
      };

  /**
   * One call, apart from all around it.
   *
   * @param constants for each parameter, its argument if that is a constant
   * @param processor the attributes of the caller that choose its instructions
   */
  record Call(
      Target target,
      String name,
      IrType.Signature signature,
      List<Optional<IrValue>> constants,
      List<IrAttribute> processor) {}

  /**
   * An operation that takes all of the call's arguments, and gives each member of its result.
   *
   * @throws UnsupportedException if the call cannot be compiled or run
   */
  MeasuredOperation of(Call call);
}
