package dev.miracle.oracle.program;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.Processors;
import dev.miracle.oracle.ir.VectorLengths;
import dev.miracle.oracle.ir.lower.IrLowering;
import dev.miracle.oracle.ir.lower.LoweredFunction;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function in LLVM IR. It is lowered once, when its meaning is first needed. */
public final class IrProgram implements Program {
  private final IrSource source;
  private final String name;
  private @Nullable LoweredFunction lowered;
  private @Nullable IrInputs inputs;
  private @Nullable Target target;

  public IrProgram(IrSource source, String name) {
    this.source = source;
    this.name = name;
  }

  public IrSource source() {
    return source;
  }

  public IrModule module() {
    return source.module();
  }

  public IrFunction definition() {
    return module().function(name).orElseThrow();
  }

  /** Whether it is compiled for a processor with SVE. */
  public boolean hasSve() {
    return Processors.of(definition().attributes().ofFunction(), source.target()).hasSve();
  }

  /** What its attributes allow, under these flags of llc. */
  public VectorLengths vectorLengths(List<String> flags) {
    return hasSve() || VectorLengths.range(definition()).isPresent()
        ? VectorLengths.of(flags).of(module(), name)
        : VectorLengths.ALL;
  }

  /**
   * That of the source, with a length of vectors that this function allows.
   *
   * @throws UnsupportedException if it allows none
   */
  public synchronized Target target() {
    if (target == null) {
      target =
          source
              .target()
              .withVectorBits(vectorLengths(source.flags()).choose(source.target().vectorBits()));
    }
    return target;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public MachineFunction function() {
    return lowered().function();
  }

  /** As {@link #function}, with what the names of the IR became. */
  public synchronized LoweredFunction lowered() {
    if (lowered == null) {
      LoweredFunction made =
          IrLowering.lower(source.module(), name, target(), source.flags(), source.intrinsics());
      if (source.text() != null) {
        IrLowering.requireValid(made.function());
      }
      lowered = made;
    }
    return lowered;
  }

  @Override
  public synchronized void dropLowering() {
    lowered = null;
    inputs = null;
  }

  @Override
  public synchronized IrInputs inputs() {
    if (inputs == null) {
      inputs = new IrInputs(definition(), target(), source.flags());
    }
    return inputs;
  }
}
