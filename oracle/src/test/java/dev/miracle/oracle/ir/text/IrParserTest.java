package dev.miracle.oracle.ir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IrParserTest {
  static final String EVERYTHING = resource("everything.ll");

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(IrParserTest.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static IrModule parse(String text) {
    return IrParser.parse("f.ll", text);
  }

  @Test
  void aBodyThatTheModelCannotHoldHidesNoOther() {
    assertThat(parse(EVERYTHING).definitions())
        .extracting(each -> each.unread() == null ? each.name() : each.unread().reason())
        .containsExactly("flow", "values", "the instruction invoke");
  }

  @ParameterizedTest
  @CsvSource({
    "float 0.1, 3dcccccd",
    "float 1.401300e-45, 1",
    "float 0x1.8p1, 40400000",
    "float 0x7FF4000020000000, 7fa00001",
    "float -snan(0x200001), ffa00001",
    "float +nan(0x1), 7fc00001",
    "float f0x7F7FFFFF, 7f7fffff",
    "half +qnan, 7e00",
    "half 1.000980e+00, 3c01",
    "half 0x3FF0000000000000, 3c00",
    "bfloat -inf, ff80",
    "double 1.0e-99999, 0",
    "double 4.9e-324, 1",
    "fp128 0xL00000000000000013FFF000000000000, 3fff0000000000000000000000000001",
    "fp128 0.1, 3ffb999999999999999999999999999a",
    "i8 s0x5, fd",
    "i65 -1, 1ffffffffffffffff"
  })
  void readsEachSpellingOfANumber(String constant, String bits) {
    IrVariable variable =
        (IrVariable) parse("@g = global " + constant).symbols().values().iterator().next();
    assertThat(variable.initializer())
        .isEqualTo(new IrValue.Bits(variable.type(), new BigInteger(bits, 16)));
  }

  @Property(tries = 300, seed = "1")
  void decimalsRoundAsJavaDoes(@ForAll double value) {
    assertThat(
            IrFloatSpelling.parse(Double.toString(value), IrType.Floating.FLOAT)
                .orElseThrow()
                .intValue())
        .isEqualTo(Float.floatToRawIntBits(Float.parseFloat(Double.toString(value))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          %a = ad i8 1, 2                            | 2:6: expected an instruction, found 'ad'
          %a = add i8 %q, 2                          | 2:13: %q is not defined
          %a = add i16 %n, 2                         | 2:14: %n has the type i8, not i16
          %a = add i8 %a, 2                          | 2:1: %a is not defined on every path
          %n = add i8 1, 2                           | 2:1: %n is defined twice
          %a = add exact i8 1, 2                     | this add cannot be exact
          %a = fadd i8 1, 2                          | fadd needs two floats
          %a = zext i8 %n to i4                      | zext needs a narrower integer
          %a = bitcast i8 %n to ptr                  | bitcast needs
          %a = fneg float 1                          | 2:17: expected a value of the type float
          %a = extractvalue {i8} undef, 1            | the operands do not fit extractvalue
          %a = load atomic i8, ptr null release, align 1 | an ordering that it can have
          %a = load i8, ptr @g                       | 2:19: @g is not defined
          %a = load i8, ptr null, align 3            | a power of two
          %a = load i8, ptr null, !range !4          | !4 is not defined
          %a = load %t, ptr null                     | a type that the module defines
          %a = call i8 (i8) @f(i16 1)                | call needs the arguments of i8 (i8)
          call void @f(i8 nonnull 1)                 | nonnull does not apply to the type i8
          br label %b; b: %a = phi i8 [0, %b]        | the phi lacks a value for an edge from %0
          br label %nowhere; b:                      | %nowhere is no block
          switch i8 0, label %b [i8 1, label %b i8 1, label %b]; b: | distinct constants
          br i1 0, label %b, label %c; b: %a = freeze i8 0; br label %c; c: %d = freeze i8 %a | %a is not defined on every path
          ret i16 0; b:                              | ret needs the function's i8
          %a = freeze i8 0; b:                       | 3:1: the block before this has no terminator
          %a = freeze i65537 0                       | from 1 to 65536 bits
          %a = freeze <65537 x i1> undef             | from 1 to 65536
          """)
  void badIrGetsItsPlaceAndItsCause(String body, String message) {
    assertThatThrownBy(
            () -> parse("define i8 @f(i8 %n) {\n" + body.replace("; ", "\n") + "\nret i8 0\n}"))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("f.ll:")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"@g = global [1 x ", "@g = global i8 add (i8 ", "!0 = !{", "@g = global i8*"})
  void nestingIsLimited(String start) {
    String repeated = start.replaceFirst("@g = global (i8 ?)?|!0 = ", "");
    assertThatThrownBy(() -> parse(start + repeated.repeat(100_000)))
        .hasMessageContaining("nested more than 64 deep");
  }

  @Test
  void namedTypesNeitherContainThemselvesNorDoubleWithoutEnd() {
    assertThatThrownBy(() -> parse("%a = type {%b}\n%b = type {[2 x %a]}"))
        .hasMessageContaining("contains itself");
    String doubling =
        IntStream.range(1, 50)
            .mapToObj(i -> "%%%s = type {%%%s, %%%s}\n".formatted(i, i - 1, i - 1))
            .collect(Collectors.joining());
    assertThatThrownBy(() -> parse("%0 = type {i8}\n" + doubling)).hasMessageContaining("parts");
  }

  @Test
  void aLongChainOfBlocksNeedsNoDeepStack() {
    String blocks =
        IntStream.range(0, 30_000)
            .mapToObj(
                i ->
                    "b%1$s:\n%%v%2$s = xor i1 %%v%1$s, 1\nbr i1 %%v%2$s, label %%b%2$s, label %%out\n"
                        .formatted(i, i + 1))
            .collect(Collectors.joining());
    String text = "define i1 @f(i1 %v0) {\n" + blocks + "b30000:\nunreachable\nout:\nret i1 %v1\n}";
    assertThat(parse(text).definitions().get(0).blocks()).hasSize(30_002);
  }

  @Property(tries = 300, seed = "1")
  void aBlockDominatesWhatCannotBeReachedWithoutIt(@ForAll long seed) {
    Random random = new Random(seed);
    int count = 2 + random.nextInt(10);
    List<List<Integer>> successors =
        Stream.generate(() -> random.ints(random.nextInt(4), 1, count).boxed().toList())
            .limit(count)
            .toList();
    List<List<Integer>> predecessors =
        IntStream.range(0, count)
            .mapToObj(
                to ->
                    IntStream.range(0, count)
                        .filter(from -> successors.get(from).contains(to))
                        .boxed()
                        .toList())
            .toList();
    IrDominance dominance = new IrDominance(successors, predecessors);
    for (int block = 1; block < count; block++) {
      Set<Integer> reached = new HashSet<>(Set.of(0));
      for (int round = 0; round < count; round++) {
        List.copyOf(reached).forEach(from -> reached.addAll(successors.get(from)));
        reached.remove(block);
      }
      for (int other = 0; other < count; other++) {
        assertThat(dominance.dominates(block, other)).isEqualTo(!reached.contains(other));
      }
    }
  }

  @Property(tries = 3000, seed = "1")
  void editedTextIsRefusedOrPrintsAsItself(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> tokens =
        new ArrayList<>(
            Pattern.compile("[-%@!#$.\\w]+ ?|(?s:.) ?")
                .matcher(EVERYTHING)
                .results()
                .map(MatchResult::group)
                .toList());
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(tokens.size());
      String other = tokens.get(random.nextInt(tokens.size()));
      tokens.set(
          at,
          List.of("", other, other + " " + tokens.get(at), Character.toString(random.nextInt(200)))
              .get(random.nextInt(4)));
    }
    IrModule module;
    try {
      module = parse(String.join("", tokens));
    } catch (InputException refused) {
      assertThat(refused).hasMessageMatching("(?s)f\\.ll:[1-9]\\d*:[1-9]\\d*: .+");
      return;
    }
    String printed = IrPrinter.print(module, 22);
    assertThat(IrPrinter.print(parse(printed), 22)).isEqualTo(printed);
  }
}
