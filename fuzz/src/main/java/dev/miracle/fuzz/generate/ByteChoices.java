package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.InputLayout.AIM_BYTES;
import static dev.miracle.fuzz.generate.InputLayout.FIELD_BYTES;
import static dev.miracle.fuzz.generate.InputLayout.HEADER_END;
import static dev.miracle.fuzz.generate.InputLayout.HEADER_FIELD_BYTES;
import static dev.miracle.fuzz.generate.InputLayout.RECORD_BYTES;

import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import java.util.List;

/**
 * The decisions that an input's bytes stand for.
 *
 * <p>A record is cut into fields, and each field seeds a stream of decisions of its own. However
 * many are drawn from one field, the next starts afresh, so an edit stays inside its field.
 */
public final class ByteChoices {

  private static final int MOST_RECORDS = 256;
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private final byte[] bytes;
  private final GeneratorPolicy policy;
  private final boolean exotic;
  private int recordsRead;
  private int start = AIM_BYTES;
  private int end = HEADER_END;
  private int position = start;
  private long state;

  public ByteChoices(byte[] bytes, GeneratorPolicy policy) {
    this.bytes = bytes;
    this.policy = policy;
    exotic = InputLayout.aimOf(bytes) == InputLayout.EXOTIC;
    nextField();
  }

  /** A stream of decisions apart from this one, under the same policy. */
  public ByteChoices separate(long seed) {
    ByteChoices choices = new ByteChoices(new byte[0], policy);
    choices.state = scramble(seed);
    return choices;
  }

  boolean isExotic() {
    return exotic;
  }

  /** What the functions of IR that are compiled together have in common. */
  public int batch() {
    return InputLayout.batchOf(bytes);
  }

  public int recordsRead() {
    return recordsRead;
  }

  public boolean hasRecord() {
    return end < bytes.length && recordsRead < MOST_RECORDS;
  }

  /** Past the input's end, records are made up from their position and the header. */
  public void nextRecord() {
    recordsRead++;
    start = end;
    end = start + RECORD_BYTES;
    position = start;
    nextField();
  }

  /** A record's last field serves for all that remains. */
  public void nextField() {
    if (position == end) {
      return;
    }
    long seed = position - start + 1L;
    int fieldEnd = position + (recordsRead == 0 ? HEADER_FIELD_BYTES : FIELD_BYTES);
    for (; position < fieldEnd; position++) {
      seed = seed << 8 | ((position < bytes.length ? bytes[position] : padding()) & 0xff);
    }
    state = scramble(seed);
  }

  private long padding() {
    int headerIndex = position % HEADER_END;
    return scramble(position << 8 ^ (headerIndex < bytes.length ? bytes[headerIndex] : 0));
  }

  /** The finalizer of SplitMix64. */
  public static long scramble(long value) {
    long mixed = (value ^ value >>> 30) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ mixed >>> 27) * 0x94d049bb133111ebL;
    return mixed ^ mixed >>> 31;
  }

  public long bits() {
    state += GOLDEN_RATIO;
    return scramble(state);
  }

  public int below(int bound) {
    return (int) ((bits() >>> 32) * bound >>> 32);
  }

  /** Both ends are included. */
  public int between(int least, int most) {
    return least + below(most - least + 1);
  }

  /** Like {@link #below}, but each number is half as likely as the one before. */
  public int mostlySmall(int bound) {
    return Long.numberOfTrailingZeros(bits()) % bound;
  }

  /** Chooses between two equals, such as signed and unsigned. */
  public boolean flip() {
    return bits() < 0;
  }

  /** Like {@link #chance}, but true on the high rolls: at 50 percent it is {@link #flip()}. */
  public boolean flip(Chance chance) {
    return roll() >= 100 - percentOf(chance);
  }

  public boolean chance(Chance chance) {
    return roll() < percentOf(chance);
  }

  /** A number below 100, for several decisions that each compare it with {@link #percentOf}. */
  int roll() {
    return below(100);
  }

  int percentOf(Chance chance) {
    return policy.percent(chance, exotic);
  }

  public WeightedOutcome pick(Decision decision) {
    return oneOf(policy.outcomes(decision));
  }

  public <T> T oneOf(List<T> options) {
    return options.get(below(options.size()));
  }

  public <T> T oneOf(T[] options) {
    return options[below(options.length)];
  }
}
