package dev.miracle.oracle.backend.llc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.run.elf.ElfFile;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.VirtualRegister;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Asks one llc whether the user's flags still give code that the target's guest can call. Flags
 * reach the same end in too many ways for their text to tell.
 */
final class TargetProbe {
  private static final Duration LIMIT = Duration.ofSeconds(30);
  private static final String EMPTY = "define void @probe() { ret void }";
  private static final String FLOATS =
      "define double @probe(float %a, double %b) { ret double %b }";
  private static final String VECTORS =
      "define <4 x i32> @probe(<4 x i32> %a, <4 x i32> %b) { ret <4 x i32> %b }";
  private static final String AS_MIR = "-stop-after=finalize-isel";
  private static final Pattern UNKNOWN_NAME =
      Pattern.compile("('.*') is not a recognized (processor|feature)");
  private static final Pattern LAYOUT = Pattern.compile("target datalayout = \"(.*)\"");

  /** What llc makes of the samples. The layout is empty if it does not take the flags. */
  private record Traits(
      String layout, String instructionSet, boolean passesFloats, boolean passesVectors) {}

  /** Debian takes NEON out of Armv7-A, and LLVM 19 took it out of Armv8-R. */
  private static final Map<String, String> NEON_BY_BUILD =
      Map.of("armv7-a", "armv7a-none-eabihf", "armv8-r", "armv8r-none-eabihf");

  private final Map<List<String>, Boolean> knowsCpu = new ConcurrentHashMap<>();
  private final Map<String, Boolean> hasNeon = new ConcurrentHashMap<>();
  private final String program;
  private final CpuAccount cpu;
  private final Map<List<String>, Traits> byFlags = new ConcurrentHashMap<>();

  TargetProbe(String program, CpuAccount cpu) {
    this.cpu = cpu;
    this.program = program;
  }

  /** Catches a script that stands in for llc and chooses another target unseen. */
  void requireObjectFor(Target target, byte[] output) {
    if (ElfFile.recognizes(output) && !ElfFile.fits(output, target.machine())) {
      throw new EnvironmentException(
          program + " writes objects of another byte order or pointer width than " + target);
    }
  }

  /** A name that llc does not know costs only a warning, and the run would test nothing new. */
  void requireProcessor(Target target) {
    if (!Target.PRESETS.contains(target)) {
      Matcher unknown = UNKNOWN_NAME.matcher(run(target.llcFlags(), EMPTY, AS_MIR).errors());
      if (unknown.find()) {
        throw new EnvironmentException(
            "%s has no %s %s for %s"
                .formatted(program, unknown.group(2), unknown.group(1), target.preset()));
      }
    }
  }

  /** The target with what its version of the architecture implies in this llc. */
  Target asBuilt(Target target) {
    Map<String, List<String>> implied = new HashMap<>();
    NEON_BY_BUILD.forEach(
        (version, triple) -> {
          if (target.machine().pointerType().bits() == Integer.SIZE
              && hasNeon.computeIfAbsent(
                  triple,
                  absent ->
                      output(List.of("-mtriple=" + triple), VECTORS, AS_MIR)
                          .contains("liveins: $q1"))) {
            implied.put(
                version, version.equals("armv8-r") ? List.of("neon", "fp-armv8") : List.of("neon"));
          }
        });
    if (target.hasUnknownCpu()) {
      List<String> flags = List.of("-mtriple=" + target.triple(), "-mcpu=" + target.cpu());
      if (!knowsCpu.computeIfAbsent(
          flags, absent -> !UNKNOWN_NAME.matcher(run(flags, EMPTY, AS_MIR).errors()).find())) {
        // llc then gives it no feature at all.
        implied.put("cpu=" + target.cpu(), List.of());
      } else if (target.machine().pointerType().bits() == Long.SIZE) {
        implied.put("cpu=" + target.cpu(), List.of("neon"));
      }
    }
    // Armv8-R alone must not make a preset another value.
    boolean matters =
        target.hasUnknownCpu() || implied.containsKey("armv7-a") || target.seemsToHave("armv8-r");
    return matters ? target.withAlsoImplied(implied) : target;
  }

  /** Why the function cannot be tested with these arguments, if that is so. */
  Optional<String> obstacle(Target target, List<String> arguments, MachineFunction function) {
    List<String> flags = TargetFlags.among(arguments);
    Target preset = target.preset();
    if (flags.isEmpty() && target.llcFlags().equals(preset.llcFlags())) {
      return Optional.empty();
    }
    Traits asked =
        traits(target, Stream.concat(target.llcFlags().stream(), flags.stream()).toList());
    String cause = flags.isEmpty() ? target.id() : String.join(" ", flags);
    return difference(traits(preset, preset.llcFlags()), asked, function)
        .map(what -> "%s %s, unlike --target %s".formatted(cause, what, preset));
  }

  private static Optional<String> difference(Traits own, Traits asked, MachineFunction function) {
    if (asked.layout.isEmpty()) {
      // Compiling reports the bad flag in llc's own words.
      return Optional.empty();
    } else if (asked.layout.charAt(0) != own.layout.charAt(0)) {
      return Optional.of(asked.layout.startsWith("E") ? "is big-endian" : "is little-endian");
    } else if (!asked.layout.equals(own.layout)) {
      return Optional.of("has the data layout " + asked.layout);
    } else if (!asked.instructionSet.equals(own.instructionSet)) {
      return Optional.of("gives " + asked.instructionSet + " code");
    } else if (own.passesFloats
        && !asked.passesFloats
        && has(function, at -> isFloat(at, function))) {
      return Optional.of("passes no floats in floating-point registers");
    } else if (own.passesVectors && !asked.passesVectors && has(function, TargetProbe::isVector)) {
      return Optional.of("passes no vectors in vector registers");
    }
    return Optional.empty();
  }

  private static boolean has(MachineFunction function, Predicate<Instruction> wanted) {
    for (MachineFunction each : LinkUnit.of(function).functions()) {
      for (Block block : each.blocks()) {
        for (Instruction at : block) {
          if (wanted.test(at)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean isFloat(Instruction at, MachineFunction function) {
    PhysicalRegister sample = function.machine().floatArgumentRegisters(Integer.SIZE).get(0);
    return (at.opcode() instanceof GenericOpcode opcode
            && opcode.computesWithFloats()
            && (opcode.domain() == Domain.FLOAT || opcode.form() == Form.ATOMIC_UPDATE))
        || IntStream.range(0, at.operandCount())
            .mapToObj(at::operand)
            .anyMatch(it -> it instanceof PhysicalRegister r && sample.bank().equals(r.bank()));
  }

  private static boolean isVector(Instruction at) {
    return IntStream.range(0, at.operandCount())
        .mapToObj(at::operand)
        .anyMatch(
            it ->
                (it instanceof VirtualRegister value && value.type().isVector())
                    || (it instanceof PhysicalRegister register && register.bits() > Long.SIZE));
  }

  private Traits traits(Target target, List<String> flags) {
    return byFlags.computeIfAbsent(flags, absent -> ask(target, flags));
  }

  private Traits ask(Target target, List<String> flags) {
    return new Traits(
        LAYOUT
            .matcher(output(flags, EMPTY, AS_MIR))
            .results()
            .map(match -> match.group(1))
            .findFirst()
            .orElse(""),
        target.architecture().instructionSetOf(output(flags, EMPTY, "-filetype=asm")),
        output(flags, FLOATS, AS_MIR).contains("liveins: $d1"),
        output(flags, VECTORS, AS_MIR).contains("liveins: $q1"));
  }

  private String output(List<String> flags, String ir, String form) {
    Subprocess.Result result = run(flags, ir, form);
    return result.succeeded() ? result.output() : "";
  }

  private Subprocess.Result run(List<String> flags, String ir, String form) {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(flags);
    command.addAll(List.of("-x=ir", form, "-o", "-"));
    return cpu.charge(Subprocess.runForked(command, ir.getBytes(UTF_8), LIMIT, LIMIT));
  }
}
