package dev.miracle.oracle.backend.llc;

import static dev.miracle.oracle.target.Target.AARCH64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.CompiledBatch;
import dev.miracle.oracle.backend.Configuration;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LlcBackendTest {
  private static final MachineFunction GOOD = function("%r:_(s64) = G_ADD %a, %a");
  private static final MachineFunction MARKED = function("%r:_(s64) = G_BSWAP %a");
  private static final MachineFunction NEW_OPCODE = function("%r:_(s64) = G_ABDS %a, %a");
  private static final MachineFunction NEW_FLAG = function("%r:_(s64) = disjoint G_OR %a, %a");
  private static final MachineFunction ILL_TYPED =
      function("%n:_(s32) = G_TRUNC %a\n%r:_(s64) = G_ADD %a, %n");
  private static final MachineFunction ILLEGAL =
      function("%w:_(s256) = G_SEXT %a\n%q:_(s256) = G_SDIVFIX %w, %w, 3\n%r:_(s64) = G_TRUNC %q");

  /** Makes LLVM 14's instruction selection crash. */
  private static final MachineFunction CRASHING =
      function(
          """
          %f:_(s64) = COPY $d0
          %c:_(s1) = G_FCMP floatpred(true), %f(s64), %f
          %b:_(s64) = COPY $x1
          %r:_(s64) = G_SELECT %c(s1), %a, %b\
          """);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(LlcOptions.Isel.class)
  void itsConfigurationOpensTheSameBackend(LlcOptions.Isel isel) {
    LlcOptions options =
        open("llc-22")
            .options()
            .withIsel(isel)
            .withOpt(1)
            .withArgument("-mattr=+lse")
            .withTimeout(Duration.ofSeconds(7));
    Configuration configuration = LlcBackend.open(options).configuration();

    assertThat(LlcOptions.from(configuration)).isEqualTo(options);
    assertThat(configuration.selector()).isIn(Configuration.SELECTORS);
    assertThat(configuration.release()).startsWith("22.");
  }

  @Test
  void theCodeBeforeTheIrTranslatorIsIr() {
    IrModule module = IrParser.parse("f.ll", "define i32 @f(i32 %a) {\n  ret i32 %a\n}\n");
    IrProgram program =
        new IrProgram(new IrSource(module, null, Target.AARCH64, List.of("-global-isel")), "f");
    String before =
        open("llc-22")
            .pipeline(Target.AARCH64)
            .dumpBefore(new Pipeline.Culprit("irtranslator", null, null, null, ""), program)
            .orElseThrow();

    assertThat(IrParser.parse("before.ll", before).function("f")).isPresent();
  }

  @Test
  void aBatchIsChargedToTheBackendThatItCameFromAndToNoOther() {
    LlcBackend llc = open("llc-22");
    LlcBackend other = open("llc-22");
    Duration before = llc.childCpuTime();
    Duration otherBefore = other.childCpuTime();

    CompiledBatch batch =
        llc.withTimeLimit(Duration.ofSeconds(5))
            .compileBatch(AARCH64, MirProgram.all(List.of(GOOD)), () -> {});

    assertThat(batch.childCpuTime()).isPositive();
    assertThat(llc.childCpuTime()).isGreaterThanOrEqualTo(before.plus(batch.childCpuTime()));
    assertThat(other.childCpuTime()).isEqualTo(otherBefore);
  }

  @ParameterizedTest
  @ValueSource(strings = {"llc-14", "llc-19", "llc-22"})
  void chargesEachRefusalToItsFunction(String program) {
    List<MachineFunction> batch = List.of(GOOD, ILL_TYPED, GOOD, ILLEGAL, GOOD);
    String before = MirPrinter.print(batch);
    List<Compilation> results = open(program).compile(AARCH64, MirProgram.all(batch));
    assertThat(kinds(results))
        .containsExactly("Code", "Unsupported", "Code", "Unsupported", "Code");
    assertThat(results.get(1)).asString().contains("rejects", "Type mismatch");
    assertThat(results.get(3)).asString().contains("unable to legalize instruction G_");
    assertThat(MirPrinter.print(batch)).isEqualTo(before);
  }

  @Test
  void aRefusalIsNoCodeEvenWhereAScriptHidesTheRemark() throws IOException {
    LlcBackend silent = around("llc-22", "fi; exec 2>/dev/null; if false; then :");

    assertThat(kinds(silent.compile(AARCH64, MirProgram.all(List.of(ILLEGAL, GOOD)))))
        .containsExactly("Unsupported", "Code");
  }

  @Test
  void probesWhatEachReleaseKnows() {
    List<MachineFunction> samples = List.of(GOOD, NEW_FLAG, NEW_OPCODE, ILLEGAL);
    assertThat(accepts("llc-14", samples)).containsExactly(true, false, false, false);
    assertThat(accepts("llc-19", samples)).containsExactly(true, true, false, false);
    assertThat(accepts("llc-22", samples)).containsExactly(true, true, true, false);
  }

  @Test
  void anUnknownOpcodeCostsOneRunHoweverOftenItOccurs() throws IOException {
    LlcBackend llc = around("llc-14", "");
    assertThat(kinds(llc.compile(AARCH64, MirProgram.all(Collections.nCopies(50, NEW_OPCODE)))))
        .containsOnly("Unsupported");
    assertThat(functionsPerRun()).hasSize(1);
  }

  @Test
  void anUnknownOpcodeInACalleeCostsOneRunToo() throws IOException {
    String caller = Mir.file("BL @g, csr_aarch64_aapcs, implicit-def $lr\nRET_ReallyLR");
    String callee = MirPrinter.print(List.of(NEW_OPCODE)).replaceFirst("name: +f", "name: g");
    LlcBackend llc = around("llc-14", "");

    List<Compilation> results =
        llc.compile(AARCH64, MirProgram.all(Collections.nCopies(50, Mir.parse(caller + callee))));

    assertThat(results).allSatisfy(result -> assertThat(result).asString().contains("G_ABDS"));
    assertThat(functionsPerRun()).hasSize(1);
  }

  @Test
  void frequentCrashesKeepTheWorkLinear() throws IOException {
    List<MachineFunction> batch =
        IntStream.range(0, 600).mapToObj(i -> i % 30 == 29 ? CRASHING : GOOD).toList();
    List<Compilation> results = around("llc-14", "").compile(AARCH64, MirProgram.all(batch));
    assertThat(kinds(results))
        .isEqualTo(batch.stream().map(f -> f == GOOD ? "Code" : "Crash").toList());
    assertThat(((Compilation.Crash) results.get(29)).pass()).isEqualTo("InstructionSelect");
    assertThat(functionsPerRun()).hasSizeLessThan(25);
    assertThat(functionsPerRun().stream().mapToInt(count -> count).sum())
        .isLessThan(5 * batch.size());
  }

  @Test
  void functionsLikeThoseThatCrashedAreKeptFromTheOthers() throws IOException {
    List<MachineFunction> batch =
        IntStream.range(0, 600).mapToObj(i -> i % 150 == 149 ? CRASHING : GOOD).toList();
    LlcBackend llc = around("llc-14", "");
    llc.compile(AARCH64, MirProgram.all(batch));
    Files.delete(folder.resolve("llc.runs"));

    assertThat(kinds(llc.compile(AARCH64, MirProgram.all(batch))))
        .isEqualTo(batch.stream().map(f -> f == GOOD ? "Code" : "Crash").toList());
    assertThat(functionsPerRun().stream().mapToInt(count -> count).sum()).isLessThan(620);
  }

  @Test
  void findsACulpritThatLlcDoesNotName() throws IOException {
    LlcBackend llc = around("llc-22", "kill -s SEGV $$");
    assertThat(kinds(llc.compile(AARCH64, MirProgram.all(List.of(GOOD, GOOD, GOOD, MARKED, GOOD)))))
        .containsExactly("Code", "Code", "Code", "Crash", "Code");
  }

  @Test
  void chargesAHangToItsFunction() throws IOException {
    LlcBackend llc = around("llc-22", "while :; do :; done");
    LlcBackend hasty = llc.with(llc.options().withTimeout(Duration.ofMillis(500)));
    assertThat(kinds(hasty.compile(AARCH64, MirProgram.all(List.of(GOOD, MARKED)))))
        .containsExactly("Code", "Hang");
  }

  @Test
  void aSlowFunctionIsNoHangEvenAfterARealOne() throws IOException {
    LlcBackend llc =
        around(
            "llc-22",
            """
            limit=1; grep -q G_CTPOP "$0.in" && limit=60
            echo 'remark: 0 stack bytes in function' >&2
            name=$(awk '/^name:/ { f = $2 } /G_BSWAP/ { print f; exit }' "$0.in")
            echo "Running pass 'Legalizer' on function '@$name'" >&2
            timeout $limit sh -c 'while :; do :; done'; [ $? = 124 ] || exit 1\
            """);
    MachineFunction endless = function("%s:_(s64) = G_BSWAP %a\n%r:_(s64) = G_CTPOP %s");

    assertThat(kinds(llc.compile(AARCH64, MirProgram.all(List.of(endless, MARKED, GOOD)))))
        .containsExactly("Hang", "Code", "Code");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-aarch64prelegalizercombiner-disable-rule=none", "-code-model=kernel"})
  void anOptionThatKillsLlcIsNoCrash(String option) {
    LlcBackend llc = open("llc-22");
    LlcBackend misused = llc.with(llc.options().withArgument(option));
    assertThatThrownBy(() -> misused.compile(AARCH64, MirProgram.all(List.of(GOOD))))
        .isInstanceOf(EnvironmentException.class)
        .hasMessageContaining("check --llc-arg");
  }

  @Test
  void stopsAnLlcThatEatsMemory() throws IOException {
    // With no newline to find, tail keeps all that it reads.
    LlcBackend llc = around("llc-22", "head -c 3G /dev/zero | tail > /dev/null");
    LlcBackend patient = llc.with(llc.options().withTimeout(Duration.ofMinutes(1)));
    assertThat(patient.compile(AARCH64, MirProgram.all(List.of(MARKED))).get(0))
        .isEqualTo(new Compilation.Hang("llc", "over 2048 MiB of memory"));
  }

  @Test
  void aBrokenSetUpIsNoVerdict() {
    assertThatThrownBy(() -> LlcBackend.open(LlcOptions.of(folder.resolve("absent").toString())))
        .isInstanceOf(EnvironmentException.class)
        .hasMessageContaining("absent: No such file");
    assertThatThrownBy(() -> open("true")).hasMessageContaining("is no llc");
    LlcBackend llc = open("llc-22");
    LlcBackend misused = llc.with(llc.options().withArgument("-no-such-option"));
    assertThatThrownBy(() -> misused.compile(AARCH64, MirProgram.all(List.of(GOOD))))
        .isInstanceOf(EnvironmentException.class)
        .hasMessageContaining("-no-such-option");
  }

  private static MachineFunction function(String computation) {
    return Mir.function(
        "%a:_(s64) = COPY $x0\n" + computation + "\n$x0 = COPY %r\nRET_ReallyLR implicit $x0\n");
  }

  private static List<Boolean> accepts(String program, List<MachineFunction> samples) {
    return kinds(open(program).compile(AARCH64, MirProgram.all(samples))).stream()
        .map("Code"::equals)
        .toList();
  }

  private static LlcBackend open(String program) {
    return LlcBackend.open(LlcOptions.of(Tools.require(program)));
  }

  /** The real llc behind a script that counts its work, and misbehaves on {@link #MARKED}. */
  private LlcBackend around(String program, String misbehaviour) throws IOException {
    Path script = folder.resolve("llc");
    Files.writeString(
        script,
        """
        #!/bin/sh
        [ "$1" = --version ] && exec %1$s --version
        case $* in *-run-pass=none*) exec %1$s "$@" ;; esac
        cat > "$0.in"
        grep -c '^name:' "$0.in" >> "$0.runs"
        if grep -q G_BSWAP "$0.in"; then :
          %2$s
        fi
        exec %1$s "$@" < "$0.in"
        """
            .formatted(Tools.require(program), misbehaviour));
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    return LlcBackend.open(LlcOptions.of(script.toString()));
  }

  private List<Integer> functionsPerRun() throws IOException {
    return Files.readAllLines(folder.resolve("llc.runs")).stream().map(Integer::valueOf).toList();
  }

  private static List<String> kinds(List<Compilation> results) {
    return results.stream().map(result -> result.getClass().getSimpleName()).toList();
  }
}
