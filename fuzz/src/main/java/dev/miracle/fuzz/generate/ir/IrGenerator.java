package dev.miracle.fuzz.generate.ir;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;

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

  /** The function of {@link Generator#randomBytes}. */
  public IrProgram generate(long seed) {
    return generate(Generator.randomBytes(seed));
  }

  /** The names of all that the module defines start with {@code name}. */
  public IrProgram generate(byte[] bytes, String name) {
    ModuleDraft module = new ModuleDraft(config, new ByteChoices(bytes, config.policy()), name);
    Definitions.underTest(module, name);
    return new IrProgram(
        new IrSource(IrModule.of(module.symbols()), null, config.target(), config.flags()), name);
  }
}
