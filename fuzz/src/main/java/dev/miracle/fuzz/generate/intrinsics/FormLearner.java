package dev.miracle.fuzz.generate.intrinsics;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Learns by compiling which signatures of one intrinsic exist, and what each of them needs. */
final class FormLearner {
  private static final List<Integer> COUNTS =
      List.of(0, 1, 2, 3, 4, 7, 8, 15, 16, 29, 30, 31, 32, 63, 64);

  /** In degrees. Where only two are legal, the others give the code of one of those. */
  private static final List<Integer> ROTATIONS = List.of(90, 270, 180, 0);

  /** Lanes, alignments and stages, which nothing in llc checks. */
  private static final List<Integer> IN_ACCESSES = List.of(0, 1, 2, 4);

  private static final int FAILURES_IN_A_ROW = 2;

  private final ProbeCompiler llc;
  private final IntrinsicUnit unit;
  private final Target widest;

  /** What worked for one signature mostly works for the others, and is tried first. */
  private List<Integer> lastStart = List.of();

  private String lastFeature = "";

  FormLearner(ProbeCompiler llc, IntrinsicUnit unit) {
    this.llc = llc;
    this.unit = unit;
    widest = unit.with(unit.extensions);
  }

  Optional<IntrinsicForm> learn(IntrinsicForm signature) {
    return withConstants(signature)
        .map(this::withVariables)
        .map(this::withAllValues)
        .flatMap(this::withFeature);
  }

  private Optional<List<String>> compile(IntrinsicForm form, List<Integer> values, Target target) {
    IrProgram probe = IntrinsicProbe.of(form, values, target);
    return !isInRange(form, values)
            || !DefinedIntrinsics.hasImmediates(form, values)
            || !IntrinsicProbe.hasMeaning(probe)
        ? Optional.empty()
        : llc.compile(probe).filter(code -> llc.assembles(target, code));
  }

  private Optional<List<String>> compile(IntrinsicForm form) {
    return compile(form, form.immediates().get(0), widest);
  }

  /** With some constant for every operand that might have to be one. */
  private Optional<IntrinsicForm> withConstants(IntrinsicForm form) {
    List<IrType> types = form.signature().parameters();
    List<Integer> numbers =
        IntStream.range(0, types.size())
            .filter(i -> types.get(i) instanceof IrType.Int)
            .boxed()
            .toList();
    int count = numbers.size();
    Stream<List<Integer>> starts =
        !lastStart.isEmpty() && lastStart.size() == count
            ? Stream.of(lastStart)
            : Stream.of(
                Collections.nCopies(count, 1),
                Collections.nCopies(count, 0),
                IntStream.range(0, count).mapToObj(i -> i == 0 ? 1 : 0).toList(),
                Collections.nCopies(count, ROTATIONS.get(0)));
    Optional<IntrinsicForm> found =
        starts
            .distinct()
            .map(values -> form.withImmediates(numbers, List.of(values)))
            .filter(it -> compile(it).isPresent())
            .findFirst();
    found.ifPresent(it -> lastStart = it.immediates().get(0));
    return found;
  }

  static boolean isAccess(IntrinsicForm form) {
    return form.signature().parameters().contains(IrType.PTR);
  }

  private static boolean isInRange(IntrinsicForm form, List<Integer> values) {
    int lanes = form.types().stream().mapToInt(IrType::laneCount).max().orElse(1);
    return !isAccess(form)
        || values.stream().allMatch(it -> IN_ACCESSES.contains(it) && it < lanes);
  }

  /**
   * Frees the operands whose computation stays in the code. That it compiles is not enough: a
   * release build can take garbage for an operand that it expects to be a constant.
   */
  private IntrinsicForm withVariables(IntrinsicForm form) {
    IntrinsicForm freest = form;
    for (int i = form.fixed().size() - 1; i >= 0 && !isAccess(form); i--) {
      List<Integer> fixed = new ArrayList<>(freest.fixed());
      List<Integer> values = new ArrayList<>(freest.immediates().get(0));
      fixed.remove(i);
      values.remove(i);
      IntrinsicForm freer = form.withImmediates(fixed, List.of(values));
      if (size(freer) >= size(freest) + IntrinsicProbe.STEPS / 2) {
        freest = freer;
      }
    }
    return freest;
  }

  private int size(IntrinsicForm form) {
    return compile(form).map(List::size).orElse(0);
  }

  /** A value counts if it gives code of its own, since one out of range may wrap around. */
  private IntrinsicForm withAllValues(IntrinsicForm form) {
    List<List<Integer>> legal = new ArrayList<>();
    Set<List<String>> seen = new HashSet<>();
    List<Integer> current = form.immediates().get(0);
    List<Integer> operands = IntStream.range(0, form.fixed().size()).boxed().toList();
    List<Integer> rotations = operands.stream().filter(it -> isRotation(form, it)).toList();
    for (int operand : rotations) {
      current = with(current, operand, ROTATIONS.get(0));
    }
    for (int operand : operands) {
      List<Integer> series = rotations.contains(operand) ? ROTATIONS : COUNTS;
      int failures = 0;
      for (int i = 0; i < series.size() && failures < FAILURES_IN_A_ROW; i++) {
        List<Integer> values = with(current, operand, series.get(i));
        boolean isNew = compile(form, values, widest).filter(seen::add).isPresent();
        failures = isNew || legal.contains(values) ? 0 : failures + 1;
        if (isNew) {
          legal.add(values);
          current = values;
        }
      }
    }
    return legal.isEmpty() ? form : form.withImmediates(form.fixed(), legal);
  }

  /** Two angles give different code, and a degree more gives no other. */
  private boolean isRotation(IntrinsicForm form, int operand) {
    IntFunction<Optional<List<String>>> code =
        degrees -> compile(form, with(form.immediates().get(0), operand, degrees), widest);
    Optional<List<String>> right = code.apply(90);
    return right.isPresent()
        && code.apply(270).filter(it -> !it.equals(right.get())).isPresent()
        && code.apply(91).filter(it -> !it.equals(right.get())).isEmpty();
  }

  private static List<Integer> with(List<Integer> values, int index, int value) {
    List<Integer> changed = new ArrayList<>(values);
    changed.set(index, value);
    return changed;
  }

  /** Empty if it takes more than one extension. */
  private Optional<IntrinsicForm> withFeature(IntrinsicForm form) {
    Optional<String> found =
        Stream.concat(Stream.of("", lastFeature), unit.extensions.stream())
            .distinct()
            .filter(
                it ->
                    compile(form, form.immediates().get(0), targetOf(form.withNeeds(it, 0)))
                        .isPresent())
            .findFirst();
    found.filter(it -> !it.isEmpty()).ifPresent(it -> lastFeature = it);
    return found.map(it -> form.withNeeds(it, 0));
  }

  /** The least processor that has {@code form}. */
  static Target targetOf(IntrinsicForm form) {
    return IntrinsicUnit.of(form.name())
        .with(form.feature().isEmpty() ? List.of() : List.of(form.feature()));
  }
}
