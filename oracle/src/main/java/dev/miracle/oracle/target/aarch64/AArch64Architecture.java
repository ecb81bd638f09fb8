package dev.miracle.oracle.target.aarch64;

import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.oracle.target.arch.Guest;
import dev.miracle.oracle.target.arch.GuestChoice;
import dev.miracle.oracle.target.arch.InstructionEncoding;
import dev.miracle.oracle.target.arch.Relocations;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.Machine;
import java.util.List;
import java.util.function.Predicate;

/** AArch64, in either byte order. */
public final class AArch64Architecture implements Architecture {
  public static final Architecture AARCH64 = new AArch64Architecture(false);
  public static final Architecture AARCH64_BE = new AArch64Architecture(true);

  private static final String WIDEST_CPU =
      "max,pauth-impdef=on,sve-default-vector-length=" + Guest.VECTOR_BYTES;

  private final Abi abi = new AArch64Abi();

  private final boolean isBigEndian;

  private AArch64Architecture(boolean isBigEndian) {
    this.isBigEndian = isBigEndian;
  }

  @Override
  public Machine machine() {
    return isBigEndian ? AArch64.BIG_ENDIAN : AArch64.MACHINE;
  }

  @Override
  public Abi abi() {
    return abi;
  }

  @Override
  public Relocations relocations() {
    return AArch64Relocations.ALL;
  }

  @Override
  public VectorUnit vectorUnit() {
    return VectorUnit.NEON;
  }

  @Override
  public boolean isNamedBy(String triple) {
    return triple.matches(isBigEndian ? "aarch64_be(-.*)?" : "(aarch64|arm64e?)(-.*)?");
  }

  @Override
  public String instructionSetOf(String assembly) {
    return "A64";
  }

  @Override
  public String llvmName() {
    return "AArch64";
  }

  @Override
  public boolean hasFastIsel() {
    return true;
  }

  @Override
  public InstructionEncoding encoding(boolean switched) {
    return A64Encoding.A64;
  }

  @Override
  public GuestChoice guests(Predicate<String> has) {
    String qemu = isBigEndian ? "qemu-aarch64_be" : "qemu-aarch64";
    String image = machine().name();
    return new GuestChoice(
        List.of(Guest.onLinux(image, qemu, "cortex-a57")),
        List.of(Guest.onLinux(image, qemu, WIDEST_CPU)));
  }
}
