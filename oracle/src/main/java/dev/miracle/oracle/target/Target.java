package dev.miracle.oracle.target;

import dev.miracle.oracle.target.aarch64.AArch64Architecture;
import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.oracle.target.arch.GuestChoice;
import dev.miracle.oracle.target.arm.ArmArchitecture;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What code is compiled for and run on. Every part is plain data, so a target can travel as JSON.
 *
 * @param architectureName stands for the registers, the instruction set and the byte order
 * @param cpu LLVM's name for the processor, or null for the default of the triple
 * @param features LLVM's, such as {@code +vfp4}
 * @param floatAbi the value of {@code -float-abi}, or null for the default of the triple
 * @param vectorBits the length of a vector register, for a processor that leaves it open
 * @param alsoImplied what features imply in one build of llc, beyond what they do in all; under
 *     {@code cpu=NAME}, what a processor has that the tables lack
 */
public record Target(
    String architectureName,
    String triple,
    @Nullable String cpu,
    List<String> features,
    @Nullable String floatAbi,
    int vectorBits,
    Map<String, List<String>> alsoImplied) {
  public static final int LEAST_VECTOR_BITS = 128;

  /** By the names of their machines. */
  private static final Map<String, Architecture> ARCHITECTURES =
      Map.of(
          "aarch64", AArch64Architecture.AARCH64,
          "aarch64-be", AArch64Architecture.AARCH64_BE,
          "arm", ArmArchitecture.ARM,
          "arm-be", ArmArchitecture.ARM_BE,
          "thumb1", ArmArchitecture.THUMB1,
          "thumb2", ArmArchitecture.THUMB2,
          "thumb2-be", ArmArchitecture.THUMB2_BE,
          "mve", ArmArchitecture.MVE,
          "mve-be", ArmArchitecture.MVE_BE);

  private static final Set<String> WITHOUT_SELECTOR = Set.of("aarch64-be", "thumb1", "thumb2-be");

  public static final Target AARCH64 = newPreset("aarch64", "aarch64-linux-gnu");
  public static final Target AARCH64_BE = newPreset("aarch64-be", "aarch64_be-linux-gnu");
  public static final Target ARM =
      newPreset("arm", "armv7a-linux-gnueabihf", "+hwdiv-arm", "+vfp4");
  public static final Target ARM_BE =
      newPreset("arm-be", "armebv7a-linux-gnueabihf", "+hwdiv-arm", "+vfp4");
  public static final Target THUMB1 = newPreset("thumb1", "thumbv6m-none-eabi");
  public static final Target THUMB2 =
      newPreset("thumb2", "thumbv7a-linux-gnueabihf", "+hwdiv", "+vfp4");
  public static final Target MVE = newPreset("mve", "thumbv8.1m.main-none-eabihf", "+mve.fp");
  public static final Target MVE_BE =
      newPreset("mve-be", "thumbebv8.1m.main-none-eabihf", "+mve.fp");

  /** The targets that users can name. Each is called as its architecture is. */
  public static final List<Target> PRESETS =
      List.of(AARCH64, ARM, THUMB2, MVE, MVE_BE, AARCH64_BE, ARM_BE, THUMB1);

  public Target {
    architectureNamed(architectureName);
    features = List.copyOf(features);
    alsoImplied = Map.copyOf(alsoImplied);
  }

  private static Target newPreset(String name, String triple, String... features) {
    return new Target(name, triple, null, List.of(features), null, LEAST_VECTOR_BITS, Map.of());
  }

  /**
   * What llc compiles for under {@code -mtriple}, {@code -mcpu}, {@code -mattr} and {@code
   * -float-abi}. An element of {@code features} may hold several, between commas.
   *
   * @throws UnsupportedException with the reason, if Miracle cannot run such code
   */
  public static Target configured(
      String triple, @Nullable String cpu, List<String> features, @Nullable String floatAbi) {
    String named = cpu == null || cpu.isEmpty() ? null : cpu;
    List<String> switches = switches(features.stream());
    String architecture = new Features(triple, named, switches, Map.of()).architectureName();
    String abi = "default".equals(floatAbi) ? null : floatAbi;
    return new Target(architecture, triple, named, switches, abi, LEAST_VECTOR_BITS, Map.of());
  }

  /** As llc reads them: one without a sign is switched on. */
  private static List<String> switches(Stream<String> lists) {
    return lists
        .flatMap(list -> Stream.of(list.split(",")))
        .filter(each -> !each.isEmpty())
        .map(each -> each.startsWith("+") || each.startsWith("-") ? each : "+" + each)
        .toList();
  }

  /** The target that has this {@link #id}. */
  public static Optional<Target> named(String id) {
    return TargetIds.parse(id);
  }

  /** The preset with the instruction set, byte order and pointers of an LLVM triple. */
  public static Optional<Target> forTriple(String triple) {
    return Stream.of(AARCH64, ARM, THUMB2, MVE, MVE_BE, AARCH64_BE, ARM_BE)
        .filter(target -> !triple.contains("ilp32"))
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

  /**
   * What llc compiles a function for that has {@code "target-cpu"} and {@code "target-features"}:
   * its processor wins, and the command line's features follow its own. The machine stays.
   */
  public Target withProcessor(@Nullable String ownCpu, List<String> ownFeatures) {
    return new Target(
        architectureName,
        triple,
        ownCpu == null || ownCpu.isEmpty() ? cpu : ownCpu,
        switches(Stream.concat(ownFeatures.stream(), features.stream())),
        floatAbi,
        vectorBits,
        alsoImplied);
  }

  /**
   * This target under further flags. A processor also replaces the features of a preset, which only
   * stand in for one.
   */
  public Target withFlags(
      @Nullable String otherCpu, List<String> moreFeatures, @Nullable String otherFloatAbi) {
    boolean replaces = otherCpu != null && id().equals(preset().id());
    return configured(
            triple,
            otherCpu == null ? cpu : otherCpu,
            Stream.concat(replaces ? Stream.empty() : features.stream(), moreFeatures.stream())
                .toList(),
            otherFloatAbi == null ? floatAbi : otherFloatAbi)
        .withVectorBits(vectorBits)
        .withAlsoImplied(alsoImplied);
  }

  public Target withVectorBits(int bits) {
    return new Target(architectureName, triple, cpu, features, floatAbi, bits, alsoImplied);
  }

  public Target withAlsoImplied(Map<String, List<String>> implications) {
    return new Target(architectureName, triple, cpu, features, floatAbi, vectorBits, implications);
  }

  /**
   * What {@code --target} and {@code # target:} call it: a preset's name or {@code triple=T}, then
   * what differs, as in {@code arm,cpu=cortex-a9,-neon}.
   */
  public String id() {
    return TargetIds.print(this);
  }

  /** The preset whose known bugs and built-in selector fit this target. */
  public Target preset() {
    return PRESETS.stream()
        .filter(preset -> preset.architectureName.equals(architectureName))
        .findFirst()
        .orElse(ARM_BE);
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

  /**
   * Whether llc compiles with a feature that chooses instructions, such as {@code neon}.
   *
   * @throws UnsupportedException if that depends on an unknown processor
   */
  public boolean has(String feature) {
    return Features.of(this).has(feature);
  }

  /** As {@link #has}, but takes an unknown processor for the triple's default. */
  public boolean seemsToHave(String feature) {
    return Features.of(this).seemsToHave(feature);
  }

  public boolean hasUnknownCpu() {
    return Features.of(this).hasUnknownCpu();
  }

  /** Whether code may use the floating-point registers at all. */
  public boolean usesFloatRegisters() {
    Features all = Features.of(this);
    return all.triple().is64Bit()
        ? all.has("fp-armv8")
        : !all.seemsToHave("soft-float") && !all.isThumb1() && all.has("fpregs");
  }

  public boolean hasSve() {
    return machine().pointerType().bits() == Long.SIZE && seemsToHave("sve");
  }

  public boolean isThumb1() {
    return Features.of(this).isThumb1();
  }

  /** Whether the default calling convention passes floats in floating-point registers. */
  public boolean isHardFloat() {
    return asksForHardFloat() && usesFloatRegisters();
  }

  /** As {@link #isHardFloat}, but takes an unknown processor for one with floating point. */
  public boolean seemsHardFloat() {
    return asksForHardFloat() && (hasUnknownCpu() || usesFloatRegisters());
  }

  private boolean asksForHardFloat() {
    Triple parts = Features.of(this).triple();
    return parts.is64Bit() || (floatAbi == null ? parts.isHardFloat() : floatAbi.equals("hard"));
  }

  public List<String> llcFlags() {
    List<String> flags = new ArrayList<>(List.of("-mtriple=" + triple));
    if (cpu != null) {
      flags.add("-mcpu=" + cpu);
    }
    if (!features.isEmpty()) {
      flags.add("-mattr=" + String.join(",", features));
    }
    if (floatAbi != null) {
      flags.add("-float-abi=" + floatAbi);
    }
    return List.copyOf(flags);
  }

  public GuestChoice guests() {
    return architecture().guests(this::seemsToHave);
  }

  /** The built-in selector takes the {@link #machine}, whatever the processor. */
  public boolean hasBuiltInSelector() {
    return !WITHOUT_SELECTOR.contains(architectureName);
  }

  /** The nearest preset with a built-in selector, whose rules guide a search for this target. */
  public Target guide() {
    return hasBuiltInSelector()
        ? preset()
        : machine().pointerType().bits() == Long.SIZE ? AARCH64 : THUMB2;
  }

  /** Throws an {@link UnsupportedException} if only llc can compile for this target. */
  public void requireBuiltInSelector() {
    if (!hasBuiltInSelector()) {
      throw new UnsupportedException(id() + " has no built-in selector; use --llc");
    }
  }

  @Override
  public String toString() {
    return id();
  }
}
