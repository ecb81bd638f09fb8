package dev.miracle.oracle.ir.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.interpreter.Interpreter;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MistypedIntrinsicsTest {
  private static final List<String> TYPES =
      List.of(
          "i1",
          "i32",
          "i64",
          "float",
          "bfloat",
          "ptr",
          "<4 x i1>",
          "<4 x i32>",
          "<2 x i32>",
          "<4 x float>",
          "<4 x ptr>",
          "{i32, i1}",
          "{}");
  private static final List<String> FAMILIES =
      List.of("llvm.", "llvm.vp.", "llvm.experimental.constrained.");

  @Test
  void anyCallIsRefusedOrRuns() {
    SplittableRandom random = new SplittableRandom(1);
    Map<String, String> faults = new TreeMap<>();
    for (String name : new TreeSet<>(OperationTable.names())) {
      for (int i = 0; i < 150; i++) {
        String text = call(FAMILIES.get(i % 5 % 3) + name.replace("llvm.", ""), random);
        try {
          IrSource source =
              new IrSource(IrParser.parse("test.ll", text), text, Target.AARCH64, List.of());
          Interpreter.of(new IrProgram(source, "f").function()).run(Input.EMPTY);
        } catch (UnsupportedException | InputException refused) {
          continue;
        } catch (RuntimeException e) {
          faults.putIfAbsent(
              e.getClass().getSimpleName()
                  + Stream.of(e.getStackTrace())
                      .filter(frame -> frame.getClassName().startsWith("dev."))
                      .limit(2)
                      .toList(),
              text);
        }
      }
    }
    assertThat(faults).isEmpty();
  }

  private static String call(String name, SplittableRandom random) {
    String usual = TYPES.get(random.nextInt(TYPES.size()));
    Supplier<String> type =
        () -> random.nextBoolean() ? usual : TYPES.get(random.nextInt(TYPES.size()));
    String arguments =
        Stream.generate(type)
            .limit(random.nextInt(6))
            .map(each -> each + (each.startsWith("i") ? " 1" : " zeroinitializer"))
            .collect(Collectors.joining(", "));
    String result = random.nextInt(6) == 0 ? "call void" : "%r = call " + type.get();
    return "define void @f() { " + result + " @" + name + "(" + arguments + ") ret void }";
  }
}
