package dev.miracle.fuzz.generator;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.VirtualRegister;

/** Widths that a legalizer tends to treat alike. */
public enum WidthClass {
  S1("s1"),
  S8("s8"),
  S16("s16"),
  S32("s32"),
  S64("s64"),
  S128("s128"),
  ODD_BELOW_32("s2-s31"),
  ODD_BELOW_64("s33-s63"),
  ODD_BELOW_128("s65-s127"),
  WIDER("s129+");

  private final String label;

  WidthClass(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  static WidthClass of(int bits) {
    return switch (bits) {
      case 1 -> S1;
      case 8 -> S8;
      case 16 -> S16;
      case 32 -> S32;
      case 64 -> S64;
      case 128 -> S128;
      default ->
          bits < 32 ? ODD_BELOW_32 : bits < 64 ? ODD_BELOW_64 : bits < 128 ? ODD_BELOW_128 : WIDER;
    };
  }

  /** The class of the widest virtual register that the instruction names. */
  public static WidthClass of(Instruction instruction) {
    int widest = 1;
    for (int i = 0; i < instruction.explicitCount(); i++) {
      if (instruction.operand(i) instanceof VirtualRegister register) {
        widest = Math.max(widest, register.bits());
      }
    }
    return of(widest);
  }
}
