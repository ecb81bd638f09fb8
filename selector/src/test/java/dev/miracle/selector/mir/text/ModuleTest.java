package dev.miracle.selector.mir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModuleTest {
  private static final String FILE =
      """
      --- |
        %pair = type { i8, ptr }
        @text = private unnamed_addr constant [3 x i8] c"a'\\00", align 1
        @table = global [2 x %pair] [%pair { i8 1, ptr @text }, %pair { i8 2, ptr @helper }]
        @unused = thread_local global i32 0
        declare void @elsewhere()
        define void @f() { unreachable }
        define void @helper() { unreachable }
      ...
      ---
      name: f
      tracksRegLiveness: true
      fixedStack:
        - { id: 0, offset: 8, size: 8, alignment: 8, isImmutable: true }
      stack:
        - { id: 0, type: variable-sized, alignment: 1 }
        - { id: 1, size: 4, alignment: 4 }
      constants:
        - { id: 3, value: 'double 1.500000e+00', alignment: 8 }
      jumpTable:
        kind: block-address
        entries:
          - { id: 0, blocks: [ '%bb.1', '%bb.1' ] }
      body: |
        bb.0:
          successors: %bb.1
          %argument:_(p0) = G_FRAME_INDEX %fixed-stack.0
          %local:_(p0) = G_FRAME_INDEX %stack.1
          %table:_(p0) = G_GLOBAL_VALUE @table + 8
          %page:gpr64common = ADRP target-flags(aarch64-page) %const.3
          %jumps:_(p0) = G_JUMP_TABLE %jump-table.0
          %index:_(s64) = G_FREEZE undef %nothing:_(s64)
          G_BRJT %jumps(p0), %jump-table.0, %index(s64)
        bb.1:
          BL @elsewhere, csr_aarch64_aapcs, implicit-def $lr, implicit $sp, implicit undef $x0
          RET_ReallyLR
      ...
      ---
      name: helper
      body: |
        bb.0:
          BL @f, csr_aarch64_aapcs, implicit-def $lr, implicit $sp
          RET_ReallyLR
      ...
      """;

  private static LinkUnit unitWith(String definitions) {
    String module = "--- |\n" + definitions.replace(" ;; ", "\n").indent(2) + "...\n";
    return LinkUnit.of(Mir.parse(module + Mir.file("%0:_(p0) = G_GLOBAL_VALUE @g")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          i24 -2                                           | feffff00
          i1 true                                          | 01
          [2 x i16] [i16 1, i16 undef]                     | 01000000
          [4 x i8] c"a\\\\;\\00"                           | 615c3b00
          { i8, i32, i8 } { i8 1, i32 2, i8 3 }            | 010000000200000003000000
          <{ i8, i16 }> <{ i8 1, i16 2 }>                  | 010200
          { float, half } { float 1.0e+00, half 0xH3C00 }  | 0000803f003c0000
          <3 x i8> <i8 1, i8 2, i8 3>                      | 01020300
          <2 x i16> splat (i16 258)                        | 02010201
          [1 x [2 x i8]] zeroinitializer                   | 0000
          void (i32, ...)* null                            | 0000000000000000
          ptr inttoptr (i64 7 to ptr)                      | 0700000000000000
          """)
  void laysOutConstants(String constant, String bytes) {
    Data data = unitWith("@g = internal global " + constant + ", align 2").globals().get(0).data();
    assertThat(HexFormat.of().formatHex(data.bytes())).isEqualTo(bytes);
    assertThat(data.alignment()).isEqualTo(2);
  }

  @Test
  void foldsAddressExpressions() {
    LinkUnit unit =
        unitWith(
            """
            %node = type { i8, %node*, [4 x i16] }
            @h = external global [9 x %node]
            @g = constant i8* bitcast (i16* getelementptr inbounds ([9 x %node], \
            [9 x %node]* @h, i64 0, i64 2, i32 2, i64 3) to i8*)
            """);
    assertThat(unit.globals().get(0).data().slots())
        .containsExactly(new Data.Slot(0, new Symbol("h", false, 2 * 24 + 16 + 6)));
    assertThat(unit.globals().get(1).data().size()).isEqualTo(9 * 24);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @g = thread_local(localexec) global i32 0       | thread_local
          @g = global [2000000 x i8] zeroinitializer      | limit of 1024 KiB
          @g = global %t undef ;; %t = type { %t }        | limit of 32
          @g = global [2 x i8] c"abc"                     | does not fit its type
          @g = global i64 add (i64 1, i64 2)              | cannot be read
          """)
  void namesWhatItCannotRead(String definition, String reason) {
    assertThatThrownBy(unitWith(definition)::requireReadable)
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContainingAll("@g", reason);
  }

  @Test
  void aUnitHoldsWhatItsRootReaches() {
    LinkUnit unit = LinkUnit.of(Mir.parse(FILE)).requireReadable().renamed("x");
    assertThat(unit.functions()).extracting(MachineFunction::name).containsExactly("x", "x.1");
    assertThat(unit.globals()).extracting(Global::name).containsExactly("x.2", "x.3");
    assertThat(unit.undefined()).containsExactly(Symbol.global("elsewhere"));
    assertThat(LinkUnit.symbols(unit.functions().get(1))).containsExactly(Symbol.global("x"));
  }

  @Test
  void aCopyHasItsOwnJumpTables() {
    MachineFunction copy = Mir.parse(FILE).copy();
    Block target = copy.blocks().get(1);
    assertThat(copy.jumpTables()).containsExactly(List.of(target, target));
  }

  @Test
  void printingWhatWasPrintedChangesNothing() {
    MachineFunction function = Mir.parse(FILE);
    assertThat(Verifier.verify(function)).isEmpty();
    String printed = MirPrinter.print(function);
    assertThat(MirPrinter.print(Mir.parse(printed))).isEqualTo(printed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"llc-14", "llc-19", "llc-22"})
  void llcEchoesABatchOfUnits(String llc) {
    LinkUnit unit = LinkUnit.of(Mir.parse(FILE));
    List<MachineFunction> roots =
        List.of(unit.renamed("a").functions().get(0), unit.renamed("b").functions().get(0));
    String echo =
        Tools.output(
            MirPrinter.print(roots),
            llc,
            "-mtriple=aarch64",
            "-x=mir",
            "-run-pass=none",
            "-o",
            "-");
    assertThat(withoutRegisterNames(Mir.parse(echo))).isEqualTo(withoutRegisterNames(roots.get(0)));
  }

  private static String withoutRegisterNames(MachineFunction function) {
    return MirPrinter.print(function).replaceAll("%\\w++(?![.-])", "%");
  }
}
