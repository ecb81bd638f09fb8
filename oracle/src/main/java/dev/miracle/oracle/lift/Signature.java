package dev.miracle.oracle.lift;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Parameters and results that the C calling convention puts into a function's own registers. */
final class Signature {
  /** The floating-point argument registers of a machine: {@code count} of them from q0. */
  private record VectorArguments(int count, int narrowestBits) {}

  private static final Map<String, VectorArguments> VECTOR_ARGUMENTS =
      Map.of("aarch64", new VectorArguments(8, 32));
  private static final Map<Integer, String> VECTOR_CARRIERS =
      Map.of(32, "float", 64, "double", 128, "<2 x i64>");

  /** One argument register, as wide as the function's widest mention of it. */
  static final class Slot {
    private final PhysicalRegister register;
    private final boolean general;
    private int bits;
    private boolean read;
    private boolean returned;

    private Slot(PhysicalRegister register, boolean general, int bits) {
      this.register = register;
      this.general = general;
      this.bits = bits;
    }

    Type type() {
      return Type.scalar(bits);
    }

    /** The IR type that travels in this register. */
    String carrier() {
      return general ? "i" + bits : Objects.requireNonNull(VECTOR_CARRIERS.get(bits));
    }

    String name() {
      return "%" + register.name();
    }

    Value unpack(Ir ir) {
      return general
          ? new Value(type(), name())
          : ir.define(type(), "bitcast " + carrier() + " " + name() + " to i" + bits);
    }

    String pack(Ir ir, Value value) {
      return general ? value.text() : ir.define("bitcast " + value + " to " + carrier());
    }
  }

  private final List<Slot> slots = new ArrayList<>();

  Signature(MachineFunction function) {
    Machine machine = function.machine();
    for (PhysicalRegister register : machine.argumentRegisters(machine.pointerType().bits())) {
      slots.add(new Slot(register, true, Integer.SIZE));
    }
    VectorArguments vectors = VECTOR_ARGUMENTS.get(machine.name());
    for (int i = 0; vectors != null && i < vectors.count(); i++) {
      PhysicalRegister register = Objects.requireNonNull(machine.register("q" + i));
      slots.add(new Slot(register, false, vectors.narrowestBits()));
    }
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        note(instruction);
      }
    }
  }

  private void note(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i) instanceof PhysicalRegister register) {
        for (Slot slot : slots) {
          if (slot.register.unit() == register.unit()) {
            slot.bits = Math.max(slot.bits, register.bits());
            slot.returned |= instruction.is(Trait.RETURN);
          }
        }
      }
    }
  }

  Slot slot(PhysicalRegister register) {
    for (Slot slot : slots) {
      if (slot.register.unit() == register.unit() && register.offset() == 0) {
        return slot;
      }
    }
    throw new UnsupportedException(register + " is no argument register, so IR cannot name it");
  }

  /** Makes the caller's value of {@code slot} a parameter. */
  void receive(Slot slot) {
    slot.read = true;
  }

  List<Slot> parameters() {
    return upToLast(slots.stream().filter(slot -> slot.read).toList());
  }

  List<Slot> results() {
    return upToLast(slots.stream().filter(slot -> slot.returned).toList());
  }

  String resultType() {
    List<String> types = results().stream().map(Slot::carrier).toList();
    return switch (types.size()) {
      case 0 -> "void";
      case 1 -> types.get(0);
      default -> "{ " + String.join(", ", types) + " }";
    };
  }

  /** Registers are handed out in order, so those before a wanted one of its kind are padding. */
  private List<Slot> upToLast(List<Slot> wanted) {
    return IntStream.range(0, slots.size())
        .filter(
            i ->
                wanted.stream()
                    .anyMatch(s -> s.general == slots.get(i).general && slots.indexOf(s) >= i))
        .mapToObj(slots::get)
        .toList();
  }
}
