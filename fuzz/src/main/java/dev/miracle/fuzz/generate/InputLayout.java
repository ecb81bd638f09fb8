package dev.miracle.fuzz.generate;

import java.util.Arrays;
import java.util.SplittableRandom;

/** The layout of an input: an aim, a header and records, all in fields of fixed size. */
public final class InputLayout {
  /** The aims from here on, half of all, name no rule. */
  public static final int NO_AIM = 0x8000;

  /** This one asks for a function in which the rare is as likely as the usual. */
  public static final int EXOTIC = 0xffff;

  /** Where both languages are generated, the aims from here up to the exotic one ask for IR. */
  private static final int FIRST_IR_AIM = 0xc000;

  static final int AIM_BYTES = 2;
  static final int HEADER_FIELD_BYTES = 2;
  static final int HEADER_FIELDS = 3;
  static final int HEADER_END = AIM_BYTES + HEADER_FIELDS * HEADER_FIELD_BYTES;
  static final int FIELD_BYTES = 3;
  static final int RECORD_FIELDS = 5;
  static final int RECORD_BYTES = RECORD_FIELDS * FIELD_BYTES;

  private InputLayout() {}

  static int lengthOf(int records) {
    return HEADER_END + records * RECORD_BYTES;
  }

  static int aimOf(byte[] bytes) {
    return bytes.length < AIM_BYTES ? NO_AIM : (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
  }

  public static boolean asksForIr(byte[] bytes) {
    return aimOf(bytes) >= FIRST_IR_AIM && aimOf(bytes) != EXOTIC;
  }

  /** A copy that asks for IR, and names a batch, on which its flags and its seeds may depend. */
  public static byte[] forIr(byte[] bytes, long batch) {
    return aimed(
        Arrays.copyOf(bytes, Math.max(AIM_BYTES, bytes.length)),
        FIRST_IR_AIM + Math.floorMod(batch, EXOTIC - FIRST_IR_AIM));
  }

  public static int batchOf(byte[] bytes) {
    return asksForIr(bytes) ? aimOf(bytes) - FIRST_IR_AIM : 0;
  }

  public static byte[] aimed(byte[] bytes, int aim) {
    bytes[0] = (byte) (aim >> 8);
    bytes[1] = (byte) aim;
    return bytes;
  }

  public static byte[] fresh(int aim, SplittableRandom random) {
    return aimed(Generator.randomBytes(random.nextLong()), aim);
  }

  /** A copy with new values in some fields and records, and perhaps with other types. */
  public static byte[] varied(byte[] original, boolean retyped, SplittableRandom random) {
    byte[] bytes = original.clone();
    if (retyped || random.nextInt(5) == 0) {
      int field = retyped ? 0 : random.nextInt(HEADER_FIELDS);
      redraw(bytes, AIM_BYTES + field * HEADER_FIELD_BYTES, HEADER_FIELD_BYTES, random);
    }
    for (int start = HEADER_END; start < bytes.length; start += RECORD_BYTES) {
      int roll = random.nextInt(10);
      if (roll < 2) {
        redraw(bytes, start, RECORD_BYTES, random);
      } else if (roll < 6) {
        int field = random.nextInt(1, RECORD_FIELDS);
        redraw(bytes, start + field * FIELD_BYTES, FIELD_BYTES, random);
      }
    }
    return bytes;
  }

  private static void redraw(byte[] bytes, int start, int count, SplittableRandom random) {
    for (int i = start; i < Math.min(bytes.length, start + count); i++) {
      bytes[i] = (byte) random.nextInt();
    }
  }
}
