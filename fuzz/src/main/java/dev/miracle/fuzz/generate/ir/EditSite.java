package dev.miracle.fuzz.generate.ir;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One instruction of a seed's function, by its block and its position there. */
record EditSite(IrFunction function, int block, int position) {
  static EditSite any(IrFunction function, ByteChoices choices) {
    int position = choices.below((int) function.instructions().count());
    int block = 0;
    for (; position >= function.blocks().get(block).instructions().size(); block++) {
      position -= function.blocks().get(block).instructions().size();
    }
    return new EditSite(function, block, position);
  }

  private List<IrInstruction> neighbours() {
    return function.blocks().get(block).instructions();
  }

  IrInstruction instruction() {
    return neighbours().get(position);
  }

  /** The parameters, and what the entry block and this one have defined before. */
  List<IrValue.Local> available() {
    Stream<IrInstruction> earlier =
        Stream.concat(
            block == 0 ? Stream.empty() : function.blocks().get(0).instructions().stream(),
            neighbours().subList(0, position).stream());
    return Stream.concat(
            IntStream.range(0, function.parameterNames().size()).mapToObj(function::parameter),
            earlier.filter(at -> at.name() != null).map(IrInstruction::result))
        .toList();
  }

  boolean takesCodeBefore() {
    return instruction().opcode() != IrOpcode.PHI && !followsForcedTailCall();
  }

  private boolean followsForcedTailCall() {
    return neighbours().subList(0, position).stream().anyMatch(at -> at.has(IrFlag.MUSTTAIL));
  }

  /** No name of the function starts with it. */
  String unusedPrefix() {
    List<String> names =
        Stream.of(
                function.parameterNames().stream(),
                function.blocks().stream().map(IrBlock::name),
                function.instructions().map(IrInstruction::name).filter(Objects::nonNull))
            .flatMap(each -> each)
            .toList();
    return IntStream.iterate(0, n -> n + 1)
        .mapToObj(n -> "new" + n + ".")
        .filter(prefix -> names.stream().noneMatch(name -> name.startsWith(prefix)))
        .findFirst()
        .orElseThrow();
  }

  /** Null if {@code other} is, or if the instruction has to stay as it is. */
  @Nullable IrFunction replaced(@Nullable IrInstruction other) {
    return other == null || followsForcedTailCall() ? null : replaced(List.of(), other);
  }

  IrFunction replaced(List<IrInstruction> before, IrInstruction other) {
    List<IrInstruction> instructions = new ArrayList<>(neighbours());
    instructions.set(position, other);
    instructions.addAll(position, before);
    List<IrBlock> blocks = new ArrayList<>(function.blocks());
    blocks.set(block, new IrBlock(blocks.get(block).name(), instructions));
    return function.withBlocks(blocks);
  }
}
