package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Right code passes and wrong code fails where an operation's corners or flags decide. */
class FloatVerdictsTest {
  private static final String FUSABLE =
      "%p:_(T) = contract G_FMUL %a, %b; %r:_(T) = contract G_FADD %p, %c";

  @TempDir Path folder;

  /** Loads {@code %a} to {@code %c}, and stores {@code %r}. */
  private static String function(String name, String type, String body) {
    String text =
        """
        ---
        name: NAME
        tracksRegLiveness: true
        body: |
          bb.0:
            liveins: $x0
            %m:_(p0) = COPY $x0
            %step:_(s64) = G_CONSTANT i64 16
            %n:_(p0) = G_PTR_ADD %m, %step
            %o:_(p0) = G_PTR_ADD %n, %step
            %a:_(T) = G_LOAD %m :: (load (T))
            %b:_(T) = G_LOAD %n :: (load (T))
            %c:_(T) = G_LOAD %o :: (load (T))
            BODY
            G_STORE %r, %m :: (store (T))
            RET_ReallyLR
        ...
        """;
    return text.replace("NAME", name)
        .replace("BODY", body.replace("; ", "\n    "))
        .replace("(T)", "(" + type + ")");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path everyShape() throws IOException {
    StringBuilder text = new StringBuilder();
    for (String type : List.of("s16", "s32", "s64", "s128", "<4 x s32>", "<8 x s16>")) {
      for (String opcode : List.of("FMINIMUMNUM", "FMAXIMUMNUM", "FMINNUM_IEEE", "FMAXNUM_IEEE")) {
        text.append(function("f" + text.length(), type, "%r:_(T) = G_" + opcode + " %a, %b"));
      }
      text.append(function("f" + text.length(), type, FUSABLE));
      // GlobalISel is wrong on the reciprocal of a 128-bit float.
      if (!type.equals("s128")) {
        text.append(
            function(
                "f" + text.length(),
                type,
                "%q:_(T) = arcp G_FDIV %a, %b; %s:_(T) = arcp G_FDIV %q, %b; %r:_(T) = arcp G_FDIV"
                    + " %s, %b"));
      }
    }
    return write("shapes.mir", text.toString());
  }

  @Test
  void theBuiltInSelectorPasses() throws IOException {
    Miracle.run("replay", everyShape(), "--strict").exits(0);
  }

  @ParameterizedTest
  @CsvSource({"llc-22, global", "llc-22, dag", "llc-19, dag", "llc-14, dag"})
  void llcPasses(String llc, String isel) throws IOException {
    assertThat(
            Miracle.run("replay", everyShape(), "--llc", Tools.require(llc), "--isel", isel)
                .exits(0)
                .out())
        .contains(" 0 inconclusive");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          s32       | 0 | (G_FADD:s32 (G_FMUL x y) z) => (FMADDSrrr x y z)
          s32       | 1 | (G_FADD:s32 (G_FMUL x y) z) => (FMSUBSrrr x y z)
          s32       | 1 | (G_FADD:s32 (G_FMUL x y) z) => (FMADDSrrr x z y)
          <4 x s32> | 0 | (G_FADD:v4s32 (G_FMUL x y) z) => (FMLAv4f32 z x y)
          <4 x s32> | 1 | (G_FADD:v4s32 (G_FMUL x y) z) => (FMLSv4f32 z x y)
          """)
  void onlyTheRightFusionPasses(String type, int exitCode, String rule) throws IOException {
    Path rules = write("fuse.rules", "(rule fuse " + rule + ")");
    Miracle.run("replay", write("f.mir", function("f", type, FUSABLE)), "--rules", rules)
        .exits(exitCode);
  }

  @ParameterizedTest
  @CsvSource({"s32", "s64", "<4 x s32>"})
  void generatedInputsTellTheMinimaApart(String type) throws IOException {
    Path file = write("f.mir", function("f", type, "%r:_(T) = G_FMINIMUMNUM %a, %b"));
    for (String wrong : List.of("(G_FMINNUM_IEEE x y)", "(G_FMINNUM_IEEE (G_FCANONICALIZE x) y)")) {
      Path rules = write("min.rules", "(rule ignore-any-nan (G_FMINIMUMNUM x y) => " + wrong + ")");
      assertThat(Miracle.run("replay", file, "--rules", rules).exits(1).out())
          .contains("miscompile");
    }
  }

  @ParameterizedTest
  @CsvSource({"00000000, 0", "00008033, 0", "000080b3, 1", "01008033, 1"})
  void aStatedResultIsOneOfThoseAllowed(String bytes, int exitCode) throws IOException {
    String input = "# input: x0=mem mem=0008803f mem+16=0008803f mem+32=001080bf -> mem=" + bytes;
    Miracle.run("interpret", write("f.mir", input + "\n" + function("f", "s32", FUSABLE)))
        .exits(exitCode);
  }

  @ParameterizedTest
  @CsvSource({"arm/llvm-found/sqrt-of-quad.mir", "aarch64/llvm-found/fused-without-contract.mir"})
  void llcIsHeldToTheFlagsAndToTheTargetsLibrary(String file) {
    assertThat(
            Miracle.run(
                    "replay",
                    Path.of("../corpus", file),
                    "--llc",
                    Tools.require("llc-22"),
                    "--isel",
                    "dag")
                .exits(1)
                .out())
        .contains("f: miscompile");
  }
}
