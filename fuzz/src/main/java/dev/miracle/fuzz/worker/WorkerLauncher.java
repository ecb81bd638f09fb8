package dev.miracle.fuzz.worker;

import com.code_intelligence.jazzer.sanitizers.Constants;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.generate.Generator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Prepares a worker's folder, and starts its JVM with Jazzer set up for speed and repeatability.
 */
final class WorkerLauncher {
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xms160m",
          "-Xmx512m",
          "-XX:+UseSerialGC",
          // What outlives two collections is part of a batch, and stays until that ends.
          "-XX:MaxTenuringThreshold=1",
          "-XX:-UsePerfData",
          "-XX:+UseTransparentHugePages",
          // The hot code is wide and flat. Inlining less takes a quarter of the JIT's time.
          "-XX:FreqInlineSize=50",
          "-XX:MaxInlineLevel=5",
          "-XX:InlineSmallCode=500",
          "-Xlog:disable",
          // Jazzer attaches its agent to its own process, and scans every module that it can see.
          "-Djdk.attach.allowAttachSelf=true",
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:+EnableDynamicAgentLoading",
          "--limit-modules=java.base,java.instrument,java.logging,jdk.attach,jdk.management,jdk.unsupported");

  private static final List<String> LIBFUZZER_OPTIONS =
      List.of(
          "-max_len=" + Generator.USEFUL_BYTES,
          "-len_control=0",
          "-reduce_inputs=0",
          // Hit counts would reward sheer size, and so fill the corpus with the widest types.
          "-use_counters=0",
          "-timeout=0",
          // libFuzzer takes the peak of the parent, which Linux hands on, for the worker's own.
          "-rss_limit_mb=0",
          "-report_slow_units=1000000",
          "-detect_leaks=0",
          "-verbosity=0");

  /**
   * Parts of the selector whose edges every function takes alike. Counting them would cost a sixth
   * of the loop. What the rule engine does is told by the rules that fire.
   */
  private static final List<String> MACHINERY =
      Stream.of(
              "mir.**",
              "rules.**",
              "aarch64.isa.**",
              "arm.isa.**",
              "combine.Combiner",
              "combine.AvailableValues",
              "select.Bank*",
              "select.InstructionSelector",
              "regalloc.FixedRanges",
              "regalloc.Live*",
              "regalloc.Mentions",
              "regalloc.Occupancy",
              "regalloc.Timeline",
              "regalloc.Webs")
          .map(name -> "dev.miracle.selector." + name)
          .toList();

  private static final List<String> COVERAGE_OPTIONS =
      List.of(
          "--trace=cov",
          "--instrumentation_includes=dev.miracle.selector.**",
          "--instrumentation_excludes=" + String.join(File.pathSeparator, MACHINERY),
          // Hooks look for vulnerabilities and compared strings, and would rewrite every class.
          "--custom_hook_excludes=**",
          "--disabled_hooks=" + String.join(File.pathSeparator, Constants.SANITIZER_HOOK_NAMES));

  private WorkerLauncher() {}

  static Path log(Path folder) {
    return folder.resolve("log");
  }

  static Path inputs(Path folder) {
    return folder.resolve("inputs");
  }

  static Path scratch(Path folder) {
    return folder.resolve("tmp");
  }

  /** Deletes the temporary files of a worker that has ended. */
  static void cleanUp(Path folder, Process ended) {
    Disk.delete(scratch(folder));
    // The socket through which Jazzer has attached. HotSpot ignores java.io.tmpdir for it.
    new File("/tmp/.java_pid" + ended.pid()).delete();
  }

  static Process start(WorkerProtocol.Assignment assignment) throws IOException {
    Path folder = Path.of(assignment.folder());
    SplittableRandom random = new SplittableRandom(assignment.seed());
    List<String> command = new ArrayList<>();
    // In a session of its own, Ctrl-C cannot kill its QEMU or llc, which would look like a failure.
    command.add("setsid");
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_OPTIONS);
    // A worker ends by a halt or a kill, and so never deletes what Jazzer has unpacked.
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(scratch(folder)));
    if (assignment.task().brief()) {
      // The optimizing compiler would cost more than it gives back.
      command.add("-XX:TieredStopAtLevel=1");
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Worker.class.getName()));
    command.add("--target_class=" + Worker.class.getName());
    command.add("--reproducer_path=" + folder);
    command.addAll(
        assignment.task().isInstrumented() ? COVERAGE_OPTIONS : List.of("--hooks=false"));
    command.addAll(LIBFUZZER_OPTIONS);
    // This goes by the clock, and so would make repeatable runs differ.
    command.add("-reload=" + (assignment.job().steers() ? LateFeedback.RELOAD_SECONDS : 0));
    command.add("-seed=" + random.nextInt(1, Integer.MAX_VALUE));
    command.add("-artifact_prefix=" + folder + File.separator);
    command.add(Files.createDirectories(inputs(folder)).toString());
    command.add(writeSeeds(folder.resolve("seeds"), random).toString());
    return new ProcessBuilder(command)
        .redirectError(ProcessBuilder.Redirect.appendTo(log(folder).toFile()))
        .start();
  }

  /** libFuzzer sorts its seeds by size, so different sizes make their order certain. */
  private static Path writeSeeds(Path folder, SplittableRandom random) throws IOException {
    Files.createDirectories(folder);
    for (int size = Generator.USEFUL_BYTES / 2; size <= Generator.USEFUL_BYTES; size++) {
      byte[] bytes = new byte[size];
      random.nextBytes(bytes);
      Files.write(folder.resolve(Integer.toString(size)), bytes);
    }
    return folder;
  }
}
