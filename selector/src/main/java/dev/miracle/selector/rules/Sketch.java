package dev.miracle.selector.rules;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Type;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operand, and the instruction that defines it, as far as a pattern says what they are.
 *
 * @param opcode null where any value will do, and for an operand that is no register
 * @param bits the register's width; 0 where it is open
 * @param name shared by operands that must be the same register; 0 for none
 * @param typeName the same for their types
 * @param number the value of a constant or an immediate, or the ordinal of a predicate
 * @param memoryBits the size of the instruction's access; 0 where it is open
 * @param uses one stands for all the lanes of a splat
 */
public record Sketch(
    @Nullable GenericOpcode opcode,
    @Nullable Type type,
    int bits,
    @Nullable RegisterBank bank,
    int name,
    int typeName,
    OptionalLong number,
    int memoryBits,
    List<Sketch> uses) {
  /** This sketch and all below it. */
  public Stream<Sketch> parts() {
    return Stream.concat(Stream.of(this), uses.stream().flatMap(Sketch::parts));
  }
}
