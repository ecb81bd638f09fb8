package dev.miracle.fuzz.testing;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.mir.FunctionViews;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Assertions;

/** Backends with bugs, and cases that show them. */
public final class Bugs {
  public static final Path PLANTED =
      Path.of("src/test/resources/dev/miracle/fuzz/triage/two-bugs.rules");
  private static final List<GenericOpcode> HARMLESS = List.of(G_ADD, G_XOR, G_MUL, G_OR, G_AND);
  private static final int PADDING = 64;

  private Bugs() {}

  public static Backend planted() {
    return new BuiltInBackend(Selector.of(Target.AARCH64.machine(), List.of(PLANTED)));
  }

  public static Backend llc(String program) {
    return LlcBackend.open(LlcOptions.of(Tools.require(program)));
  }

  public static Path llvmFile(String name) {
    return Path.of("..", "corpus", "aarch64", "llvm-bugs", name + ".mir");
  }

  public static Case llvm(String name) {
    return CaseFile.read(llvmFile(name), null).cases().get(0);
  }

  /** A function that computes the 32-bit %r from the arguments %a and %b. */
  public static Case computing(String lines) {
    return parse(
        "%a:_(s32) = COPY $w0\n%b:_(s32) = COPY $w1\n"
            + lines
            + "\n$w0 = COPY %r\nRET_ReallyLR implicit $w0");
  }

  public static Case parse(String body) {
    return new Case(Target.AARCH64, Mir.function(body));
  }

  public static Case shift(int amount) {
    return computing("%n:_(s32) = G_CONSTANT i32 " + amount + "\n%r:_(s32) = G_LSHR %a, %n");
  }

  public static Case maximum() {
    return computing("%r:_(s32) = G_UMAX %a, %b");
  }

  public static Failure failure(Oracle oracle, Case subject) {
    Verdict verdict = oracle.judge(subject);
    Assertions.assertTrue(Failure.isBackendFault(verdict), verdict::toString);
    return Failure.of(subject, verdict);
  }

  /** The case with random arithmetic mixed into its result. Stated results no longer hold. */
  public static Case padded(Case subject, long seed) {
    MachineFunction function = subject.function().copy();
    List<Instruction> all = FunctionViews.instructions(function);
    Instruction result = all.get(all.size() - 2);
    Type type = result.type(1);
    PhysicalRegister spare = function.machine().argumentRegisters(type.bits()).get(7);
    function.blocks().get(0).liveIns().add(spare);
    Builder builder = new Builder(result.block()).before(result);
    Random random = new Random(seed);
    List<VirtualRegister> noise = new ArrayList<>(List.of(builder.build(COPY, type, spare)));
    // An addition would take the instruction under test into its own operand.
    VirtualRegister mixed = builder.build(G_BSWAP, type, result.register(1));
    while (function.instructionCount() < all.size() + PADDING) {
      VirtualRegister other =
          random.nextBoolean()
              ? builder.constant(type, random.nextInt(1000))
              : noise.get(random.nextInt(noise.size()));
      GenericOpcode opcode = HARMLESS.get(random.nextInt(HARMLESS.size()));
      noise.add(builder.binary(opcode, noise.get(noise.size() - 1), other));
      mixed =
          builder.binary(random.nextBoolean() ? G_ADD : G_XOR, mixed, noise.get(noise.size() - 1));
    }
    result.setOperand(1, mixed);
    Case padded = new Case(subject.target(), function);
    return subject.inputs().isEmpty() ? padded : padded.withInput(subject.inputs().get(0).input());
  }
}
