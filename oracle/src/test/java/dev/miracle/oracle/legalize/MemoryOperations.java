package dev.miracle.oracle.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.MemoryAccess.Attribute;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Adds to a {@link Subject} an atomic operation, or one on a block of memory. */
final class MemoryOperations {
  static final List<GenericOpcode> OPCODES =
      Stream.of(
              EnumSet.range(G_ATOMICRMW_XCHG, G_ATOMIC_CMPXCHG_WITH_SUCCESS),
              EnumSet.range(G_MEMCPY, G_BZERO))
          .flatMap(EnumSet::stream)
          .toList();

  private static final int LONGEST_BLOCK = 80;

  private final Random random;
  private final Subject subject;
  private final Builder builder;
  private final Type word;

  MemoryOperations(Random random, Subject subject) {
    this.random = random;
    this.subject = subject;
    builder = subject.builder();
    word = Type.scalar(subject.pointer().bits());
  }

  void add(GenericOpcode opcode) {
    switch (opcode.form()) {
      case ATOMIC_UPDATE, COMPARE_EXCHANGE, COMPARE_EXCHANGE_WITH_SUCCESS -> atomic(opcode);
      default -> block(opcode);
    }
  }

  private void atomic(GenericOpcode opcode) {
    boolean real = opcode.name().startsWith("G_ATOMICRMW_F");
    Type type = Type.scalar(real ? 16 << random.nextInt(3) : 8 << random.nextInt(5));
    VirtualRegister address =
        real
            ? subject.place(type.bits(), type.bytes(), () -> Edges.real(random, type.bits()))
            : subject.place(type.bits(), type.bytes());
    List<Operand> uses = new ArrayList<>(List.of(address));
    boolean compares = opcode.name().contains("CMPXCHG");
    if (compares) {
      // A failed exchange may write the old value back, so the place counts as written anyway.
      VirtualRegister old = subject.value(type);
      builder.store(old, address, MemoryAccess.store(type, 1));
      uses.add(random.nextBoolean() ? old : subject.value(type));
    }
    uses.add(real ? subject.real(type) : subject.value(type));
    int updates = Attribute.LOAD.mask() | Attribute.STORE.mask();
    String ordering = compares ? "seq_cst seq_cst" : "seq_cst";
    subject
        .define(
            opcode,
            List.of(type, Type.S1).subList(0, opcode.form().defCount()),
            uses.toArray(Operand[]::new))
        .setAccesses(List.of(new MemoryAccess(type, type.bytes(), updates, ordering, List.of())));
  }

  private void block(GenericOpcode opcode) {
    VirtualRegister area = subject.place(3 * LONGEST_BLOCK * Byte.SIZE, 1);
    List<Operand> uses = new ArrayList<>(List.of(at(area, LONGEST_BLOCK)));
    List<MemoryAccess> accesses = new ArrayList<>(List.of(MemoryAccess.store(Type.S8, 1)));
    if (opcode == G_MEMSET) {
      uses.add(subject.value(Type.S8));
    } else if (opcode != G_BZERO) {
      uses.add(at(area, opcode == G_MEMMOVE ? LONGEST_BLOCK - 9 + random.nextInt(19) : 0));
      accesses.add(MemoryAccess.load(Type.S8, 1));
    }
    boolean inline = opcode == G_MEMCPY_INLINE;
    uses.add(
        inline || random.nextBoolean()
            ? builder.constant(word, random.nextInt(LONGEST_BLOCK))
            : subject.below(word, LONGEST_BLOCK));
    if (!inline) {
      uses.add(Immediate.of(0));
    }
    subject.define(opcode, List.of(), uses.toArray(Operand[]::new)).setAccesses(accesses);
    subject.observe(subject.value(Type.S8), false);
  }

  private VirtualRegister at(VirtualRegister base, int offset) {
    return builder.binary(G_PTR_ADD, base, builder.constant(word, offset));
  }
}
