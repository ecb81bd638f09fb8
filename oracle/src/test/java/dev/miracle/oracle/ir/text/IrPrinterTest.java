package dev.miracle.oracle.ir.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.ir.IrModule;
import dev.miracle.selector.testing.Tools;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IrPrinterTest {
  private static final IrModule EVERYTHING = IrParser.parse("f.ll", IrParserTest.EVERYTHING);

  /** The lines that LLVM makes of it, whatever their order. */
  private static List<String> asRead(String opt, String text) {
    return Tools.output(text, opt, "-S")
        .lines()
        .filter(line -> !line.isEmpty() && !line.startsWith(";"))
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {14, 22})
  void llvmReadsTheSameModule(int release) {
    assertThat(asRead("opt-22", IrPrinter.print(EVERYTHING, release)))
        .isEqualTo(asRead("opt-22", IrParserTest.EVERYTHING));
  }

  @Test
  void typedPointersStayTyped() {
    String text =
        """
        %node = type { %node*, i32 (%link*)* }
        %link = type { %node }
        define i32 @f(%node* %n, %link* %l) {
          %p = getelementptr %node, %node* %n, i64 0, i32 1
          %g = load i32 (%link*)*, i32 (%link*)** %p
          %r = call i32 %g(%link* %l)
          %s = call i32 bitcast (i32 (%node*, %link*)* @f to i32 (i32)*)(i32 %r)
          ret i32 %s
        }
        """;
    assertThat(asRead("opt-14", IrPrinter.print(IrParser.parse("f.ll", text))))
        .isEqualTo(asRead("opt-14", text));
  }

  @Test
  void whatIsNoLongerUsedIsLeftOut() {
    String text =
        IrPrinter.print(
            EVERYTHING.withSymbols(List.of(EVERYTHING.function("personality").orElseThrow())));
    assertThat(text).doesNotContain("%pair", "comdat", "branch_weights", "DISubprogram");
    assertThat(asRead("opt-22", text)).contains("declare i32 @personality(...)");
  }

  @Test
  void aBodyCanBeTakenAway() {
    String text =
        IrPrinter.print(
            EVERYTHING.with(EVERYTHING.function("flow").orElseThrow().withBlocks(List.of())));
    assertThat(asRead("opt-22", text)).anyMatch(line -> line.matches("declare .*@flow.*"));
  }

  @Test
  void gapsInTheNumbersAreClosed() {
    String text =
        "@4 = global i8 0\n"
            + "define i8 @f(i8 %3) {\n"
            + "  br label %9\n"
            + "9:\n"
            + "  %12 = add i8 %3, 1\n"
            + "  ret i8 %12\n"
            + "}";
    assertThat(asRead("opt-14", IrPrinter.print(IrParser.parse("f.ll", text))))
        .contains("@0 = global i8 0", "  %3 = add i8 %0, 1");
  }
}
