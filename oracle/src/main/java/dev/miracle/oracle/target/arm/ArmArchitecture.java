package dev.miracle.oracle.target.arm;

import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.oracle.target.arch.Relocations;
import dev.miracle.selector.arm.isa.Arm;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** 32-bit Arm, in either instruction set and either profile. */
public final class ArmArchitecture implements Architecture {
  public static final Architecture ARM =
      new ArmArchitecture(() -> Arm.ARM, "arm(v\\d\\w*(?<!eb))?");
  public static final Architecture ARM_BE =
      new ArmArchitecture(() -> Arm.ARM_BE, "armeb(v\\d\\w*)?|armv\\d\\w*eb");
  public static final Architecture THUMB1 = new ArmArchitecture(() -> Arm.THUMB1, "thumbv6m");
  public static final Architecture THUMB2_BE =
      new ArmArchitecture(() -> Arm.THUMB2_BE, "thumbeb(v\\d\\w*)?");
  public static final Architecture THUMB2 =
      new ArmArchitecture(() -> Arm.THUMB2, "thumb(v\\d\\w*(?<!eb))?");
  public static final Architecture MVE = new ArmArchitecture(() -> Arm.MVE, "thumbv8\\.1m\\.main");
  public static final Architecture MVE_BE =
      new ArmArchitecture(() -> Arm.MVE_BE, "thumbebv8\\.1m\\.main");

  private static final Pattern THUMB = Pattern.compile("\\.code\\s+16");

  /** Tag_THUMB_ISA_use for 16-bit Thumb alone, or Tag_CPU_arch for Armv8-M Baseline. */
  private static final Pattern THUMB_1 = Pattern.compile("\\.eabi_attribute\\s+(9, 1|6, 16)\\b");

  /** Tag_CPU_arch for Armv8.1-M, whose encodings mean other things to other processors. */
  private static final Pattern V8_1_M = Pattern.compile("\\.eabi_attribute\\s+6, 21\\b");

  private static final int ARM_UDF = 0xe7f0_00f0;
  private static final int THUMB_UDF_TWICE = 0xde00_de00;
  private static final int FIRST_WIDE_THUMB = 0xe800;
  private static final int SEMIHOSTING_BKPT = 0xbeab;

  private final Supplier<Arm> machine;

  /** A pattern for the first part of a triple. */
  private final String names;

  private ArmArchitecture(Supplier<Arm> machine, String names) {
    this.machine = machine;
    this.names = names;
  }

  @Override
  public Arm machine() {
    return machine.get();
  }

  @Override
  public Abi abi() {
    return new ArmAbi(machine());
  }

  @Override
  public Relocations relocations() {
    return ArmRelocations.ALL;
  }

  @Override
  public VectorUnit vectorUnit() {
    return machine().hasMve() ? VectorUnit.MVE : VectorUnit.NONE;
  }

  @Override
  public boolean isNamedBy(String triple) {
    return triple.matches("(" + names + ")(-.*)?");
  }

  @Override
  public boolean isOwnVersion(String triple) {
    return machine().hasMve() || triple.matches("(arm|thumb)v7(a|l|hl|ve)?(-.*)?");
  }

  @Override
  public String instructionSetOf(String assembly) {
    if (!THUMB.matcher(assembly).find()) {
      return "ARM";
    } else if (V8_1_M.matcher(assembly).find()) {
      return "Armv8.1-M";
    }
    return THUMB_1.matcher(assembly).find() ? "Thumb-1" : "Thumb-2";
  }

  /** FastISel does Thumb only on Darwin. */
  @Override
  public boolean hasFastIsel() {
    return !machine().isThumb();
  }

  @Override
  public int functionAddressBias() {
    return machine().isThumb() ? 1 : 0;
  }

  @Override
  public boolean reachesHost(ByteBuffer code, int from, int to) {
    boolean isThumb = machine().isThumb();
    int at = from;
    while (at + (isThumb ? Character.BYTES : Integer.BYTES) <= to) {
      if (isThumb ? isThumbHostCall(code.getChar(at)) : isArmHostCall(code.getInt(at))) {
        return true;
      }
      at += isThumb && code.getChar(at) < FIRST_WIDE_THUMB ? Character.BYTES : Integer.BYTES;
    }
    return false;
  }

  /** SVC, HLT or the semihosting breakpoint. */
  private static boolean isThumbHostCall(int half) {
    return (half & 0xff00) == 0xdf00 || (half & 0xffc0) == 0xba80 || half == SEMIHOSTING_BKPT;
  }

  /** SVC under any condition, or HLT. */
  private static boolean isArmHostCall(int word) {
    boolean isConditional = word >>> 28 != 0xf;
    return isConditional
        && ((word & 0x0f00_0000) == 0x0f00_0000 || (word & 0x0ff0_00f0) == 0x0100_0070);
  }

  @Override
  public int undefinedInstructions() {
    return machine().isThumb() ? THUMB_UDF_TWICE : ARM_UDF;
  }
}
