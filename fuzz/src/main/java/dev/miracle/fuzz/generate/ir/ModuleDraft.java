package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_MAY_SKIP_GUARDS;
import static dev.miracle.fuzz.generate.Chance.IR_STRICT_FLOATS;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The module of one generated function, and what all its functions share. */
final class ModuleDraft {
  final IrGeneratorConfig config;
  final ByteChoices choices;
  final IrTypePicker types;
  final IrConstants constants;
  final DataLayout layout;

  /** Whether some inputs may give poison, or have no meaning at all. */
  final boolean maySkipGuards;

  final boolean hasStrictFloats;

  private final String name;
  private final Map<String, IrSymbol> symbols = new LinkedHashMap<>();
  private int names;

  ModuleDraft(IrGeneratorConfig config, ByteChoices choices, String name) {
    this.config = config;
    this.choices = choices;
    this.name = name;

    constants = new IrConstants(choices);
    types = new IrTypePicker(choices, config);
    DataLayout own = DataLayout.of(config.target());
    layout = new DataLayout(own.pointerBits(), own.isBigEndian(), Math.max(1, types.mostScale));
    choices.nextField();
    maySkipGuards = choices.chance(IR_MAY_SKIP_GUARDS);
    hasStrictFloats = types.hasFloats() && choices.chance(IR_STRICT_FLOATS);
  }

  /** It starts with the name of the function, so that several can share a file. */
  String newName(String kind) {
    return name + "_" + kind + names++;
  }

  /** Adds {@code symbol}, or replaces the one of its name, and gives its address. */
  IrValue put(IrSymbol symbol) {
    symbols.put(symbol.name(), symbol);
    return new IrValue.GlobalName(IrType.PTR, symbol.name());
  }

  IrValue declare(String callee, IrType.Signature signature, IrCallAttributes attributes) {
    if (symbols.containsKey(callee)) {
      return new IrValue.GlobalName(IrType.PTR, callee);
    }
    return put(declaration(callee, signature, attributes));
  }

  static IrFunction declaration(
      String name, IrType.Signature signature, IrCallAttributes attributes) {
    List<String> parameters =
        IntStream.range(0, signature.parameters().size()).mapToObj(Integer::toString).toList();
    return new IrFunction(
        name, List.of(), signature, parameters, attributes, List.of(), List.of(), null, 0);
  }

  IrValue variable(List<String> keywords, boolean isConstant, IrValue initializer, int alignment) {
    return put(
        new IrVariable(
            newName("data"),
            keywords,
            isConstant,
            initializer.type(),
            initializer,
            alignment,
            List.of(),
            0));
  }

  /** Of a scalable vector, the most that it can have. */
  int sizeOf(IrType type) {
    return (int) layout.storeSize(type);
  }

  List<IrSymbol> symbols() {
    return List.copyOf(symbols.values());
  }
}
