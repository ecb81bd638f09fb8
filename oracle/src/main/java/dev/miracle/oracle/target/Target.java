package dev.miracle.oracle.target;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.mir.Machine;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** One value of {@code --target}: a machine, and how LLVM and QEMU are told about it. */
@SuppressWarnings("ImmutableEnumChecker") // The suppliers only read constants.
public enum Target {
  AARCH64(
      "aarch64",
      () -> AArch64.MACHINE,
      "aarch64|arm64e?",
      "-mtriple=aarch64-linux-gnu",
      "qemu-aarch64 -cpu cortex-a57"),
  ARM(
      "arm",
      () -> Arm.ARM,
      "arm(v\\d\\w*)?",
      "-mtriple=armv7a-linux-gnueabihf -mattr=+hwdiv-arm,+vfp4",
      "qemu-arm -cpu cortex-a15"),
  THUMB2(
      "thumb2",
      () -> Arm.THUMB2,
      "thumb(v\\d\\w*)?",
      "-mtriple=thumbv7a-linux-gnueabihf -mattr=+hwdiv,+vfp4",
      "qemu-arm -cpu cortex-a15"),
  MVE(
      "mve",
      () -> Arm.MVE,
      "thumbv8\\.1m\\.main",
      "-mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp",
      "qemu-system-arm -M mps3-an547 -display none -monitor none -serial none -nic none"
          + " -semihosting-config enable=on,target=native -icount shift=0 -accel tcg,tb-size=32"
          + " -kernel"),
  MVE_BE(
      "mve-be",
      () -> Arm.MVE_BE,
      "thumbebv8\\.1m\\.main",
      "-mtriple=thumbebv8.1m.main-none-eabihf -mattr=+mve.fp",
      "");

  /** Suffixes that make a triple big-endian, or narrow its pointers. */
  private static final Pattern OTHER_LAYOUT = Pattern.compile("^[^-]*eb(-|$)|ilp32");

  private final String id;

  /** A machine's tables are built only when its target is used. */
  private final Supplier<Machine> machine;

  private final String architectures;
  private final List<String> llcFlags;
  private final List<String> qemu;

  Target(String id, Supplier<Machine> machine, String architectures, String llcFlags, String qemu) {
    this.id = id;
    this.machine = machine;
    this.architectures = architectures;
    this.llcFlags = words(llcFlags);
    this.qemu = words(qemu);
  }

  private static List<String> words(String line) {
    return line.isEmpty() ? List.of() : List.of(line.split(" "));
  }

  /** The target that {@code --target} and {@code # target:} call {@code id}. */
  public static Optional<Target> named(String id) {
    return Arrays.stream(values()).filter(target -> target.id.equals(id)).findFirst();
  }

  /** The target with the instruction set, byte order and pointers of an LLVM triple. */
  public static Optional<Target> forTriple(String triple) {
    return Arrays.stream(values())
        .filter(target -> !OTHER_LAYOUT.matcher(triple).find())
        .filter(target -> Pattern.matches("(" + target.architectures + ")(-.*)?", triple))
        .findFirst();
  }

  public String id() {
    return id;
  }

  public Machine machine() {
    return machine.get();
  }

  /** Whether the code is Thumb, so that the address of a function has its lowest bit set. */
  public boolean isThumb() {
    return architectures.startsWith("thumb");
  }

  public List<String> llcFlags() {
    return llcFlags;
  }

  /** Why code for this target can be compiled but not run, if that is so. */
  public Optional<String> obstacle() {
    return qemu.isEmpty()
        ? Optional.of(
            "no QEMU runs big-endian MVE, so " + id + " is selected and encoded but not executed")
        : Optional.empty();
  }

  /** The QEMU program's usual name, for a target without an {@link #obstacle}. */
  public String qemuProgram() {
    return qemu.get(0);
  }

  /** What stands between the QEMU program and the guest's path. */
  public List<String> qemuArguments() {
    return qemu.subList(1, qemu.size());
  }

  @Override
  public String toString() {
    return id;
  }
}
