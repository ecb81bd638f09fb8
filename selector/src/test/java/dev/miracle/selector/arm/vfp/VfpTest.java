package dev.miracle.selector.arm.vfp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which instructions and routines each profile uses. The corpus and the fuzzer run them. */
class VfpTest {
  private static final Selector A_PROFILE = Selector.of(Arm.ARM, List.of());
  private static final Selector M_PROFILE = Selector.of(Arm.MVE, List.of());

  private static final String FILE =
      """
      ---
      name: f
      body: |
        bb.0:
          %%a:_(s32) = COPY $s2
          %%b:_(s32) = COPY $s3
          %%h:_(s16) = G_TRUNC %%a
          %%x:_(s64) = COPY $d2
          %%y:_(s64) = COPY $d3
          %s
          %s = COPY %%r
          BX_RET 14, $noreg, implicit %2$s
      ...
      """;

  /**
   * The floating-point mnemonics other than copies and saves, and the names of the routines called.
   */
  private static String floatCode(Selector selector, Arm machine, String body) {
    String result = body.contains("%r:_(s64)") ? "$d0" : "$s0";
    String text = FILE.formatted(body.replace("; ", "\n    "), result);
    MirFile.Entry entry = MirParser.parse("test.mir", text, machine).entries().get(0);
    MachineFunction function = ((MirFile.Parsed) entry).function();
    selector.run(function, Stage.FRAME);
    return selector
        .codeGenerator()
        .assembly(List.of(function))
        .lines()
        .map(String::strip)
        .filter(
            line -> line.matches("(v(?!stm|ldm)|bl ).*") && !line.matches("vmov(\\.f\\d+)? [^#]*"))
        .map(line -> line.replaceAll("^bl | [^#]*", ""))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r:_(s32) = G_FADD %a, %b             | vadd.f32      | vadd.f32
          %r:_(s64) = G_FDIV %x, %y             | vdiv.f64      | __divdf3
          %r:_(s32) = G_FFLOOR %a               | floorf        | vrintm.f32
          %r:_(s32) = G_FCONSTANT float -31.0   | vmov.f32#-31.0 | vmov.f32#-31.0
          %r:_(s32) = G_FCONSTANT float 32.0    | ''            | ''
          %r:_(s64) = G_FCONSTANT double 0.125  | vmov.f64#0.125 | ''
          %r:_(s64) = G_FCONSTANT double 0.0625 | ''            | ''
          %r:_(s32) = G_FPTOUI_SAT %a           | vcvt.u32.f32  | vcvt.u32.f32
          %r:_(s64) = G_SITOFP %a               | vcvt.f64.s32  | __floatsidf
          %n:_(s32) = G_FNEG %a; %r:_(s32) = G_FMA %b, %n, %n | vfnma.f32 | vfnma.f32
          %t:_(s16) = G_FPTRUNC %x; %r:_(s32) = G_ANYEXT %t | __aeabi_d2h | __aeabi_d2h
          %t:_(s16) = G_FSQRT %h; %r:_(s32) = G_ANYEXT %t \
            | vcvtb.f32.f16 vsqrt.f32 vcvtb.f16.f32 | vcvtb.f32.f16 vsqrt.f32 vcvtb.f16.f32
          %c:_(s1) = G_FCMP floatpred(ult), %x, %y; %r:_(s32) = G_SELECT %c, %a, %b \
            | vcmp.f64 vmrs vmovlt.f32 | __gedf2 vmovlt.f32
          """)
  void selects(String body, String onTheAProfile, String onTheMProfile) {
    assertThat(floatCode(A_PROFILE, Arm.ARM, body)).isEqualTo(onTheAProfile);
    assertThat(floatCode(M_PROFILE, Arm.MVE, body)).isEqualTo(onTheMProfile);
  }
}
