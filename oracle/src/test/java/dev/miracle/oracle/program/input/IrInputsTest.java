package dev.miracle.oracle.program.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.abi.RandomSignature;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrInputsTest {
  private static IrInputs inputs(Target target, String result, String parameters) {
    IrModule module =
        IrParser.parse(
            "f.ll", "define %s @f(%s) {\n  unreachable\n}".formatted(result, parameters));
    return new IrInputs(module.function("f").orElseThrow(), target, List.of());
  }

  private static StatedInput parse(IrInputs inputs, String text) {
    return inputs.parse(text, "f.ll", 3, 10);
  }

  private static long register(Target target, Input input, String name) {
    return input.valueOf(Objects.requireNonNull(target.machine().register(name))).low();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          i8 | i32 %n, <4 x i16> %v, ptr %p | %n=3 %v=<1, 2,3,-1> %p=mem+8 mem+8=1111 @g+2=00ff -> ret=-2 mem=00 | %n=0x3 %v=<0x1,0x2,0x3,0xffff> %p=mem+8 mem+8=1111 @g+2=00ff -> ret=0xfe mem=00
          void | half %h, bfloat %b, float %f, double %d | %h=65520 %b=-inf %f=1e-45 %d=0.1 | %h=0x7c00 %b=0xff80 %f=0x1 %d=0x3fb999999999999a
          void | float %a, float %b, fp128 %c | %a=16777217 %b=-0.0 %c=nan | %a=0x4b800000 %b=0x80000000 %c=0x7fff8000000000000000000000000000
          {i1, [2 x i128]} | {i8, [2 x i1]} %"a b" | %"a\\20b"={1, [true,0]} -> ret={?,[1,?]} | %"a b"={0x1,[0x1,0x0]} -> ret={?,[0x1,?]}
          [9 x i64] | i1 %0 | %0=1->ret=[1,2,3,4,5,6,7,8,?] | %0=0x1 -> ret=[0x1,0x2,0x3,0x4,0x5,0x6,0x7,0x8,?]
          void | ptr byval({i8, i8, i8, i8}) %s | %s={1,2,3,4} | %s=bytes:01020304
          void | ptr swifterror %e | %e=null -> %e=mem | %e=0x0 -> %e=mem
          """)
  void printsWhatItReads(String result, String parameters, String text, String printed) {
    for (Target target : Target.PRESETS) {
      IrInputs inputs = inputs(target, result, parameters);
      assertThat(inputs.print(parse(inputs, text))).as(target.id()).isEqualTo(printed);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x0=1 | 10: 'x0' is neither mem, a global nor an argument of @f, which has %n, %v, %f
          %n=256 | 13: 256 does not fit in i8
          %n=1 %n=2 | 15: %n is stated twice
          %v=<1,2,3> | 17: expected '>' for the 2 lanes of <2 x i32>
          %v=<1> | 15: expected ',' for the 2 lanes of <2 x i32>
          %n=? | 13: only a result can be left open
          %f=one | 13: expected a decimal number, inf, nan, or the bits of the float
          %n=1 -> ret=1 | 18: @f returns nothing
          ...=(i32:1) | 10: '...' is neither
          """)
  void saysWhereAndWhyALineIsWrong(String text, String message) {
    IrInputs inputs = inputs(Target.AARCH64, "void", "i8 %n, <2 x i32> %v, float %f");
    assertThatThrownBy(() -> parse(inputs, text))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("f.ll:3:" + message);
  }

  @Test
  void extendsTo32BitsAndLeavesGarbageElsewhere() {
    IrInputs inputs =
        inputs(Target.AARCH64, "void", "i16 signext %s, i8 zeroext %z, i8 %plain, i1 %flag");
    Input input = parse(inputs, "%s=-300 %z=200 %plain=0 %flag=1").input();
    long signed = register(Target.AARCH64, input, "x0");
    assertThat((int) signed).isEqualTo(-300);
    assertThat(signed >> 32).isNotIn(0L, -1L);
    assertThat(register(Target.AARCH64, input, "w1")).isEqualTo(200);
    assertThat(register(Target.AARCH64, input, "w2") & 0xffff)
        .isNotZero()
        .matches(low -> low % 256 == 0);
    assertThat(register(Target.AARCH64, input, "w3") & 0xffff)
        .isGreaterThan(1)
        .matches(low -> low % 256 == 1);
  }

  @Test
  void placesVariadicArgumentsByTheirTypes() {
    IrInputs inputs = inputs(Target.ARM, "void", "i32 %n, ...");
    Input input = parse(inputs, "%n=2 ...=(double:1.5, i32:7)").input();
    assertThat(register(Target.ARM, input, "r3")).isEqualTo(0x3ff80000);
    assertThat(input.stack(4)).containsExactly(7, 0, 0, 0);
  }

  @Test
  void keepsArgumentsOnTheStackOutOfMem() {
    IrInputs inputs = inputs(Target.THUMB1, "void", "[100 x i32] %a, i32 %last");
    Input input = parse(inputs, "%last=5 mem+768=ff").input();
    assertThat(input.memory())
        .isEqualTo(new Input(List.of(), MemoryPatch.of(768, new byte[] {-1})).memory());
    assertThat(inputs.argument(input, 1)).containsExactly(BigInteger.valueOf(5));
    assertThat(InputLine.parse(InputLine.print(input), Target.THUMB1.machine(), "", 1, 1).input())
        .isEqualTo(input);
  }

  @Property(tries = 300, seed = "1")
  void theTextOfANormalInputGivesItBack(@ForAll long seed) {
    Random random = new Random(seed);
    Target target = Target.PRESETS.get(random.nextInt(Target.PRESETS.size()));
    String text = new RandomSignature(random, target).function("f");
    IrFunction function =
        IrParser.parse(
                "f.ll",
                random.nextInt(4) > 0
                    ? text
                    : "define void @f(i8 %a, double %b, ...) {\n  unreachable\n}")
            .function("f")
            .orElseThrow();
    IrInputs inputs;
    try {
      inputs = new IrInputs(function, target, List.of());
    } catch (UnsupportedException e) {
      Assume.that(false);
      return;
    }
    List<RegisterValue> registers =
        inputs.normalize(Input.EMPTY).registers().stream()
            .map(each -> new RegisterValue(each.register(), random.nextLong(), random.nextLong()))
            .toList();
    byte[] stack = new byte[random.nextInt(1 + inputs.stackBytes())];
    random.nextBytes(stack);
    Input normal =
        inputs.normalize(new Input(registers, MemoryPatch.of(ScratchMemory.STACK, stack)));
    assertThat(inputs.normalize(normal)).isEqualTo(normal);
    assertThat(parse(inputs, inputs.print(normal)).input()).isEqualTo(normal);
  }
}
