package dev.miracle.oracle.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Adds one instruction of any integer opcode to a {@link Subject}, with types of every kind. */
final class Operations {
  /** Every opcode that computes from operands; the rest appear around these. */
  static final List<GenericOpcode> OPCODES =
      Stream.of(GenericOpcode.values())
          .filter(opcode -> opcode.domain() == Domain.INTEGER && opcode.is(Trait.GENERIC))
          .filter(
              opcode ->
                  !EnumSet.of(G_CONSTANT, G_FRAME_INDEX, G_BR, G_BRCOND, G_BITCAST)
                      .contains(opcode))
          .toList();

  /** Those that treat each lane of a vector apart. */
  static final List<GenericOpcode> LANE_WISE =
      Stream.concat(OPCODES.stream(), EnumSet.range(G_UAVGFLOOR, G_SAVGCEIL).stream())
          .filter(opcode -> !EnumSet.range(G_MERGE_VALUES, G_BITCAST).contains(opcode))
          .filter(opcode -> !EnumSet.of(G_SBFX, G_UBFX, G_ASSERT_ALIGN).contains(opcode))
          .toList();

  private static final int[] OTHER_WIDTHS = {1, 2, 5, 8, 11, 16, 32, 33, 64, 70, 128};

  private final Random random;
  private final Subject subject;
  private final Builder builder;
  private final int lanes;

  Operations(Random random, Subject subject, int lanes) {
    this.lanes = lanes;
    this.random = random;
    this.subject = subject;
    builder = subject.builder();
  }

  void add(GenericOpcode opcode, int width) {
    int bits = opcode == G_BSWAP ? (width + 15) / 16 * 16 : width;
    switch (opcode.form()) {
      case NULLARY ->
          subject.observe(
              builder.binary(G_AND, builder.build(opcode, type(bits)), value(bits)), false);
      case UNARY -> define(opcode, bits, value(bits));
      case BINARY -> define(opcode, bits, value(bits), value(bits));
      case COUNT -> define(opcode, random.nextBoolean() ? bits : 11 + other(), value(bits));
      case SHIFT -> define(opcode, bits, value(bits), subject.below(type(other()), bits));
      case FUNNEL_SHIFT ->
          define(opcode, bits, value(bits), value(bits), subject.below(type(other()), 2 * bits));
      case OVERFLOW -> define(opcode, List.of(type(bits), type(other())), value(bits), value(bits));
      case CARRY -> {
        VirtualRegister carry = subject.condition(type(other()));
        define(opcode, List.of(type(bits), carry.type()), value(bits), value(bits), carry);
      }
      case DIVREM -> define(opcode, List.of(type(bits), type(bits)), value(bits), value(bits));
      case FIXED_POINT -> define(opcode, bits, value(bits), value(bits), below(bits));
      case COMPARE -> {
        IntPredicate predicate =
            IntPredicate.values()[random.nextInt(IntPredicate.values().length)];
        define(opcode, other(), predicate, value(bits), value(bits));
      }
      case THREE_WAY -> define(opcode, 1 + other(), value(bits), value(bits));
      case SELECT -> define(opcode, bits, condition(), value(bits), value(bits));
      case BIT_FIELD -> {
        int amountBits = other();
        VirtualRegister position = subject.below(type(amountBits), bits / 2 + 1);
        define(opcode, bits, value(bits), position, subject.below(type(amountBits), bits / 2 + 2));
      }
      case WITH_IMMEDIATE -> withImmediate(opcode, Math.max(2, bits));
      case PHI -> phi(bits);
      case LOAD, STORE, INDEXED_LOAD, INDEXED_STORE -> access(opcode, bits);
      case CAST, POINTER_ARITHMETIC -> pointer(opcode, bits);
      default -> artifact(opcode, bits);
    }
  }

  private void artifact(GenericOpcode opcode, int bits) {
    int piece = 1 + random.nextInt(bits);
    int count = Math.max(2, Math.min(12, bits / piece));
    switch (opcode.form()) {
      case EXTEND -> define(opcode, bits + other(), value(bits));
      case TRUNCATE -> define(opcode, piece, value(bits + 1));
      case EXTRACT -> define(opcode, piece, value(bits + 1), below(bits + 2 - piece));
      case INSERT ->
          define(opcode, bits + 1, value(bits + 1), value(piece), below(bits + 2 - piece));
      case MERGE ->
          define(
              opcode,
              count * piece,
              Stream.generate(() -> value(piece)).limit(count).toArray(Operand[]::new));
      case UNMERGE -> define(opcode, Collections.nCopies(count, type(piece)), value(count * piece));
      default -> throw new AssertionError("no test for " + opcode);
    }
  }

  private void withImmediate(GenericOpcode opcode, int bits) {
    int low = 1 + random.nextInt(bits - 1);
    if (opcode == G_ASSERT_ALIGN) {
      define(opcode, List.of(subject.pointer()), subject.place(Byte.SIZE, 1), Immediate.of(1));
    } else if (opcode.is(Trait.HINT)) {
      GenericOpcode kind = opcode == G_ASSERT_ZEXT ? G_ZEXT : G_SEXT;
      VirtualRegister extended = builder.resize(kind, type(bits), subject.below(type(low), 2));
      define(opcode, bits, extended, Immediate.of(low));
    } else {
      define(opcode, bits, value(bits), Immediate.of(low));
    }
  }

  private void phi(int bits) {
    Block entry = builder.block();
    Block side = builder.function().addBlock();
    Block join = builder.function().addBlock();
    VirtualRegister first = value(bits);
    builder.branchIf(subject.below(Type.S1, 2), join);
    entry.addSuccessor(side);
    builder.atEnd(side);
    VirtualRegister second =
        lanes > 1
            ? value(bits)
            : builder.binary(G_UDIV, value(bits), builder.constant(type(bits), 3));
    side.addSuccessor(join);
    builder.atEnd(join);
    define(G_PHI, bits, first, entry, second, side);
  }

  private void pointer(GenericOpcode opcode, int bits) {
    Type pointer = inLanes(subject.pointer());
    int pointerBits = subject.pointer().bits();
    VirtualRegister address = builder.build(G_INTTOPTR, pointer, value(pointerBits));
    switch (opcode) {
      case G_PTRTOINT -> define(opcode, bits, address);
      case G_INTTOPTR -> define(opcode, List.of(pointer), value(bits));
      case G_ADDRSPACE_CAST ->
          define(opcode, List.of(inLanes(Type.pointer(1, pointerBits))), address);
      case G_PTR_ADD -> define(opcode, List.of(pointer), address, value(pointerBits));
      default -> define(opcode, List.of(pointer), address, value(bits));
    }
  }

  private void access(GenericOpcode opcode, int bits) {
    boolean extending = opcode.name().contains("EXT");
    int stored = extending || random.nextBoolean() ? 1 + random.nextInt(bits) : bits;
    stored = random.nextBoolean() ? stored : Integer.highestOneBit(stored);
    Type type = type(extending ? bits + Byte.SIZE : bits);
    int alignment = subject.anyAlignment();
    VirtualRegister address = subject.place(lanes * stored, alignment);
    int step = random.nextInt(600) - 300;
    VirtualRegister offset = builder.constant(Type.scalar(10 + other()), step);
    Immediate pre = below(2);
    VirtualRegister before = builder.constant(Type.scalar(address.bits()), -step * pre.value());
    VirtualRegister base = builder.binary(G_PTR_ADD, address, before);
    Instruction access =
        switch (opcode.form()) {
          case LOAD -> define(opcode, List.of(type), address);
          case STORE -> define(opcode, List.of(), value(bits), address);
          case INDEXED_LOAD -> define(opcode, List.of(type, base.type()), base, offset, pre);
          default -> define(opcode, List.of(base.type()), value(bits), base, offset, pre);
        };
    MemoryAccess load = MemoryAccess.load(type(stored), alignment);
    access.setAccesses(
        List.of(opcode.is(Trait.LOADS) ? load : MemoryAccess.store(load.type(), alignment)));
    if (opcode.is(Trait.STORES)) {
      subject.observe(builder.load(G_LOAD, load.type(), address, load), true);
    }
  }

  private void define(GenericOpcode opcode, int bits, Operand... uses) {
    define(opcode, List.of(type(bits)), uses);
  }

  private Instruction define(GenericOpcode opcode, List<Type> types, Operand... uses) {
    return subject.define(opcode, types, uses);
  }

  private VirtualRegister value(int bits) {
    return subject.value(type(bits));
  }

  /** One for each lane, or one for all. */
  private VirtualRegister condition() {
    return subject.condition(Subject.type(random.nextInt(4) == 0 ? 1 : lanes, other()));
  }

  private Immediate below(int bound) {
    return Immediate.of(random.nextInt(bound));
  }

  private int other() {
    return OTHER_WIDTHS[random.nextInt(OTHER_WIDTHS.length - (lanes > 4 ? 2 : 0))];
  }

  private Type type(int bits) {
    return Subject.type(lanes, bits);
  }

  private Type inLanes(Type element) {
    return lanes == 1 ? element : Type.vector(lanes, element);
  }
}
