package dev.miracle.oracle.legalize;

import static dev.miracle.oracle.legalize.Subject.type;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds to a {@link Subject} one instruction that moves, joins or masks the lanes of vectors. */
final class LaneOperations {
  private static final Set<GenericOpcode> SCALABLE = EnumSet.range(G_SPLAT_VECTOR, G_VSCALE);

  /** These may round in any order, so they have no defined result. */
  private static final Set<GenericOpcode> UNORDERED =
      EnumSet.of(G_VECREDUCE_FADD, G_VECREDUCE_FMUL);

  static final List<GenericOpcode> OPCODES =
      Stream.concat(
              Stream.of(GenericOpcode.values())
                  .filter(opcode -> opcode.domain() == Domain.VECTOR && !UNORDERED.contains(opcode))
                  .filter(opcode -> opcode.form() != Form.BINARY && !SCALABLE.contains(opcode)),
              Stream.of(G_BITCAST, G_UNMERGE_VALUES))
          .toList();

  private final Random random;
  private final Subject subject;
  private final int lanes;

  LaneOperations(Random random, Subject subject, int lanes) {
    this.random = random;
    this.subject = subject;
    this.lanes = lanes;
  }

  void add(GenericOpcode opcode, int bits) {
    Type type = type(lanes, bits);
    Type lane = type.element();
    int parts = 2 + random.nextInt(2);
    Type longer = type(parts * lanes, bits);
    Immediate start = Immediate.of((long) random.nextInt(parts) * lanes);
    switch (opcode) {
      case G_BUILD_VECTOR -> subject.define(opcode, type, values(lanes, lane));
      case G_BUILD_VECTOR_TRUNC -> subject.define(opcode, type, values(lanes, type(1, 2 * bits)));
      case G_CONCAT_VECTORS -> subject.define(opcode, longer, values(parts, type));
      case G_EXTRACT_VECTOR_ELT -> subject.define(opcode, lane, value(type), index());
      case G_INSERT_VECTOR_ELT -> subject.define(opcode, type, value(type), value(lane), index());
      case G_EXTRACT_SUBVECTOR -> subject.define(opcode, type, value(longer), start);
      case G_INSERT_SUBVECTOR -> subject.define(opcode, longer, value(longer), value(type), start);
      case G_VECTOR_COMPRESS -> subject.define(opcode, type, value(type), mask(), value(type));
      case G_SHUFFLE_VECTOR -> shuffle(type);
      case G_BITCAST -> bitcast(type);
      case G_UNMERGE_VALUES -> unmerge(type);
      case G_MASKED_LOAD, G_MASKED_STORE -> masked(opcode, lane.bytes() * Byte.SIZE);
      default -> reduce(opcode, bits);
    }
  }

  private void shuffle(Type type) {
    int count = random.nextBoolean() ? lanes : 2 + random.nextInt(2 * lanes);
    int first = random.nextInt(lanes);
    int step = random.nextInt(4);
    List<Integer> mask =
        IntStream.range(0, count)
            .map(i -> step < 3 ? (first + i * step) % (2 * lanes) : random.nextInt(2 * lanes))
            .mapToObj(lane -> random.nextInt(8) == 0 ? ShuffleMask.UNDEFINED : lane)
            .toList();
    VirtualRegister result =
        subject
            .builder()
            .build(
                G_SHUFFLE_VECTOR,
                Type.vector(count, type.element()),
                value(type),
                value(type),
                new ShuffleMask(mask));
    subject.observe(result, !mask.contains(ShuffleMask.UNDEFINED));
  }

  private void bitcast(Type type) {
    int count = divisorOf(type.bits());
    Type other = type(count == lanes ? 1 : count, type.bits() / (count == lanes ? 1 : count));
    boolean forward = random.nextBoolean();
    subject.define(G_BITCAST, forward ? other : type, value(forward ? type : other));
  }

  private void unmerge(Type type) {
    int count = divisorOf(lanes);
    count = count == 1 ? lanes : count;
    Type part = type(lanes / count, type.element().bits());
    part = random.nextInt(4) == 0 ? Type.scalar(part.bits()) : part;
    subject.define(G_UNMERGE_VALUES, Collections.nCopies(count, part), value(type));
  }

  private void masked(GenericOpcode opcode, int bits) {
    Type type = type(lanes, bits);
    int alignment = subject.anyAlignment();
    VirtualRegister address = subject.place(type.bits(), alignment);
    MemoryAccess load = MemoryAccess.load(type, alignment);
    if (opcode == G_MASKED_LOAD) {
      subject
          .define(opcode, List.of(type), address, mask(), value(type))
          .setAccesses(List.of(load));
    } else {
      subject
          .define(opcode, List.of(), value(type), address, mask())
          .setAccesses(List.of(MemoryAccess.store(type, alignment)));
    }
  }

  private void reduce(GenericOpcode opcode, int bits) {
    if (!opcode.name().contains("_F")) {
      subject.define(opcode, Type.scalar(bits), value(type(lanes, bits)));
      return;
    }
    Type real = type(lanes, 16 << random.nextInt(3));
    VirtualRegister vector = subject.real(real);
    Operand[] operands =
        opcode.form() == Form.REDUCE
            ? new Operand[] {vector}
            : new Operand[] {subject.real(real.element()), vector};
    subject.observe(subject.builder().build(opcode, real.element(), operands), false);
  }

  private int divisorOf(int number) {
    int[] divisors = IntStream.rangeClosed(1, 32).filter(n -> number % n == 0).toArray();
    return divisors[random.nextInt(divisors.length)];
  }

  private VirtualRegister index() {
    return subject.below(Type.scalar(32 << random.nextInt(2)), lanes);
  }

  private VirtualRegister mask() {
    return value(type(lanes, 1));
  }

  private VirtualRegister value(Type type) {
    return subject.value(type);
  }

  private Operand[] values(int count, Type type) {
    return Stream.generate(() -> value(type)).limit(count).toArray(Operand[]::new);
  }
}
