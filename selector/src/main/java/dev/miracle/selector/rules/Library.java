package dev.miracle.selector.rules;

import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.rules.Node.Atom;
import dev.miracle.selector.rules.Node.Group;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that a target's rules files declare, by name. A later file replaces by name. */
final class Library {
  /** A {@code define} or {@code fragment}. */
  record Macro(List<String> parameters, List<Node> body) {
    Map<String, Node> bind(Group call) {
      List<Node> arguments = call.arguments(parameters.size());
      Map<String, Node> values = new HashMap<>();
      for (int i = 0; i < arguments.size(); i++) {
        values.put(parameters.get(i), arguments.get(i));
      }
      return values;
    }
  }

  private static final Pattern TYPE = Pattern.compile("(?:v([1-9]\\d{0,2}))?s([1-9]\\d{0,3})");

  private final Vocabulary vocabulary;
  private final Map<String, Declaration> rules = new LinkedHashMap<>();
  private final Map<String, Group> tables = new HashMap<>();
  private final Map<String, Node> constants = new HashMap<>();
  private final Map<String, Macro> definitions = new HashMap<>();
  private final Map<String, Macro> fragments = new HashMap<>();
  private final Map<String, Signature> signatures = new HashMap<>();
  private final Map<String, RuleFunction> functions = new HashMap<>();
  private final Map<String, IntPredicate> predicates = new HashMap<>();
  private final List<List<Atom>> orders = new ArrayList<>();

  Library(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
    for (Builtin builtin : Builtin.values()) {
      functions.put(builtin.word(), builtin);
    }
    for (RuleFunction function : vocabulary.functions()) {
      functions.put(function.word(), function);
    }
    for (IntPredicate predicate : IntPredicate.values()) {
      predicates.put(predicate.spelling(), predicate);
    }
  }

  void add(RuleFile file, boolean builtIn) {
    Set<String> declared = new HashSet<>();
    for (Node node : NodeReader.read(file)) {
      declare(node.asGroup("a declaration such as (rule ...)"), builtIn, declared);
    }
  }

  private Atom declare(Group form, boolean builtIn, Set<String> declared) {
    String keyword = form.head().text();
    if (keyword.equals("in-order")) {
      List<Atom> order = new ArrayList<>();
      for (Node item : form.from(1)) {
        order.add(item instanceof Group rule ? declare(rule, builtIn, declared) : (Atom) item);
      }
      orders.add(order);
      return form.head();
    }
    Atom name = form.get(1) instanceof Group call ? call.head() : (Atom) form.get(1);
    if (!declared.add((keyword.equals("combine") ? "rule" : keyword) + " " + name.text())) {
      throw name.error("'" + name.text() + "' is declared twice in this file");
    }
    switch (keyword) {
      case "rule", "combine" -> rules.put(name.text(), Declaration.parse(form, builtIn));
      case "table" -> tables.put(name.text(), form);
      case "fragment" -> fragments.put(name.text(), macro(form));
      case "pseudo" ->
          signatures.put(
              name.text(),
              Signature.pseudo(name.text(), form.arguments(2).get(1).asAtom("a signature")));
      case "define" -> {
        Node value = form.arguments(2).get(1);
        if (form.get(1) instanceof Group) {
          definitions.put(name.text(), macro(form));
        } else {
          constants.put(name.text(), value);
        }
      }
      default ->
          throw form.error(
              "unknown declaration '%s'; expected rule, combine, fragment, define, table, pseudo or in-order"
                  .formatted(keyword));
    }
    return name;
  }

  private static Macro macro(Group form) {
    List<String> parameters = new ArrayList<>();
    for (Node parameter : form.get(1).asGroup("(name parameter...)").from(1)) {
      parameters.add(parameter.asAtom("a parameter").text());
    }
    if (form.from(2).isEmpty()) {
      throw form.error("a fragment needs an alternative");
    }
    return new Macro(parameters, form.from(2));
  }

  Machine machine() {
    return vocabulary.machine();
  }

  Vocabulary.@Nullable Named instruction(String name) {
    return vocabulary.instructions().apply(name);
  }

  Map<String, Declaration> rules() {
    return rules;
  }

  List<List<Atom>> orders() {
    return orders;
  }

  /** Whether the target has a feature, or lacks one written as {@code (not feature)}. */
  boolean meets(Node requirement) {
    if (requirement.isForm("not")) {
      return !meets(((Group) requirement).arguments(1).get(0));
    }
    Boolean present = vocabulary.features().get(requirement.asAtom("a feature").text());
    if (present == null) {
      throw requirement.error("unknown feature '" + requirement + "'");
    }
    return present;
  }

  /** The header and rows of a {@code for} clause, which may name a table. */
  List<Node> rows(Group loop) {
    if (loop.get(1) instanceof Group) {
      return loop.from(1);
    }
    Group table = tables.get(loop.arguments(1).get(0).toString());
    if (table == null) {
      throw loop.get(1).error("unknown table '" + loop.get(1) + "'");
    }
    return table.from(2);
  }

  /** What a {@code define} makes of {@code node}, if one applies. */
  @Nullable Node unfold(Node node) {
    if (node instanceof Group call) {
      Macro macro = definitions.get(call.head().text());
      return macro == null
          ? null
          : macro.body().get(0).substitute(macro.bind(call)).annotated(call.head().annotations());
    }
    return constants.get(((Atom) node).text());
  }

  @Nullable Macro fragment(String name) {
    return fragments.get(name);
  }

  @Nullable RuleFunction function(String word) {
    return functions.get(word);
  }

  @Nullable Signature signature(String name) {
    Signature known = signatures.get(name);
    GenericOpcode opcode = known == null ? GenericOpcode.named(name) : null;
    if (opcode != null) {
      known = Signature.of(opcode);
      signatures.put(name, known);
    }
    return known;
  }

  @Nullable IntPredicate predicate(String word) {
    return predicates.get(word);
  }

  /** The type {@code s32}, {@code p0} or {@code v4s32}. */
  @Nullable Type type(String word) {
    if (word.equals("p0")) {
      return machine().pointerType();
    }
    Matcher parts = word.length() > 1 ? TYPE.matcher(word) : null;
    if (parts == null || !parts.matches()) {
      return null;
    }
    Type element = Type.scalar(Integer.parseInt(parts.group(2)));
    return parts.group(1) == null
        ? element
        : Type.vector(Integer.parseInt(parts.group(1)), element);
  }

  /** The width that {@code b64} or {@code b128} names; 0 for any other word. */
  static int width(String word) {
    return word.equals("b64") || word.equals("b128") ? Integer.parseInt(word.substring(1)) : 0;
  }

  /** The predicate {@code f-oeq}, {@code f-ult} and so on. */
  static @Nullable FloatPredicate floatPredicate(String word) {
    return !word.startsWith("f-")
        ? null
        : Stream.of(FloatPredicate.values())
            .filter(predicate -> word.equals("f-" + predicate.spelling()))
            .findFirst()
            .orElse(null);
  }

  /** Whether a pattern can bind {@code word}, because it means nothing else. */
  boolean isName(String word) {
    return Character.isLetter(word.charAt(0))
        && !constants.containsKey(word)
        && !predicates.containsKey(word)
        && floatPredicate(word) == null
        && width(word) == 0
        && type(word) == null
        && machine().bank(word) == null;
  }
}
