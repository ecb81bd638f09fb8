package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.fuzz.generate.AddressGenerator.Address;
import dev.miracle.oracle.target.abi.CallingConvention;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Ends a function. Each value gets a register or memory of its own, so no error masks another. */
final class OutputGenerator {

  private static final int RESULT_BYTES = 256;
  private static final int VECTOR_BITS = 128;

  private final FunctionWriter writer;
  private final Machine machine;
  private final ArgumentGenerator arguments;
  private final Map<PhysicalRegister, VirtualRegister> results = new LinkedHashMap<>();
  private final CallingConvention convention;
  private int bytesUsed;

  OutputGenerator(FunctionWriter writer, ArgumentGenerator arguments) {
    this.writer = writer;
    this.arguments = arguments;
    machine = writer.function.machine();
    convention = new CallingConvention(machine);
  }

  /** Gives the result registers, with their contents. */
  Map<PhysicalRegister, VirtualRegister> write(List<ValuesInScope.Watched> watched) {
    for (ValuesInScope.Watched candidate : watched) {
      if (candidate.isDue()) {
        show(candidate.value(), candidate.route());
      }
    }
    results.forEach(writer.builder::copy);
    writer.builder.insert(machine.newReturn(List.copyOf(results.keySet())));
    return results;
  }

  private void show(VirtualRegister shown, int route) {
    VirtualRegister value = shown.type().isVector() ? withUsualLanes(shown, route) : shown;
    boolean fitsWord = value.bits() <= writer.wordType.bits() && !value.type().isVector();
    boolean inRegister = route < writer.choices.percentOf(OUTPUT_IN_REGISTER);
    int floatRoutes = writer.choices.percentOf(floatRegisterChance(value, fitsWord));
    if (inRegister
        && route < floatRoutes
        && assign(convention.takeFloat(value.bits()), value, route)) {
      return;
    }
    if (!(inRegister && fitsWord && assign(convention.takeGeneral(value.bits()), value, route))) {
      store(extend(value, 8 * value.type().element().bytes(), route));
    }
  }

  private Chance floatRegisterChance(VirtualRegister value, boolean fitsWord) {
    if (value.type().isVector()) {
      return VECTOR_OUTPUT_IN_FLOAT_REGISTER;
    } else if (writer.profile.floats) {
      return FLOAT_OUTPUT_IN_FLOAT_REGISTER;
    }
    return fitsWord ? WORD_OUTPUT_IN_FLOAT_REGISTER : WIDE_OUTPUT_IN_FLOAT_REGISTER;
  }

  /** Widens the lanes until they fill a register, or at least whole bytes. */
  private VirtualRegister withUsualLanes(VirtualRegister vector, int route) {
    int lanes = vector.type().lanes();
    int width = widthOf(vector);
    boolean fills =
        VECTOR_BITS % lanes == 0 && vector.bits() < VECTOR_BITS && (width < 8 || route % 2 == 0);
    int usual = Math.max(8, fills ? VECTOR_BITS / lanes : Integer.highestOneBit(2 * width - 1));
    return vector.bits() == Long.SIZE
            && width >= 8
            && writer.profile.targetProfile.hasShortVectors()
        ? vector
        : extend(vector, usual, route);
  }

  private boolean assign(Optional<PhysicalRegister> free, VirtualRegister value, int route) {
    free.ifPresent(
        register -> {
          convention.reserveUnit(register);
          results.put(register, extend(value, register.bits() / value.type().lanes(), route));
        });
    return free.isPresent();
  }

  private VirtualRegister extend(VirtualRegister value, int width, int route) {
    return widthOf(value) == width
        ? value
        : writer.emit(route % 3 == 0 ? G_SEXT : G_ZEXT, withWidth(value.type(), width), value);
  }

  private void store(VirtualRegister value) {
    int bytes = value.type().bytes();
    int offset = bytesUsed + bytes > RESULT_BYTES ? 0 : bytesUsed;
    bytesUsed = offset + (bytes + 7 & -8);
    Address base = new Address(arguments.pointer(), AddressGenerator.BASE_ALIGNMENT);
    Address address = AddressGenerator.plus(writer, base, AddressGenerator.REACH + offset);
    int alignment = Math.min(address.alignment(), Integer.highestOneBit(bytes));
    writer.builder.store(value, address.pointer(), MemoryAccess.store(value.type(), alignment));
  }
}
