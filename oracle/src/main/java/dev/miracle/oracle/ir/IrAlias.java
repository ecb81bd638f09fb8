package dev.miracle.oracle.ir;

import java.util.List;

/** Another name for an address, or with {@code isIfunc} for what a resolver returns. */
public record IrAlias(
    String name, List<String> keywords, boolean isIfunc, IrType type, IrValue aliasee, int line)
    implements IrSymbol {}
