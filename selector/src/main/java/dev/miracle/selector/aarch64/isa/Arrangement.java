package dev.miracle.selector.aarch64.isa;

import static dev.miracle.selector.aarch64.isa.Registers.*;

import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.Type;
import java.util.List;
import java.util.Locale;

/** How a SIMD register divides into lanes. One lane is a scalar in a B, H, S or D register. */
public record Arrangement(int lanes, int laneBits) {
  private static final List<RegisterClass> CLASSES = List.of(FPR8, FPR16, FPR32, FPR64, FPR128);

  public static Arrangement of(Type type) {
    return new Arrangement(type.lanes(), type.element().bits());
  }

  /** The arrangement that divides {@code bits} into lanes of {@code laneBits}. */
  public static Arrangement filling(int bits, int laneBits) {
    return new Arrangement(bits / laneBits, laneBits);
  }

  public static RegisterClass classOf(int bits) {
    return CLASSES.get(Integer.numberOfTrailingZeros(bits / Byte.SIZE));
  }

  public int bits() {
    return lanes * laneBits;
  }

  RegisterClass registerClass() {
    return classOf(bits());
  }

  Arrangement lane() {
    return new Arrangement(1, laneBits);
  }

  /** The lanes of twice the width that a long instruction gives or a narrowing one takes. */
  Arrangement doubled() {
    return filling(128, 2 * laneBits);
  }

  /** The manual's {@code size}: 0 for bytes, up to 3 for doublewords. */
  int size() {
    return Integer.numberOfTrailingZeros(laneBits / Byte.SIZE);
  }

  String letter() {
    return "bhsd".substring(size(), size() + 1);
  }

  /** {@code register}, written with this arrangement. */
  Field written(Field register) {
    return lanes == 1 ? register : register.asVector(lanes + letter());
  }

  /**
   * An opcode's name. For four words, {@code {i}} becomes v4i32, {@code {f}} v4f32, {@code {long}}
   * v2i64, {@code {asm}} v4s, {@code {bits}} 32 and {@code {R}} S.
   */
  String spell(String template) {
    int open = template.indexOf('{');
    if (open < 0) {
      return template;
    }
    int close = template.indexOf('}');
    String word =
        switch (template.substring(open + 1, close)) {
          case "i" -> "v" + lanes + "i" + laneBits;
          case "f" -> "v" + lanes + "f" + laneBits;
          case "long" -> doubled().spell("{i}");
          case "asm" -> "v" + lanes + letter();
          case "bits" -> String.valueOf(laneBits);
          case "R" -> letter().toUpperCase(Locale.ROOT);
          default -> throw new IllegalArgumentException(template);
        };
    return template.substring(0, open) + word + spell(template.substring(close + 1));
  }
}
