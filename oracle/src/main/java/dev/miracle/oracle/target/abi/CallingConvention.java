package dev.miracle.oracle.target.abi;

import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Hands out the registers of one list of arguments or results, as the Arm procedure call standards
 * do: each value gets the lowest free registers of its kind.
 */
public final class CallingConvention {
  /**
   * Where one value travels.
   *
   * @param registers the first holds the lowest bits
   * @param part the type that each register holds
   * @param whole all the parts together, which the value is extended to
   */
  public record Location(List<PhysicalRegister> registers, Type part, Type whole) {}

  private static final int WIDEST_REGISTER = 128;
  private static final Pattern PLAIN_CALL =
      Pattern.compile("t?BL(R|Xr?)?(NoIP|_noip)?|TCRETURN(di|ri\\w*+)");

  private final Machine machine;
  private final List<PhysicalRegister> taken;
  private final BitSet takenUnits = new BitSet();

  public CallingConvention(Machine machine) {
    this(machine, List.of());
  }

  /** Goes on with a list that has the {@code taken} registers already. */
  public CallingConvention(Machine machine, Collection<PhysicalRegister> taken) {
    this.machine = machine;
    this.taken = new ArrayList<>(taken);
  }

  /** Whether the opcode does nothing but call, or jump to, a function. */
  public static boolean isPlainCall(Instruction call) {
    return PLAIN_CALL.matcher(call.opcode().name()).matches();
  }

  /** The next general register that holds so many bits, if one is left. */
  public Optional<PhysicalRegister> takeGeneral(int bits) {
    return takeOne(machine.argumentRegisters(bits));
  }

  /** The next floating-point or vector register of just so many bits, if one is left. */
  public Optional<PhysicalRegister> takeFloat(int bits) {
    return takeOne(machine.floatArgumentRegisters(bits));
  }

  /** Keeps later values out of {@code register}. */
  public void reserve(PhysicalRegister register) {
    taken.add(register);
  }

  /** Keeps later values out of all that shares a unit with it, as S1 does with S0 on Arm. */
  public void reserveUnit(PhysicalRegister register) {
    takenUnits.set(register.unit());
  }

  /** Where a C function has its next scalar. Empty if that is in memory. */
  public Optional<Location> takeScalar(Type type, boolean isFloat) {
    int word = machine.pointerType().bits();
    if (type.bits() > 2 * word) {
      return Optional.empty();
    } else if (isFloat) {
      // Without registers of its size, a half travels in the low bits of a single.
      boolean widens =
          type.bits() < Float.SIZE && machine.floatArgumentRegisters(type.bits()).isEmpty();
      Type held = widens ? Type.S32 : type;
      return take(inFloats(held, held));
    }
    Location way = inWords(type);
    if (type.bits() > word) {
      // A value of two words starts at an even register.
      way.registers.stream()
          .filter(this::isFree)
          .findFirst()
          .filter(next -> way.registers.indexOf(next) % 2 == 1)
          .ifPresent(this::reserve);
    }
    Optional<Location> location = take(way);
    return machine.isBigEndian() ? location.map(CallingConvention::reversed) : location;
  }

  /**
   * The plainest place for a value of any type, in a function that no C code calls. It is widened
   * or split as needed, and never lies in memory.
   */
  public Optional<Location> takeAny(Type type, boolean isFloat) {
    List<Location> ways = new ArrayList<>();
    if (type.isVector() || isFloat) {
      ways.add(inFloats(type, type));
    }
    if (type.isVector()) {
      addReshaped(type, ways);
    }
    ways.add(inWords(type));
    for (Location way : ways) {
      Optional<Location> location = take(way);
      if (location.isPresent()) {
        return location;
      }
    }
    return Optional.empty();
  }

  /** With wider lanes, then in slices, then with a general register for each lane. */
  private void addReshaped(Type vector, List<Location> ways) {
    for (int bits = Long.SIZE; bits <= WIDEST_REGISTER; bits *= 2) {
      if (bits % vector.lanes() == 0 && bits > vector.bits()) {
        Type widened = Type.vector(vector.lanes(), Type.scalar(bits / vector.lanes()));
        ways.add(inFloats(widened, widened));
      }
    }
    int lanes = WIDEST_REGISTER / vector.element().bits();
    if (lanes > 1 && vector.lanes() % lanes == 0) {
      ways.add(inFloats(Type.vector(lanes, vector.element()), vector));
    }
    if (vector.element().bits() <= machine.pointerType().bits()) {
      List<PhysicalRegister> general = machine.argumentRegisters(vector.element().bits());
      Type lane = Type.scalar(general.get(0).bits());
      ways.add(new Location(general, lane, Type.vector(vector.lanes(), lane)));
    }
  }

  private Location inFloats(Type part, Type whole) {
    return new Location(machine.floatArgumentRegisters(part.bits()), part, whole);
  }

  private Location inWords(Type type) {
    List<PhysicalRegister> general =
        machine.argumentRegisters(Math.min(type.bits(), machine.pointerType().bits()));
    int word = general.get(0).bits();
    int words = (type.bits() + word - 1) / word;
    return type.bits() == word
        ? new Location(general, type, type)
        : new Location(general, Type.scalar(word), Type.scalar(words * word));
  }

  /** Narrows a way, which lists every register that could serve, to as many as it needs. */
  private Optional<Location> take(Location way) {
    int count = way.whole.bits() / way.part.bits();
    List<PhysicalRegister> free = way.registers.stream().filter(this::isFree).limit(count).toList();
    if (free.size() < count) {
      return Optional.empty();
    }
    taken.addAll(free);
    return Optional.of(new Location(free, way.part, way.whole));
  }

  private Optional<PhysicalRegister> takeOne(List<PhysicalRegister> candidates) {
    for (PhysicalRegister register : candidates) {
      if (isFree(register)) {
        reserve(register);
        return Optional.of(register);
      }
    }
    return Optional.empty();
  }

  private boolean isFree(PhysicalRegister register) {
    for (PhysicalRegister other : taken) {
      if (register.overlaps(other)) {
        return false;
      }
    }
    return !takenUnits.get(register.unit());
  }

  private static Location reversed(Location location) {
    List<PhysicalRegister> registers = new ArrayList<>(location.registers);
    Collections.reverse(registers);
    return new Location(registers, location.part, location.whole);
  }
}
