package dev.miracle.fuzz.store;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.BitSet;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A large, sparse set of numbers as text: its bytes, deflated and in Base64. */
public record PackedBits(@JsonValue String text) {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public PackedBits {
    // Damage is reported as the file is read.
    unpack(text);
  }

  public static PackedBits of(BitSet bits) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(bits.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new PackedBits(Base64.getEncoder().encodeToString(packed.toByteArray()));
  }

  public BitSet unpack() {
    return unpack(text);
  }

  private static BitSet unpack(String text) {
    try (InputStream in =
        new InflaterInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(text)))) {
      return BitSet.valueOf(in.readNBytes(Integer.MAX_VALUE / Byte.SIZE));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
