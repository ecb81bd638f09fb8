package dev.miracle.selector.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.aarch64.AArch64Target;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.rules.RuleFile;
import java.util.List;

/** Compiles the bodies that tests spell out. They may read %a, %b, %c (s32), %x, %y and %p. */
public final class Selection {
  public static final Selector BUILT_IN = Selector.of(new AArch64Target(), List.of());

  private static final String ARGUMENTS =
      """
      %a:_(s32) = COPY $w0
      %b:_(s32) = COPY $w1
      %c:_(s32) = COPY $w2
      %x:_(s64) = COPY $x3
      %y:_(s64) = COPY $x4
      %p:_(p0) = COPY $x5
      """;

  private Selection() {}

  public static Selector withRules(String rules) {
    return Selector.of(new AArch64Target(), List.of(new RuleFile("test.rules", rules)));
  }

  /** A function that returns {@code %r}, if the body defines it. */
  public static MachineFunction function(String body) {
    String result = body.contains("%r:_(s32)") ? "$w0" : body.contains("%r:_(") ? "$x0" : "";
    String end =
        result.isEmpty()
            ? "RET_ReallyLR\n"
            : result + " = COPY %r\nRET_ReallyLR implicit " + result + "\n";
    MachineFunction function = Mir.function(ARGUMENTS + body.strip() + "\n" + end);
    assertEquals(List.of(), Verifier.verify(function));
    return function;
  }

  /** The function after {@code last}, verified. */
  public static MachineFunction after(Selector selector, Stage last, String body) {
    MachineFunction function = function(body);
    selector.run(function, last);
    assertEquals(List.of(), Verifier.verify(function));
    return function;
  }

  /** The instructions of the assembly text, without the final return, joined by "; ". */
  public static String assembly(Selector selector, String body) {
    MachineFunction function = after(selector, Stage.INSTRUCTION_SELECTION, body);
    selector.runOnly(function, Stage.REGISTER_ALLOCATION);
    selector.runOnly(function, Stage.FRAME);
    return String.join(
        "; ",
        selector
            .codeGenerator()
            .assembly(List.of(function))
            .lines()
            .map(line -> line.strip().replaceAll("\\s+", " "))
            .filter(line -> line.matches("[a-z][^:]*") && !line.startsWith("ret"))
            .toList());
  }

  public static String assembly(String body) {
    return assembly(BUILT_IN, body);
  }
}
