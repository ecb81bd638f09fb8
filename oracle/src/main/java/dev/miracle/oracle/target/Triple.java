package dev.miracle.oracle.target;

import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an LLVM triple says of the code.
 *
 * @param version for 32-bit Arm, the feature that stands for the version, if the triple names one
 */
record Triple(
    boolean is64Bit,
    boolean isBigEndian,
    boolean isThumb,
    @Nullable String version,
    boolean isHardFloat) {
  private static final Pattern AARCH64 = Pattern.compile("aarch64(_be)?|arm64e?");
  private static final Pattern ARM = Pattern.compile("(arm|thumb)(eb)?(v\\d[\\w.]*?)?(eb)?");
  private static final Pattern PROFILE = Pattern.compile("(v[\\d.]+[es]?)([arm](\\.\\w+)?)");
  private static final Pattern LATER_VERSION =
      Pattern.compile("armv(\\d\\d.*|\\d\\.\\d+-a|9-[rm].*|8\\.[2-9]-m.*)");
  private static final Pattern HARD_FLOAT = Pattern.compile("-(gnu|musl)?eabihf");

  /** Versions that have another name, as LLVM's ARMTargetParserCommon.cpp lists them. */
  private static final Map<String, String> SYNONYMS =
      Map.ofEntries(
          Map.entry("v5", "v5t"),
          Map.entry("v5e", "v5te"),
          Map.entry("v6hl", "v6k"),
          Map.entry("v6z", "v6kz"),
          Map.entry("v6zk", "v6kz"),
          Map.entry("v7", "v7a"),
          Map.entry("v7hl", "v7a"),
          Map.entry("v7l", "v7a"),
          Map.entry("v8", "v8a"),
          Map.entry("v8l", "v8a"),
          Map.entry("v9", "v9a"));

  private record Refusal(Pattern pattern, String reason) {
    Refusal(String pattern, String reason) {
      this(Pattern.compile(pattern), reason);
    }
  }

  private static final List<Refusal> REFUSALS =
      List.of(
          new Refusal("^(aarch64|arm64)_32|ilp32", "it has 32-bit pointers"),
          new Refusal(
              "-(darwin|ios|macos|tvos|watchos|xros|visionos|bridgeos|driverkit|firmware)|macho$",
              "it has Apple's ABI and Mach-O objects"),
          new Refusal("-(win|mingw|cygwin|uefi)|coff$", "it has the ABI of Windows"),
          new Refusal("pauthtest|^aarch64_lfi|-nacl", "its ABI signs or confines pointers"),
          new Refusal(
              "^(arm|thumb)(eb)?v7k|^(arm(?!64)|thumb)(?!.*eabi).*-netbsd",
              "its calling convention is not AAPCS"));

  /** Reads a triple, and throws an {@link UnsupportedException} if Miracle cannot run its code. */
  static Triple parse(String text) {
    for (Refusal refusal : REFUSALS) {
      if (refusal.pattern.matcher(text).find()) {
        throw refused(text, refusal.reason);
      }
    }
    String name = text.split("-", 2)[0];
    if (AARCH64.matcher(name).matches()) {
      return new Triple(true, name.endsWith("_be"), false, null, true);
    }
    Matcher arm = ARM.matcher(name);
    if (!arm.matches()) {
      throw refused(text, "it is neither AArch64 nor Arm");
    }
    String version = arm.group(3) == null ? null : versionFeature(arm.group(3));
    boolean isKnown =
        version != null && (version.equals("armv4") || FeatureTable.ARM.impliesOthers(version));
    if (!isKnown && version != null && LATER_VERSION.matcher(version).matches()) {
      throw refused(text, "its version of the architecture is unknown");
    }
    return new Triple(
        false,
        arm.group(2) != null || arm.group(4) != null,
        name.startsWith("thumb"),
        // llc ignores a misspelt version.
        isKnown ? version : null,
        HARD_FLOAT.matcher(text).find());
  }

  private static String versionFeature(String version) {
    String name = SYNONYMS.getOrDefault(version, version);
    Matcher profile = PROFILE.matcher(name);
    return "arm" + (profile.matches() ? profile.group(1) + "-" + profile.group(2) : name);
  }

  private static UnsupportedException refused(String text, String reason) {
    return new UnsupportedException("the triple " + text + " is not supported: " + reason);
  }

  FeatureTable table() {
    return is64Bit ? FeatureTable.AARCH64 : FeatureTable.ARM;
  }

  /** The features that llc starts from. A processor takes the place of the triple's version. */
  List<String> defaults(@Nullable String cpu, Map<String, List<String>> alsoImplied) {
    Optional<List<String>> named =
        cpu == null || cpu.equals("generic")
            ? Optional.empty()
            : Optional.ofNullable(alsoImplied.get("cpu=" + cpu)).or(() -> table().ofProcessor(cpu));
    List<String> features =
        new ArrayList<>(named.or(() -> table().ofProcessor("generic")).orElseThrow());
    if (named.isEmpty() && version != null) {
      features.add(version);
    }
    if (isThumb) {
      features.addAll(List.of("thumb-mode", "v4t"));
    }
    return features;
  }
}
