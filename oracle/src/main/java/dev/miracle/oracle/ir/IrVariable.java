package dev.miracle.oracle.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A global variable.
 *
 * @param initializer null if another module defines it
 * @param alignment 0 if it is not written
 * @param clauses the others that follow the initializer, as spelled: {@code section "x"}
 */
public record IrVariable(
    String name,
    List<String> keywords,
    boolean constant,
    IrType type,
    @Nullable IrValue initializer,
    long alignment,
    List<String> clauses,
    int line)
    implements IrSymbol {
  public IrVariable {
    keywords = List.copyOf(keywords);
    clauses = List.copyOf(clauses);
  }
}
