package dev.miracle.oracle.ir;

import java.util.List;

/** What follows an exclamation mark. */
public sealed interface IrMetadata {
  /** {@code !7}, which {@link IrModule#resolve} looks up. */
  record Reference(String id) implements IrMetadata {}

  record Node(List<IrMetadata> operands, boolean distinct) implements IrMetadata {
    public Node {
      operands = List.copyOf(operands);
    }
  }

  /** {@code !"text"}. */
  record Text(String text) implements IrMetadata {}

  record Wrapped(IrValue value) implements IrMetadata {}

  /** {@code !DIArgList}: values that only a debugger looks at. */
  record Values(List<IrValue> values) implements IrMetadata {
    public Values {
      values = List.copyOf(values);
    }
  }

  /** {@code null}, or a node of debug information. */
  record Other(String spelling) implements IrMetadata {}
}
