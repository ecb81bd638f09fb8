package dev.miracle.oracle.ir;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One file of LLVM IR. The maps keep the order of the file.
 *
 * @param types the named ones, by their names as spelled
 * @param metadata the numbered nodes by their digits, and the named ones
 * @param otherLines comdats, {@code module asm} and the like, as spelled
 */
public record IrModule(
    @Nullable String triple,
    @Nullable String dataLayout,
    Map<String, IrType> types,
    Map<String, IrSymbol> symbols,
    Map<String, IrMetadata> metadata,
    List<String> otherLines) {
  public static IrModule of(List<? extends IrSymbol> symbols) {
    return new IrModule(null, null, Map.of(), Map.of(), Map.of(), List.of()).withSymbols(symbols);
  }

  public Optional<IrFunction> function(String name) {
    return symbols.get(name) instanceof IrFunction function
        ? Optional.of(function)
        : Optional.empty();
  }

  /** The functions that have a body. */
  public List<IrFunction> definitions() {
    return symbols.values().stream()
        .filter(symbol -> symbol instanceof IrFunction function && !function.isDeclaration())
        .map(IrFunction.class::cast)
        .toList();
  }

  /** The node that a reference names; anything else as it is. */
  public IrMetadata resolve(IrMetadata node) {
    return node instanceof IrMetadata.Reference reference
        ? metadata.getOrDefault(reference.id(), node)
        : node;
  }

  public IrModule withSymbols(Collection<? extends IrSymbol> others) {
    Map<String, IrSymbol> byName = new LinkedHashMap<>();
    others.forEach(symbol -> byName.put(symbol.name(), symbol));
    return new IrModule(
        triple, dataLayout, types, Collections.unmodifiableMap(byName), metadata, otherLines);
  }

  /** Adds {@code symbol}, or replaces the one of its name. */
  public IrModule with(IrSymbol symbol) {
    return withSymbols(Stream.concat(symbols.values().stream(), Stream.of(symbol)).toList());
  }
}
