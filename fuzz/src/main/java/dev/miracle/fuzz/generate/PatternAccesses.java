package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.rules.Sketch;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** The accesses of an instantiated pattern, kept inside memory however its offsets are tuned. */
final class PatternAccesses {
  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final AddressGenerator addresses;
  private final TunableConstants tunables;

  /** The instructions whose base must make up for their offset, once that is final. */
  private final List<Instruction> offsetUsers = new ArrayList<>();

  PatternAccesses(OperationGenerator operations, TunableConstants tunables) {
    this.tunables = tunables;
    writer = operations.writer;
    choices = writer.choices;
    scope = operations.scope;
    addresses = operations.accesses.addresses;
  }

  VirtualRegister sum(VirtualRegister base, VirtualRegister offset) {
    Instruction sum = writer.append(G_PTR_ADD, 1, writer.fresh(writer.pointerType), base, offset);
    offsetUsers.add(sum);
    return sum.register(0);
  }

  void describe(Instruction made, Sketch sketch, Type type) {
    int bits = sketch.memoryBits();
    if (bits == 0) {
      boolean narrower =
          !type.isVector()
              && type.bits() > 8
              && (made.opcode().has(OpcodeFact.EXTENDING_LOAD)
                  || choices.flip(PATTERN_NARROWER_ACCESS));
      bits =
          narrower
              ? Math.min(8 << choices.below(3), Integer.highestOneBit(type.bits() - 1))
              : type.bits();
    }
    Type stored = bits == type.bits() ? type : Type.scalar(bits);
    int natural = Math.min(Integer.highestOneBit(stored.bytes()), AddressGenerator.BASE_ALIGNMENT);
    tunables.add(
        OptionalLong.empty(),
        () -> choices.chance(PATTERN_NATURAL_ALIGNMENT) ? natural : 1 << choices.below(5),
        value -> false,
        value ->
            made.setAccesses(
                List.of(
                    made.is(Trait.LOADS)
                        ? MemoryAccess.load(stored, value)
                        : MemoryAccess.store(stored, value))));
    if (made.explicitCount() > 2) {
      offsetUsers.add(made);
    }
  }

  /** To be called once the constants are final. */
  void finish(Instruction root) {
    offsetUsers.forEach(this::rebase);
    if (((GenericOpcode) root.opcode()).isIndexed()) {
      perhapsSplit(root);
    }
  }

  /** Moves the base back by the offset, so that the access lands on an aligned place in memory. */
  private void rebase(Instruction user) {
    int base = user.opcode() == G_PTR_ADD ? 1 : 2;
    if (base == 2 && user.immediate(4) == 0) {
      return;
    }
    Block end = writer.builder.block();
    writer.builder.before(user);
    VirtualRegister offset = user.register(base + 1);
    IntConstant constant = Definitions.constant(offset);
    user.setOperand(
        base,
        constant == null
            ? addresses.shortOf(offset)
            : addresses.shortOf(constant.signed()).pointer());
    writer.builder.atEnd(end);
  }

  /**
   * Writes an indexed access as its two halves, for a combine to join. A vector's comes only so.
   */
  private void perhapsSplit(Instruction indexed) {
    boolean loads = indexed.is(Trait.LOADS);
    VirtualRegister value = indexed.register(loads ? 0 : 1);
    if (!value.type().isVector() && choices.flip(PATTERN_INDEXED_ACCESS_KEPT_WHOLE)) {
      return;
    }
    VirtualRegister next = indexed.register(loads ? 1 : 0);
    VirtualRegister base = indexed.register(2);
    boolean pre = indexed.immediate(4) != 0;
    GenericOpcode plain = ((GenericOpcode) indexed.opcode()).base();
    indexed.remove();
    Instruction sum = writer.append(G_PTR_ADD, 1, next, base, indexed.operand(3));
    Block end = writer.builder.block();
    writer.builder.at(end, pre ? null : sum);
    writer.append(plain, loads ? 1 : 0, value, pre ? next : base).setAccesses(indexed.accesses());
    writer.builder.atEnd(end);
    scope.watchAlways(next);
  }
}
