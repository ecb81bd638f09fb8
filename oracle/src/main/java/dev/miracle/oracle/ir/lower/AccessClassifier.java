package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.AliasClasses;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MirModule;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@code noalias}, {@code !tbaa} and alias scopes into {@link AliasClasses}. A promise for
 * one call or one round of a loop is held for the whole run, which only makes more runs undefined.
 */
final class AccessClassifier {
  /** Past so many, to compare all pairs would take too long. */
  private static final int MOST_CLASSES = 1024;

  /**
   * What accesses share that make the same promises.
   *
   * @param base the {@code noalias} parameter that the address is based on, or the value that
   *     chooses between such a one and others; empty for any other address
   */
  private record Promises(
      String function,
      String base,
      @Nullable IrMetadata tag,
      @Nullable IrMetadata scopes,
      @Nullable IrMetadata notIn) {}

  // Bases that are the name of no value.
  private static final String RESULT = "\0result";
  private static final String SEVERAL = "\0several";

  private final IrModule module;
  private final String root;
  private final TypeBasedAliasing types;
  private final AliasClasses classes = new AliasClasses();
  private final Map<Promises, Integer> numbers = new LinkedHashMap<>();
  private final Map<String, Map<String, String>> bases = new HashMap<>();
  private final Map<String, Set<String>> reached = new HashMap<>();

  AccessClassifier(IrModule module, String root) {
    this.module = module;
    this.root = root;
    types = new TypeBasedAliasing(module);
  }

  /**
   * For an access that is a part of {@code source}. A copy writes its first address, and reads its
   * last.
   */
  void classify(IrFunction function, IrInstruction source, Instruction access) {
    List<IrValue> addresses =
        source.operands().stream()
            .skip(source.opcode() == IrOpcode.CALL || source.opcode() == IrOpcode.STORE ? 1 : 0)
            .limit(source.opcode() == IrOpcode.CALL ? Long.MAX_VALUE : 1)
            .filter(value -> value.type().scalar() instanceof IrType.Pointer)
            .toList();
    if (source.opcode() == IrOpcode.RET) {
      classifyResult(function, access);
    } else if (source.detail() instanceof IrDetail.Call call && hasCopiedArgument(call)) {
      classifyCopy(function, source, call, access);
    } else if (!addresses.isEmpty() && !mayReturnInMemory(source)) {
      classes.classify(
          access,
          number(function, source, addresses.get(addresses.size() - 1)),
          number(function, source, addresses.get(0)));
    }
  }

  /** A real caller gives a result in memory new room, where ours gives it a part of {@code mem}. */
  private void classifyResult(IrFunction function, Instruction access) {
    if (function.name().equals(root) && access.is(Trait.STORES)) {
      int number = number(new Promises(root, RESULT, null, null, null));
      classes.classify(access, number, number);
    }
  }

  /** What such a call reads itself is the new room for its result. */
  private static boolean mayReturnInMemory(IrInstruction source) {
    IrType type = source.type();
    return source.opcode() == IrOpcode.CALL
        && source.callee().filter(name -> name.startsWith("llvm.")).isEmpty()
        && type != IrType.Special.VOID
        && !(type instanceof IrType.Pointer)
        && !(type instanceof IrType.Int number && number.bits() <= Long.SIZE);
  }

  private static boolean hasCopiedArgument(IrDetail.Call call) {
    return call.attributes().ofArguments().stream().anyMatch(it -> IrAttribute.has(it, "byval"));
  }

  /** The copies of {@code byval} arguments are new objects, of which nothing is promised. */
  private void classifyCopy(
      IrFunction function, IrInstruction source, IrDetail.Call call, Instruction access) {
    List<Integer> read =
        IntStream.range(0, source.arguments().size())
            .filter(i -> IrAttribute.has(call.attributes().ofArguments().get(i), "byval"))
            .mapToObj(i -> number(function, source, source.arguments().get(i)))
            .distinct()
            .toList();
    // Which of several bases an access reads is not known, so it excludes them all.
    classes.classifyRead(
        access,
        read.size() == 1
            ? read.get(0)
            : number(new Promises(function.name(), SEVERAL, null, null, null)));
  }

  private int number(IrFunction function, IrInstruction source, IrValue address) {
    Map<String, String> own = bases.computeIfAbsent(function.name(), name -> basesIn(function));
    String base = address instanceof IrValue.Local local ? own.getOrDefault(local.name(), "") : "";
    Map<String, IrMetadata> attached = source.metadata();
    return number(
        new Promises(
            function.name(),
            base,
            attached.get("tbaa"),
            attached.get("alias.scope"),
            attached.get("noalias")));
  }

  private int number(Promises promises) {
    return numbers.computeIfAbsent(promises, unused -> numbers.size());
  }

  /** Follows each {@code noalias} parameter to the pointers that are computed from it. */
  private static Map<String, String> basesIn(IrFunction function) {
    Map<String, String> bases = new HashMap<>();
    for (int i = 0; i < function.parameterNames().size(); i++) {
      if (IrAttribute.has(function.attributes().ofArguments().get(i), "noalias")) {
        bases.put(function.parameterNames().get(i), function.parameterNames().get(i));
      }
    }
    if (bases.isEmpty()) {
      return bases;
    }
    Map<String, List<IrInstruction>> users = new HashMap<>();
    function
        .instructions()
        .forEach(
            at ->
                carried(at)
                    .forEach(
                        value -> {
                          if (value instanceof IrValue.Local local) {
                            users.computeIfAbsent(local.name(), name -> new ArrayList<>()).add(at);
                          }
                        }));
    spread(bases, users, List.copyOf(bases.keySet()), false);
    // Where a choice mixes bases, what follows it is based on the choice itself.
    for (IrInstruction at :
        function
            .instructions()
            .filter(each -> each.name() != null && bases.containsKey(each.name()))
            .toList()) {
      String name = at.result().name();
      if (carried(at).stream()
          .filter(value -> !isMereOffset(at, value, bases))
          .anyMatch(value -> isOtherThan(bases.get(name), value, bases))) {
        bases.put(name, name);
        spread(bases, users, List.of(name), true);
      }
    }
    return bases;
  }

  /** Arithmetic with a number that has no base keeps that of its other operand. */
  private static boolean isMereOffset(IrInstruction at, IrValue value, Map<String, String> bases) {
    return at.opcode() != IrOpcode.SELECT
        && at.opcode() != IrOpcode.PHI
        && value.type().scalar() instanceof IrType.Int
        && !(value instanceof IrValue.Local local && bases.containsKey(local.name()));
  }

  private static boolean isOtherThan(
      @Nullable String base, IrValue value, Map<String, String> bases) {
    return value instanceof IrValue.Local local
        ? !Objects.equals(base, bases.get(local.name()))
        : !(value instanceof IrValue.Undef
            || value instanceof IrValue.Poison
            || value instanceof IrValue.Zero);
  }

  /** With {@code replaces}, it stops at the next choice, which is looked at in its turn. */
  private static void spread(
      Map<String, String> bases,
      Map<String, List<IrInstruction>> users,
      List<String> from,
      boolean replaces) {
    Deque<String> pending = new ArrayDeque<>(from);
    while (!pending.isEmpty()) {
      String name = pending.poll();
      String base = Objects.requireNonNull(bases.get(name));
      for (IrInstruction user : users.getOrDefault(name, List.of())) {
        String result = user.result().name();
        if (replaces
            ? carried(user).size() == 1 && !base.equals(bases.get(result))
            : !bases.containsKey(result)) {
          bases.put(result, base);
          pending.add(result);
        }
      }
    }
  }

  /** The operands that the pointer or integer which {@code at} gives can be based on. */
  private static List<IrValue> carried(IrInstruction at) {
    boolean keepsBase =
        at.opcode() != IrOpcode.LOAD
            && at.opcode() != IrOpcode.ATOMICRMW
            && at.opcode() != IrOpcode.VA_ARG
            && at.opcode() != IrOpcode.ICMP
            && (at.opcode() != IrOpcode.CALL
                || at.callee().filter(name -> name.startsWith("llvm.ptrmask")).isPresent());
    IrType type = at.type().scalar();
    if (!keepsBase || !(type instanceof IrType.Pointer || type instanceof IrType.Int)) {
      return List.of();
    }
    // A pointer from an integer is based on all that the integer was computed from.
    boolean isOfIntegers = type instanceof IrType.Int || at.opcode() == IrOpcode.INTTOPTR;
    return (at.opcode() == IrOpcode.CALL ? at.arguments() : at.operands())
        .stream()
            .filter(
                value ->
                    isOfIntegers
                        ? value instanceof IrValue.Local
                        : value.type().scalar() instanceof IrType.Pointer)
            .toList();
  }

  /** Gives {@code lowered} the classes, if any two exclude each other. */
  void finish(MirModule lowered) {
    List<Promises> all = List.copyOf(numbers.keySet());
    if (all.stream().allMatch(it -> it.base.isEmpty() && it.tag == null && it.notIn == null)) {
      return;
    } else if (all.size() > MOST_CLASSES) {
      throw new UnsupportedException("over " + MOST_CLASSES + " different promises about aliasing");
    }
    for (int i = 0; i < all.size(); i++) {
      for (int j = 0; j < all.size(); j++) {
        if (excludes(all.get(i), all.get(j))) {
          classes.exclude(i, j);
          lowered.setAliasClasses(classes);
        }
      }
    }
  }

  private boolean excludes(Promises one, Promises other) {
    if (!one.function.equals(other.function)) {
      return (!one.base.isEmpty() || types.isConstant(one.tag))
          && mayCall(one.function, other.function);
    }
    return !one.base.equals(other.base)
        || types.isConstant(one.tag)
        || types.excludes(one.tag, other.tag)
        || liesOutside(one, other);
  }

  private boolean mayCall(String caller, String callee) {
    return reached
        .computeIfAbsent(caller, name -> IrUnit.of(module, name).symbols().keySet())
        .contains(callee);
  }

  /** Whether, in some domain, {@code other} disclaims every scope that {@code one} is in. */
  private boolean liesOutside(Promises one, Promises other) {
    List<IrMetadata> disclaimed = operands(other.notIn);
    return operands(one.scopes).stream()
        .collect(Collectors.groupingBy(scope -> operands(scope).stream().skip(1).findFirst()))
        .values()
        .stream()
        .anyMatch(disclaimed::containsAll);
  }

  private List<IrMetadata> operands(@Nullable IrMetadata node) {
    return node != null && module.resolve(node) instanceof IrMetadata.Node it
        ? it.operands()
        : List.of();
  }
}
