package dev.miracle.oracle.ir;

import dev.miracle.oracle.target.Target;
import java.util.List;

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

  private static String text(List<IrAttribute> attributes, String name) {
    return IrAttribute.find(attributes, name).map(IrAttribute::argument).orElse("");
  }
}
