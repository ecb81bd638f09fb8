package dev.miracle.oracle.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.backend.builtin.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.backend.llc.LlcOptions;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.Program;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Globals and the calls of declared functions, from the text of IR to the verdict. */
class IrOutputsTest {
  private static final Pattern FAULT = Pattern.compile("; fault: (.*?) => (.*?) => (.*)");
  private static final Pattern DEFINITION =
      Pattern.compile("define [^@]*@(\\w+)[^}]*?\\{\\n(?s:.*?)\\n}");

  private static String text() throws IOException {
    try (InputStream in = IrOutputsTest.class.getResourceAsStream("outputs.ll")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static LlcBackend llc() {
    return LlcBackend.open(LlcOptions.of(Tools.require("llc-22")));
  }

  private static List<Case> cases(String text, boolean asWritten, String target, String flags) {
    IrModule module = IrParser.parse("outputs.ll", text);
    IrSource source =
        new IrSource(
            module,
            asWritten ? text : null,
            Target.named(target).orElseThrow(),
            List.of(flags.split(" ", -1)));
    return module.definitions().stream()
        .map(function -> new Case(new IrProgram(source, function.name())))
        .toList();
  }

  private static void assertAllPass(Backend backend, List<Case> cases) {
    try (Oracle oracle = new Oracle(backend)) {
      List<Verdict> verdicts = oracle.judge(cases);
      assertThat(
              IntStream.range(0, cases.size())
                  .filter(i -> verdicts.get(i).kind() != Verdict.Kind.PASS)
                  .mapToObj(i -> cases.get(i).program().name() + ": " + verdicts.get(i).detail()))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "aarch64, -O2, true",
    "aarch64, -O3, false",
    "aarch64, -O0 -relocation-model=pic, true",
    "aarch64-be, -O2, true",
    "arm, -O2, false",
    "arm, -O2 -relocation-model=pic, true",
    "arm-be, -O2, true",
    "thumb2, -O2, true",
    "thumb1, -O2, true",
    "mve, -O2, true"
  })
  void rightCodePasses(String target, String flags, boolean asWritten) throws IOException {
    assertAllPass(llc(), cases(text(), asWritten, target, flags));
  }

  @ParameterizedTest
  @ValueSource(strings = {"aarch64", "arm", "thumb2"})
  void theBuiltInSelectorsCodePasses(String target) throws IOException {
    assertAllPass(new BuiltInBackend(List.of()), cases(text(), true, target, "-O2"));
  }

  /** Each round plants one more fault in every function that has one left. */
  @ParameterizedTest
  @ValueSource(strings = {"aarch64", "arm-be", "thumb1"})
  void everyPlantedFaultIsNamed(String target) throws IOException {
    String text = text();
    List<Case> right = cases(text, true, target, "-O1");
    LlcBackend llc = llc();
    SoftAssertions softly = new SoftAssertions();
    try (Oracle oracle = new Oracle(llc)) {
      for (int round = 0; ; round++) {
        Map<String, String> details = new HashMap<>();
        String faulty = planted(text, round, details);
        if (details.isEmpty()) {
          break;
        }
        List<Program> wrong =
            cases(faulty, true, target, "-O1").stream().map(Case::program).toList();
        List<Verdict> verdicts =
            oracle.judgeCompiled(right, llc.compile(right.get(0).target(), wrong));
        for (int i = 0; i < right.size(); i++) {
          String name = right.get(i).program().name();
          if (details.containsKey(name)) {
            softly
                .assertThat(verdicts.get(i).kind() + " " + verdicts.get(i).detail())
                .as(name)
                .startsWith(Verdict.Kind.MISCOMPILE.toString())
                .containsPattern(details.get(name));
          }
        }
      }
    }
    softly.assertAll();
  }

  private static String planted(String text, int round, Map<String, String> details) {
    StringBuilder faulty = new StringBuilder();
    int from = 0;
    for (MatchResult function : DEFINITION.matcher(text).results().toList()) {
      String before = text.substring(from, function.start());
      List<MatchResult> faults =
          FAULT
              .matcher(before.substring(Math.max(0, before.lastIndexOf("\n\n"))))
              .results()
              .toList();
      String body = function.group();
      if (round < faults.size()) {
        MatchResult fault = faults.get(round);
        assertThat(body).containsOnlyOnce(fault.group(1));
        body = body.replace(fault.group(1), fault.group(2));
        details.put(function.group(1), fault.group(3));
      }
      faulty.append(before).append(body);
      from = function.end();
    }
    return faulty.toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "stores | %x=0x01020304 -> @counter=04030201 | PASS",
        "stores | %x=1 -> @counter=02000000 | BAD_EXPECTATION",
        "only_reads | @counter=07000000 -> ret=7 | PASS",
        "only_reads | @counter+2=07000000 | BAD_EXPECTATION",
        "only_reads | @no_such=07 | BAD_EXPECTATION",
        "calls_through_table | @table=00 | BAD_EXPECTATION",
        "branches_on_result | @ask=87d61200 -> ret=10 | PASS",
        "never_returns | %x=1 -> mem=00 | BAD_EXPECTATION"
      })
  void aLineStatesGlobalsAndResults(String name, String line, Verdict.Kind kind)
      throws IOException {
    Case subject =
        cases(text(), true, "aarch64", "-O2").stream()
            .filter(each -> each.program().name().equals(name))
            .findFirst()
            .orElseThrow();
    StatedInput stated = subject.program().inputs().parse(line, "outputs.ll", 1, 1);
    try (Oracle oracle = new Oracle(new BuiltInBackend(List.of()))) {
      Verdict verdict = oracle.statedInputsOnly().judge(subject.withStated(stated));
      assertThat(verdict.kind()).as(verdict.detail()).isEqualTo(kind);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"aarch64", "thumb2"})
  void aStandInPopsWhatItsConventionSays(String target) {
    String text =
        """
        declare tailcc void @pop([12 x i64])
        define i32 @f(i32 %x) {
          call tailcc void @pop([12 x i64] zeroinitializer)
          ret i32 %x
        }
        """;
    assertAllPass(llc(), cases(text, true, target, "-O2"));
  }

  @Test
  void standInsAndRoutinesKeepTheShadowStack() {
    String text =
        """
        declare void @take(i128)
        define i32 @f(i128 %a, i128 %b) shadowcallstack "target-features"="+reserve-x18" {
          %q = udiv i128 %a, %b
          call void @take(i128 %q)
          ret i32 1
        }
        """;
    assertAllPass(llc(), cases(text, true, "aarch64", "-O2"));
  }

  @Test
  void aFunctionTakesOnlyItsOwnVariablesFromASharedSection() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 200; i++) {
      text.append("@g%d = global [64 x i8] zeroinitializer, section \".data.all\"\n".formatted(i));
    }
    text.append("define void @f() {\n store i8 1, ptr @g100\n ret void\n}\n");
    Program program = cases(text.toString(), true, "aarch64", "-O2").get(0).program();
    assertThat(llc().compile(Target.AARCH64, List.of(program)))
        .singleElement()
        .isInstanceOfSatisfying(
            Compilation.Code.class,
            code -> assertThat(code.code().data().bytes()).hasSizeLessThan(128));
  }
}
