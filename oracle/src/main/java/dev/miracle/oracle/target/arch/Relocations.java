package dev.miracle.oracle.target.arch;

import dev.miracle.oracle.target.arch.RelocationType.Field;
import dev.miracle.oracle.target.arch.RelocationType.Layout;
import dev.miracle.oracle.target.arch.RelocationType.Word;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongBinaryOperator;

/** The relocations of a static link, by their numbers in one architecture's ELF ABI. */
public abstract class Relocations {
  protected static final Layout DATA_32 = Layout.of(Word.BITS_32, new Field(0, 32, 0));

  private final Map<Integer, RelocationType> types = new HashMap<>();

  /** The number of the type that stores a pointer. */
  public abstract int pointer();

  /**
   * The type of a number.
   *
   * @throws UnsupportedException if it is unknown
   */
  public final RelocationType type(int number) {
    RelocationType type = types.get(number);
    if (type == null) {
      throw new UnsupportedException("the code needs ELF relocation " + number);
    }
    return type;
  }

  protected static long absolute(long place, long target) {
    return target;
  }

  protected static long relative(long place, long target) {
    return target - place;
  }

  /** Adds types that drop the bits of the value that have no field. */
  protected final void truncating(Layout layout, LongBinaryOperator formula, int... numbers) {
    put(new RelocationType(layout, formula, false), numbers);
  }

  /** Adds types whose value has to fit. */
  protected final void checked(Layout layout, LongBinaryOperator formula, int... numbers) {
    put(new RelocationType(layout, formula, true), numbers);
  }

  private void put(RelocationType type, int... numbers) {
    for (int number : numbers) {
      types.put(number, type);
    }
  }
}
