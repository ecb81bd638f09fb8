package dev.miracle.fuzz.bench;

import dev.miracle.fuzz.cause.blame.Timeouts;
import dev.miracle.fuzz.cause.known.KnownBugs;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.generate.Generator;
import dev.miracle.fuzz.generate.GeneratorConfig;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.triage.Triage;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.Neighbours;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Plants many wrong encodings in one llc, and has triage sort functions that meet one each. */
public final class PlantedCauseBenchmark {
  private static final int SEARCHED = 20_000;
  private static final int BATCH = 500;

  private record Fault(String name, int mask, int value, int flip) {}

  private final Path table;
  private final List<Fault> faults = new ArrayList<>();

  /** {@code faulty-llc.pl} lies beside {@code table}, whose lines have a name and its arguments. */
  public PlantedCauseBenchmark(Path table, Pattern only) {
    this.table = table;
    for (String line : Disk.read(table).lines().filter(each -> !each.startsWith("#")).toList()) {
      Matcher row =
          Pattern.compile("(.+?) \\| (\\p{XDigit}{1,8}) (\\p{XDigit}{1,8}) (\\p{XDigit}{1,8})\\b.*")
              .matcher(line);
      if (!row.matches()) {
        throw new InputException(
            table.toString(), "expected a name, '|', a mask, a value and a flip: " + line);
      }
      Fault fault =
          new Fault(row.group(1), hex(row.group(2)), hex(row.group(3)), hex(row.group(4)));
      if (only.matcher(fault.name).find()
          && faults.stream()
              .noneMatch(other -> ((other.value ^ fault.value) & other.mask & fault.mask) == 0)) {
        faults.add(fault);
      }
    }
  }

  private static int hex(String digits) {
    return Integer.parseUnsignedInt(digits, 16);
  }

  /**
   * Finds up to {@code each} failures for a fault, among functions that {@code llc} gets right.
   *
   * @param opener gives the backend like {@code llc} for another program
   */
  public List<String> measure(
      Backend llc, Function<String, Backend> opener, int each, long seed, Path folder)
      throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("llc"),
            "#!/bin/sh\nexec "
                + ShellCommand.of(
                    List.of(
                        "perl",
                        table.resolveSibling("faulty-llc.pl").toAbsolutePath().toString(),
                        list(Fault::mask),
                        list(Fault::value),
                        list(Fault::flip),
                        llc.configuration().program()))
                + " \"$@\"\n");
    script.toFile().setExecutable(true);
    Backend faulty = opener.apply(script.toString());
    Map<Failure, Fault> failures = search(llc, faulty, each, seed);
    Triage triage =
        new Triage(new Triage.Setting(faulty, KnownBugs.NONE, folder, Set.of(), 1), finding -> {});
    failures.forEach(
        (failure, fault) ->
            triage.submit(failure.subject(), failure.verdict(), () -> Neighbours.NONE, fault.name));
    triage.finish(() -> triage.untriaged() == 0 || !triage.ownFaults().isEmpty());
    List<String> lines = new ArrayList<>(triage.ownFaults());
    triage
        .findings()
        .forEach(
            finding ->
                lines.add(
                    "%s: %d of %s".formatted(finding.title(), finding.hits(), finding.seeds())));
    lines.addAll(
        new CauseScore(
                triage.findings().stream().map(finding -> Set.copyOf(finding.seeds())).toList())
            .lines(failures.size() + " planted failures"));
    return lines;
  }

  private String list(ToIntFunction<Fault> field) {
    return faults.stream()
        .map(fault -> Integer.toHexString(field.applyAsInt(fault)))
        .collect(Collectors.joining(","));
  }

  private Map<Failure, Fault> search(Backend llc, Backend faulty, int each, long seed) {
    Target target = Target.AARCH64;
    Generator generator = new Generator(GeneratorConfig.of(target.machine()));
    Map<Failure, Fault> failures = new LinkedHashMap<>();
    Predicate<Fault> isWanted = fault -> Collections.frequency(failures.values(), fault) < each;
    try (Oracle oracle = new Oracle(Timeouts.forLikelyHangs(llc))) {
      for (long first = seed;
          first < seed + SEARCHED && faults.stream().anyMatch(isWanted);
          first += BATCH) {
        List<Case> cases =
            LongStream.range(first, first + BATCH)
                .mapToObj(n -> new Case(target, generator.generate(n)))
                .toList();
        List<Compilation> code =
            oracle.backend().compile(target, cases.stream().map(Case::program).toList());
        List<Integer> met =
            IntStream.range(0, BATCH)
                .filter(i -> onlyFaultIn(code.get(i)).filter(isWanted).isPresent())
                .boxed()
                .toList();
        List<Case> suspects = met.stream().map(cases::get).toList();
        List<Verdict> sound = oracle.judgeCompiled(suspects, met.stream().map(code::get).toList());
        List<Verdict> planted = oracle.with(faulty).judge(suspects);
        for (int i = 0; i < met.size(); i++) {
          Fault fault = onlyFaultIn(code.get(met.get(i))).orElseThrow();
          if (sound.get(i) instanceof Verdict.Pass
              && planted.get(i) instanceof Verdict.Miscompile
              && isWanted.test(fault)) {
            failures.put(Failure.of(suspects.get(i), planted.get(i)), fault);
          }
        }
      }
    }
    return failures;
  }

  private Optional<Fault> onlyFaultIn(Compilation compiled) {
    Set<Fault> met = new HashSet<>();
    if (compiled instanceof Compilation.Code made) {
      IntBuffer words =
          ByteBuffer.wrap(made.code().bytes()).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
      while (words.hasRemaining()) {
        int word = words.get();
        faults.stream().filter(fault -> (word & fault.mask) == fault.value).forEach(met::add);
      }
    }
    return met.stream().filter(only -> met.size() == 1).findFirst();
  }
}
