package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_BZERO;
import static dev.miracle.selector.mir.GenericOpcode.G_FENCE;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMCPY_INLINE;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMMOVE;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMSET;
import static dev.miracle.selector.mir.GenericOpcode.G_PREFETCH;
import static dev.miracle.selector.mir.GenericOpcode.G_PTRMASK;
import static dev.miracle.selector.mir.GenericOpcode.G_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;

import dev.miracle.fuzz.generate.AddressGenerator.Address;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.MemoryAccess.Attribute;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Atomic accesses, fences, prefetches and operations on blocks of memory. */
final class AtomicAndBulkMemoryGenerator {
  static final Set<Form> FORMS =
      EnumSet.of(
          Form.ATOMIC_UPDATE,
          Form.COMPARE_EXCHANGE,
          Form.COMPARE_EXCHANGE_WITH_SUCCESS,
          Form.FENCE,
          Form.PREFETCH,
          Form.BULK_MEMORY,
          Form.INLINE_BULK_MEMORY,
          Form.ZERO_MEMORY);

  private static final String[] ORDERINGS = {
    "monotonic", "acquire", "release", "acq_rel", "seq_cst"
  };
  private static final String[] LOAD_ORDERINGS = {"unordered", "monotonic", "acquire", "seq_cst"};
  private static final String[] STORE_ORDERINGS = {"unordered", "monotonic", "release", "seq_cst"};
  private static final int UPDATES = Attribute.LOAD.mask() | Attribute.STORE.mask();

  /** LLVM's numbers for the weakest and the strongest ordering of a fence. */
  private static final int ACQUIRE = 4;

  private static final int SEQUENTIAL = 7;
  private static final int MOST_BLOCK_BYTES = 96;

  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final OperandGenerator operands;
  private final BoundedOperands bounded;
  private final SplitJoinGenerator splitJoin;
  private final AddressGenerator addresses;

  AtomicAndBulkMemoryGenerator(
      FunctionWriter writer,
      OperandGenerator operands,
      BoundedOperands bounded,
      SplitJoinGenerator splitJoin,
      AddressGenerator addresses) {
    this.writer = writer;
    this.operands = operands;
    this.bounded = bounded;
    this.splitJoin = splitJoin;
    this.addresses = addresses;
    choices = writer.choices;
  }

  /** {@code type} has 8, 16, 32 or 64 bits. */
  VirtualRegister build(GenericOpcode opcode, Type type) {
    return switch (opcode.form()) {
      case ATOMIC_UPDATE -> update(opcode, type);
      case COMPARE_EXCHANGE, COMPARE_EXCHANGE_WITH_SUCCESS -> exchange(opcode, type);
      case FENCE -> fenced(type);
      case PREFETCH -> prefetched(type);
      default -> block(opcode, type);
    };
  }

  private static List<MemoryAccess> access(Type type, int attributes, String ordering) {
    return List.of(new MemoryAccess(type, type.bytes(), attributes, ordering, List.of()));
  }

  private VirtualRegister aligned(Type type) {
    Address address = addresses.any(type.bytes());
    return address.alignment() >= type.bytes()
        ? address.pointer()
        : writer.binary(
            G_PTRMASK, address.pointer(), writer.constant(writer.wordType, -type.bytes()));
  }

  private VirtualRegister operand(Type type) {
    return operands.safeInPlaceOf(operands.second(type));
  }

  private VirtualRegister update(GenericOpcode opcode, Type type) {
    VirtualRegister old = writer.fresh(type);
    VirtualRegister operand =
        opcode.computesWithFloats()
            ? operands.safeInPlaceOf(operands.anyFloat(type))
            : operand(type);
    writer
        .append(opcode, 1, old, aligned(type), operand)
        .setAccesses(access(type, UPDATES, choices.oneOf(ORDERINGS)));
    return old;
  }

  private VirtualRegister exchange(GenericOpcode opcode, Type type) {
    VirtualRegister pointer = aligned(type);
    VirtualRegister expected = operand(type);
    if (choices.chance(EXCHANGE_CAN_SUCCEED)) {
      // Left to chance, the exchange would never succeed.
      VirtualRegister present =
          writer.builder.load(G_LOAD, type, pointer, MemoryAccess.load(type, type.bytes()));
      expected =
          writer.binary(
              G_XOR,
              present,
              writer.binary(G_AND, expected, writer.mask(type, choices.below(type.bits()), 1)));
    }
    VirtualRegister old = writer.fresh(type);
    Instruction exchange =
        opcode.form() == Form.COMPARE_EXCHANGE
            ? writer.append(opcode, 1, old, pointer, expected, operand(type))
            : writer.append(
                opcode, 2, old, writer.fresh(Type.S1), pointer, expected, operand(type));
    String onFailure = LOAD_ORDERINGS[choices.between(1, 3)];
    exchange.setAccesses(access(type, UPDATES, choices.oneOf(ORDERINGS) + " " + onFailure));
    return splitJoin.oneResultOf(exchange);
  }

  /** An atomic store and an atomic load, with a fence between them. */
  private VirtualRegister fenced(Type type) {
    writer
        .append(G_STORE, 0, operand(type), aligned(type))
        .setAccesses(access(type, Attribute.STORE.mask(), choices.oneOf(STORE_ORDERINGS)));
    writer.append(
        G_FENCE,
        0,
        Immediate.of(choices.between(ACQUIRE, SEQUENTIAL)),
        Immediate.of(choices.below(2)));
    MemoryAccess load = access(type, Attribute.LOAD.mask(), choices.oneOf(LOAD_ORDERINGS)).get(0);
    return writer.builder.load(G_LOAD, type, aligned(type), load);
  }

  private VirtualRegister prefetched(Type type) {
    VirtualRegister pointer = addresses.any(Long.BYTES).pointer();
    boolean writes = choices.flip();
    writer
        .append(
            G_PREFETCH,
            0,
            pointer,
            Immediate.of(writes ? 1 : 0),
            Immediate.of(choices.below(4)),
            Immediate.of(1))
        .setAccesses(
            List.of(writes ? MemoryAccess.store(Type.NONE, 1) : MemoryAccess.load(Type.NONE, 1)));
    return operands.any(type);
  }

  /** Fills or copies a block, and reads a value back from it. */
  private VirtualRegister block(GenericOpcode opcode, Type type) {
    VirtualRegister length =
        opcode == G_MEMCPY_INLINE || choices.chance(CONSTANT_BLOCK_LENGTH)
            ? writer.constant(
                writer.wordType,
                choices.flip(BLOCK_LENGTH_IS_POWER_OF_TWO)
                    ? 1 << choices.below(7)
                    : choices.below(MOST_BLOCK_BYTES))
            : bounded.below(operands.safe(writer.wordType), MOST_BLOCK_BYTES);
    Address to = addresses.any(1 << choices.below(5));
    MemoryAccess store =
        MemoryAccess.store(Type.S8, choices.flip(UNALIGNED_BLOCK) ? 1 : to.alignment());
    Immediate tail = Immediate.of(0);
    if (opcode == G_BZERO) {
      writer.append(opcode, 0, to.pointer(), length, tail).setAccesses(List.of(store));
    } else if (opcode == G_MEMSET) {
      writer
          .append(opcode, 0, to.pointer(), operand(Type.S8), length, tail)
          .setAccesses(List.of(store));
    } else {
      Address from = opcode == G_MEMMOVE ? addresses.any(1) : addresses.readOnly(1);
      Instruction copy = writer.append(opcode, 0, to.pointer(), from.pointer(), length);
      if (opcode != G_MEMCPY_INLINE) {
        copy.addOperand(tail);
      }
      copy.setAccesses(List.of(store, MemoryAccess.load(Type.S8, from.alignment())));
    }
    return writer.builder.load(G_LOAD, type, to.pointer(), MemoryAccess.load(type, 1));
  }
}
