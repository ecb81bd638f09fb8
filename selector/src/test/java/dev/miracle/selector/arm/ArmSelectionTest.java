package dev.miracle.selector.arm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;
import dev.miracle.selector.rules.Rule;
import dev.miracle.selector.rules.RuleSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class ArmSelectionTest {
  static final List<Arm> MACHINES = Arm.MACHINES;
  private static final Selector ARM = Selector.of(Arm.ARM, List.of());
  private static final Selector THUMB = Selector.of(Arm.THUMB2, List.of());

  private static final String FILE =
      """
      ---
      name: f
      body: |
        bb.0:
          %%a:_(s32) = COPY $r0
          %%b:_(s32) = COPY $r1
          %%p:_(p0) = COPY $r2
      %s
          BX_RET 14, $noreg, implicit $r0
      ...
      """;

  /** Lines end in ";". A bare {@code %r} is an s32 and the result, and {@code #n} is a constant. */
  private static MachineFunction function(Arm machine, String body) {
    StringBuilder lines = new StringBuilder();
    Pattern.compile("#(-?\\w+)")
        .matcher(body)
        .results()
        .map(found -> found.group(1))
        .distinct()
        .forEach(
            n -> lines.append("%k" + n + " = G_CONSTANT i32 " + Long.decode(n).intValue() + "\n"));
    lines.append(body.replace("#", "%k").replaceAll(";\\s*", "\n")).append("\n$r0 = COPY %r");
    String typed = lines.toString().replaceAll("(?m)^(%[-\\w]+) =", "$1:_(s32) =");
    MirFile.Entry entry =
        MirParser.parse("test.mir", FILE.formatted(typed.indent(4)), machine).entries().get(0);
    assertThat(entry).isInstanceOf(MirFile.Parsed.class);
    return ((MirFile.Parsed) entry).function();
  }

  private static String assembly(Arm machine, String body) {
    Selector selector = machine.isThumb() ? THUMB : ARM;
    MachineFunction function = function(machine, body);
    selector.run(function, Stage.FRAME);
    return selector
        .codeGenerator()
        .assembly(List.of(function))
        .lines()
        .filter(line -> line.matches("\t[a-z].*") && !line.equals("\tbx lr"))
        .map(String::strip)
        .collect(Collectors.joining("; "));
  }

  @ParameterizedTest
  @FieldSource("MACHINES")
  void builtInRulesPassEveryCheck(Arm machine) {
    ArmTarget target = new ArmTarget(machine);
    assertThat(RuleSet.load(target.vocabulary(), List.of(), target.ruleFiles()).rules())
        .extracting(Rule::name)
        .contains(machine.isThumb() ? "thumb-shift.G_SHL" : "shift.G_SHL")
        .doesNotContain(machine.isThumb() ? "shift.G_SHL" : "thumb-shift.G_SHL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r = COPY #0xf000000f  | mov r0, #4026531855 | movw r0, #15; movt r0, #61440
          %r = COPY #0x00ab00ab  | movw r0, #171; movt r0, #171 | mov.w r0, #11206827
          %r = COPY #-256        | mvn r0, #255 | mvn.w r0, #255
          %r = G_ADD %a, #-4     | sub r0, r0, #4 | sub.w r0, r0, #4
          %r = G_ADD %a, #4095   | movw r3, #4095; add r0, r0, r3 | addw r0, r0, #4095
          %r = G_LSHR %b, #0     | mov r0, r1 | mov r0, r1
          %r = G_OR %a, #-2      | mvn r3, #1; orr r0, r0, r3 | orn r0, r0, #1
          %r = G_AND %a, #0xff0000ff | bfc r0, #8, #16 | bfc r0, #8, #16
          %s = G_ASHR %b, #31; %r = G_SUB %s, %a | rsb r0, r0, r1, asr #31 | rsb.w r0, r0, r1, asr #31
          %s = G_SHL %b, %a; %r = G_XOR %a, %s \
            | eor r0, r0, r1, lsl r0 | lsl.w r3, r1, r0; eor.w r0, r0, r3
          %l = G_MUL %a, %b; %h = G_SMULH %b, %a; %r = G_XOR %l, %h \
            | smull r3, r2, r1, r0; eor r0, r3, r2 | smull r3, r2, r1, r0; eor.w r0, r3, r2
          %c:_(s1) = G_ICMP intpred(ult), %a, %b; %r = G_SELECT %c(s1), #7, %a \
            | cmp r0, r1; movlo r0, #7 | cmp.w r0, r1; it lo; movlo.w r0, #7
          %l:_(s32), %c:_(s1) = G_UADDO %a, %b; %r:_(s32), %d:_(s1) = G_UADDE %l, #1, %c \
            | adds r3, r0, r1; adcs r0, r3, #1 | adds.w r3, r0, r1; adcs r0, r3, #1
          %q:_(p0) = G_PTR_ADD %p, #-4095; %r = G_LOAD %q :: (load (s32)) \
            | ldr r0, [r2, #-4095] | movw r3, #61441; movt r3, #65535; ldr.w r0, [r2, r3, lsl #0]
          %q:_(p0) = G_PTR_ADD %p, #-255; %r = G_SEXTLOAD %q :: (load (s16)) \
            | ldrsh r0, [r2, #-255] | ldrsh r0, [r2, #-255]
          %q:_(p0) = G_PTR_ADD %p, #8; G_STORE %b, %q :: (store (s8)); %r = G_PTRTOINT %q \
            | strb r1, [r2, #8]!; mov r0, r2 | strb r1, [r2, #8]!; mov r0, r2
          G_STORE %b, %p :: (store (s16)); %q:_(p0) = G_PTR_ADD %p, #-6; %r = G_PTRTOINT %q \
            | strh r1, [r2], #-6; mov r0, r2 | strh r1, [r2], #-6; mov r0, r2
          """)
  void selects(String body, String inArm, String inThumb) {
    assertThat(List.of(assembly(Arm.ARM, body), assembly(Arm.THUMB2, body)))
        .containsExactly(inArm, inThumb);
  }
}
