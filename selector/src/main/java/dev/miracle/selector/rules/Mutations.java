package dev.miracle.selector.rules;

import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.rules.Check.Guard;
import dev.miracle.selector.rules.Check.HasOpcode;
import dev.miracle.selector.rules.Check.IsConstant;
import dev.miracle.selector.rules.Expression.Call;
import dev.miracle.selector.rules.Expression.Literal;
import dev.miracle.selector.rules.Production.Computed;
import dev.miracle.selector.rules.Production.Copied;
import dev.miracle.selector.rules.Production.Emit;
import dev.miracle.selector.rules.Production.Fixed;
import dev.miracle.selector.rules.Production.Part;
import dev.miracle.selector.rules.Production.Result;
import dev.miracle.selector.rules.Production.Statement;
import dev.miracle.selector.rules.RuleMutant.Fault;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the mutants of rules, on their compiled form. */
final class Mutations {
  /** A change to one instruction of a result, for which {@code conditions} may have to hold. */
  private record Change(Fault fault, String text, Emit emit, List<Check> conditions) {}

  /** Spellings that tell signed from unsigned. */
  private static final List<List<String>> SIGNS =
      List.of(
          List.of("S", "U"),
          List.of("S", "Z"),
          List.of("ASR", "LSR"),
          List.of("ASHR", "LSHR"),
          List.of("s", "u"));

  private final RuleSet rules;

  /** The opcodes that any rule emits, by name. */
  private final TreeMap<String, Opcode> emitted = new TreeMap<>();

  Mutations(RuleSet rules) {
    this.rules = rules;
    for (Rule rule : rules.rules()) {
      for (Variant variant : rules.tables().variantsOf(rule)) {
        instructionsOf(variant.result())
            .forEach(emit -> emitted.put(emit.opcode().name(), emit.opcode()));
      }
    }
  }

  Collection<RuleMutant> of(Rule rule) {
    Map<String, RuleMutant> mutants = new TreeMap<>();
    for (Variant variant : rules.tables().variantsOf(rule)) {
      for (Check check : variant.checks()) {
        if (check instanceof Guard guard) {
          List<Check> others = variant.checks().stream().filter(other -> other != check).toList();
          mutants
              .computeIfAbsent(
                  "without " + Scope.written(guard.source()),
                  text -> new RuleMutant(rules, rule, Fault.DROPPED_PREDICATE, text))
              .replace(variant, List.of(with(variant, others, variant.result())));
        }
      }
      List<Emit> instructions = instructionsOf(variant.result());
      for (int i = 0; i < instructions.size(); i++) {
        Emit emit = instructions.get(i);
        String where = instructions.size() == 1 ? "" : " in instruction " + (i + 1);
        for (Change change : changesOf(emit, variant)) {
          List<Check> checks =
              Stream.concat(variant.checks().stream(), change.conditions().stream()).toList();
          Variant faulty = with(variant, checks, replaced(variant.result(), emit, change.emit()));
          mutants
              .computeIfAbsent(
                  change.text() + where, text -> new RuleMutant(rules, rule, change.fault(), text))
              .replace(
                  variant,
                  change.conditions().isEmpty() ? List.of(faulty) : List.of(faulty, variant));
        }
      }
    }
    return mutants.values();
  }

  private List<Change> changesOf(Emit emit, Variant variant) {
    List<Change> changes = new ArrayList<>();
    String name = emit.opcode().name();
    List<Production> uses = emit.uses();
    for (int i = 0; i < uses.size(); i++) {
      String operand = name + "'s operand " + (i + 1);
      if (uses.get(i) instanceof Computed computed && computed.value().kind() == Kind.NUMBER) {
        long step =
            computed.value() instanceof Literal fixed
                    && specOf(emit, i) instanceof ImmediateSpec spec
                    && !spec.accepts().test(fixed.value() + 1)
                ? -1
                : 1;
        Expression off =
            Call.of(Builtin.ADD, List.of(computed.value(), new Literal(Kind.NUMBER, step)));
        changes.add(
            new Change(
                Fault.OFF_BY_ONE,
                "%s %+d".formatted(operand, step),
                withUse(emit, i, new Computed(off)),
                List.of()));
      }
      if (i > 0 && canSwap(emit, i - 1, i)) {
        Emit swapped = withUse(withUse(emit, i, uses.get(i - 1)), i - 1, uses.get(i));
        changes.add(
            new Change(Fault.SWAPPED_OPERANDS, operand + " swapped with " + i, swapped, List.of()));
      }
      PhysicalRegister zero = zeroThatMeansStackPointer(specOf(emit, i));
      if (zero != null && uses.get(i) instanceof Copied copied && isOpen(variant, copied.place())) {
        List<Check> isZero =
            List.of(new HasOpcode(copied.place(), G_CONSTANT), new IsConstant(copied.place(), 0));
        changes.add(
            new Change(
                Fault.ZERO_FOR_SP,
                zero + " as " + operand,
                withUse(emit, i, new Fixed(zero)),
                isZero));
      }
    }
    Opcode otherSign = withOtherSign(emit.opcode());
    if (otherSign != null) {
      changes.add(
          new Change(
              Fault.SIGNEDNESS,
              otherSign.name() + " for " + name,
              withOpcode(emit, otherSign),
              List.of()));
    }
    Stream.concat(
            emitted.tailMap(name, false).values().stream(), emitted.headMap(name).values().stream())
        .filter(other -> other != otherSign && areAlike(emit.opcode(), other))
        .findFirst()
        .ifPresent(
            other ->
                changes.add(
                    new Change(
                        Fault.SIBLING_OPCODE,
                        other.name() + " for " + name,
                        withOpcode(emit, other),
                        List.of())));
    return changes;
  }

  private static boolean isOpen(Variant variant, Place place) {
    return variant.checks().stream()
        .noneMatch(check -> check instanceof HasOpcode has && has.place() == place);
  }

  private @Nullable PhysicalRegister zeroThatMeansStackPointer(@Nullable OperandSpec spec) {
    if (!(spec instanceof RegisterSpec register) || register.tiedTo() != RegisterSpec.UNTIED) {
      return null;
    }
    RegisterClass members = register.registerClass();
    Machine machine = rules.tables().library.machine();
    PhysicalRegister stackPointer = machine.register(members.bits() == 64 ? "sp" : "wsp");
    return stackPointer != null && members.contains(stackPointer)
        ? machine.register(members.bits() == 64 ? "xzr" : "wzr")
        : null;
  }

  private static @Nullable OperandSpec specOf(Emit emit, int use) {
    return emit.opcode() instanceof TargetOpcode opcode
        ? opcode.operands().get(emit.defCount() + use)
        : null;
  }

  private static boolean canSwap(Emit emit, int first, int second) {
    if (emit.uses().get(first).equals(emit.uses().get(second))) {
      return false;
    } else if (emit.opcode() instanceof GenericOpcode generic) {
      Form form = generic.form();
      int defs = emit.defCount();
      boolean commutes = first == 0 && generic.is(Trait.COMMUTATIVE);
      return !commutes
          && defs + second < form.operandCount()
          && form.typeIndex(defs + first) >= 0
          && form.slot(defs + first) == form.slot(defs + second);
    }
    return specOf(emit, first) instanceof RegisterSpec one
        && specOf(emit, second) instanceof RegisterSpec other
        && !one.def()
        && !other.def()
        && one.registerClass().bank() == other.registerClass().bank()
        && one.registerClass().bits() == other.registerClass().bits()
        && isValue(emit.uses().get(first))
        && isValue(emit.uses().get(second));
  }

  private static boolean isValue(Production use) {
    return !(use instanceof Fixed fixed)
        || (fixed.operand() instanceof PhysicalRegister register
            && register.role() == PhysicalRegister.Role.ZERO);
  }

  private @Nullable Opcode withOtherSign(Opcode opcode) {
    String name = opcode.name();
    for (List<String> pair : SIGNS) {
      for (int side = 0; side < 2; side++) {
        String from = pair.get(side);
        for (int at = name.indexOf(from); at >= 0; at = name.indexOf(from, at + 1)) {
          Opcode other =
              emitted.get(
                  name.substring(0, at) + pair.get(1 - side) + name.substring(at + from.length()));
          if (other != null && areAlike(opcode, other)) {
            return other;
          }
        }
      }
    }
    return null;
  }

  /** Whether one can stand for the other without a change to any operand. */
  private static boolean areAlike(Opcode one, Opcode other) {
    if (one instanceof TargetOpcode first && other instanceof TargetOpcode second) {
      return one.traits() == other.traits()
          && first.defCount() == second.defCount()
          && shapeOf(first).equals(shapeOf(second));
    }
    return one instanceof GenericOpcode first
        && other instanceof GenericOpcode second
        && first.is(Trait.GENERIC)
        && first.form() == second.form()
        && first.domain() == second.domain();
  }

  private static List<Object> shapeOf(TargetOpcode opcode) {
    return opcode.operands().stream()
        .<Object>map(
            spec ->
                spec instanceof RegisterSpec register
                    ? List.of(register.registerClass(), register.tiedTo())
                    : spec instanceof ImmediateSpec immediate ? immediate.range() : spec.getClass())
        .toList();
  }

  private static List<Emit> instructionsOf(Result result) {
    return Stream.concat(
            result.statements().stream().map(Statement::production), result.values().stream())
        .flatMap(Mutations::instructionsOf)
        .toList();
  }

  private static Stream<Emit> instructionsOf(Production production) {
    if (production instanceof Emit emit) {
      return Stream.concat(
          emit.uses().stream().flatMap(Mutations::instructionsOf), Stream.of(emit));
    }
    return production instanceof Part part ? instructionsOf(part.whole()) : Stream.empty();
  }

  private static Result replaced(Result result, Emit old, Emit by) {
    return new Result(
        result.statements().stream()
            .map(
                each ->
                    new Statement(replaced(each.production(), old, by), each.first(), each.count()))
            .toList(),
        result.values().stream().map(value -> replaced(value, old, by)).toList(),
        result.temporaryCount());
  }

  @SuppressWarnings("ReferenceEquality") // A result may hold two equal instructions.
  private static Production replaced(Production production, Emit old, Emit by) {
    if (production instanceof Emit emit) {
      return emit == old
          ? by
          : with(
              emit,
              emit.opcode(),
              emit.uses().stream().map(use -> replaced(use, old, by)).toList());
    }
    return production instanceof Part part
        ? new Part(replaced(part.whole(), old, by), part.index())
        : production;
  }

  private static Emit withUse(Emit emit, int index, Production use) {
    List<Production> uses = new ArrayList<>(emit.uses());
    uses.set(index, use);
    return with(emit, emit.opcode(), uses);
  }

  private static Emit withOpcode(Emit emit, Opcode opcode) {
    return with(emit, opcode, emit.uses());
  }

  private static Emit with(Emit emit, Opcode opcode, List<Production> uses) {
    return new Emit(
        opcode, emit.defCount(), uses, emit.type(), emit.bank(), emit.access(), emit.memoryBits());
  }

  private static Variant with(Variant variant, List<Check> checks, Result result) {
    return new Variant(
        variant.rule(),
        variant.declaration(),
        variant.pattern(),
        variant.opcode(),
        checks,
        variant.facts(),
        variant.specificity(),
        result);
  }
}
