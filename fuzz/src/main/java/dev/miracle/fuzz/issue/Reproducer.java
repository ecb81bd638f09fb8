package dev.miracle.fuzz.issue;

import dev.miracle.fuzz.files.TemporaryFolder;
import dev.miracle.fuzz.issue.driver.Driver;
import dev.miracle.fuzz.issue.driver.Fidelity;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Disassembler;
import dev.miracle.oracle.backend.StandaloneBuild;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.run.elf.ElfFile;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.GuestChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the shortest files and commands that show a failure, by trying them in an empty folder. */
public final class Reproducer {
  private static final String OBJECT = StandaloneBuild.OBJECT;
  private static final String ASSEMBLY = StandaloneBuild.STEM + ".s";
  private static final String EXPORTED = "exported.o";
  private static final String PROGRAM = StandaloneBuild.STEM;
  private static final Duration TOOL_LIMIT = Duration.ofSeconds(20);
  private static final int TIMED_OUT = 124;
  private static final int KILLED_BY_SIGNAL = 128;
  private static final int SIGILL = 4;

  /** The lines of a crash that say nothing of it, and the frames of its handler. */
  private static final Pattern NOISE =
      Pattern.compile(
          "(?m)^(PLEASE submit|Stack dump without symbol|\\d+"
              + " .*llvm::sys::|\\S+\\(_ZN4llvm3sys).*\n");

  private final Backend backend;
  private final Failure failure;
  private final Target processor;
  private final Path folder;

  private Reproducer(Backend backend, Failure failure, Path folder) {
    this.backend = backend;
    this.failure = failure;
    this.folder = folder;
    Target target = failure.subject().target();
    processor = backend.processor(target, failure.program()).withVectorBits(target.vectorBits());
  }

  public static Reproduction of(Backend backend, Failure failure) {
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      Reproducer reproducer = new Reproducer(backend, failure, folder.path());
      if (failure.verdict() instanceof Verdict.Miscompile wrong) {
        return reproducer.miscompile(wrong);
      }
      return failure.verdict() instanceof Verdict.Crash ? reproducer.crash() : reproducer.hang();
    } catch (IOException e) {
      throw new EnvironmentException("cannot use a temporary folder: " + e.getMessage(), e);
    }
  }

  private StandaloneBuild build(boolean isExact) {
    return backend.listings(failure.subject().target()).standalone(failure.subject(), isExact);
  }

  private Optional<String> compile(StandaloneBuild build) throws IOException {
    Files.deleteIfExists(folder.resolve(OBJECT));
    Files.writeString(folder.resolve(build.file()), build.source());
    return build.runIn(folder);
  }

  private Reproduction crash() throws IOException {
    String pass = ((Verdict.Crash) failure.verdict()).pass();
    for (boolean isExact : List.of(false, true)) {
      StandaloneBuild build = build(isExact);
      Optional<String> log =
          compile(build).filter(it -> isExact || it.contains(pass) || !it.contains("Running pass"));
      if (log.isPresent()) {
        return Reproduction.ofCompiler(
            build, build.command(), NOISE.matcher(log.get()).replaceAll(""), true);
      }
    }
    StandaloneBuild build = build(true);
    return Reproduction.ofCompiler(build, build.command(), failure.verdict().detail(), false);
  }

  /** To try it would take as long again as it took to confirm the hang. */
  private Reproduction hang() {
    StandaloneBuild build = build(false);
    long seconds =
        Math.max(1, Duration.ofMillis(backend.configuration().timeLimitMillis()).toSeconds());
    String memory =
        failure.verdict().detail().contains("memory")
            ? "prlimit --data=" + ((long) Subprocess.MEMORY_LIMIT_MIB << 20) + " "
            : "";
    return Reproduction.ofCompiler(
        build, memory + "timeout " + 2 * seconds + " " + build.command(), "", true);
  }

  private Reproduction miscompile(Verdict.Miscompile wrong) throws IOException {
    if (wrong.actual().contains(Verdict.Miscompile.NOT_ALLOWED)) {
      return rejectedByAssembler();
    }
    Reproduction plain = firstShowing(build(false), wrong, Fidelity.STATED, Fidelity.JUNK);
    return plain.isConfirmed() ? plain : firstShowing(build(true), wrong, Fidelity.values());
  }

  /** QEMU would run the instruction, or stop at another that its processor lacks. */
  private Reproduction rejectedByAssembler() throws IOException {
    StandaloneBuild build = build(false);
    compile(build);
    Disassembler.Listing listing = Disassembler.best(options -> run(disassembling(options)));
    String toText =
        build
            .command()
            .replace("-filetype=obj", "-filetype=asm")
            .replace("-o " + OBJECT, "-o " + ASSEMBLY);
    List<String> assemble = new ArrayList<>(List.of(ReportTools.newest("llvm-mc")));
    processor.llcFlags().stream()
        .filter(flag -> flag.startsWith("-m"))
        .forEach(flag -> assemble.add(flag.replace("-mtriple=", "-triple=")));
    assemble.addAll(List.of("-filetype=null", ASSEMBLY));
    List<String> commands = List.of(toText, ShellCommand.of(assemble));
    String errors = run(toText).succeeded() ? run(commands.get(1)).errors() : "";
    return new Reproduction(
        build,
        build.command(),
        disassembling(listing.options()),
        listing.code(),
        Map.of(),
        commands,
        errors,
        errors.contains("instruction requires"));
  }

  /** The last, if none shows the failure. */
  private Reproduction firstShowing(
      StandaloneBuild build, Verdict.Miscompile wrong, Fidelity... fidelities) throws IOException {
    Reproduction last = Reproduction.ofCompiler(build, build.command(), "", false);
    compile(build);
    Path file = folder.resolve(OBJECT);
    byte[] object = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
    for (int i = 0;
        i < fidelities.length && !last.isConfirmed() && ElfFile.recognizes(object);
        i++) {
      Optional<Driver> driver =
          Driver.of(failure, processor, build.symbol(), object, fidelities[i]);
      if (driver.isPresent()) {
        last = tried(build, driver.get(), wrong);
      }
    }
    return last;
  }

  private static String disassembling(List<String> options) {
    List<String> words = new ArrayList<>(List.of(ReportTools.newest("llvm-objdump")));
    words.addAll(options);
    return String.join(" ", words) + " -dr --no-leading-addr " + OBJECT;
  }

  private Reproduction tried(StandaloneBuild build, Driver driver, Verdict.Miscompile wrong)
      throws IOException {
    Disassembler.Listing listing = Disassembler.best(options -> run(disassembling(options)));
    String disassemble = disassembling(listing.options());
    String disassembly = listing.code();
    Map<String, String> files = new LinkedHashMap<>();
    files.put("driver.c", driver.main());
    files.put("call.s", driver.assembly());
    driver.runtime().ifPresent(text -> files.put("runtime.c", text));
    driver.linkerScript().ifPresent(text -> files.put("layout.ld", text));
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    List<String> commands = new ArrayList<>(linking(driver));
    boolean isBuilt = commands.stream().allMatch(command -> run(command).succeeded());
    List<String> starts = starts(wrong);
    String output = "";
    Optional<String> showing = Optional.empty();
    for (int i = 0; isBuilt && showing.isEmpty() && i < starts.size(); i++) {
      Subprocess.Result result = run(starts.get(i));
      if (shows(wrong, result)) {
        showing = Optional.of(starts.get(i));
        output = result.output() + result.errors().replace(" - core dumped", "");
      }
    }
    showing.or(() -> starts.stream().findFirst()).ifPresent(commands::add);
    return new Reproduction(
        build,
        build.command(),
        disassemble,
        disassembly,
        files,
        commands,
        output,
        showing.isPresent());
  }

  private static List<String> linking(Driver driver) {
    List<String> commands = new ArrayList<>();
    String clang = ReportTools.any("clang") + " --target=" + driver.triple() + " -ffreestanding";
    commands.add(clang + " -c call.s driver.c");
    // Only lld 17 and later link big-endian Arm, or the execute-only code of Armv6-M.
    List<String> link = new ArrayList<>(driver.linkerFlags());
    boolean needsNewLinker = link.contains("--be8") || driver.triple().startsWith("thumbv6");
    link.add(0, needsNewLinker ? ReportTools.newest("ld.lld") : ReportTools.any("ld.lld"));
    driver.linkerScript().ifPresent(unused -> link.addAll(List.of("-T", "layout.ld")));
    link.addAll(List.of("call.o", "driver.o", driver.localSymbols().isEmpty() ? OBJECT : EXPORTED));
    if (driver.runtime().isPresent()) {
      commands.add(clang + " -O2 -fno-strict-aliasing -fforce-enable-int128 -c runtime.c");
      link.add("runtime.o");
    }
    if (!driver.localSymbols().isEmpty()) {
      List<String> export = new ArrayList<>(List.of(ReportTools.any("llvm-objcopy")));
      driver.localSymbols().forEach(symbol -> export.add("--globalize-symbol=" + symbol));
      export.addAll(List.of(OBJECT, EXPORTED));
      commands.add(ShellCommand.of(export));
    }
    commands.add(ShellCommand.of(link) + " -o " + PROGRAM);
    return commands;
  }

  /** The processor that runs right code for these flags comes first. */
  private List<String> starts(Verdict.Miscompile wrong) {
    GuestChoice guests = processor.guests();
    String limit = wrong.symptom() == Verdict.Symptom.ENDLESS_LOOP ? "timeout 2 " : "";
    return (processor.llcFlags().equals(processor.preset().llcFlags())
            ? Stream.of(guests.plain(), guests.widest())
            : Stream.of(guests.widest(), guests.plain()))
        .flatMap(each -> ReportTools.qemus(each, processor.vectorBits()))
        .map(qemu -> limit + qemu + " ./" + PROGRAM)
        .distinct()
        .toList();
  }

  /** A signal that the failure lacks may come from a processor that lacks an instruction. */
  private static boolean shows(Verdict.Miscompile wrong, Subprocess.Result run) {
    int status = run.exitCode();
    if (wrong.symptom() == Verdict.Symptom.ENDLESS_LOOP) {
      return status == TIMED_OUT;
    } else if (status == 1) {
      return !run.output().isEmpty();
    } else if (status - KILLED_BY_SIGNAL == SIGILL) {
      return wrong.symptom() == Verdict.Symptom.FAULT && !wrong.actual().matches("SIG(SEGV|BUS).*");
    }
    return run.errors().contains("uncaught target signal")
        && (wrong.symptom() == Verdict.Symptom.FAULT
            || wrong.symptom() == Verdict.Symptom.CALLING_CONVENTION);
  }

  private Subprocess.Result run(String command) {
    return ShellCommand.runIn(folder, command, TOOL_LIMIT);
  }
}
