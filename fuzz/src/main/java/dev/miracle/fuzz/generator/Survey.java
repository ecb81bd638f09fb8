package dev.miracle.fuzz.generator;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Learns a backend's repertoire from tiny functions, each with one opcode at one width. */
public final class Survey {
  /** Two widths of each class. A class is refused only when both are. */
  private static final int[][] WIDTHS = {
    {1, 1},
    {8, 8},
    {16, 16},
    {32, 32},
    {64, 64},
    {128, 128},
    {11, 24},
    {37, 48},
    {77, 96},
    {192, 256}
  };

  private static final Repertoire WITHOUT_FLAGS =
      new Repertoire(Repertoire.EVERYTHING.refusedWidths(), -1);

  private final GeneratorConfig config;
  private final OpcodeWeights weights;
  private final List<MachineFunction> samples = new ArrayList<>();

  private Survey(GeneratorConfig config) {
    this.config = config;
    weights = new OpcodeWeights(config.only());
  }

  /** {@code accepts} says of each function whether the backend parses and selects it. */
  public static Repertoire of(
      GeneratorConfig config, Function<List<MachineFunction>, boolean[]> accepts) {
    return new Survey(config).ask(accepts);
  }

  private Repertoire ask(Function<List<MachineFunction>, boolean[]> accepts) {
    List<GenericOpcode> opcodes = weights.opcodes();
    for (GenericOpcode opcode : opcodes) {
      for (int[] pair : WIDTHS) {
        addSample(opcode, pair[0], 0);
        addSample(opcode, pair[1], 0);
      }
    }
    List<Flag> flags = new ArrayList<>();
    for (Flag flag : Flag.values()) {
      opcodes.stream()
          .filter(opcode -> (opcode.poisonFlags() & flag.mask()) != 0)
          .findFirst()
          .ifPresent(
              opcode -> {
                flags.add(flag);
                addSample(opcode, 16, flag.mask());
              });
    }
    boolean[] accepted = accepts.apply(samples);
    List<Integer> refusedWidths = new ArrayList<>(Repertoire.EVERYTHING.refusedWidths());
    int next = 0;
    for (GenericOpcode opcode : opcodes) {
      int refused = 0;
      for (int[] pair : WIDTHS) {
        refused |= accepted[next] || accepted[next + 1] ? 0 : 1 << WidthClass.of(pair[0]).ordinal();
        next += 2;
      }
      refusedWidths.set(opcode.ordinal(), refused);
    }
    int refusedFlags = 0;
    for (Flag flag : flags) {
      refusedFlags |= accepted[next++] ? 0 : flag.mask();
    }
    return new Repertoire(refusedWidths, refusedFlags);
  }

  private void addSample(GenericOpcode opcode, int bits, int flags) {
    Choices choices = new Choices(Generator.randomBytes(samples.size()));
    Type type = Type.scalar(bits);
    Draft draft = new Draft(config.machine(), choices, new Mix(choices, weights, WITHOUT_FLAGS));
    Scope scope = new Scope(choices);
    Operations operations = new Operations(draft, scope);
    operations.operands.useOnlyArguments();
    VirtualRegister result = operations.build(opcode, type);
    scope.watch(flags == 0 ? result : draft.flagged(result, flags));
    new Outputs(draft, operations.operands.arguments).write(scope.watched);
    samples.add(draft.function);
  }
}
