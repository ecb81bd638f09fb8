package dev.miracle.fuzz.cause.known;

import dev.miracle.fuzz.cause.CaseOutline;
import dev.miracle.fuzz.cause.Diagnosis;
import dev.miracle.fuzz.cause.Evidence;
import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.cause.OpcodeShape;
import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.cause.blame.Blamer;
import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.LinkUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The listed cases of one target under one level and selector. Each is blamed only when it could
 * share a key with a failure, and never minimized: it might shrink to a new bug, and excuse that.
 */
final class ListedCases {
  private record Listed(KnownBug bug, Case subject, CaseOutline outline) {}

  private final List<Listed> listed = new ArrayList<>();
  private final Oracle oracle;
  private final Blamer blamer;
  private final IdentityHashMap<Listed, List<String>> keys = new IdentityHashMap<>();
  private final Map<List<Object>, List<Listed>> byRule = new HashMap<>();
  private final IdentityHashMap<Listed, Verdict> verdicts = new IdentityHashMap<>();

  ListedCases(List<KnownBugsFile.Entry> entries, Target preset, Oracle oracle) {
    this.oracle = oracle;
    blamer = new Blamer(oracle);
    for (KnownBugsFile.Entry entry : entries) {
      for (Case each : entry.cases()) {
        if (each.target().preset().equals(preset)) {
          oracle.giveIntrinsicsMeaning(each);
          listed.add(new Listed(entry.bug(), each, CaseOutline.of(each)));
        }
      }
    }
  }

  Optional<KnownBug> listing(Case subject) {
    OpcodeShape shape = listed.isEmpty() ? null : OpcodeShape.of(subject.program());
    return listed.stream()
        .filter(
            each -> each.outline.shape().equals(shape) && text(each.subject).equals(text(subject)))
        .map(Listed::bug)
        .findFirst();
  }

  /** The same under whatever name. */
  private static String text(Case written) {
    if (written.program() instanceof IrProgram ir) {
      IrModule unit =
          IrUnit.renamed(
              IrUnit.of(ir.module(), ir.name()), name -> name.equals(ir.name()) ? "f" : name);
      return CaseWriter.write(
          written.withProgram(new IrProgram(ir.source().withModule(unit), "f")));
    }
    return CaseWriter.write(
        written.withFunction(LinkUnit.of(written.function()).renamed("f").functions().get(0)));
  }

  boolean isEmpty() {
    return listed.isEmpty();
  }

  Stream<KnownBug> sharingKeyWith(Evidence found, Target target) {
    FailureSignature signature = found.signature();
    List<Supplier<List<Listed>>> suspects =
        List.of(
            () ->
                listed.stream()
                    .filter(
                        each ->
                            found.sharesKeyWith(
                                Evidence.keysOfCase(signature, each.outline, target)))
                    .toList(),
            () ->
                !signature.hasSiteOfItsOwn()
                    ? List.of()
                    : failing(listed, signature).stream()
                        .filter(each -> signature.diesLike(failure(each).verdict()))
                        .toList(),
            () -> withRuleOf(found));
    return suspects.stream()
        .flatMap(some -> failing(some.get(), signature).stream())
        .filter(each -> found.sharesKeyWith(keysOf(each)))
        .map(Listed::bug)
        .distinct();
  }

  /** The cases are small, and all that a longer wait could tell is that they hang. */
  private List<Listed> failing(List<Listed> some, FailureSignature like) {
    List<Listed> unjudged = some.stream().filter(each -> !verdicts.containsKey(each)).toList();
    Iterator<Verdict> judged =
        oracle
            .with(Timeouts.forLikelyHangs(oracle.backend()))
            .statedInputsOnly()
            .judge(unjudged.stream().map(Listed::subject).toList())
            .iterator();
    unjudged.forEach(each -> verdicts.put(each, judged.next()));
    return some.stream().filter(each -> failure(each).verdict().kind() == like.verdict()).toList();
  }

  /** With all the inputs that the case states. */
  private Failure failure(Listed judged) {
    return new Failure(judged.subject, Objects.requireNonNull(verdicts.get(judged)));
  }

  /** Quite different opcodes can lead to one rule, but hardly to one instruction. */
  private List<Listed> withRuleOf(Evidence found) {
    FailureSignature signature = found.signature();
    Blame blame = signature.blame();
    String rule = blame.writtenRule();
    if (rule == null) {
      return List.of();
    } else if (blame.ground() == Blame.Ground.ENCODING) {
      return listed.stream()
          .filter(
              each ->
                  !Collections.disjoint(
                      each.outline.shape().work(), found.outline().shape().work()))
          .toList();
    }
    return byRule.computeIfAbsent(
        List.of(signature.verdict(), blame.firstPass(), rule),
        unused -> {
          List<Listed> alike = failing(listed, signature);
          List<Failure> failures = alike.stream().map(this::failure).toList();
          List<Failure> needing =
              blame.ground() == Blame.Ground.INVALID
                  ? failures.stream().filter(each -> blamer.goesWrongAt(blame, each)).toList()
                  : blame.ground() == Blame.Ground.SELECTOR
                      ? failures
                      : blamer.needing(blame, failures);
          return alike.stream().filter(each -> needing.contains(failure(each))).toList();
        });
  }

  /** None if its cure leaves another of its inputs wrong: then a new fault may be in play. */
  private List<String> keysOf(Listed each) {
    return keys.computeIfAbsent(
        each,
        unused -> {
          Failure first = Failure.of(each.subject, failure(each).verdict());
          Blame blame = blamer.blame(first);
          boolean isWhole =
              each.subject.inputs().size() < 2
                  || !blamer.hasSwitch(blame, each.subject.target())
                  || !blamer.needing(blame, List.of(failure(each))).isEmpty();
          return isWhole ? new Diagnosis(first, first, blame).evidence().keys() : List.of();
        });
  }
}
