package dev.miracle.fuzz.search;

import dev.miracle.fuzz.generate.FunctionFeatures;
import dev.miracle.fuzz.generate.SourceLanguage;
import dev.miracle.fuzz.generate.ir.IrFeatures;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A generated function in either language. What the search asks of it is found once. */
public final class GeneratedFunction {
  private final Program program;
  private final @Nullable String seed;
  private final @Nullable IrFeatures ir;
  private @Nullable Long fingerprint;
  private @Nullable BitSet features;

  /** {@code seed} is the file of the function that this one is an edit of. */
  public GeneratedFunction(Program program, @Nullable String seed) {
    this.program = program;
    this.seed = seed;
    ir = program instanceof IrProgram written ? new IrFeatures(written) : null;
  }

  public GeneratedFunction(MachineFunction function) {
    this(new MirProgram(function), null);
  }

  GeneratedFunction(MachineFunction function, long fingerprint) {
    this(function);
    this.fingerprint = fingerprint;
  }

  public Program program() {
    return program;
  }

  public @Nullable String seed() {
    return seed;
  }

  SourceLanguage language() {
    return ir == null ? SourceLanguage.MIR : SourceLanguage.IR;
  }

  /** Null for generic MIR. */
  @Nullable IrFeatures ir() {
    return ir;
  }

  /** The case for a campaign on {@code target}. IR knows its own. */
  public Case on(Target target) {
    return program instanceof IrProgram written
        ? new Case(written)
        : new Case(target, program.function());
  }

  public long fingerprint() {
    if (fingerprint == null) {
      fingerprint =
          ir == null ? FunctionFeatures.fingerprint(program.function()) : ir.fingerprint();
    }
    return fingerprint;
  }

  /** Numbers below {@link FunctionFeatures#COUNT}. */
  public BitSet features() {
    if (features == null) {
      features = ir == null ? FunctionFeatures.of(program.function()) : ir.features();
    }
    return features;
  }

  /** True for one in {@code odds} functions, and always for the same ones. */
  public boolean isOneIn(int odds) {
    return (fingerprint() >>> Integer.SIZE) % odds == 0;
  }
}
