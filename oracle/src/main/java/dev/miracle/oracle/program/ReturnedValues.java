package dev.miracle.oracle.program;

import dev.miracle.oracle.target.abi.CallingConvention;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction.Property;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Copies the values that a return names into result registers, as far as those are free. What it
 * adds keeps to the stage that the function has reached.
 */
final class ReturnedValues {
  private final Builder end;
  private final List<PhysicalRegister> results;
  private final Machine machine;
  private final CallingConvention convention;
  private final Set<Property> stage;
  private final Type word;

  /** Adds to {@code results}, the registers that are taken. */
  ReturnedValues(Builder end, List<PhysicalRegister> results) {
    this.end = end;
    this.results = results;
    machine = end.function().machine();
    convention = new CallingConvention(machine, results);
    stage = end.function().properties();
    word = Type.scalar(machine.pointerType().bits());
  }

  void add(VirtualRegister value) {
    if (value.type().isScalable() || value.bits() == 0) {
      return;
    }
    boolean isWord = value.bits() == Integer.SIZE || value.bits() == word.bits();
    if (isWord && copy(value, convention.takeGeneral(value.bits()))) {
      return;
    }
    // After the legalizer, a cast may be illegal where a copy never is.
    boolean isPlaced = value.bank() != null || stage.contains(Property.LEGALIZED);
    if ((isWord || isPlaced) && copy(value, convention.takeFloat(value.bits()))) {
      return;
    }
    if (!isWord && value.type() != Type.NONE && !stage.contains(Property.SELECTED)) {
      words(value).forEach(this::add);
    }
  }

  private boolean copy(VirtualRegister value, Optional<PhysicalRegister> free) {
    free.ifPresent(
        register -> {
          end.copy(register, value);
          results.add(register);
        });
    return free.isPresent();
  }

  private List<VirtualRegister> words(VirtualRegister value) {
    VirtualRegister whole = asInteger(value);
    int count = (whole.bits() + word.bits() - 1) / word.bits();
    if (whole.bits() < count * word.bits()) {
      whole = build(GenericOpcode.G_ANYEXT, Type.scalar(count * word.bits()), whole);
    }
    if (count == 1) {
      return List.of(whole);
    }
    List<VirtualRegister> words = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      words.add(banked(end.function().newRegister(word)));
    }
    end.insert(GenericOpcode.G_UNMERGE_VALUES, count, words.toArray(Operand[]::new))
        .addOperand(whole);
    return words;
  }

  private VirtualRegister asInteger(VirtualRegister value) {
    Type type = value.type();
    if (type.element().isPointer()) {
      Type lane = Type.scalar(type.element().bits());
      Type integers = type.isVector() ? Type.vector(type.lanes(), lane) : lane;
      return asInteger(build(GenericOpcode.G_PTRTOINT, integers, value));
    }
    if (type.isVector()) {
      return build(GenericOpcode.G_BITCAST, Type.scalar(type.bits()), value);
    }
    boolean changesBank = value.bank() != null && value.bank() != integerBank();
    return changesBank ? build(GenericOpcode.COPY, type, value) : value;
  }

  private VirtualRegister build(GenericOpcode opcode, Type type, VirtualRegister from) {
    return banked(end.build(opcode, type, from));
  }

  private VirtualRegister banked(VirtualRegister register) {
    if (stage.contains(Property.REG_BANK_SELECTED)) {
      register.setBank(integerBank());
    }
    return register;
  }

  private RegisterBank integerBank() {
    return machine.argumentRegisters(word.bits()).get(0).bank();
  }
}
