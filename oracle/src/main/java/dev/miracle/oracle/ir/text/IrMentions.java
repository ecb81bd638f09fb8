package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.text.IrLexer.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The named types, the metadata and the symbols that printed text has referred to so far. */
final class IrMentions {
  private final IrModule module;
  private final IrNumbering globals;
  private final Map<String, IrType> types = new LinkedHashMap<>();
  private final Set<String> spellings = new HashSet<>();
  private final Set<String> symbols = new LinkedHashSet<>();
  private final Set<String> nodes = new HashSet<>();
  private final Deque<String> unprintedNodes = new ArrayDeque<>();
  private final Deque<IrType> unvisitedTypes = new ArrayDeque<>();

  IrMentions(IrModule module, IrNumbering globals) {
    this.module = module;
    this.globals = globals;
  }

  Set<String> symbols() {
    return symbols;
  }

  boolean exists(String symbol) {
    return module.symbols().containsKey(symbol);
  }

  String symbol(String name) {
    symbols.add(name);
    return "@" + globals.spelled(name);
  }

  String node(String id) {
    if (nodes.add(id)) {
      unprintedNodes.add(id);
    }
    return "!" + id;
  }

  @Nullable String nextNode() {
    return unprintedNodes.poll();
  }

  String type(IrType type) {
    note(type);
    return type.toString();
  }

  private void note(IrType type) {
    if (type instanceof IrType.Int || type instanceof IrType.Floating) {
      return;
    } else if (type instanceof IrType.Struct struct && struct.name() != null) {
      noteNamed(struct.name(), struct);
    } else if (type instanceof IrType.Pointer pointer) {
      noteSpelling(pointer.pointee());
    } else if (type instanceof IrType.Other other) {
      noteSpelling(other.spelling());
    } else {
      IrTypeParser.members(type).forEach(this::note);
    }
  }

  private void noteSpelling(@Nullable String spelling) {
    if (spelling != null && spelling.contains("%") && spellings.add(spelling)) {
      text(spelling);
    }
  }

  private void noteNamed(String name, IrType type) {
    if (types.putIfAbsent(name, type) == null) {
      unvisitedTypes.add(type);
    }
  }

  /** With those that they need. Another name for a type must precede its uses, so those lead. */
  Map<String, IrType> types() {
    while (!unvisitedTypes.isEmpty()) {
      IrType type = unvisitedTypes.remove();
      note(type);
      IrTypeParser.members(type).forEach(this::note);
    }
    if (types.isEmpty()) {
      return types;
    }
    Map<String, IrType> ordered = new LinkedHashMap<>();
    module.types().keySet().stream()
        .filter(types::containsKey)
        .forEach(name -> ordered.put(name, types.get(name)));
    ordered.putAll(types);
    return ordered;
  }

  /** Text that the model keeps as spelled, with {@code null} for each symbol that is gone. */
  String text(String spelling) {
    return IrLexer.respelled(spelling, this::token);
  }

  private String token(IrLexer token) {
    if (token.is(Kind.GLOBAL)) {
      String spelling = symbol(token.name());
      return exists(token.name()) || token.name().startsWith("llvm.") ? spelling : "null";
    } else if (token.is(Kind.METADATA) && IrNames.isNumber(token.name())) {
      return node(token.name());
    } else if (token.is(Kind.LOCAL)) {
      String name = "%" + IrNames.spelled(token.name());
      IrType type = module.types().get(name);
      if (type != null) {
        noteNamed(name, type);
      }
    }
    return token.text();
  }
}
