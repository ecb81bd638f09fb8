package dev.miracle.oracle.target.arm;

import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.oracle.target.arch.GuestChoice;
import dev.miracle.oracle.target.arch.InstructionEncoding;
import dev.miracle.oracle.target.arch.Relocations;
import dev.miracle.selector.arm.isa.Arm;
import java.util.function.Predicate;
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
  public String instructionSetOf(String assembly) {
    if (!THUMB.matcher(assembly).find()) {
      return "ARM";
    } else if (V8_1_M.matcher(assembly).find()) {
      return "Armv8.1-M";
    }
    return THUMB_1.matcher(assembly).find() ? "Thumb-1" : "Thumb-2";
  }

  @Override
  public String llvmName() {
    return "ARM";
  }

  /** FastISel does Thumb only on Darwin. */
  @Override
  public boolean hasFastIsel() {
    return !machine().isThumb();
  }

  @Override
  public InstructionEncoding encoding(boolean switched) {
    return machine().isThumb() == switched ? ArmEncoding.A32 : ArmEncoding.T32;
  }

  @Override
  public GuestChoice guests(Predicate<String> has) {
    return ArmGuests.of(machine().isBigEndian(), has);
  }
}
