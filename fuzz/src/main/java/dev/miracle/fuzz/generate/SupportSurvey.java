package dev.miracle.fuzz.generate;

import static dev.miracle.selector.mir.GenericOpcode.G_EXTRACT_VECTOR_ELT;
import static dev.miracle.selector.mir.GenericOpcode.G_TRUNC;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Learns what a backend supports from tiny functions, each with one opcode at one type. */
public final class SupportSurvey {
  /**
   * What the survey learnt.
   *
   * @param leftOut the opcodes and flags that were refused, each with the classes of types at which
   *     it was, or with {@link #EVERY_WIDTH}
   */
  public record Result(SupportedOperations supported, Map<String, List<String>> leftOut) {}

  /** Stands for the classes of types where no sample was taken. */
  public static final String EVERY_WIDTH = "all";

  /** A function, and the instruction that it asks about. */
  private record Sample(MachineFunction function, GenericOpcode opcode, WidthClass width) {}

  private final GeneratorConfig config;
  private final OpcodeWeights weights;
  private final List<Sample> samples = new ArrayList<>();
  private final Map<String, List<String>> leftOut = new LinkedHashMap<>();

  private SupportSurvey(GeneratorConfig config) {
    this.config =
        config.with(
            new SupportedOperations(SupportedOperations.EVERYTHING.refusedWidths(), -1, false));
    weights = new OpcodeWeights(config);
  }

  /** {@code accepts} says of each function whether the backend parses and selects it. */
  public static Result of(
      GeneratorConfig config, Function<List<MachineFunction>, boolean[]> accepts) {
    return new SupportSurvey(config).ask(accepts);
  }

  private Result ask(Function<List<MachineFunction>, boolean[]> accepts) {
    List<GenericOpcode> opcodes = weights.opcodes();
    List<Type> types =
        Stream.of(WidthClass.values())
            .flatMap(width -> width.examples().stream())
            .filter(type -> !type.isVector() || config.only().contains(Domain.VECTOR))
            .toList();
    for (GenericOpcode opcode : opcodes) {
      types.stream()
          .map(type -> OperationGenerator.nearestType(opcode, type, types.get(types.size() - 1)))
          .distinct()
          .forEach(type -> samples.add(sample(opcode, type, 0)));
    }
    List<MachineFunction> functions =
        new ArrayList<>(samples.stream().map(Sample::function).toList());
    List<Flag> flags = new ArrayList<>();
    for (Flag flag : Flag.values()) {
      for (GenericOpcode opcode : opcodes) {
        if ((opcode.poisonFlags() & flag.mask()) != 0 && !flags.contains(flag)) {
          flags.add(flag);
          functions.add(
              sample(opcode, opcode == G_TRUNC ? Type.S16 : Type.S32, flag.mask()).function());
        }
      }
    }
    functions.add(withNarrowIndex());
    boolean[] accepted = accepts.apply(functions);
    List<Integer> refusedWidths = refusedWidths(accepted);
    int refusedFlags = 0;
    for (int i = 0; i < flags.size(); i++) {
      if (!accepted[samples.size() + i]) {
        refusedFlags |= flags.get(i).mask();
        leftOut.put(flags.get(i).spelling(), List.of(EVERY_WIDTH));
      }
    }
    boolean anyIndexType = accepted[accepted.length - 1];
    if (!anyIndexType && config.only().contains(Domain.VECTOR)) {
      leftOut.put("narrow lane index", List.of(EVERY_WIDTH));
    }
    return new Result(new SupportedOperations(refusedWidths, refusedFlags, anyIndexType), leftOut);
  }

  /** A class is refused when no sample of it is taken; for every opcode, if that goes for all. */
  private List<Integer> refusedWidths(boolean[] accepted) {
    int[] asked = new int[GenericOpcode.values().length];
    int[] taken = new int[asked.length];
    for (int i = 0; i < samples.size(); i++) {
      int opcode = samples.get(i).opcode().ordinal();
      int width = 1 << samples.get(i).width().ordinal();
      asked[opcode] |= width;
      taken[opcode] |= accepted[i] ? width : 0;
    }
    for (GenericOpcode opcode : GenericOpcode.values()) {
      int refused = asked[opcode.ordinal()] & ~taken[opcode.ordinal()];
      if (refused != 0) {
        leftOut.put(
            opcode.name(), taken[opcode.ordinal()] == 0 ? List.of(EVERY_WIDTH) : labels(refused));
      }
    }
    int neverTaken = ~IntStream.of(taken).reduce(0, (a, b) -> a | b);
    return IntStream.range(0, asked.length)
        .mapToObj(i -> asked[i] != 0 && taken[i] == 0 ? -1 : (asked[i] & ~taken[i]) | neverTaken)
        .toList();
  }

  private static List<String> labels(int widths) {
    return Stream.of(WidthClass.values())
        .filter(width -> (widths >> width.ordinal() & 1) != 0)
        .map(WidthClass::label)
        .toList();
  }

  private Sample sample(GenericOpcode opcode, Type type, int flags) {
    OperationGenerator operations = start();
    FunctionWriter writer = operations.writer;
    VirtualRegister result = operations.build(opcode, type);
    WidthClass width = WidthClass.of(type);
    for (Instruction at : writer.builder.block()) {
      width = at.opcode() == opcode ? WidthClass.of(at) : width;
    }
    return new Sample(
        finish(operations, flags == 0 ? result : writer.flagged(result, flags)), opcode, width);
  }

  private MachineFunction withNarrowIndex() {
    OperationGenerator operations = start();
    FunctionWriter writer = operations.writer;
    VirtualRegister vector = operations.operands.any(Type.vector(4, Type.S32));
    return finish(
        operations,
        writer.emit(G_EXTRACT_VECTOR_ELT, Type.S32, vector, writer.constant(Type.S8, 1)));
  }

  private OperationGenerator start() {
    ByteChoices choices = new ByteChoices(Generator.randomBytes(samples.size()), config.policy());
    FunctionWriter writer =
        new FunctionWriter(
            config.machine(), choices, new FunctionProfile(choices, weights, config, null));
    OperationGenerator operations = new OperationGenerator(writer, new ValuesInScope(choices));
    operations.operands.useOnlyArguments();
    return operations;
  }

  private static MachineFunction finish(OperationGenerator operations, VirtualRegister result) {
    operations.scope.watchAlways(result);
    new OutputGenerator(operations.writer, operations.operands.arguments)
        .write(operations.scope.watched);
    return operations.writer.function;
  }
}
