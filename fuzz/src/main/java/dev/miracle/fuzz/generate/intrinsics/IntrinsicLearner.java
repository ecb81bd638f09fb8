package dev.miracle.fuzz.generate.intrinsics;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Asks releases of llc which target intrinsics there are, and how each may be called. */
public final class IntrinsicLearner {
  private static final Pattern NAME =
      Pattern.compile("llvm\\.((?:aarch64|arm)\\.[a-z0-9._]*[a-z0-9])\\x00");

  /** The generator cannot keep the addresses of these in bounds. */
  private static final Pattern WITH_FREE_ADDRESSES = Pattern.compile("gather|scatter|prf|prefetch");

  /** Small, because each probe that an older release dies on costs a batch again. */
  private static final int BATCH = 24;

  private IntrinsicLearner() {}

  /** The names, without {@code llvm.}, in a static llc or in libLLVM. */
  public static List<String> namesIn(Path binary) throws IOException {
    return NAME.matcher(Files.readString(binary, StandardCharsets.ISO_8859_1))
        .results()
        .map(it -> it.group(1))
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * The forms that the interpreter has a meaning for.
   *
   * @param releases from the newest, which has to be 23 or later, to the oldest
   */
  public static List<IntrinsicForm> learn(List<String> names, List<Backend> releases) {
    String newest = releases.get(0).configuration().program();
    List<String> usable =
        names.stream().filter(WITH_FREE_ADDRESSES.asPredicate().negate()).toList();
    List<IntrinsicForm> forms = new ArrayList<>();
    new SignatureLearner(newest)
        .learn(usable).stream()
            .filter(it -> DefinedIntrinsics.hasTypes(it, usable))
            .collect(Collectors.groupingBy(IntrinsicForm::name, TreeMap::new, Collectors.toList()))
            .forEach(
                (name, signatures) -> {
                  FormLearner learner =
                      new FormLearner(new ProbeCompiler(newest), IntrinsicUnit.of(name));
                  forms.addAll(
                      DefinedIntrinsics.withoutArithmeticOnPredicates(
                          signatures.stream()
                              .map(learner::learn)
                              .flatMap(Optional::stream)
                              .toList()));
                });
    List<IntrinsicForm> dated = new ArrayList<>();
    forms.stream()
        .collect(
            Collectors.groupingBy(FormLearner::targetOf, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (target, own) ->
                dated.addAll(
                    withReleases(target, working(target, own, releases.get(0)), releases)));
    return dated;
  }

  /** For an access of a type that has no instruction, llc takes that of another. */
  private static List<IntrinsicForm> working(
      Target target, List<IntrinsicForm> forms, Backend llc) {
    try (Oracle oracle = new Oracle(llc)) {
      return forms.stream()
          .filter(
              it ->
                  !FormLearner.isAccess(it)
                      || oracle.judge(
                              new Case(IntrinsicProbe.of(it, it.immediates().get(0), target)))
                          instanceof Verdict.Pass)
          .toList();
    }
  }

  /** An intrinsic that llc does not know becomes a call. */
  private static boolean isCompiled(Compilation compilation) {
    return compilation instanceof Compilation.Code made
        && made.code().relocations().stream().noneMatch(it -> it.symbol().startsWith("llvm."));
  }

  /** Keeps the immediates on which the releases agree, since some check more than others. */
  private static List<IntrinsicForm> withReleases(
      Target target, List<IntrinsicForm> forms, List<Backend> releases) {
    List<IntrinsicForm> dated = new ArrayList<>();
    List<IntrinsicForm> left = forms;
    for (Backend release : releases) {
      List<Program> probes = new ArrayList<>();
      left.forEach(
          form -> form.immediates().forEach(it -> probes.add(IntrinsicProbe.of(form, it, target))));
      List<Compilation> results = new ArrayList<>();
      for (int from = 0; from < probes.size(); from += BATCH) {
        results.addAll(
            release.compile(target, probes.subList(from, Math.min(probes.size(), from + BATCH))));
      }
      Iterator<Compilation> next = results.iterator();
      List<IntrinsicForm> compiled = new ArrayList<>();
      for (IntrinsicForm form : left) {
        List<List<Integer>> legal =
            form.immediates().stream().filter(unused -> isCompiled(next.next())).toList();
        if (!legal.isEmpty()) {
          compiled.add(
              form.withImmediates(form.fixed(), legal)
                  .withNeeds(form.feature(), release.sourceFormat().irRelease()));
        } else if (form.since() > 0) {
          dated.add(form);
        }
      }
      left = compiled;
    }
    dated.addAll(left);
    return dated;
  }
}
