package dev.miracle.selector.testing;

import dev.miracle.selector.arm.isa.Arm;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs LLVM's tools for an Arm machine. */
public final class ArmTools {
  private static final Map<Arm, List<String>> TRIPLES =
      Map.of(
          Arm.ARM, List.of("armv7a-linux-gnueabihf", "+hwdiv-arm,+vfp4"),
          Arm.THUMB2, List.of("thumbv7a-linux-gnueabihf", "+hwdiv,+vfp4"),
          Arm.MVE, List.of("thumbv8.1m.main-none-eabihf", "+mve.fp"),
          Arm.MVE_BE, List.of("thumbebv8.1m.main-none-eabihf", "+mve.fp"));

  private ArmTools() {}

  /** The output of {@code llc} or {@code llvm-mc}, which has to succeed. */
  public static String llvm(String program, Arm machine, String input, String... arguments) {
    List<String> triple = TRIPLES.get(machine);
    Stream<String> target =
        Stream.of(
            (program.startsWith("llc") ? "-mtriple=" : "-triple=") + triple.get(0),
            "-mattr=" + triple.get(1));
    return Tools.output(
        input, program, Stream.concat(target, Stream.of(arguments)).toArray(String[]::new));
  }

  /** The file as llc prints it again, which LLVM's machine verifier has to accept. */
  public static String verify(Arm machine, String mir) {
    return llvm(
        "llc-22", machine, mir, "-x=mir", "-run-pass=none", "-verify-machineinstrs", "-o=-");
  }
}
