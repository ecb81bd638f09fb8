package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_MUST_TAIL;
import static dev.miracle.fuzz.generate.Chance.IR_ODD_TYPES;
import static dev.miracle.fuzz.generate.Chance.IR_STRICT_FLOATS;
import static dev.miracle.fuzz.generate.Chance.IR_THREAD_LOCAL_GLOBAL;
import static dev.miracle.fuzz.generate.Chance.IR_UNREACHABLE_DEFAULT;
import static dev.miracle.fuzz.generate.Chance.IR_VARIADIC_CALL;
import static dev.miracle.fuzz.generate.Chance.IR_VECTOR_IN_OTHER_FUNCTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_AGGREGATE_RESULT;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_ASSEMBLY;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_ATOMIC;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_BFLOAT;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_CLUSTERED_CASES;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_DENSE_CASES;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_DOUBLEWORD;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_FP128;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_HALF;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_INDIRECT_BRANCH;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_INTRINSIC_FUNCTION;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_MEMORY_BLOCK;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_PASSED_AGGREGATE;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_PASSED_COPY;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_QUADWORD;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_STACK_OBJECT;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_VECTOR_FUNCTION;

import dev.miracle.fuzz.generate.Chance;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.generate.GeneratorPolicy;
import dev.miracle.fuzz.generate.WeightedOutcome;
import dev.miracle.fuzz.generate.intrinsics.IntrinsicCatalog;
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

  /** Without the types, arguments and operations that a basic selector always refuses. */
  private static final GeneratorPolicy BASIC_POLICY =
      without(
          List.of(
              IR_VECTOR_FUNCTION,
              IR_INTRINSIC_FUNCTION,
              IR_DOUBLEWORD,
              IR_QUADWORD,
              IR_HALF,
              IR_BFLOAT,
              IR_FP128,
              IR_PASSED_COPY,
              IR_PASSED_AGGREGATE,
              IR_AGGREGATE_RESULT,
              IR_STACK_OBJECT,
              IR_ATOMIC,
              IR_MEMORY_BLOCK,
              WeightedOutcome.IR_BLOCK_COMPARISON,
              IR_INDIRECT_BRANCH,
              IR_ASSEMBLY,
              IR_DENSE_CASES,
              IR_CLUSTERED_CASES),
          List.of(
              IR_ODD_TYPES,
              IR_VECTOR_IN_OTHER_FUNCTION,
              IR_VARIADIC_CALL,
              IR_MUST_TAIL,
              IR_STRICT_FLOATS,
              IR_THREAD_LOCAL_GLOBAL,
              IR_UNREACHABLE_DEFAULT));

  private static GeneratorPolicy without(List<WeightedOutcome> outcomes, List<Chance> chances) {
    GeneratorPolicy policy = GeneratorPolicy.DEFAULT;
    for (WeightedOutcome outcome : outcomes) {
      policy = policy.with(outcome, 0);
    }
    for (Chance chance : chances) {
      policy = policy.with(chance, 0);
    }
    return policy;
  }

  /** Every class, for the default release. */
  public static IrGeneratorConfig of(Target target) {
    return new IrGeneratorConfig(
        target, List.of(), DEFAULT_RELEASE, GeneratorConfig.CLASSES, GeneratorPolicy.DEFAULT);
  }

  /** What {@code backend} reads, under its own level and selector. */
  public static IrGeneratorConfig of(Target target, Backend backend, Set<Domain> only) {

    IrGeneratorConfig config =
        new IrGeneratorConfig(
            target,
            backend.sourceFormat().ownFlags(),
            backend.sourceFormat().irRelease(),
            only,
            GeneratorPolicy.DEFAULT);
    if (config.isForBasicSelector()) {
      return config.with(BASIC_POLICY);
    }
    return backend.forIntrinsics().isPresent()
        ? config
        : config.with(config.policy.with(IR_INTRINSIC_FUNCTION, 0));
  }

  public IrGeneratorConfig with(Target other, List<String> otherFlags) {
    return new IrGeneratorConfig(other, otherFlags, release, only, policy);
  }

  public IrGeneratorConfig with(GeneratorPolicy other) {
    return new IrGeneratorConfig(target, flags, release, only, other);
  }

  /** Whether any function calls the target's own intrinsics. */
  public boolean hasIntrinsics() {
    return policy.weight(IR_INTRINSIC_FUNCTION) > 0
        && !IntrinsicCatalog.suiting(target, release, false).isEmpty();
  }

  /** GlobalISel for 32-bit Arm takes scalars of a word, floats and doubles, and no intrinsics. */
  boolean isForBasicSelector() {
    return wordBits() == Integer.SIZE && flags.contains("-global-isel");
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
