package dev.miracle.oracle.ir;

import dev.miracle.oracle.target.Target;
import java.util.List;
import java.util.stream.Stream;

/** What a function's own attributes make of the target of its module. */
public final class Processors {
  private Processors() {}

  public static Target of(List<IrAttribute> own, Target base) {
    String cpu = text(own, "target-cpu");
    String features = text(own, "target-features");
    Target processor =
        cpu.isEmpty() && features.isEmpty() ? base : base.withProcessor(cpu, List.of(features));
    return text(own, "use-soft-float").equals("true")
        ? processor.withProcessor(null, List.of("+soft-float"))
        : processor;
  }

  /** Without SVE, scalable vectors mean nothing. */
  public static boolean suit(IrFunction function, Target base, Stream<IrType> types) {
    return types.noneMatch(type -> type instanceof IrType.Vector vector && vector.scalable())
        || of(function.attributes().ofFunction(), base).seemsToHave("sve");
  }

  private static String text(List<IrAttribute> attributes, String name) {
    return IrAttribute.find(attributes, name).map(IrAttribute::argument).orElse("");
  }
}
