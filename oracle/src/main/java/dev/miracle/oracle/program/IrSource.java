package dev.miracle.oracle.program;

import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.target.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A module of LLVM IR under one configuration. Programs that share this object are compiled in one
 * run.
 *
 * @param text what the compiler gets, unchanged; null for a module that Miracle made or edited,
 *     which is printed, and may share a run with others
 * @param flags those for llc that the target does not stand for, such as {@code -O0}
 */
public record IrSource(
    IrModule module,
    @Nullable String text,
    Target target,
    List<String> flags,
    LearntIntrinsics intrinsics) {
  public IrSource {
    flags = List.copyOf(flags);
  }

  public IrSource(IrModule module, @Nullable String text, Target target, List<String> flags) {
    this(module, text, target, flags, new LearntIntrinsics());
  }

  public IrSource withModule(IrModule edited) {
    return new IrSource(edited, null, target, flags, intrinsics);
  }

  public IrSource withFlags(List<String> others) {
    return new IrSource(module, text, target, others, intrinsics);
  }

  public IrSource withTarget(Target other) {
    return new IrSource(module, text, other, flags, intrinsics);
  }
}
