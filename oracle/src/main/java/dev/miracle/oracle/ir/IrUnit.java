package dev.miracle.oracle.ir;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A function with all that it reaches by name: what has to be compiled and linked to run it. */
public final class IrUnit {
  /** In text that the model keeps as spelled. */
  private static final Pattern SPELLED_NAME = Pattern.compile("@(?:([-\\w$.]++)|\"([^\"]*+)\")");

  private IrUnit() {}

  /** The module with only {@code root} and what it reaches, in the order of their lines. */
  public static IrModule of(IrModule module, String root) {
    List<IrSymbol> reached = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Consumer<String> add =
        name -> {
          IrSymbol symbol = module.symbols().get(name);
          if (symbol != null && seen.add(name)) {
            reached.add(symbol);
          }
        };
    UnaryOperator<String> reach =
        name -> {
          add.accept(name);
          return name;
        };
    add.accept(root);
    for (int i = 0; i < reached.size(); i++) {
      renamed(reached.get(i), reach);
    }
    reached.sort(Comparator.comparingInt(IrSymbol::line));
    return module.withSymbols(reached);
  }

  /** The module with other names for its symbols. */
  public static IrModule renamed(IrModule module, UnaryOperator<String> names) {
    return module.withSymbols(
        module.symbols().values().stream().map(symbol -> renamed(symbol, names)).toList());
  }

  private static IrSymbol renamed(IrSymbol symbol, UnaryOperator<String> names) {
    String name = names.apply(symbol.name());
    if (symbol instanceof IrVariable it) {
      IrValue initializer = it.initializer() == null ? null : renamed(it.initializer(), names);
      return new IrVariable(
          name,
          it.keywords(),
          it.constant(),
          it.type(),
          initializer,
          it.alignment(),
          it.clauses(),
          it.line());
    } else if (symbol instanceof IrAlias it) {
      return new IrAlias(
          name, it.keywords(), it.isIfunc(), it.type(), renamed(it.aliasee(), names), it.line());
    }
    IrFunction it = (IrFunction) symbol;
    List<IrBlock> blocks = new ArrayList<>();
    for (IrBlock block : it.blocks()) {
      List<IrInstruction> instructions = replaced(block.instructions(), at -> renamed(at, names));
      blocks.add(new IrBlock(block.name(), instructions));
    }
    IrFunction.UnreadBody unread = it.unread();
    return new IrFunction(
        name,
        it.keywords(),
        it.signature(),
        it.parameterNames(),
        it.attributes(),
        replaced(it.clauses(), clause -> renamed(clause, names)),
        blocks,
        unread == null
            ? null
            : new IrFunction.UnreadBody(unread.reason(), renamed(unread.text(), names)),
        it.line());
  }

  private static IrInstruction renamed(IrInstruction at, UnaryOperator<String> names) {
    List<IrValue> operands = renamed(at.operands(), names);
    IrInstruction renamed = isSame(operands, at.operands()) ? at : at.withOperands(operands);
    if (at.detail() instanceof IrDetail.Call call && !call.bundles().isEmpty()) {
      List<IrDetail.Bundle> bundles =
          replaced(
              call.bundles(), it -> new IrDetail.Bundle(it.tag(), renamed(it.operands(), names)));
      return renamed.withDetail(new IrDetail.Call(call.signature(), call.attributes(), bundles));
    }
    return renamed;
  }

  private static List<IrValue> renamed(List<IrValue> values, UnaryOperator<String> names) {
    return replaced(values, value -> renamed(value, names));
  }

  private static IrValue renamed(IrValue value, UnaryOperator<String> names) {
    if (value instanceof IrValue.GlobalName it) {
      return new IrValue.GlobalName(it.type(), names.apply(it.name()));
    } else if (value instanceof IrValue.Elements it) {
      return new IrValue.Elements(it.type(), renamed(it.elements(), names));
    } else if (value instanceof IrValue.Splat it) {
      return new IrValue.Splat(it.type(), renamed(it.element(), names));
    } else if (value instanceof IrValue.Expression it) {
      return new IrValue.Expression(renamed(it.operation(), names));
    } else if (value instanceof IrValue.BlockAddress it) {
      return new IrValue.BlockAddress(it.type(), names.apply(it.function()), it.block());
    } else if (value instanceof IrValue.Other it) {
      return new IrValue.Other(it.type(), renamed(it.spelling(), names));
    }
    return value;
  }

  private static String renamed(String spelled, UnaryOperator<String> names) {
    return SPELLED_NAME
        .matcher(spelled)
        .replaceAll(
            match -> {
              String name = Objects.requireNonNullElse(match.group(1), match.group(2));
              String other = names.apply(name);
              return Matcher.quoteReplacement(
                  other.equals(name) ? match.group() : "@\"" + other + '"');
            });
  }

  /** The list itself if no element changes, as is usual. */
  private static <T> List<T> replaced(List<T> list, UnaryOperator<T> change) {
    List<T> changed = list;
    for (int i = 0; i < list.size(); i++) {
      T element = change.apply(list.get(i));
      if (!isSame(element, list.get(i))) {
        changed = isSame(changed, list) ? new ArrayList<>(list) : changed;
        changed.set(i, element);
      }
    }
    return changed;
  }

  @SuppressWarnings("ReferenceEquality") // To compare contents would cost more than to copy them.
  private static boolean isSame(Object one, Object other) {
    return one == other;
  }
}
