package dev.miracle.selector.mir;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * A pure operation whose meaning is whatever a machine does. Values are unsigned, with the first
 * lane in the lowest bits.
 */
public interface MeasuredOperation {
  /** Empty if the machine gives none for these operands. */
  Optional<List<BigInteger>> results(List<BigInteger> operands);

  /** Whether each bit of the first result is either that bit of this operand, or free of it. */
  boolean passesThrough(int operand);

  /** Whether each lane of its one result depends on no other lane of a vector operand. */
  boolean isLaneWise();
}
