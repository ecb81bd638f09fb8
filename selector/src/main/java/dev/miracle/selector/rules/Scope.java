package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.rules.Expression.Call;
import dev.miracle.selector.rules.Expression.Literal;
import dev.miracle.selector.rules.Expression.Matched;
import dev.miracle.selector.rules.Expression.Reading;
import dev.miracle.selector.rules.Expression.TypeLiteral;
import dev.miracle.selector.rules.Node.Atom;
import dev.miracle.selector.rules.Node.Group;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of one variant, and the compiler of expressions over them. */
final class Scope {
  private static final int MAX_STEPS = 5_000;
  private static final int MAX_DEPTH = 100;

  private final Library library;
  private final PlaceTypes types;
  private final Map<String, Expression> names = new HashMap<>();
  private final Map<String, Integer> costs = new HashMap<>();
  private int steps;

  Scope(Library library, PlaceTypes types) {
    this.library = library;
    this.types = types;
  }

  @Nullable Expression lookUp(String name) {
    return names.get(name);
  }

  void bind(Atom name, Expression value) {
    if (name.isWord("_")) {
      return;
    }
    if (!library.isName(name.text())) {
      throw name.error("'" + name.text() + "' cannot be used as a name");
    }
    if (names.putIfAbsent(name.text(), value) != null) {
      throw name.error("'" + written(name) + "' is already bound");
    }
  }

  /** Compiles {@code (let name value)}. */
  void let(Group clause) {
    Atom name = clause.arguments(2).get(0).asAtom("a name");
    int before = steps;
    bind(name, compile(clause.get(2)));
    // Each use evaluates the value anew, so each use pays for it.
    costs.put(name.text(), steps - before);
  }

  /** {@code node} with the defines at its head written out. */
  Node unfolded(Node node) {
    Node at = node;
    for (Node next = library.unfold(at); next != null; next = library.unfold(at)) {
      spend(node, 1);
      at = next;
    }
    return at;
  }

  void checkDepth(Node node, int depth) {
    spend(node, depth > MAX_DEPTH ? MAX_STEPS : 1);
  }

  private void spend(Node node, int cost) {
    steps += cost;
    if (steps > MAX_STEPS) {
      throw node.error("this rule grows too large; does a define use itself?");
    }
  }

  Expression compile(Node node, Kind expected) {
    return expect(node, compile(node), expected);
  }

  Expression compile(Node node) {
    return compile(node, 0);
  }

  private Expression compile(Node written, int depth) {
    checkDepth(written, depth);
    Node node = unfolded(written);
    return node instanceof Group call ? call(call, depth) : word((Atom) node);
  }

  private static Expression expect(Node node, Expression value, Kind expected) {
    if (value.kind() != expected) {
      throw node.error(
          "type error: expected %s, but '%s' is %s"
              .formatted(expected, written(node), value.kind()));
    }
    return value;
  }

  private Expression word(Atom word) {
    String text = word.text();
    if (!word.annotations().isEmpty()) {
      throw word.error("only a pattern or an instruction takes a ':' annotation");
    }
    Expression bound = names.get(text);
    if (bound != null) {
      spend(word, costs.getOrDefault(text, 0));
      return bound instanceof Matched type && type.reading() == Reading.TYPE
          ? typeAt(type.place())
          : bound;
    }
    IntPredicate predicate = library.predicate(text);
    if (predicate != null) {
      return new Literal(Kind.PREDICATE, predicate.ordinal());
    }
    FloatPredicate floatPredicate = Library.floatPredicate(text);
    if (floatPredicate != null) {
      return new Literal(Kind.FLOAT_PREDICATE, floatPredicate.ordinal());
    }
    Type type = library.type(text);
    if (type != null) {
      return new TypeLiteral(type);
    }
    if (Character.isDigit(text.charAt(0)) || text.charAt(0) == '-') {
      return new Literal(Kind.NUMBER, number(word));
    }
    throw word.error("unbound name '" + written(word) + "'");
  }

  private static long number(Atom word) {
    String text = word.text();
    try {
      return text.startsWith("0x")
          ? Long.parseUnsignedLong(text.substring(2), 16)
          : Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw word.error("'" + text + "' is no 64-bit number");
    }
  }

  private Expression typeAt(Place place) {
    Type known = types.of(place);
    return known == null ? new Matched(Reading.TYPE, place) : new TypeLiteral(known);
  }

  private Expression call(Group call, int depth) {
    if (call.isForm("type-of")) {
      Node register = call.arguments(1).get(0);
      return typeAt(
          ((Matched) expect(register, compile(register, depth + 1), Kind.REGISTER)).place());
    }
    if (call.isForm("has-flag")) {
      Node register = call.arguments(2).get(0);
      return Call.of(
          Builtin.HAS_FLAG,
          List.of(
              expect(register, compile(register, depth + 1), Kind.REGISTER),
              new Literal(Kind.NUMBER, flag(call.get(2)).mask())));
    }
    RuleFunction function = library.function(call.head().text());
    if (function == null) {
      throw call.head().error("unknown function '" + call.head().text() + "'");
    }
    List<Kind> kinds = function.parameters();
    boolean chains = function instanceof Builtin builtin && builtin.chains();
    List<Expression> arguments = new ArrayList<>();
    for (Node argument :
        chains && call.from(1).size() > 2 ? call.from(1) : call.arguments(kinds.size())) {
      if (arguments.size() == kinds.size()) {
        arguments = new ArrayList<>(List.of(Call.of(function, arguments)));
      }
      arguments.add(expect(argument, compile(argument, depth + 1), kinds.get(arguments.size())));
    }
    return Call.of(function, arguments);
  }

  private static Flag flag(Node name) {
    return Stream.of(Flag.values())
        .filter(flag -> flag.spelling().equals(written(name)))
        .findFirst()
        .orElseThrow(() -> name.error("unknown flag '" + written(name) + "'"));
  }

  /** The node as its author wrote it, without the marks on a fragment's names. */
  static String written(Node node) {
    return node.toString().replaceAll("#\\d+", "");
  }
}
