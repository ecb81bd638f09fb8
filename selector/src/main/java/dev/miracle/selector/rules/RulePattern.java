package dev.miracle.selector.rules;

import static dev.miracle.selector.mir.GenericOpcode.G_FCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_ICMP;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.rules.Check.CanFold;
import dev.miracle.selector.rules.Check.Guard;
import dev.miracle.selector.rules.Check.HasOpcode;
import dev.miracle.selector.rules.Check.HasOperands;
import dev.miracle.selector.rules.Check.HasType;
import dev.miracle.selector.rules.Check.HasValue;
import dev.miracle.selector.rules.Check.HasWidth;
import dev.miracle.selector.rules.Check.InBank;
import dev.miracle.selector.rules.Check.IsConstant;
import dev.miracle.selector.rules.Check.Same;
import dev.miracle.selector.rules.Expression.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One form of a rule's pattern, for those who want to write MIR that it matches. */
public final class RulePattern {
  private final Variant variant;
  private final Library library;
  private final Sketch sketch;

  private RulePattern(Variant variant, Library library, Place root) {
    this.variant = variant;
    this.library = library;
    sketch = sketchAt(root, variant.opcode());
  }

  public static List<RulePattern> of(RuleSet rules, Rule rule) {
    Tables tables = rules.tables();
    List<Variant> variants = tables.variantsOf(rule);
    synchronized (tables) {
      return variants.stream()
          .map(variant -> new RulePattern(variant, tables.library, tables.root))
          .toList();
    }
  }

  /** A pseudo-instruction that takes a predicate and two values appears as a compare. */
  public Sketch sketch() {
    return sketch;
  }

  /**
   * How many of the conditions on numbers and on the rule's own predicates fail at {@code root}; -1
   * if it has another shape. Banks and the width of booleans, which later passes decide, are
   * ignored.
   */
  public int misses(Instruction root) {
    Match match = new Match(root.block().function());
    match.start(variant.opcode() instanceof GenericOpcode ? root : asPseudo(root));
    int misses = 0;
    for (Check check : variant.checks()) {
      if (check instanceof InBank || check instanceof CanFold || check.holds(match)) {
        continue;
      }
      if (check instanceof Guard
          || check instanceof Same
          || check instanceof HasValue
          || check instanceof IsConstant) {
        misses++;
      } else if (!(check instanceof HasType typed
          && match.register(typed.place()).type().element() == Type.S1)) {
        return -1;
      }
    }
    return match.root().opcode() == variant.opcode() ? misses : -1;
  }

  private Instruction asPseudo(Instruction compare) {
    return Instruction.of(
        variant.opcode(), 0, compare.operand(1), compare.operand(2), compare.operand(3));
  }

  private Sketch sketchAt(Place place, @Nullable Opcode known) {
    Opcode opcode = known;
    Type type = null;
    RegisterBank bank = null;
    OptionalLong number = OptionalLong.empty();
    int bits = 0;
    int name = 0;
    int typeName = 0;
    int memoryBits = 0;
    int count = 0;
    for (Check fact : variant.facts()) {
      if (fact instanceof HasOpcode has && has.place() == place) {
        opcode = has.opcode();
      } else if (fact instanceof HasType has && has.place() == place) {
        type = has.type();
      } else if (fact instanceof HasWidth has && has.place() == place) {
        bits = has.bits();
      } else if (fact instanceof HasOperands has && has.place() == place) {
        count = has.count();
      } else if (fact instanceof InBank in && in.place() == place) {
        bank = in.bank();
      } else if (fact instanceof IsConstant is && is.place() == place) {
        number = OptionalLong.of(is.value());
      } else if (fact instanceof HasValue has && has.matched().place() == place) {
        Reading reading = has.matched().reading();
        memoryBits = reading == Reading.MEMORY_BITS ? (int) has.value() : memoryBits;
        number =
            reading == Reading.MEMORY_BITS || reading == Reading.ALIGNMENT
                ? number
                : OptionalLong.of(has.value());
      } else if (fact instanceof Same same
          && (same.first().place() == place || same.second().place() == place)) {
        name = same.first().kind() == Kind.REGISTER ? nameOf(same) : name;
        typeName = same.first().kind() == Kind.TYPE ? nameOf(same) : typeName;
      }
    }
    List<Sketch> uses = new ArrayList<>();
    GenericOpcode generic = opcode instanceof GenericOpcode it ? it : null;
    if (opcode != null) {
      Signature signature = Objects.requireNonNull(library.signature(opcode.name()));
      generic = generic == null ? compareLike(signature) : generic;
      for (int i = signature.defCount(); i < Math.max(count, signature.slots().length()); i++) {
        uses.add(sketchAt(place.child(i), null));
      }
    }
    return new Sketch(
        generic,
        type,
        type == null ? bits : type.bits(),
        bank,
        name,
        typeName,
        number,
        memoryBits,
        uses);
  }

  /** Ids depend on the order in which tables are built, so the name comes from the checks. */
  private int nameOf(Same same) {
    List<Check> checks = variant.checks();
    int index = 0;
    while (!(checks.get(index) instanceof Same other && other.first().equals(same.first()))) {
      index++;
    }
    return index + 1;
  }

  private static @Nullable GenericOpcode compareLike(Signature pseudo) {
    String slots = pseudo.slots();
    return slots.equals("p00") ? G_ICMP : slots.equals("q00") ? G_FCMP : null;
  }
}
