package dev.miracle.fuzz.generate.ir;

import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.GeneratorPolicy;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Domain;
import java.util.List;
import java.util.Set;

/**
 * All that decides a function of IR, apart from its bytes.
 *
 * @param flags those for llc that the target does not stand for
 * @param release the major version of the LLVM that has to read the function
 * @param only the classes of functions to draw from
 */
public record IrGeneratorConfig(
    Target target, List<String> flags, int release, Set<Domain> only, GeneratorPolicy policy) {
  /** The release that is written for where no llc is under test. */
  public static final int DEFAULT_RELEASE = 22;

  /** Every class, for the default release. */
  public static IrGeneratorConfig of(Target target) {
    return new IrGeneratorConfig(
        target, List.of(), DEFAULT_RELEASE, GeneratorConfig.CLASSES, GeneratorPolicy.DEFAULT);
  }

  /** What {@code backend} reads, under its own level and selector. */
  public static IrGeneratorConfig of(Target target, Backend backend, Set<Domain> only) {

    return new IrGeneratorConfig(
        target,
        backend.sourceFormat().ownFlags(),
        backend.sourceFormat().irRelease(),
        only,
        GeneratorPolicy.DEFAULT);
  }

  public IrGeneratorConfig with(Target other, List<String> otherFlags) {
    return new IrGeneratorConfig(other, otherFlags, release, only, policy);
  }

  public IrGeneratorConfig with(GeneratorPolicy other) {
    return new IrGeneratorConfig(target, flags, release, only, other);
  }

  int wordBits() {
    return target.machine().pointerType().bits();
  }

  /** Whether the release reads {@code flag} on {@code opcode}, which is one that can have it. */
  boolean reads(IrFlag flag, IrOpcode opcode) {
    int since =
        switch (opcode) {
          case OR, ZEXT -> 18;
          case TRUNC, UITOFP -> 19;
          case GETELEMENTPTR -> flag == IrFlag.INBOUNDS ? 0 : 19;
          case ICMP, FPEXT, FPTRUNC -> 20;
          default -> 0;
        };
    return release >= since;
  }
}
