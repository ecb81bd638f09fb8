package dev.miracle.selector.rules;

import dev.miracle.selector.rules.Check.Guard;
import dev.miracle.selector.rules.Check.HasOpcode;
import dev.miracle.selector.rules.Check.HasType;
import dev.miracle.selector.rules.Check.HasValue;
import dev.miracle.selector.rules.Check.InBank;
import dev.miracle.selector.rules.Check.IsConstant;
import dev.miracle.selector.rules.Check.Same;
import dev.miracle.selector.rules.Expander.Alternative;
import dev.miracle.selector.rules.Expander.Instance;
import dev.miracle.selector.rules.Expression.Literal;
import dev.miracle.selector.rules.Node.Group;
import dev.miracle.selector.rules.Production.Result;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles one instance of a rule to its variants. */
final class RuleCompiler {
  private final Library library;
  private final Place root;
  private final Rule rule;
  private final Declaration declaration;
  private final Instance instance;
  private final int arrow;

  RuleCompiler(Library library, Place root, Rule rule, Declaration declaration, Instance instance) {
    this.library = library;
    this.root = root;
    this.rule = rule;
    this.declaration = declaration;
    this.instance = instance;
    List<Node> body = declaration.body();
    int at = 0;
    while (at < body.size() && !body.get(at).isWord("=>")) {
      at++;
    }
    if (at == 0 || at >= body.size() - 1) {
      throw declaration.source().error("a rule needs a pattern, '=>' and a result");
    }
    arrow = at;
  }

  private List<Node> body(int from, int to) {
    List<Node> nodes = new ArrayList<>();
    for (Node item : declaration.body().subList(from, to)) {
      nodes.add(item.substitute(instance.values()));
    }
    return nodes;
  }

  Set<String> rootOpcodes() {
    return new Expander(library).rootOpcodes(body(0, 1).get(0));
  }

  List<Variant> variants() {
    List<Node> head = body(0, arrow);
    List<Node> result = body(arrow + 1, declaration.body().size());
    List<Variant> variants = new ArrayList<>();
    for (Alternative alternative : new Expander(library).alternatives(head.get(0))) {
      Variant variant = compile(alternative, head.subList(1, arrow), result);
      if (variant != null && variants.stream().noneMatch(other -> isSame(variant, other))) {
        variants.add(variant);
      }
    }
    if (variants.isEmpty() && !declaration.unchecked()) {
      throw declaration
          .source()
          .error("'" + rule.name() + "' can never match: a predicate is always false");
    }
    return variants;
  }

  /** Commuting a symmetric pattern gives the same checks again. */
  private static boolean isSame(Variant first, Variant second) {
    return first.opcode() == second.opcode()
        && first.specificity() == second.specificity()
        && first.facts().equals(second.facts());
  }

  private @Nullable Variant compile(
      Alternative alternative, List<Node> clauses, List<Node> result) {
    PlaceTypes types = new PlaceTypes();
    Scope scope = new Scope(library, types);
    boolean selecting = declaration.isSelection();
    PatternCompiler pattern = new PatternCompiler(library, scope, types, selecting);
    Signature signature = pattern.compile(alternative.pattern(), root);
    List<Guard> guards = new ArrayList<>();
    boolean possible = true;
    for (Node clause : Expander.joined(alternative.clauses(), clauses)) {
      possible &= clause(clause, scope, guards);
    }
    if (!possible || Bounds.contradict(guards)) {
      return null;
    }
    OperandFit fit = new OperandFit(pattern, types, declaration, root, signature);
    Result produced =
        new ResultCompiler(library, scope, fit, selecting, pattern.access())
            .compile(result, signature, root);
    List<Check> checks = rootFirst(pattern.checks());
    checks.addAll(guards);
    Set<Check> facts = new HashSet<>(checks);
    types.addFacts(facts, selecting);
    if (!declaration.builtIn() && !declaration.unchecked()) {
      fit.immediates().forEach(immediate -> Probes.checkRange(immediate, facts));
    }
    return new Variant(
        rule,
        declaration,
        alternative.pattern(),
        signature.opcode(),
        checks,
        facts,
        specificity(checks),
        produced);
  }

  /** Whether the clause can hold at all. */
  private static boolean clause(Node clause, Scope scope, List<Guard> guards) {
    if (clause.isForm("let")) {
      scope.let((Group) clause);
      return true;
    }
    if (!clause.isForm("when")) {
      throw clause.error(
          "expected (when ...), (let ...) or '=>', found '" + Scope.written(clause) + "'");
    }
    boolean possible = true;
    for (Node condition : ((Group) clause).from(1)) {
      Expression value = scope.compile(condition, Kind.CONDITION);
      if (value instanceof Literal literal) {
        possible &= literal.value() != 0;
      } else {
        guards.add(new Guard(value, condition));
      }
    }
    return possible;
  }

  /** The root's own type and bank tell most rules apart, so the table asks for them first. */
  private static List<Check> rootFirst(List<Check> checks) {
    List<Check> first = new ArrayList<>();
    List<Check> rest = new ArrayList<>();
    for (Check check : checks.subList(1, checks.size())) {
      boolean isAboutRoot =
          (check instanceof HasType type && type.place().parent().isRoot())
              || (check instanceof Check.HasWidth width && width.place().parent().isRoot())
              || (check instanceof InBank bank && bank.place().isRoot())
              || (check instanceof HasValue value && value.matched().place().isRoot());
      (isAboutRoot ? first : rest).add(check);
    }
    first.addAll(rest);
    return first;
  }

  /** Counts instructions first, then fixed and repeated operands, then whether there is a guard. */
  private static int specificity(List<Check> checks) {
    int instructions = 0;
    int operands = 0;
    int guarded = 0;
    for (Check check : checks) {
      if (check instanceof HasOpcode) {
        instructions++;
      } else if (check instanceof IsConstant
          || check instanceof HasValue
          || check instanceof Check.IsUniform
          || check instanceof Same) {
        operands++;
      } else if (check instanceof Guard) {
        guarded = 1;
      }
    }
    return (instructions << 16) + (operands << 1) + guarded;
  }
}
