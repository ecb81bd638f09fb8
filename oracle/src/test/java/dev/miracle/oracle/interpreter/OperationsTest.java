package dev.miracle.oracle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntPredicate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each integer opcode's shortcut, and its handling of undefined bits, to its definition. */
class OperationsTest {
  private static final String RESULT = "%r:_(T) = OP ";
  private static final String PAIR = "%r:_(T), %o:_(T) = OP ";
  private static final Map<Form, String> SHAPES =
      Map.ofEntries(
          Map.entry(Form.UNARY, RESULT + "%v0"),
          Map.entry(Form.COUNT, RESULT + "%v0"),
          Map.entry(Form.BINARY, RESULT + "%v0, %v1"),
          Map.entry(Form.SHIFT, RESULT + "%v0, %v1"),
          Map.entry(Form.THREE_WAY, "%r:_(s2) = OP %v0, %v1"),
          Map.entry(Form.FUNNEL_SHIFT, RESULT + "%v0, %v1, %v2"),
          Map.entry(Form.BIT_FIELD, RESULT + "%v0, %v1, %v2"),
          Map.entry(Form.SELECT, RESULT + "%v2, %v0, %v1"),
          Map.entry(Form.OVERFLOW, PAIR + "%v0, %v1"),
          Map.entry(Form.DIVREM, PAIR + "%v0, %v1"),
          Map.entry(Form.CARRY, PAIR + "%v0, %v1, %v2"),
          Map.entry(Form.FIXED_POINT, RESULT + "%v0, %v1, 1"),
          Map.entry(Form.WITH_IMMEDIATE, RESULT + "%v0, 1"),
          Map.entry(Form.COMPARE, "%r:_(s1) = OP intpred(PREDICATE), %v0, %v1"),
          Map.entry(Form.EXTEND, "%r:_(s64) = OP %v0"),
          Map.entry(Form.TRUNCATE, "%r:_(s1) = OP %v0"));

  private final Random random = new Random(1);

  static Stream<GenericOpcode> opcodes() {
    return Stream.of(GenericOpcode.values())
        .filter(opcode -> opcode.domain() == Domain.INTEGER && SHAPES.containsKey(opcode.form()));
  }

  @ParameterizedTest
  @MethodSource("opcodes")
  void shortcutsChangeNothing(GenericOpcode opcode) {
    for (int width : new int[] {1, 2, 5, 8, 16, 32, 33, 63, 64, 64}) {
      PreparedProgram program = program(opcode, width);
      for (int i = 0; i < 100; i++) {
        long[] values = new long[6];
        for (int operand = 0; operand < (i % 3 == 0 ? 6 : 3); operand++) {
          values[operand] = draw(width);
        }
        assertThat(results(program, true, values).toString())
            .as("%d bits, %s", width, input(values))
            .isEqualTo(results(program, false, values).toString());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("opcodes")
  void definedBitsHoldForEveryChoice(GenericOpcode opcode) {
    for (int width : new int[] {2, 3, 3, 4, 4, 5, 8}) {
      PreparedProgram program = program(opcode, width);
      for (int i = 0; i < 40; i++) {
        long[] values = {draw(width), draw(width), draw(width), 0, 0, 0};
        int[] open = random.ints(4, 0, 3 * width).toArray();
        IntStream.of(open).forEach(bit -> values[3 + bit % 3] |= 1L << (bit / 3));
        List<Lane> claimed = results(program, false, values);
        for (int choice = 0; choice < 1 << open.length; choice++) {
          long[] chosen = {values[0], values[1], values[2], 0, 0, 0};
          for (int n = 0; n < open.length; n++) {
            chosen[open[n] % 3] ^= (choice >> n & 1L) << (open[n] / 3);
          }
          assertRefines(results(program, false, chosen), claimed, width + " " + input(values));
        }
      }
    }
  }

  private static void assertRefines(List<Lane> actual, List<Lane> claimed, String context) {
    assertThat(actual.size()).as(context).isGreaterThanOrEqualTo(claimed.size());
    for (int i = 0; i < claimed.size(); i++) {
      Lane claim = claimed.get(i);
      assertThat(claim.bits().join(actual.get(i).bits())).as(context).isEqualTo(claim.bits());
      assertThat(claim.poison() || !actual.get(i).poison()).as(context).isTrue();
    }
  }

  private long draw(int width) {
    return switch (random.nextInt(5)) {
      case 0 -> random.nextInt(3) - 1L;
      case 1 -> random.nextInt(width + 1);
      case 2 -> (1L << (width - 1)) - random.nextInt(2);
      default -> random.nextLong() >> random.nextInt(64);
    };
  }

  /** Operand n is Xn, with those bits undefined that are set in X(n+3). */
  private PreparedProgram program(GenericOpcode opcode, int width) {
    StringBuilder body = new StringBuilder("%u:_(s64) = G_IMPLICIT_DEF;");
    for (int n = 0; n < 3; n++) {
      body.append(
          """
          %xN:_(s64) = COPY $xN; %mN:_(s64) = COPY $xM; %nN:_(s64) = G_AND %u, %mN
          %wN:_(s64) = G_XOR %xN, %nN; %vN:_(T) = G_EXTRACT %wN, 0
          """
              .replaceAll("(?<=[a-z])N", "" + n)
              .replace("$xM", "$x" + (n + 3)));
    }
    StringBuilder flags = new StringBuilder();
    for (Flag flag : Flag.values()) {
      if ((opcode.poisonFlags() & flag.mask()) != 0 && random.nextBoolean()) {
        flags.append(flag.spelling()).append(' ');
      }
    }
    body.append(
        SHAPES
            .get(opcode.form())
            .replace("PREDICATE", IntPredicate.values()[random.nextInt(10)].spelling())
            .replace("OP", flags + opcode.name()));
    String text = body.toString().replace("(T)", "(s" + width + ")");
    return ProgramPreparer.build(Snippets.function(text + "; RET_ReallyLR"));
  }

  /** The defs of the instruction under test; none if it has undefined behaviour. */
  private static List<Lane> results(PreparedProgram program, boolean shortcuts, long[] values) {
    List<Trace.Step> steps = new ArrayList<>();
    Outcome outcome = new ProgramRunner(program, shortcuts).run(input(values), 0, steps);
    return outcome instanceof Outcome.Returned
        ? steps.get(steps.size() - 2).results().stream().map(Value::scalar).toList()
        : List.of();
  }

  private static Input input(long[] values) {
    return new Input(
        IntStream.range(0, values.length)
            .mapToObj(n -> new RegisterValue(Registers.X.get(n), values[n], 0))
            .toList(),
        List.of());
  }
}
