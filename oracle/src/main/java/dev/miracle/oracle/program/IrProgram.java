package dev.miracle.oracle.program;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.lower.IrLowering;
import dev.miracle.oracle.ir.lower.LoweredFunction;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.selector.mir.MachineFunction;
import org.jspecify.annotations.Nullable;

/** A function in LLVM IR. It is lowered once, when its meaning is first needed. */
public final class IrProgram implements Program {
  private final IrSource source;
  private final String name;
  private @Nullable LoweredFunction lowered;
  private @Nullable IrInputs inputs;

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
          IrLowering.lower(
              source.module(), name, source.target(), source.flags(), source.intrinsics());
      if (source.text() != null) {
        IrLowering.requireValid(made.function());
      }
      lowered = made;
    }
    return lowered;
  }

  @Override
  public synchronized IrInputs inputs() {
    if (inputs == null) {
      inputs = new IrInputs(definition(), source.target(), source.flags());
    }
    return inputs;
  }
}
