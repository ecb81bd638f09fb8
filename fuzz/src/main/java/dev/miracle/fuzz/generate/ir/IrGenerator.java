package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_OPTIMIZED_FIRST;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import java.util.Arrays;

/**
 * Makes a valid, terminating function of LLVM IR from any bytes, in a small module of its own. The
 * bytes have the {@link InputLayout} of generic MIR's. Safe for many threads.
 */
public final class IrGenerator {
  private final IrGeneratorConfig config;

  public IrGenerator(IrGeneratorConfig config) {
    this.config = config;
  }

  public IrProgram generate(byte[] bytes) {
    return generate(bytes, "f");
  }

  /** Whether the function of {@code bytes} is one of those that {@code opt} should see first. */
  public boolean isOptimizedFirst(byte[] bytes) {
    return new ByteChoices(bytes, config.policy())
        .separate(Arrays.hashCode(bytes))
        .chance(IR_OPTIMIZED_FIRST);
  }

  /** The function of {@link Generator#randomBytes}. */
  public IrProgram generate(long seed) {
    return generate(Generator.randomBytes(seed));
  }

  /** The names of all that the module defines start with {@code name}. */
  public IrProgram generate(byte[] bytes, String name) {
    ModuleDraft module = new ModuleDraft(config, new ByteChoices(bytes, config.policy()), name);
    Definitions.underTest(module, name);
    return program(module, name);
  }

  /** A function without arguments that calls that of {@code bytes}. All its outputs are memory. */
  public IrProgram calledOnConstants(byte[] bytes) {
    ModuleDraft module = new ModuleDraft(config, new ByteChoices(bytes, config.policy()), "f");
    ConstantCaller.write(Definitions.underTest(module, "f"), "caller");
    return program(module, "caller");
  }

  private IrProgram program(ModuleDraft module, String name) {
    return new IrProgram(
        new IrSource(IrModule.of(module.symbols()), null, config.target(), config.flags()), name);
  }
}
