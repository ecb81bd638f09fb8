package dev.miracle.fuzz.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.testing.Bugs;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions that llc gets wrong through no fault of its own. */
class FalseAlarmFiltersTest {
  @TempDir Path folder;

  private Verdict lastVerdict(String name, String text) throws IOException {
    var results = Corpus.replay(Files.writeString(folder.resolve(name), text), Bugs.llc("llc-22"));
    return results.get(results.size() - 1).verdict();
  }

  /** With an llc whose SelectionDAG subtracts where it should add. */
  private Verdict onFaultyDag(String name, String text) throws IOException {
    String script = "#!/bin/sh\nsed 's/= add /= sub /' | exec %s \"$@\"\n";
    Path llc = Files.writeString(folder.resolve("llc"), script.formatted(Tools.require("llc-22")));
    Files.setPosixFilePermissions(llc, PosixFilePermissions.fromString("rwx------"));
    LlcOptions options = LlcOptions.of(llc.toString()).withIsel(LlcOptions.Isel.DAG);
    Path file = Files.writeString(folder.resolve(name), text);
    return Corpus.replay(file, LlcBackend.open(options)).get(0).verdict();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "G_BR %bb.1\nbb.1:",
        "%f:_(s64) = COPY $d0\n%g:_(s64) = G_FREM %f, %f\nG_STORE %g, %a :: (store (s64))",
        "%v:_(<2 x s64>) = G_BUILD_VECTOR %b, %b\nG_STORE %v, %a :: (store (<2 x s63>), align 1)"
      })
  void whatOnlyMirCanSayExcusesNoSelectorOfIr(String oddity) throws IOException {
    String body =
        """
        bb.0:
        %%a:_(p0) = COPY $x0
        %%b:_(s64) = COPY $x1
        %%c:_(s64) = COPY $x2
        %%r:_(s64) = G_ADD %%b, %%c
        $x0 = COPY %%r
        %s
        RET_ReallyLR implicit $x0
        """;
    assertThat(onFaultyDag("f.mir", "name: f\nbody: |\n" + body.formatted(oddity).indent(2)))
        .isInstanceOf(Verdict.Miscompile.class);
  }

  @Test
  void aCalleeWithAResultInARegisterThatCPreserves() throws IOException {
    String text =
        """
        target triple = "aarch64-linux-gnu"
        define swiftcc void @callee(ptr %thrown, ptr swifterror %error) {
          store ptr %thrown, ptr %error
          ret void
        }
        define ptr @caller(ptr %thrown) {
          %error = alloca swifterror ptr
          store ptr null, ptr %error
          call swiftcc void @callee(ptr %thrown, ptr swifterror %error)
          %caught = load ptr, ptr %error
          ret ptr %caught
        }
        """;
    assertThat(lastVerdict("f.mir", translated(text)))
        .isEqualTo(new Verdict.Unsupported("a callee with a result in $x21"));
  }

  @Test
  void aResultThatIsWrittenBeforeTheBlockOfItsReturn() throws IOException {
    String text =
        """
        name: f
        tracksRegLiveness: true
        body: |
          bb.0:
            liveins: $w0, $w1
            %a:_(s32) = COPY $w0
            %b:_(s32) = COPY $w1
            %c:_(s1) = G_ICMP intpred(ult), %a, %b
            G_BRCOND %c, %bb.2
          bb.1:
            $w0 = COPY %b
            G_BR %bb.3
          bb.2:
            $w0 = COPY %a
          bb.3:
            RET_ReallyLR implicit $w0
        """;
    String caller =
        """
        ---
        name: caller
        tracksRegLiveness: true
        body: |
          bb.0:
            liveins: $w0, $w1
            ADJCALLSTACKDOWN 0, 0, implicit-def $sp, implicit $sp
            BL @f, csr_aarch64_aapcs, implicit-def $lr, implicit $w0, implicit $w1, implicit-def $w0
            ADJCALLSTACKUP 0, 0, implicit-def $sp, implicit $sp
            RET_ReallyLR implicit $w0
        """;
    Verdict excused = new Verdict.Unsupported("a physical register is live into a later block");
    assertThat(lastVerdict("f.mir", text)).isEqualTo(excused);
    assertThat(lastVerdict("caller.mir", text + caller)).isEqualTo(excused);
  }

  @Test
  void anUnderAlignedAtomicAccess() throws IOException {
    String text =
        """
        # input: x0=mem+125
        ---
        name: f
        body: |
          bb.0:
            %p:_(p0) = COPY $x0
            %v:_(s32) = G_LOAD %p :: (load acquire (s32), align 1)
            $w0 = COPY %v
            RET_ReallyLR implicit $w0
        """;
    assertThat(lastVerdict("f.mir", text))
        .isInstanceOf(Verdict.Unsupported.class)
        .asString()
        .contains("under-aligned atomic");
  }

  @Test
  void aCalleeThatPopsItsArguments() throws IOException {
    String text =
        """
        target triple = "aarch64-linux-gnu"
        define tailcc i64 @callee(i64 %a, [7 x i64] %unused, i64 %onStack) {
          %r = add i64 %a, %onStack
          ret i64 %r
        }
        define i64 @caller(i64 %a) {
          %r = call tailcc i64 @callee(i64 %a, [7 x i64] zeroinitializer, i64 %a)
          ret i64 %r
        }
        """;
    assertThat(lastVerdict("f.mir", translated(text)))
        .isEqualTo(new Verdict.Unsupported("a callee that pops its arguments"));
  }

  /** As MIR, a function no longer says which calling convention it has. */
  private static String translated(String ir) {
    return Tools.output(
        ir, "llc-22", "-mtriple=aarch64", "-global-isel", "-stop-after=irtranslator");
  }
}
