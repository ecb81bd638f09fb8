package dev.miracle.oracle.target;

import dev.miracle.oracle.target.aarch64.AArch64Architecture;
import dev.miracle.oracle.target.aarch64.AArch64Guests;
import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.oracle.target.arch.Guest;
import dev.miracle.oracle.target.arm.ArmArchitecture;
import dev.miracle.oracle.target.arm.ArmGuests;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What code is compiled for and run on. Every part is plain data, so a target can travel as JSON.
 *
 * @param id what {@code --target} and {@code # target:} call it
 * @param architectureName stands for the instruction set, the byte order and the ABI
 * @param cpu LLVM's name for the processor, or null for the default of the triple
 * @param features LLVM's, such as {@code +vfp4}
 * @param vectorBits the length of a vector register, for a processor that leaves it open
 */
public record Target(
    String id,
    String architectureName,
    String triple,
    @Nullable String cpu,
    List<String> features,
    int vectorBits,
    Guest guest,
    boolean hasBuiltInSelector) {
  /** By the names of their machines. */
  private static final Map<String, Architecture> ARCHITECTURES =
      Map.of(
          "aarch64", AArch64Architecture.AARCH64,
          "arm", ArmArchitecture.ARM,
          "thumb2", ArmArchitecture.THUMB2,
          "mve", ArmArchitecture.MVE,
          "mve-be", ArmArchitecture.MVE_BE);

  public static final Target AARCH64 = preset("aarch64", "aarch64-linux-gnu", AArch64Guests.LINUX);
  public static final Target ARM =
      preset("arm", "armv7a-linux-gnueabihf", ArmGuests.ARM_LINUX, "+hwdiv-arm", "+vfp4");
  public static final Target THUMB2 =
      preset("thumb2", "thumbv7a-linux-gnueabihf", ArmGuests.THUMB_LINUX, "+hwdiv", "+vfp4");
  public static final Target MVE =
      preset("mve", "thumbv8.1m.main-none-eabihf", ArmGuests.MVE_BOARD, "+mve.fp");
  public static final Target MVE_BE =
      preset("mve-be", "thumbebv8.1m.main-none-eabihf", ArmGuests.MVE_BE_BOARD, "+mve.fp");

  /** The targets that users can name. */
  public static final List<Target> PRESETS = List.of(AARCH64, ARM, THUMB2, MVE, MVE_BE);

  /** Suffixes that make a triple big-endian, or narrow its pointers. */
  private static final Pattern OTHER_LAYOUT = Pattern.compile("^[^-]*eb(-|$)|ilp32");

  public Target {
    architectureNamed(architectureName);
    features = List.copyOf(features);
  }

  private static Target preset(String id, String triple, Guest guest, String... features) {
    return new Target(id, id, triple, null, List.of(features), 128, guest, true);
  }

  /** The preset that {@code --target} and {@code # target:} call {@code id}. */
  public static Optional<Target> named(String id) {
    return PRESETS.stream().filter(target -> target.id.equals(id)).findFirst();
  }

  /** The preset with the instruction set, byte order and pointers of an LLVM triple. */
  public static Optional<Target> forTriple(String triple) {
    return PRESETS.stream()
        .filter(target -> !OTHER_LAYOUT.matcher(triple).find())
        .filter(target -> target.architecture().isNamedBy(triple))
        .findFirst();
  }

  /**
   * For code that has a function but no target.
   *
   * @throws UnsupportedException if no architecture has this machine
   */
  public static Architecture architectureOf(Machine machine) {
    return architectureNamed(machine.name());
  }

  private static Architecture architectureNamed(String name) {
    Architecture architecture = ARCHITECTURES.get(name);
    if (architecture == null) {
      throw new UnsupportedException("the architecture " + name + " is not supported");
    }
    return architecture;
  }

  public Architecture architecture() {
    return architectureNamed(architectureName);
  }

  /** The registers, the opcodes, the pointers and the byte order. */
  public Machine machine() {
    return architecture().machine();
  }

  public Abi abi() {
    return architecture().abi();
  }

  public List<String> llcFlags() {
    List<String> flags = new ArrayList<>(List.of("-mtriple=" + triple));
    if (cpu != null) {
      flags.add("-mcpu=" + cpu);
    }
    if (!features.isEmpty()) {
      flags.add("-mattr=" + String.join(",", features));
    }
    return List.copyOf(flags);
  }

  /** Why code for this target can be compiled but not run, if that is so. */
  public Optional<String> obstacle() {
    return Optional.ofNullable(guest.obstacle())
        .map(cause -> cause + ", so " + id + " is selected and encoded but not executed");
  }

  /** Throws an {@link UnsupportedException} if only llc can compile for this target. */
  public void requireBuiltInSelector() {
    if (!hasBuiltInSelector) {
      throw new UnsupportedException(id + " has no built-in selector; use --llc");
    }
  }

  @Override
  public String toString() {
    return id;
  }
}
