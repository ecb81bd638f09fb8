package dev.miracle.oracle.interpreter;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object in memory. Each byte has its bits, its undefined bits and marks. */
final class MemoryObject implements UnknownBase {
  static final int STORED = 1;
  static final int INVARIANT = 2;
  private static final int POISON = 4;
  private static final int FIXED = 8;
  private static final int PIECE = 16;

  /** A stand-in has seen the byte since it was last stored to. */
  static final int SEEN = 32;

  /** The marks of bytes that say more than bits and undefined bits can. */
  static final int SPECIAL = POISON | FIXED | PIECE;

  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
  private static final long[] NOTHING = {};

  /** What an object holds at the start of a run. */
  static final class Image {
    private final long[] bits;
    private long[] undefined = NOTHING;
    private long[] marks = NOTHING;
    private @Nullable Piece[] pieces = {};

    private Image(long[] bits) {
      this.bits = bits;
    }

    static Image of(byte[] bytes) {
      Image image = new Image(new long[(bytes.length + Long.BYTES - 1) / Long.BYTES]);
      ByteBuffer.wrap(Arrays.copyOf(bytes, image.bits.length * Long.BYTES))
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(image.bits);
      return image;
    }
  }

  /** A byte of a stored value that a load of the very same bytes gets back whole. */
  private record Piece(Value whole, int index) {}

  private final String name;
  private final boolean bigEndian;
  private final int size;
  private final long alignment;
  private @Nullable Image image;
  private @Nullable String symbol;
  private boolean constant;
  private boolean released;
  private boolean hidden;
  private long[] bits = NOTHING;
  private long[] undefined = NOTHING;
  private long[] marks = NOTHING;
  private @Nullable Piece[] pieces = {};

  /** The words that may differ from their first state. */
  private int firstTouched = Integer.MAX_VALUE;

  private int lastTouched = -1;

  /** An object whose bytes start undefined. */
  MemoryObject(String name, int size, long alignment, boolean bigEndian) {
    this.name = name;
    this.size = size;
    this.alignment = Math.max(alignment, 1);
    this.bigEndian = bigEndian;
  }

  void nameAs(String linkName) {
    symbol = linkName;
  }

  /** The name of a global or a function. */
  @Nullable String symbol() {
    return symbol;
  }

  void startAs(Image contents) {
    image = contents;
  }

  /** Makes what has been stored so far part of the state in which each run starts. */
  void startAsNow() {
    if (bits != NOTHING) {
      forgetAccesses();
      image = new Image(bits.clone());
      image.undefined = undefined.clone();
      image.marks = marks.clone();
      image.pieces = pieces.clone();
    }
  }

  void forgetAccesses() {
    for (int word = firstTouched; word <= lastTouched; word++) {
      marks[word] &= SPECIAL * EACH_BYTE;
    }
  }

  void protect() {
    constant = true;
  }

  boolean isConstant() {
    return constant;
  }

  /** Ends the object's life. It then contains no bytes, and its address may be another's. */
  void release() {
    released = true;
  }

  /** Starts the life of a stack object anew, with undefined contents. */
  void revive() {
    reset();
  }

  /** While it is hidden, it contains no bytes. */
  void setHidden(boolean hidden) {
    this.hidden = hidden;
  }

  boolean isBigEndian() {
    return bigEndian;
  }

  int size() {
    return size;
  }

  long alignment() {
    return alignment;
  }

  boolean contains(long offset, long length) {
    return offset >= 0 && length >= 0 && offset <= size - length && !released && !hidden;
  }

  /** Must precede any use of these bytes, so that untouched objects cost nothing. */
  void touch(int offset, int length) {
    if (bits == NOTHING) {
      int words = (size + Long.BYTES - 1) / Long.BYTES;
      bits = new long[words];
      undefined = new long[words];
      marks = new long[words];
      restore(0, words);
    }
    firstTouched = Math.min(firstTouched, offset / Long.BYTES);
    lastTouched = Math.max(lastTouched, (offset + length - 1) / Long.BYTES);
  }

  void reset() {
    released = false;
    hidden = false;
    if (firstTouched <= lastTouched) {
      restore(firstTouched, lastTouched + 1);
    }
    firstTouched = Integer.MAX_VALUE;
    lastTouched = -1;
  }

  private void restore(int from, int to) {
    if (image == null) {
      Arrays.fill(bits, from, to, 0);
    } else {
      System.arraycopy(image.bits, from, bits, from, to - from);
    }
    if (image == null || image.marks == NOTHING) {
      Arrays.fill(marks, from, to, 0);
      Arrays.fill(undefined, from, to, image == null ? -1 : 0);
    } else {
      System.arraycopy(image.marks, from, marks, from, to - from);
      System.arraycopy(image.undefined, from, undefined, from, to - from);
      int first = from * Long.BYTES;
      System.arraycopy(image.pieces, first, pieces, first, Math.min(size, to * Long.BYTES) - first);
    }
  }

  /** Of one to eight bytes. */
  long bits(int offset, int length) {
    return read(bits, offset, length);
  }

  long undefined(int offset, int length) {
    return read(undefined, offset, length);
  }

  boolean anyMarked(int offset, int length, int mark) {
    for (int at = 0; at < length; at += Long.BYTES) {
      if ((read(marks, offset + at, Math.min(length - at, Long.BYTES)) & (mark * EACH_BYTE)) != 0) {
        return true;
      }
    }
    return false;
  }

  void mark(int offset, int length, int mark) {
    for (int at = offset; at < offset + length; at++) {
      marks[at / Long.BYTES] |= (long) mark << (at * Byte.SIZE);
    }
  }

  /** Replaces one to eight bytes and their marks. */
  void put(int offset, int length, long value, long undefinedBits, int mark) {
    write(bits, offset, length, value);
    write(undefined, offset, length, undefinedBits);
    write(marks, offset, length, mark * EACH_BYTE);
  }

  /** The bytes as one integer, in lanes of no particular width. */
  Value load(int offset, int length) {
    int step = bigEndian || anyMarked(offset, length, POISON | FIXED) ? 1 : Long.BYTES;
    List<Lane> lanes = new ArrayList<>();
    for (int at = offset; at < offset + length; at += step) {
      int count = Math.min(step, offset + length - at);
      boolean fixed = anyMarked(at, count, FIXED);
      lanes.add(
          anyMarked(at, count, POISON)
              ? Lane.poison(Byte.SIZE, fixed)
              : Lane.of(
                  PartlyKnownBits.of(count * Byte.SIZE, bits(at, count), undefined(at, count)),
                  fixed));
    }
    return bigEndian ? new Value(lanes).mirrored() : new Value(lanes);
  }

  /** The value with padding or an origin that exactly these bytes were stored from, if any. */
  @Nullable Value storedWhole(int offset, int length) {
    Value whole = null;
    for (int i = 0; i < length; i++) {
      Piece piece = anyMarked(offset + i, 1, PIECE) ? pieces[offset + i] : null;
      if (piece == null || piece.index() != i || (i > 0 && piece.whole() != whole)) {
        return null;
      }
      whole = piece.whole();
    }
    return whole;
  }

  /** Stores {@code value}, with undefined bits up to the next whole byte. */
  void store(int offset, Value value) {
    int width = value.width();
    int length = (width + Byte.SIZE - 1) / Byte.SIZE;
    boolean remembered = width % Byte.SIZE != 0;
    int step = bigEndian ? 1 : Long.BYTES;
    Value integer = bigEndian ? value.mirrored() : value;
    for (Lane lane : value.lanes()) {
      remembered |= lane.origin() != null;
      step = lane.poison() || lane.fixed() ? 1 : step;
    }
    for (int at = 0; at < length; at += step) {
      int count = Math.min(step, length - at);
      Lane lane = integer.cut(at * Byte.SIZE, count * Byte.SIZE).scalar();
      int mark = STORED | (lane.poison() ? POISON : 0) | (lane.fixed() ? FIXED : 0);
      put(
          offset + (bigEndian ? length - 1 - at : at),
          count,
          lane.low(),
          lane.bits().lowUnknown(),
          mark);
    }
    for (int i = 0; remembered && i < length; i++) {
      setPiece(offset + i, new Piece(value, i));
    }
  }

  /** Copies bytes with all that is known of them. The two ranges may overlap. */
  void copy(int offset, MemoryObject source, int from, int length) {
    for (int n = 0; n < length; n++) {
      int i = offset <= from ? n : length - 1 - n;
      int mark = (int) read(source.marks, from + i, 1) & SPECIAL;
      put(offset + i, 1, source.bits(from + i, 1), source.undefined(from + i, 1), mark | STORED);
      if ((mark & PIECE) != 0) {
        setPiece(offset + i, source.pieces[from + i]);
      }
    }
  }

  private void setPiece(int offset, @Nullable Piece piece) {
    if (pieces.length == 0) {
      pieces = new Piece[size];
    }
    pieces[offset] = piece;
    mark(offset, 1, PIECE);
  }

  /** A copy that later stores leave alone. */
  MemoryObject snapshot() {
    MemoryObject copy = new MemoryObject(name, size, alignment, bigEndian);
    copy.image = image;
    copy.symbol = symbol;
    if (firstTouched <= lastTouched) {
      copy.bits = bits.clone();
      copy.undefined = undefined.clone();
      copy.marks = marks.clone();
      copy.pieces = pieces.clone();
    }
    return copy;
  }

  boolean mayHoldAddresses() {
    return pieces.length > 0;
  }

  /**
   * The address, or the low bytes of one, that was stored at {@code offset} and ends by {@code
   * end}.
   */
  @Nullable Lane addressAt(int offset, int end) {
    Piece first = pieceAt(offset);
    if (first == null) {
      return null;
    }
    int width = first.whole().lane(0).width();
    int bytes = width / Byte.SIZE;
    if (width % Byte.SIZE != 0
        || first.index() % bytes != 0
        || offset + bytes > end
        || !first.whole().hasShape(first.whole().laneCount(), width)) {
      return null;
    }
    for (int i = 1; i < bytes; i++) {
      if (!new Piece(first.whole(), first.index() + i).equals(pieceAt(offset + i))) {
        return null;
      }
    }
    Lane lane = first.whole().lane(first.index() / bytes);
    return lane.origin() instanceof MemoryObject ? lane : null;
  }

  private @Nullable Piece pieceAt(int offset) {
    return pieces.length > 0 && anyMarked(offset, 1, PIECE) ? pieces[offset] : null;
  }

  /** The runs of bytes that were stored to, and lack the mark {@code except}. */
  List<MemoryRange> storedRanges(int except) {
    List<MemoryRange> ranges = new ArrayList<>(0);
    int start = -1;
    int end = -1;
    for (int word = firstTouched; word <= lastTouched; word++) {
      for (long left = marks[word] & (STORED * EACH_BYTE); left != 0; left &= left - 1) {
        int bit = Long.numberOfTrailingZeros(left);
        int at = word * Long.BYTES + bit / Byte.SIZE;
        if ((marks[word] >>> bit & except) != 0) {
          continue;
        }
        if (at != end && start >= 0) {
          ranges.add(new MemoryRange(this, start, end - start));
        }
        start = at == end ? start : at;
        end = at + 1;
      }
    }
    if (start >= 0) {
      ranges.add(new MemoryRange(this, start, end - start));
    }
    return ranges;
  }

  List<Outcome.WrittenWord> written() {
    List<Outcome.WrittenWord> words = new ArrayList<>();
    for (int word = firstTouched; word <= lastTouched; word++) {
      long stored = (marks[word] & (STORED * EACH_BYTE)) * 0xff;
      if (stored != 0) {
        words.add(new Outcome.WrittenWord(word * Long.BYTES, bits[word], ~undefined[word], stored));
      }
    }
    return words;
  }

  private static long read(long[] words, int offset, int length) {
    int shift = offset % Long.BYTES * Byte.SIZE;
    long value = words[offset / Long.BYTES] >>> shift;
    if (shift + length * Byte.SIZE > Long.SIZE) {
      value |= words[offset / Long.BYTES + 1] << -shift;
    }
    return value & WordArithmetic.mask(length * Byte.SIZE);
  }

  private static void write(long[] words, int offset, int length, long value) {
    int word = offset / Long.BYTES;
    int shift = offset % Long.BYTES * Byte.SIZE;
    long mask = WordArithmetic.mask(length * Byte.SIZE);
    words[word] = (words[word] & ~(mask << shift)) | ((value & mask) << shift);
    if (shift + length * Byte.SIZE > Long.SIZE) {
      words[word + 1] = (words[word + 1] & ~(mask >>> -shift)) | ((value & mask) >>> -shift);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
