package dev.miracle.oracle.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.process.InstalledTools;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CoverageTest {
  private static final Target TARGET = Target.AARCH64;
  private static final String SUM = function("i32", "add i32 %a, %b");
  private static final String QUOTIENT = function("double", "fdiv double %a, %b");

  @TempDir Path folder;

  private static String function(String type, String operation) {
    return "define %1$s @f(%1$s %%a, %1$s %%b) {\n  %%r = %2$s\n  ret %1$s %%r\n}\n"
        .formatted(type, operation);
  }

  private static Program program(String text) {
    return new IrProgram(new IrSource(IrParser.parse("f.ll", text), null, TARGET, List.of()), "f");
  }

  private static Backend llc(String name) {
    return LlcBackend.open(LlcOptions.of(Tools.require(name)));
  }

  private Coverage coverageOf(CodeMap map) throws IOException {
    map.writePlan(folder.resolve("log"));
    return new Coverage(folder.resolve("log"), TARGET);
  }

  private static byte[] code(Backend backend, Program program) {
    return ((Compilation.Code) backend.compile(TARGET, List.of(program)).get(0)).code().bytes();
  }

  @ParameterizedTest
  @ValueSource(strings = {"llc-14", "llc-19", "llc-22", "llc-23"})
  void theFunctionOfABatchThatReachesSomethingNewGetsTheCredit(String name) throws IOException {
    Backend llc = llc(name);
    CodeMap map = llc.codeMap();
    try (Coverage coverage = coverageOf(map)) {
      Backend covered = llc.covering(coverage);
      covered.compile(TARGET, List.of(program(SUM), program(SUM), program(SUM)));
      assertThat(coverage.takeNews()).hasSizeBetween(10_000, map.blockCount() / 10);
      Map<Integer, String> instructions = coverage.instructions(map);
      assertThat(instructions).containsValues("ADDWrs", "FDIVDrr").doesNotContainValue("G_ADD");

      List<Program> batch = List.of(program(SUM), program(QUOTIENT), program(SUM));
      covered.compile(TARGET, batch);
      int[] firsts = coverage.takeFirsts(batch.get(1));
      assertThat(firsts).hasSizeGreaterThan(200);
      assertThat(Arrays.stream(firsts).mapToObj(instructions::get)).contains("FDIVDrr");
      // A few blocks depend on addresses, and on the size of the module.
      assertThat(coverage.takeFirsts(batch.get(0))).hasSizeLessThan(firsts.length / 4);
      assertThat(code(covered, program(QUOTIENT))).isEqualTo(code(llc, program(QUOTIENT)));
    }
  }

  @Test
  void aCrashLooksTheSameAndLosesNoBlocks() throws IOException {
    Program crashing =
        program(
            """
            define <16 x i8> @f(<16 x i8> %a) {
              %r = call <16 x i8> @llvm.aarch64.crypto.aesmc(<16 x i8> %a)
              ret <16 x i8> %r
            }
            declare <16 x i8> @llvm.aarch64.crypto.aesmc(<16 x i8>)
            """);
    Backend llc = llc("llc-22");
    Compilation.Crash plain = (Compilation.Crash) llc.compile(TARGET, List.of(crashing)).get(0);
    try (Coverage coverage = coverageOf(llc.codeMap())) {
      List<Compilation> results =
          llc.covering(coverage).compile(TARGET, List.of(program(SUM), crashing));
      assertThat(results.get(0)).isInstanceOf(Compilation.Code.class);
      assertThat((Compilation.Crash) results.get(1))
          .returns(plain.pass(), Compilation.Crash::pass)
          .returns(plain.signature(), Compilation.Crash::signature);
      assertThat(coverage.takeFirsts(crashing)).isNotEmpty();
    }
  }

  @Test
  void aScriptHasNoBlocks() throws IOException {
    Path script = Files.writeString(folder.resolve("llc"), "#!/bin/sh\nexec llc-22 \"$@\"\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    assertThatThrownBy(() -> CodeMap.of(script.toString()))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("is a script");
  }

  @Test
  void aDamagedOrUnwritableCacheGivesTheSameBlocks() throws IOException {
    Executable program = new Executable(InstalledTools.find(Tools.require("llc-22")).orElseThrow());
    ByteBuffer expected = BlockTable.of(program).bytes();
    BlockCache cache = new BlockCache(folder.resolve("cache"));
    cache.tableOf(program, 1);
    Path stored = folder.resolve("cache/0000000000000001-" + BlockTable.VERSION);
    assertThat(cache.tableOf(program, 1).bytes()).isEqualTo(expected).matches(ByteBuffer::isDirect);
    byte[] damaged = Files.readAllBytes(stored);
    damaged[damaged.length - 1] ^= 1;
    Files.write(stored, damaged);
    assertThat(cache.tableOf(program, 1).bytes()).isEqualTo(expected);
    assertThat(new BlockCache(stored.resolve("below-a-file")).tableOf(program, 1).bytes())
        .isEqualTo(expected);
  }

  @Test
  void functionsThatHaveOnlyMovedAreNotChanged() throws IOException {
    Executable program = new Executable(InstalledTools.find(Tools.require("llc-22")).orElseThrow());
    Map<Integer, Set<ByteBuffer>> codeByHash = new HashMap<>();
    for (Executable.Range range : program.functions()) {
      codeByHash
          .computeIfAbsent(FunctionCode.decode(program, range).hash(), hash -> new HashSet<>())
          .add(program.from(range.start()).limit(range.end() - range.start()));
    }
    // Instances of one template differ only in what they call, and in their distance from it.
    assertThat(codeByHash.values()).anyMatch(alike -> alike.size() > 1).hasSizeGreaterThan(50);
  }

  @Test
  void aFunctionThatCallsAnotherIsChangedAndItsCallerIsNot() throws IOException {
    CodeMap before = programCalling("one");
    CodeMap after = programCalling("two");
    assertThat(after.changedSince(before))
        .map(function -> after.names().get(function).plain())
        .containsExactly("middle");
  }

  private CodeMap programCalling(String callee) throws IOException {
    String source =
        """
        int one(int x) { return x + 1; }
        int two(int x) { return x * 2; }
        int middle(int x) { return %s(x); }
        int main(void) { return middle(3); }
        """;
    Path program = folder.resolve(callee);
    Tools.output(source.formatted(callee), "clang", "-x", "c", "-", "-o", program.toString());
    return new CodeMap(List.of(new Executable(program)), new BlockCache(folder.resolve("cache")));
  }

  @ParameterizedTest
  @CsvSource({
    "_ZN4llvm12SelectionDAG7getNodeEjRKNS_5SDLocE, SelectionDAG::getNode, true",
    "_ZNK4llvm21AArch64TargetLowering8LowerXORENS_7SDValueE, AArch64TargetLowering::LowerXOR, true",
    "_ZN12_GLOBAL__N_111DAGCombiner8visitADDEPN4llvm6SDNodeE, DAGCombiner::visitADD, true",
    "_ZN12_GLOBAL__N_116AArch64AsmParser5parseEv, AArch64AsmParser::parse, false",
    "_ZNK4llvm17X86TargetLowering3fooEv, X86TargetLowering::foo, false",
    "_ZL7combine3FooPN4llvm6SDNodeE, combine, false",
    "main, main, false"
  })
  void symbolsAreNamedWithoutTheirArguments(String mangled, String plain, boolean isOfBackend) {
    assertThat(new SymbolName(mangled).plain()).isEqualTo(plain);
    assertThat(new SymbolName(mangled).inBackend("AArch64").isPresent()).isEqualTo(isOfBackend);
  }
}
