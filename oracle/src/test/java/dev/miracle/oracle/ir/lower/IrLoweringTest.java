package dev.miracle.oracle.ir.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.inputs.InputGenerator;
import dev.miracle.oracle.interpreter.InterpretedInput;
import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IrLoweringTest {
  private static final Oracle ORACLE = new Oracle(new BuiltInBackend(List.of()));

  private static final String NEIGHBOURS =
      """
      @table = global [3 x i16] [i16 10, i16 20, i16 30]
      @second = alias i16, getelementptr (i16, ptr @table, i32 1)
      @pointer = constant ptr @second
      @bits = constant <4 x i1> <i1 1, i1 0, i1 1, i1 1>
      declare float @sqrtf(float)
      declare i64 @strlen(ptr)
      declare i32 @memcmp(ptr, ptr, i64)
      define i32 @same(i32 %x) { ret i32 %x }
      define i32 @next(i32 %x) { %y = add i32 %x, 1
        ret i32 %y }
      define i1 @isNull(ptr %p) { %y = icmp eq ptr %p, null
        ret i1 %y }
      """;

  private static LoweredFunction lower(String text, String... options) {
    IrModule module = IrParser.parse("test.ll", text.replace("; ", "\n"));
    LoweredFunction lowered =
        IrLowering.lower(module, "f", Target.AARCH64, List.of(options), IntrinsicMeanings.NONE);
    assertThat(Verifier.verify(lowered.function())).isEmpty();
    return lowered;
  }

  /** The result goes to the first bytes of {@code mem}, so that no convention bears on it. */
  private static IrProgram program(ArgumentsAccessor row) {
    String extra = row.size() > 3 ? row.getString(3) : "";
    boolean isOption = extra.startsWith("-");
    String text =
        NEIGHBOURS
            + "define void @f() %s {; %s; store %s %%r, ptr inttoptr (i64 %d to ptr); ret void }"
                .formatted(
                    isOption ? "" : extra,
                    row.getString(2),
                    row.getString(1),
                    ScratchMemory.ADDRESS)
                .replace("; ", "\n");
    return new IrProgram(
        new IrSource(
            IrParser.parse("test.ll", text),
            text,
            Target.AARCH64,
            isOption ? List.of(extra) : List.of()),
        "f");
  }

  @ParameterizedTest
  @CsvFileSource(resources = "meanings.txt", delimiter = '|', quoteCharacter = '\'')
  void hasTheMeaningOfLangRef(ArgumentsAccessor row) {
    IrProgram program = program(row);
    long bits = program.lowered().values().get("r").get(0).bits();
    Outcome outcome = Interpreter.of(program.function()).run(Input.EMPTY);
    assertThat(describe(outcome, -1L >>> -bits)).isEqualTo(row.getString(0));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "meanings.txt", delimiter = '|', quoteCharacter = '\'')
  void theBuiltInSelectorAgrees(ArgumentsAccessor row) {
    Verdict verdict = ORACLE.judge(new Case(program(row)));
    if (row.getString(1).equals("bfloat")) {
      assertThat(verdict)
          .isEqualTo(new Verdict.Unsupported("the built-in selector cannot round to bfloat"));
    } else if (Set.of("open", "ub").contains(row.getString(0))) {
      assertThat(verdict).isInstanceOfAny(Verdict.Pass.class, Verdict.Inconclusive.class);
    } else {
      assertThat(verdict).isInstanceOf(Verdict.Pass.class);
    }
  }

  @AfterAll
  static void close() {
    ORACLE.close();
  }

  private static String describe(Outcome outcome, long mask) {
    if (!(outcome instanceof Outcome.Returned returned)) {
      return outcome instanceof Outcome.Undefined ? "ub" : outcome.toString();
    }
    return returned.allowed().stream()
        .map(allowed -> allowed.memory().get(0))
        .map(
            word ->
                (word.defined() & mask) == mask
                    ? Long.toHexString(word.value() & mask)
                    : (word.defined() & mask) == 0 ? "open" : "partly")
        .distinct()
        .sorted()
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "define i32 @f(i32 noundef range(i32 1000000, 1000100) %x) { ret i32 %x }",
        "define i32 @f(ptr noundef nonnull align 64 dereferenceable(128) %p) { ret i32 0 }",
        "define float @f(float noundef nofpclass(nan inf zero sub) %x) { ret float %x }",
        "define i32 @f(ptr %p) { %x = load i32, ptr %p, !range !{i32 77, i32 99}, !noundef !{}; ret"
            + " i32 %x }",
        "define i32 @f(i32 %x) { %c = icmp eq i32 %x, 123456; call void @llvm.assume(i1 %c); ret"
            + " i32 %x }",
        "define <8 x i8> @f(<8 x ptr> %p) { %x = call <8 x i8> @llvm.masked.gather.v8i8.v8p0(<8 x"
            + " ptr> %p, i32 1, <8 x i1> splat (i1 true), <8 x i8> poison); ret <8 x i8> %x }"
      })
  void generatedInputsKeepThePromises(String text) {
    List<InterpretedInput> trials = InputGenerator.trials(Interpreter.of(lower(text).function()));
    assertThat(trials)
        .filteredOn(
            trial ->
                trial.outcome() instanceof Outcome.Returned returned && returned.hasDefinedOutput())
        .hasSizeGreaterThan(trials.size() / 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '\'',
      textBlock =
          """
          the attribute naked | define void @f() naked { ret void }
          the attribute "novel" | define void @f() "novel" { ret void }
          the metadata !novel | define void @f() { ret void, !novel !{} }
          the intrinsic llvm.novel | define void @f() { %x = call i32 @llvm.novel(i32 0, i32 0); ret void }
          inline assembly | define void @f() { call void asm "brk #0", ""(); ret void }
          addrspace(1) | define void @f() { store i8 0, ptr addrspace(1) null; ret void }
          vscale_range(2, 2) where vscale is 1 | define void @f() vscale_range(2, 2) { ret void }
          llvm.fptrunc.round with round.upward | define void @f() { %x = call half @llvm.fptrunc.round.f16.f32(float 0.0, metadata !"round.upward"); ret void }
          """)
  void namesWhatHasNoMeaning(String reason, String text) {
    assertThatThrownBy(() -> lower(text))
        .isInstanceOf(UnsupportedException.class)
        .hasMessage(reason);
  }

  @Test
  void reasonsSpeakOfTheIr() {
    LoweredFunction lowered = lower("define i8 @f() {; %x = udiv i8 1, 0; ret i8 %x }");
    assertThat(Interpreter.of(lowered.function()).run(Input.EMPTY))
        .isEqualTo(new Outcome.Undefined("udiv on line 2: division by zero"));
  }

  @Test
  void aLongChainOfBlocksNeedsNoRecursion() {
    int count = 20_000;
    String blocks =
        IntStream.range(0, count)
            .mapToObj(i -> "b" + i + ":; br label %b" + (i + 1) + "; ")
            .collect(Collectors.joining());
    assertThat(lower("define void @f() { " + blocks + "b" + count + ":; ret void }").blocks())
        .hasSize(count + 1);
  }
}
