package dev.miracle.oracle.interpreter;

import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Where AAPCS puts the arguments or the results of a {@link LibraryRoutines} routine. */
final class Convention {
  /** One value, whose lowest bits are in the first register. */
  record Carrier(Type type, List<PhysicalRegister> registers) {}

  private Convention() {}

  /** For types in the letters of {@link LibraryRoutines.Function}. */
  static List<Carrier> assign(String letters, boolean softFloat, Machine machine) {
    int word = machine.pointerType().bits();
    List<Carrier> carriers = new ArrayList<>();
    int words = 0;
    int floats = 0;
    for (int i = 0; i < letters.length(); i++) {
      char letter = letters.charAt(i);
      Type type = type(letter, machine);
      List<PhysicalRegister> registers;
      if (Character.isUpperCase(letter) && !softFloat && type.bits() <= 2 * word) {
        // Without registers of its size, a half travels in the low bits of a single.
        List<PhysicalRegister> sized = machine.floatArgumentRegisters(type.bits());
        boolean widens = sized.isEmpty() && type.bits() < Float.SIZE;
        registers = take(widens ? machine.floatArgumentRegisters(Float.SIZE) : sized, floats++, 1);
      } else {
        int count = (type.bits() + word - 1) / word;
        // A value of two words starts at an even register.
        words += count > 1 ? words & 1 : 0;
        registers = take(machine.argumentRegisters(Math.min(word, type.bits())), words, count);
        words += count;
      }
      if (machine.isBigEndian()) {
        Collections.reverse(registers);
      }
      carriers.add(new Carrier(type, registers));
    }
    return carriers;
  }

  private static List<PhysicalRegister> take(List<PhysicalRegister> free, int first, int count) {
    if (first + count > free.size() || count > 2) {
      throw new UnsupportedException("a library call with values that no registers carry");
    }
    return new ArrayList<>(free.subList(first, first + count));
  }

  private static Type type(char letter, Machine machine) {
    return switch (letter) {
      case 'p' -> machine.pointerType();
      case 'z' -> Type.scalar(machine.pointerType().bits());
      case 'L' -> Type.scalar(2 * machine.pointerType().bits());
      case 'H' -> Type.S16;
      case 'i', 'S' -> Type.S32;
      case 'l', 'D' -> Type.S64;
      default -> Type.S128;
    };
  }
}
