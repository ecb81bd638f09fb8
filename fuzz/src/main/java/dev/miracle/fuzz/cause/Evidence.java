package dev.miracle.fuzz.cause;

import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What ties a minimal failure to others of one build. Two have one cause if they share a key, and
 * likeness alone gives no key: a duplicate finding costs a minute, and a wrong merge loses a bug.
 *
 * @param outlines of the case, and of its core if it has one
 * @param keys the most telling first
 */
public record Evidence(FailureSignature signature, List<CaseOutline> outlines, List<String> keys) {
  private static final int DIGEST_DIGITS = 8;
  private static final Pattern KEPT_REGISTER = Pattern.compile("(?!sp=).*=0x\\p{XDigit}+");

  public static Evidence of(FailureSignature signature, Case minimal, @Nullable Case core) {
    List<CaseOutline> outlines =
        Stream.of(minimal, core).filter(Objects::nonNull).map(CaseOutline::of).toList();
    Blame blame = signature.blame();
    Set<String> keys = new LinkedHashSet<>();
    String rule = blame.firstPass() + " " + blame.writtenRule();
    if (blame.isCombineStep()) {
      // A sound step, such as folding a constant, prepares the ground for many different faults.
      outlines
          .get(0)
          .shape()
          .work()
          .forEach(work -> keys.add(key(signature, "rule", rule + " " + work)));
    } else if (blame.rule() != null) {
      keys.add(key(signature, "rule", rule));
    }
    blame.sharedRuleName().ifPresent(name -> keys.add(key(signature, "rule", name)));
    if (signature.hasSiteOfItsOwn()) {
      keys.add(key(signature, "frames", signature.site() + " " + signature.message()));
    }
    if (blame.ground() == Blame.Ground.UNREPEATED) {
      keys.add(key(signature, "unrepeated", blame.firstPass() + " " + signature.message()));
    } else if (signature.isDiagnosed()) {
      outlines.forEach(outline -> keys.addAll(keysOfCase(signature, outline, minimal.target())));
    }
    return new Evidence(signature, outlines, List.copyOf(keys));
  }

  /**
   * Adds a key where a function of an unusual convention does not keep a register. Its operations
   * only serve to need that register, and any will do.
   */
  Evidence withBrokenConvention(Failure minimal) {
    Blame blame = signature.blame();
    if (!(minimal.verdict() instanceof Verdict.Miscompile wrong
        && wrong.symptom() == Verdict.Symptom.CALLING_CONVENTION
        && KEPT_REGISTER.matcher(wrong.expected()).matches()
        && minimal.program() instanceof IrProgram ir
        && blame.rule() == null
        && signature.isDiagnosed())) {
      return this;
    }
    String convention = IrOperations.convention(ir);
    String key = key(signature, "convention", blame.firstPass() + " " + convention);
    return convention.isEmpty()
        ? this
        : new Evidence(signature, outlines, Stream.concat(Stream.of(key), keys.stream()).toList());
  }

  /** The keys that a case would get from its instructions, if it failed as in the signature. */
  public static List<String> keysOfCase(
      FailureSignature signature, CaseOutline outline, Target target) {
    Blame blame = signature.blame();
    Set<String> work = outline.shape().work();
    List<Object> form =
        new ArrayList<>(List.of(signature.message(), outline.needsNeighbours(), blame.ground()));
    form.add(blame.rule() == null ? Objects.toString(blame.part()) : blame.writtenRule());
    List<Object> parts;
    if (blame.ground() == Blame.Ground.SKIPPING && !work.isEmpty()) {
      // A machine pass needs other code to move about, and any will do. A scheduler shows the
      // fault of whatever describes memory wrongly, so accesses count only if nothing else does.
      Set<String> others = outline.shape().workBesidesMemory();
      parts =
          others.isEmpty()
              ? List.of(
                  List.of(outline.shape().accesses(), outline.hasVectors(), outline.annotations()))
              : List.copyOf(others);
    } else if (blame.wasObserved() && !work.isEmpty()) {
      parts = List.of(work);
    } else {
      // The wrong instructions are those that this instruction set gets for this very case.
      parts = List.of(List.of(outline.canonicalForm(), target.machine().pointerType().bits()));
    }
    return parts.stream()
        .map(part -> key(signature, "case", blame.firstPass() + " " + digest(List.of(form, part))))
        .toList();
  }

  /** A known crash must excuse no wrong code, so no key joins two verdicts. */
  private static String key(FailureSignature signature, String kind, String value) {
    return signature.verdict().label() + " " + kind + ": " + value;
  }

  private static String digest(Object value) {
    return UUID.nameUUIDFromBytes(value.toString().getBytes(StandardCharsets.UTF_8))
        .toString()
        .substring(0, DIGEST_DIGITS);
  }

  public CaseOutline outline() {
    return outlines.get(0);
  }

  public boolean sharesKeyWith(Collection<String> others) {
    return !Collections.disjoint(keys, others);
  }

  /** A folder name that is the same whenever a bug is blamed and minimized alike. */
  public String id() {
    return signature.verdict().label() + "-" + digest(keys.isEmpty() ? "" : keys.get(0));
  }

  /** The sets of {@code items} that shared keys connect. Each keeps the order of the items. */
  public static <T> List<List<T>> connected(List<T> items, Function<T, Collection<String>> keysOf) {
    List<Collection<String>> keys = items.stream().map(keysOf).toList();
    Map<String, List<Integer>> holders = new HashMap<>();
    IntStream.range(0, items.size())
        .forEach(
            i ->
                keys.get(i)
                    .forEach(
                        key -> holders.computeIfAbsent(key, unused -> new ArrayList<>()).add(i)));
    Set<Integer> seen = new HashSet<>();
    List<List<T>> sets = new ArrayList<>();
    for (int first = 0; first < items.size(); first++) {
      if (seen.add(first)) {
        List<Integer> set = new ArrayList<>(List.of(first));
        for (int done = 0; done < set.size(); done++) {
          for (String key : keys.get(set.get(done))) {
            Stream.ofNullable(holders.remove(key))
                .flatMap(List::stream)
                .filter(seen::add)
                .forEach(set::add);
          }
        }
        sets.add(set.stream().sorted().map(items::get).toList());
      }
    }
    return sets;
  }
}
