package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.rules.Library.Macro;
import dev.miracle.selector.rules.Node.Atom;
import dev.miracle.selector.rules.Node.Group;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes out what a rule abbreviates: its rows, its fragments and its commuted forms. */
final class Expander {
  /** One row of each {@code for} clause. */
  record Instance(String name, Map<String, Node> values) {}

  /** A pattern without fragments, and the clauses that its fragments brought. */
  record Alternative(Node pattern, List<Node> clauses) {}

  private static final String ALTERNATIVE = "an alternative: (pattern clause...)";
  private static final int MAX_INSTANCES = 256;
  private static final int MAX_ALTERNATIVES = 1024;
  private static final int MAX_STEPS = 20_000;

  private final Library library;
  private int steps;

  Expander(Library library) {
    this.library = library;
  }

  List<Instance> instances(Declaration rule) {
    List<Instance> instances = List.of(new Instance(rule.name(), Map.of()));
    for (Group loop : rule.loops()) {
      List<Node> rows = library.rows(loop);
      if (rows.size() < 2 || instances.size() * (rows.size() - 1L) > MAX_INSTANCES) {
        throw loop.error("a rule needs from 1 to " + MAX_INSTANCES + " rows");
      }
      List<Node> header = rows.get(0).asGroup("a list of variables").items();
      List<Instance> product = new ArrayList<>();
      for (Instance outer : instances) {
        for (Node row : rows.subList(1, rows.size())) {
          product.add(withRow(outer, header, row.substitute(outer.values()).asGroup("a row")));
        }
      }
      instances = product;
    }
    return instances;
  }

  private static Instance withRow(Instance outer, List<Node> header, Group row) {
    if (row.items().size() != header.size()) {
      throw row.error("this row needs " + header.size() + " values");
    }
    Map<String, Node> values = new HashMap<>(outer.values());
    for (int i = 0; i < header.size(); i++) {
      values.put(header.get(i).asAtom("a variable").text(), row.get(i));
    }
    return new Instance(outer.name() + "." + row.head().text(), values);
  }

  /** The opcodes that can stand at the top of {@code pattern}, found without expanding it all. */
  Set<String> rootOpcodes(Node pattern) {
    Set<String> opcodes = new HashSet<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(pattern));
    for (int step = 0; !pending.isEmpty(); step++) {
      Group group = pending.pop().asGroup("an instruction pattern");
      checkDepth(group, step / MAX_INSTANCES);
      Macro fragment = library.fragment(group.head().text());
      if (fragment != null) {
        Map<String, Node> values = fragment.bind(group);
        for (Node body : fragment.body()) {
          pending.push(body.asGroup(ALTERNATIVE).get(0).substitute(values));
        }
      } else if (group.isForm("as")) {
        pending.push(group.get(2));
      } else {
        boolean isConstant = group.isForm("const") || group.isForm("sconst");
        opcodes.add(isConstant ? "G_CONSTANT" : group.head().text());
      }
    }
    return opcodes;
  }

  private void checkDepth(Node pattern, int depth) {
    if (depth > NodeReader.MAX_NESTING || steps > MAX_STEPS) {
      throw pattern.error("fragments nest too deeply here; does one use itself?");
    }
  }

  List<Alternative> alternatives(Node pattern) {
    steps = 0;
    return expand(pattern, 0);
  }

  private List<Alternative> expand(Node pattern, int depth) {
    if (!(pattern instanceof Group group)) {
      return List.of(new Alternative(pattern, List.of()));
    }
    steps++;
    checkDepth(pattern, depth);
    Macro fragment = library.fragment(group.head().text());
    if (fragment != null) {
      return inline(fragment, group, depth);
    }
    Signature signature = library.signature(group.head().text());
    if (signature == null && !group.isForm("as") && !group.isForm("all")) {
      return List.of(new Alternative(pattern, List.of()));
    }
    List<Alternative> product = List.of(new Alternative(group, List.of()));
    for (int i = 1; i < group.items().size(); i++) {
      if (group.get(i) instanceof Group operand) {
        product = withOperand(product, i, expand(operand, depth + 1));
      }
    }
    return signature != null && signature.opcode().is(Trait.COMMUTATIVE)
        ? withCommuted(product, group)
        : product;
  }

  private static List<Alternative> withOperand(
      List<Alternative> outer, int index, List<Alternative> operands) {
    if ((long) outer.size() * operands.size() > MAX_ALTERNATIVES) {
      throw outer.get(0).pattern().error("more than " + MAX_ALTERNATIVES + " alternatives");
    }
    List<Alternative> product = new ArrayList<>();
    for (Alternative whole : outer) {
      for (Alternative operand : operands) {
        product.add(
            new Alternative(
                ((Group) whole.pattern()).with(index, operand.pattern()),
                joined(whole.clauses(), operand.clauses())));
      }
    }
    return product;
  }

  private static List<Alternative> withCommuted(List<Alternative> written, Group group) {
    int first = group.get(1).isForm("defs") ? 2 : 1;
    List<Alternative> both = new ArrayList<>(written);
    for (Alternative alternative : written) {
      Group pattern = (Group) alternative.pattern();
      both.add(
          new Alternative(
              pattern.with(first, pattern.get(first + 1)).with(first + 1, pattern.get(first)),
              alternative.clauses()));
    }
    return both;
  }

  private List<Alternative> inline(Macro fragment, Group call, int depth) {
    List<Alternative> all = new ArrayList<>();
    for (Node body : fragment.body()) {
      Group written = body.asGroup(ALTERNATIVE);
      Map<String, Node> values = fragment.bind(call);
      for (Node item : written.items()) {
        renameLocals(item, values, "#" + steps);
      }
      Group bound = (Group) written.substitute(values);
      Node pattern = bound.get(0).annotated(call.head().annotations());
      for (Alternative inner : expand(pattern, depth + 1)) {
        all.add(new Alternative(inner.pattern(), joined(inner.clauses(), bound.from(1))));
      }
      if (all.size() > MAX_ALTERNATIVES) {
        throw call.error("more than " + MAX_ALTERNATIVES + " alternatives");
      }
    }
    return all;
  }

  /** Keeps a fragment's own names apart from its caller's; no written name has a '#'. */
  private void renameLocals(Node node, Map<String, Node> values, String suffix) {
    Atom word = node instanceof Group group ? group.head() : (Atom) node;
    for (Atom annotation : word.annotations()) {
      renameLocals(annotation, values, suffix);
    }
    if (node instanceof Group group) {
      for (Node argument : group.from(1)) {
        renameLocals(argument, values, suffix);
      }
    } else if (!values.containsKey(word.text()) && library.isName(word.text())) {
      values.put(word.text(), word.withText(word.text() + suffix));
    }
  }

  static List<Node> joined(List<Node> first, List<Node> second) {
    List<Node> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
