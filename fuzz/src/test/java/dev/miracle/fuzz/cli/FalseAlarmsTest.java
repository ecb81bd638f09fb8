package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Functions that llc accepts and gets "wrong" through no fault of its own. */
class FalseAlarmsTest {
  @TempDir Path folder;

  private Path file(String target, String body) throws IOException {
    String text = "# target: %s\n---\nname: f\nbody: |\n  bb.0:\n%s...\n";
    return Files.writeString(folder.resolve("a.mir"), text.formatted(target, body.indent(4)));
  }

  private static String onLlc(Path file) {
    return Miracle.run("replay", file, "--llc", Tools.require("llc-22")).out();
  }

  @Test
  void aThumbFunctionMayEndInTheReturnOfArm() throws IOException {
    String body =
        """
        %a:_(s32) = COPY $r0
        %r:_(s32) = G_ADD %a, %a
        $r0 = COPY %r
        BX_RET 14, $noreg, implicit $r0
        """;
    assertThat(onLlc(file("thumb2", body))).contains("f: pass");
  }

  @Test
  void aResultThatIsWrittenBeforeALibraryCallIsLost() throws IOException {
    String body =
        """
        %a:_(s64) = COPY $d0
        %b:_(s64) = COPY $d1
        %x:_(s64) = COPY $x1
        $x0 = COPY %x
        %r:_(s64) = G_FREM %a, %b
        $d0 = COPY %r
        RET_ReallyLR implicit $d0, implicit $x0
        """;
    assertThat(onLlc(file("aarch64", body))).contains("f: unsupported: a physical register");
  }

  @Test
  void llcRunsOurOwnLibraryCalls() throws IOException {
    String body =
        """
        %a:_(s64) = COPY $d0
        %b:_(s64) = COPY $d1
        %x:_(s64) = COPY $x1
        %r:_(s64) = G_FREM %a, %b
        $d0 = COPY %r
        $x0 = COPY %x
        RET_ReallyLR implicit $d0, implicit $x0
        """;
    Path legal = folder.resolve("legal.mir");
    Miracle.run("select", file("aarch64", body), "--stop-after=legalizer", "-o", legal).exits(0);
    assertThat(onLlc(legal)).contains("f: pass");

    Files.writeString(legal, Files.readString(legal).replace(", csr_aarch64_aapcs", ""));
    assertThat(onLlc(legal)).contains("f: unsupported: a call without a register mask");
  }

  @Test
  void anInputThatIsMisalignedAccusesNobody() throws IOException {
    String body =
        """
        %p:_(p0) = COPY $x0
        %one:_(s64) = G_CONSTANT i64 1
        %n:_(s32) = G_CONSTANT i32 16
        %q:_(p0) = G_PTR_ADD %p, %one
        %low:_(s32) = G_ZEXTLOAD %p :: (load (s16))
        %high:_(s32) = G_ZEXTLOAD %q :: (load (s16))
        %moved:_(s32) = G_SHL %high, %n
        %r:_(s32) = G_OR %low, %moved
        $w0 = COPY %r
        RET_ReallyLR implicit $w0
        """;
    assertThat(onLlc(file("aarch64", body))).contains("f: inconclusive");
    assertThat(onLlc(file("aarch64", body.replace("(s16))", "(s16), align 1)"))))
        .contains("f: miscompile");
  }

  @Test
  void lanesThatAreCutToOddWidthsMayLieEitherWay() throws IOException {
    String body =
        """
        %p:_(p0) = COPY $x0
        %x:_(s64) = COPY $x1
        %v:_(<4 x s64>) = G_BUILD_VECTOR %x, %x, %x, %x
        G_STORE %v, %p :: (store (<4 x s63>), align 16)
        RET_ReallyLR
        """;
    assertThat(onLlc(file("aarch64", body))).contains("f: inconclusive");
  }

  @Test
  void theVectorUnitMayFlushTheProductWithinAMultiplyAdd() throws IOException {
    String body =
        """
        %a:_(<2 x s32>) = COPY $d1
        %b:_(<2 x s32>) = COPY $d0
        %r:_(<2 x s32>) = G_FMAD %a, %b, %b
        $d0 = COPY %r
        tBX_RET 14, $noreg, implicit $d0
        """;
    Path file = file("mve", body);
    String input = "# input: d1=0x3dbd300000000000 d0=0x80ff808000000000\n";
    Files.writeString(file, input + Files.readString(file));
    assertThat(Miracle.run("replay", file, "--llc", Tools.require("llc-22"), "--isel=dag").out())
        .contains("f: pass");
  }

  @Test
  void aPhiOfAnotherWidthMeansNothing() throws IOException {
    String body =
        """
        %x:_(s64) = COPY $x0
        bb.1:
        %r:_(s32) = PHI %x, %bb.0
        $w0 = COPY %r
        RET_ReallyLR implicit $w0
        """;
    assertThat(onLlc(file("aarch64", body))).contains("f: unsupported: a PHI");
  }

  @Test
  void theStackProtectorIsUnsupported() throws IOException {
    String body =
        """
        %g:gpr64sp(p0) = LOAD_STACK_GUARD :: (dereferenceable invariant load (p0))
        $x0 = COPY %g
        RET_ReallyLR implicit $x0
        """;
    assertThat(onLlc(file("aarch64", body))).contains("f: unsupported: the stack protector");
  }

  @Test
  void theLowPartOfAnAddressNeedsItsPage() throws IOException {
    String body =
        """
        %p:_(p0) = COPY $x0
        %r:_(p0) = G_ADD_LOW %p, target-flags(aarch64-pageoff, aarch64-nc) &memcpy
        $x0 = COPY %r
        RET_ReallyLR implicit $x0
        """;
    assertThat(Miracle.run("replay", file("aarch64", body)).out()).contains("ADRP");
  }

  @Test
  void aMistypedOrTruncatedOpcodeIsNoInstructionOfLlvm() throws IOException {
    assertThat(Miracle.run("verify", file("aarch64", "%a:_(s32) = COPPY $w0")).exits(2).err())
        .contains("a.mir:6:17: unknown machine instruction name 'COPPY'");
    assertThat(Miracle.run("verify", file("aarch64", "RET_R")).exits(2).err())
        .contains("a.mir:6:5: unknown machine instruction name 'RET_R'");
  }
}
