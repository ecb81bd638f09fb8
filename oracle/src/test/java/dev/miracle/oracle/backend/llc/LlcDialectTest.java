package dev.miracle.oracle.backend.llc;

import static dev.miracle.oracle.target.Target.AARCH64;
import static dev.miracle.oracle.target.Target.ARM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.CaseWriter;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.Dialect;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LlcDialectTest {
  private static final MachineFunction MIXED =
      Mir.function(
          """
          liveins: $w0, $s0
          %a:_(s32) = COPY $w0
          %b:_(s32) = COPY $s0
          %n:_(s32) = G_CTTZ_ZERO_UNDEF %a(s32)
          %f:_(s32) = G_FADD %n, %b
          %r:_(s32) = G_MUL %f, %a
          $w0 = COPY %r(s32)
          RET_ReallyLR implicit $w0
          """);

  private static final String EACH_KIND_OF_OPERATION =
      """
      define float @f(float %a, half %h, double %d, i32 %i, i64 %l, ptr %p, <4 x half> %v) {
        %load = load float, ptr %p
        %pow = call float @llvm.powi.f32.i32(float %load, i32 %i)
        %scaled = call float @llvm.ldexp.f32.i32(float %pow, i32 %i)
        %parts = call {float, i32} @llvm.frexp.f32.i32(float %scaled)
        %fraction = extractvalue {float, i32} %parts, 0
        %less = fcmp olt float %fraction, %a
        %nan = call i1 @llvm.is.fpclass.f64(double %d, i32 3)
        %both = and i1 %less, %nan
        %wide = fpext half %h to float
        %choice = select i1 %both, float %wide, float 1.0
        %frozen = freeze float %choice
        %whole = fptosi float %frozen to i32
        %rounded = call i64 @llvm.lround.i64.f64(double %d)
        %count = call i32 @llvm.ctlz.i32(i32 %whole, i1 true)
        %back = uitofp i32 %count to half
        %set = insertelement <4 x half> %v, half %back, i64 %rounded
        %mixed = shufflevector <4 x half> %set, <4 x half> %v, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
        %sum = call half @llvm.vector.reduce.fadd.v4f16(half %h, <4 x half> %mixed)
        %most = call half @llvm.vector.reduce.fmax.v4f16(<4 x half> %mixed)
        %lane = extractelement <4 x half> %mixed, i64 %l
        %fused = call half @llvm.fma.f16(half %sum, half %most, half %lane)
        store volatile half %fused, ptr %p
        store atomic float %frozen, ptr %p monotonic, align 4
        %bits = bitcast float %frozen to i32
        %flipped = xor i32 %bits, %count
        %result = bitcast i32 %flipped to float
        ret float %result
      }
      """;

  @TempDir Path folder;

  private static LlcBackend open(String program) {
    return LlcBackend.open(LlcOptions.of(Tools.require(program)));
  }

  private LlcBackend claiming(int release, String program) throws IOException {
    Path script = folder.resolve("llc" + release);
    Files.writeString(
        script,
        """
        #!/bin/sh
        [ "$1" = --version ] && exec echo LLVM version %d.0.0git
        exec '%s' "$@"
        """
            .formatted(release, Tools.require(program)));
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return LlcBackend.open(LlcOptions.of(script.toString()));
  }

  @Test
  void theDialectComesFromTheProgramAndTheTargetButNotTheVersion() throws IOException {
    LlcBackend newer = claiming(22, "llc-23");
    LlcBackend older = claiming(23, "llc-22");

    assertThat(newer.sourceFormat().dialect(AARCH64)).isEqualTo(new Dialect(true, true));
    assertThat(newer.sourceFormat().dialect(ARM)).isEqualTo(new Dialect(false, true));
    assertThat(older.sourceFormat().dialect(AARCH64)).isEqualTo(Dialect.PLAIN);
    assertThat(newer.compile(AARCH64, MirProgram.all(List.of(MIXED))))
        .hasOnlyElementsOfType(Compilation.Code.class);
    assertThat(older.compile(AARCH64, MirProgram.all(List.of(MIXED))))
        .hasOnlyElementsOfType(Compilation.Code.class);
  }

  @Test
  void llc23IsForked() {
    LlcBackend llc = open("llc-23");
    llc.compile(AARCH64, MirProgram.all(List.of(MIXED)));
    assertThat(Subprocess.cannotFork(llc.options().program())).isFalse();
  }

  @Test
  void theKindsAreThoseOfTheTranslator() {
    LlcBackend llc = open("llc-23");
    List<String> command =
        List.of(
            llc.options().program(),
            "-mtriple=aarch64-linux-gnu",
            "-global-isel",
            "-stop-after=irtranslator");
    MachineFunction translated =
        Mir.parse(
            Subprocess.run(
                    command,
                    EACH_KIND_OF_OPERATION.getBytes(StandardCharsets.UTF_8),
                    Duration.ofSeconds(10))
                .output());
    MachineFunction plain = Mir.parse(MirPrinter.print(translated));

    assertThat(Dialect.of(plain)).isEqualTo(Dialect.PLAIN);
    assertThat(kinds(Mir.parse(llc.source(Target.AARCH64, new MirProgram(plain)))))
        .hasSizeGreaterThan(20)
        .isEqualTo(kinds(translated));
  }

  private static List<String> kinds(MachineFunction function) {
    List<String> lines = new ArrayList<>();
    for (Instruction instruction : function.blocks().get(0)) {
      if (instruction.opcode() != GenericOpcode.COPY) {
        lines.add(instruction.opcode() + " " + instruction.statedKinds());
      }
    }
    return lines;
  }

  @Test
  void aCommandGivesThePathOfAnLlcThatOnlyMiracleFinds() {
    String path = Tools.require("llc-23");
    boolean isUnpacked = path.equals(System.getenv("MIRACLE_TOOLS") + "/llc-23");

    assertThat(LlcBackend.open(LlcOptions.of("llc-23")).command(AARCH64, new MirProgram(MIXED)))
        .startsWith(isUnpacked ? path : "llc-23");
    assertThat(LlcBackend.open(LlcOptions.of("llc-22")).command(AARCH64, new MirProgram(MIXED)))
        .startsWith("llc-22");
  }

  @Test
  void aCaseThatIsWrittenForAnLlcCompilesWithoutMiracle() {
    LlcBackend llc = open("llc-23");
    String text =
        CaseWriter.write(new Case(AARCH64, MIXED), List.of(), llc.sourceFormat().dialect(AARCH64));
    List<String> command = llc.command(AARCH64, new MirProgram(MIXED));
    String[] arguments = command.subList(1, command.size()).toArray(String[]::new);

    assertThat(Tools.output(text, "llc-23", arguments))
        .contains("fadd", "mul")
        .doesNotContain("fallback");
  }
}
