package dev.miracle.oracle.target.arch;

import dev.miracle.oracle.target.arch.RelocationType.Field;
import dev.miracle.oracle.target.arch.RelocationType.Layout;
import dev.miracle.oracle.target.arch.RelocationType.Word;
import dev.miracle.selector.mir.UnsupportedException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;

/** The relocations of a static link, by their numbers in one architecture's ELF ABI. */
public abstract class Relocations {
  protected static final Layout DATA_32 = Layout.of(Word.BITS_32, new Field(0, 32, 0));

  /** What {@link #link} may add to the code. */
  public static final int VENEER_BYTES = 32;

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

  /**
   * Fills in a place in {@code code}. Where its instruction cannot get to the target, it goes by
   * way of a veneer, which is added at the buffer's position, ready to be loaded.
   */
  public abstract void link(int number, ByteBuffer code, int offset, long place, long target);

  protected static long absolute(long place, long target) {
    return target;
  }

  protected static long relative(long place, long target) {
    return target - place;
  }

  /** Adds types that drop the bits of the value that have no field. */
  protected final void truncating(Layout layout, LongBinaryOperator formula, int... numbers) {
    put(new RelocationType(layout, formula, false, RelocationType.Origin.ZERO, List.of()), numbers);
  }

  /** Adds types whose value has to fit. */
  protected final void checked(Layout layout, LongBinaryOperator formula, int... numbers) {
    put(new RelocationType(layout, formula, true, RelocationType.Origin.ZERO, List.of()), numbers);
  }

  /** Adds types that work as {@code like} does, on the target's distance from an origin. */
  protected final void measuredFrom(RelocationType.Origin origin, int like, int... numbers) {
    put(type(like).from(origin), numbers);
  }

  /** Adds types that work as {@code like} does, on the address of a GOT entry. */
  protected final void throughGot(List<RelocationType.GotWord> entry, int like, int... numbers) {
    put(type(like).through(entry), numbers);
  }

  private void put(RelocationType type, int... numbers) {
    for (int number : numbers) {
      types.put(number, type);
    }
  }
}
