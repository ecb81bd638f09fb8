package dev.miracle.oracle.ir;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function. A declaration has neither blocks nor an unread body.
 *
 * @param parameterNames one for each parameter, numbered where the text has none
 * @param clauses what follows the attributes, as spelled: {@code section "x"}, {@code align 4}
 * @param unread in place of the blocks, a body that the model cannot hold
 */
public record IrFunction(
    String name,
    List<String> keywords,
    IrType.Signature signature,
    List<String> parameterNames,
    IrCallAttributes attributes,
    List<String> clauses,
    List<IrBlock> blocks,
    @Nullable UnreadBody unread,
    int line)
    implements IrSymbol {
  /** The {@code text} between the braces, and a {@code reason} such as "the instruction invoke". */
  public record UnreadBody(String reason, String text) {}

  public IrFunction {
    keywords = List.copyOf(keywords);
    parameterNames = List.copyOf(parameterNames);
    clauses = List.copyOf(clauses);
    blocks = List.copyOf(blocks);
  }

  public boolean isDeclaration() {
    return blocks.isEmpty() && unread == null;
  }

  public boolean isIntrinsic() {
    return name.startsWith("llvm.");
  }

  public IrValue.Local parameter(int index) {
    return new IrValue.Local(signature.parameters().get(index), parameterNames.get(index));
  }

  public Stream<IrInstruction> instructions() {
    return blocks.stream().flatMap(block -> block.instructions().stream());
  }

  public IrFunction withBlocks(List<IrBlock> others) {
    return new IrFunction(
        name, keywords, signature, parameterNames, attributes, clauses, others, null, line);
  }

  public IrFunction withAttributes(IrCallAttributes others) {
    return new IrFunction(
        name, keywords, signature, parameterNames, others, clauses, blocks, unread, line);
  }
}
