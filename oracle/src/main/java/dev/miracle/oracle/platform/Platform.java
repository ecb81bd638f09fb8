package dev.miracle.oracle.platform;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.Machine;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One value of {@code --target}: a machine, and how LLVM and QEMU are told about it. */
public enum Platform {
  AARCH64(
      AArch64.MACHINE,
      "(aarch64|arm64e?)(-.*)?",
      List.of("-mtriple=aarch64-linux-gnu"),
      List.of("qemu-aarch64", "-cpu", "max,sve=off,pauth-impdef=on"));

  private final Machine machine;
  private final Pattern triples;
  private final List<String> llcFlags;
  private final List<String> qemu;

  Platform(Machine machine, String triples, List<String> llcFlags, List<String> qemu) {
    this.machine = machine;
    this.triples = Pattern.compile(triples);
    this.llcFlags = llcFlags;
    this.qemu = qemu;
  }

  /** The platform that {@code --target} and {@code # target:} call {@code id}. */
  public static Optional<Platform> named(String id) {
    return Arrays.stream(values()).filter(platform -> platform.id().equals(id)).findFirst();
  }

  /** The platform that runs code meant for an LLVM triple. */
  public static Optional<Platform> forTriple(String triple) {
    return Arrays.stream(values())
        .filter(platform -> platform.triples.matcher(triple).matches())
        .findFirst();
  }

  public String id() {
    return machine.name();
  }

  public Machine machine() {
    return machine;
  }

  public List<String> llcFlags() {
    return llcFlags;
  }

  /** The QEMU program's usual name. */
  public String qemuProgram() {
    return qemu.get(0);
  }

  /** What stands between the QEMU program and the guest's path. */
  public List<String> qemuArguments() {
    return qemu.subList(1, qemu.size());
  }

  @Override
  public String toString() {
    return id();
  }
}
