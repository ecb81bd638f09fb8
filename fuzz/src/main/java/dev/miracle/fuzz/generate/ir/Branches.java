package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_BRANCH_WEIGHTS;
import static dev.miracle.fuzz.generate.Chance.IR_CASES_SHARE_ARM;
import static dev.miracle.fuzz.generate.Chance.IR_ELSE_BRANCH;
import static dev.miracle.fuzz.generate.Chance.IR_KEY_NEAR_CASES;
import static dev.miracle.fuzz.generate.Chance.IR_SECOND_CONDITION;
import static dev.miracle.fuzz.generate.Chance.IR_STEP_IN_ARM;
import static dev.miracle.fuzz.generate.Chance.IR_UNREACHABLE_DEFAULT;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_CLUSTERED_CASES;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_DENSE_CASES;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_SPARSE_CASES;

import dev.miracle.fuzz.generate.WeightedOutcome;
import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Control flow without cycles. Each construct joins its arms in a phi. */
final class Branches {
  private final FunctionDraft f;
  private final IrType type;
  private final String join;
  private final List<IrValue> incoming = new ArrayList<>();
  private final List<String> predecessors = new ArrayList<>();

  private Branches(FunctionDraft f) {
    this.f = f;
    type = f.types.any();
    join = f.body.newLabel();
  }

  static void branch(FunctionDraft f, IrValue condition, String ifTrue, String ifFalse) {
    f.body.end(IrOpcode.BR, List.of(condition), List.of(ifTrue, ifFalse));
    if (f.chance(IR_BRANCH_WEIGHTS)) {
      int bit = f.choices.below(2);
      f.body.annotateLast(
          "prof",
          new IrMetadata.Node(
              List.of(new IrMetadata.Text("branch_weights"), weight(bit), weight(1 - bit)), false));
    }
  }

  private static IrMetadata weight(int isLikely) {
    return new IrMetadata.Wrapped(IrConstants.of(IrType.I32, 1 + 1999L * isLikely));
  }

  /** A triangle or a diamond, perhaps under two conditions that are tested in turn. */
  static void conditional(FunctionDraft f) {
    Branches arms = new Branches(f);
    String then = f.body.newLabel();
    boolean hasElse = f.chance(IR_ELSE_BRANCH);
    String otherwise = hasElse ? f.body.newLabel() : arms.join;
    IrValue unchanged = hasElse ? null : f.operand(arms.type);
    int scope = -1;
    for (int left = f.chance(IR_SECOND_CONDITION) ? 1 : 0; left >= 0; left--) {
      IrValue condition = f.condition();
      if (scope >= 0) {
        Outputs.close(f, scope);
      }
      if (unchanged != null) {
        arms.arrive(unchanged);
      }
      String next = left == 0 ? then : f.body.newLabel();
      boolean isInverted = f.choices.flip();
      branch(f, condition, isInverted ? otherwise : next, isInverted ? next : otherwise);
      scope = f.body.scope();
      if (left > 0) {
        f.body.open(next);
      }
    }
    arms.arm(then, true);
    if (hasElse) {
      arms.arm(otherwise, true);
    }
    arms.join();
  }

  static void earlyReturn(FunctionDraft f) {
    String leave = f.body.newLabel();
    String stay = f.body.newLabel();
    branch(f, f.condition(), leave, stay);
    f.body.open(leave);
    int scope = f.body.scope();
    List<IrValue> waiting = f.body.available(f.body::isUnused);
    Outputs.returnFrom(f, () -> Outputs.close(f, scope));
    f.body.leave(scope);
    f.body.open(stay);
    // A use on the way out is none for the rest of the function.
    waiting.stream()
        .filter(value -> !f.body.isUnused(value))
        .toList()
        .forEach(value -> Outputs.show(f, value));
  }

  static void multiway(FunctionDraft f) {
    Branches arms = new Branches(f);
    IrType keyType =
        f.choices.below(8) > 0 || f.config.isForBasicSelector()
            ? f.types.scalarInteger()
            : new IrType.Int(2 * f.config.wordBits());
    boolean isCovered = f.chance(IR_UNREACHABLE_DEFAULT);
    IrValue key = isCovered ? f.bounded(keyType, 7) : f.value(keyType);
    Collection<IrValue> cases =
        isCovered
            ? IntStream.rangeClosed(0, f.arithmetic.bitsOf(key).intValue())
                .mapToObj(i -> IrConstants.of(keyType, i))
                .toList()
            : cases(f, keyType);
    if (!isCovered && f.chance(IR_KEY_NEAR_CASES)) {
      key = nearCases(f, key, cases.iterator().next());
    }
    List<String> labels = new ArrayList<>(List.of(f.body.newLabel()));
    for (int i = 0; i < cases.size(); i++) {
      boolean shares = i > 0 && (i > 7 || f.chance(IR_CASES_SHARE_ARM));
      labels.add(shares ? labels.get(f.choices.between(1, i)) : f.body.newLabel());
    }
    f.body.end(IrOpcode.SWITCH, Stream.concat(Stream.of(key), cases.stream()).toList(), labels);
    for (String label : new LinkedHashSet<>(labels)) {
      if (isCovered && label.equals(labels.get(0))) {
        f.body.open(label);
        f.body.end(IrOpcode.UNREACHABLE, List.of(), List.of());
      } else {
        arms.arm(label, f.choices.below(4) == 0);
      }
    }
    arms.join();
  }

  /** A key that is often a case but for one bit, which a range check must not overlook. */
  private static IrValue nearCases(FunctionDraft f, IrValue value, IrValue firstCase) {
    IrType type = value.type();
    int top = IrTypes.width(type) - 1;
    BigInteger kept = BigInteger.valueOf(15).setBit(top - f.choices.below(top / 2 + 1));
    return f.arithmetic.binary(
        IrOpcode.ADD,
        f.arithmetic.binary(IrOpcode.AND, value, IrConstants.of(type, kept)),
        firstCase);
  }

  private static Set<IrValue> cases(FunctionDraft f, IrType type) {
    WeightedOutcome form = f.choices.pick(Decision.IR_CASES);
    BigInteger next =
        f.choices.flip() ? BigInteger.valueOf(f.choices.between(-2, 2)) : f.constants.anyBits(type);
    Set<IrValue> cases = new LinkedHashSet<>();
    for (int left = f.choices.between(2, f.choices.flip() ? 6 : 16); left > 0; left--) {
      cases.add(IrConstants.of(type, next));
      boolean jumps =
          form == IR_SPARSE_CASES || (form == IR_CLUSTERED_CASES && f.choices.below(6) == 0);
      next =
          jumps
              ? f.constants.anyBits(type)
              : next.add(
                  BigInteger.valueOf(1L + f.choices.mostlySmall(form == IR_DENSE_CASES ? 2 : 9)));
    }
    return cases;
  }

  static void indirect(FunctionDraft f) {
    Branches arms = new Branches(f);
    List<String> labels = List.of(f.body.newLabel(), f.body.newLabel());
    List<IrValue> addresses =
        labels.stream()
            .<IrValue>map(label -> new IrValue.BlockAddress(IrType.PTR, f.name, label))
            .toList();
    f.body.end(
        IrOpcode.INDIRECTBR, List.of(Calls.oneOf(f, addresses.get(0), addresses.get(1))), labels);
    labels.forEach(label -> arms.arm(label, true));
    arms.join();
  }

  /** Tells the compiler what is true by construction. */
  static void assumption(FunctionDraft f) {
    IrType type = f.types.usualInteger();
    IrValue value = f.bounded(type, 1 << f.choices.between(1, 12));
    IrValue holds =
        f.arithmetic.compare(
            f.choices.flip() ? "ule" : "sle",
            value,
            IrConstants.of(type, f.arithmetic.bitsOf(value)));
    f.intrinsic("assume", IrType.Special.VOID, List.of(), holds);
    f.arithmetic.binary(
        f.choices.oneOf(List.of(IrOpcode.ADD, IrOpcode.SDIV, IrOpcode.ASHR, IrOpcode.MUL)),
        value,
        f.operand(type));
  }

  private void arm(String label, boolean computes) {
    f.body.open(label);
    int scope = f.body.scope();
    int regions = f.regions.scope();
    f.nesting++;
    if (computes && f.chance(IR_STEP_IN_ARM)) {
      Families.step(f);
    }
    IrValue value = computes ? f.operation(type) : f.operand(type);
    f.body.markUsed(value);
    Outputs.close(f, scope);
    f.nesting--;
    f.regions.leave(regions);
    arrive(value);
    f.body.jump(join);
  }

  private void arrive(IrValue value) {
    incoming.add(value);
    predecessors.add(f.body.label());
  }

  private void join() {
    f.body.open(join);
    f.body.phi(incoming, predecessors);
  }
}
