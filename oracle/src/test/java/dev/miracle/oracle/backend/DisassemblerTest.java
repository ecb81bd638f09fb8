package dev.miracle.oracle.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisassemblerTest {
  @Test
  void sveIsListedThoughTheDefaultToolMayBeOld(@TempDir Path folder) throws IOException {
    Tools.require("llvm-objdump-22");
    Path object = folder.resolve("f.o");
    Tools.output(
        "define <vscale x 2 x i1> @f() { ret <vscale x 2 x i1> zeroinitializer }",
        "llc-22",
        "-mtriple=aarch64",
        "-mattr=+sve",
        "-filetype=obj",
        "-o",
        object.toString());

    assertThat(Disassembler.disassemble(Files.readAllBytes(object), new CpuAccount()).orElseThrow())
        .contains("pfalse");
  }

  @ParameterizedTest
  @CsvSource({"armv7a, <8 x half>", "armebv7a, <8 x half>", "armv7a, half"})
  void listsWhatOnlyTheAttributesOfAFunctionAllow(String triple, String type, @TempDir Path folder)
      throws IOException {
    Tools.require("llvm-objdump-22");
    Path object = folder.resolve("f.o");
    Tools.output(
        """
        define <8 x half> @f(<8 x half> %a) "target-features"="+neon,+fullfp16" {
          %r = fadd <8 x half> %a, %a
          ret <8 x half> %r
        }
        """
            .replace("<8 x half>", type),
        "llc-22",
        "-mtriple=" + triple + "-linux-gnueabihf",
        "-filetype=obj",
        "-o",
        object.toString());

    assertThat(Disassembler.disassemble(Files.readAllBytes(object), new CpuAccount()).orElseThrow())
        .contains("vadd.f16")
        .doesNotContain("<unknown>");
  }
}
