package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The registers and the stack that one list of arguments or results has used so far. */
final class Places {
  private static final int MOST_STACK = 1 << 20;
  private static final int COPY_ALIGNMENT = 16;

  private final List<PhysicalRegister> taken = new ArrayList<>();
  private final List<ArgumentLayout.Copy> copies = new ArrayList<>(0);
  private int stack;
  private int copiesEnd;

  Places() {
    this(0);
  }

  /** Takes the offset from which on the copies lie. */
  Places(int copiesStart) {
    copiesEnd = copiesStart;
  }

  PhysicalRegister take(PhysicalRegister register) {
    if (isFree(register)) {
      taken.add(register);
    }
    return register;
  }

  void takeAll(List<PhysicalRegister> registers) {
    registers.forEach(this::take);
  }

  /** The size of the list if none is free. */
  int firstFree(List<PhysicalRegister> registers) {
    int index = 0;
    while (index < registers.size() && !isFree(registers.get(index))) {
      index++;
    }
    return index;
  }

  @Nullable PhysicalRegister takeFirst(List<PhysicalRegister> registers) {
    int index = firstFree(registers);
    return index < registers.size() ? take(registers.get(index)) : null;
  }

  /** Gives up free registers until the index of the first is a multiple of {@code step}. */
  void skipTo(List<PhysicalRegister> registers, int step) {
    for (int i = firstFree(registers); i % step != 0 && i < registers.size(); i++) {
      take(registers.get(i));
    }
  }

  /** The first run of so many free registers; empty if there is none. */
  List<PhysicalRegister> takeRun(List<PhysicalRegister> registers, int count) {
    for (int start = 0; start + count <= registers.size(); start++) {
      List<PhysicalRegister> run = registers.subList(start, start + count);
      if (run.stream().allMatch(this::isFree)) {
        takeAll(run);
        return run;
      }
    }
    return List.of();
  }

  int takeStack(long bytes, long alignment) {
    long offset = DataLayout.alignUp(stack, alignment);
    if (bytes < 0 || bytes > MOST_STACK - offset) {
      throw new UnsupportedException("more than " + (MOST_STACK >> 20) + " MiB of arguments");
    }
    stack = (int) (offset + bytes);
    return (int) offset;
  }

  /** Gives the offset of a new copy. */
  int takeCopy(Piece pointer, int bytes) {
    int offset = (int) DataLayout.alignUp(copiesEnd, COPY_ALIGNMENT);
    copies.add(new ArgumentLayout.Copy(pointer, offset, bytes));
    copiesEnd = offset + bytes;
    return offset;
  }

  List<ArgumentLayout.Copy> copies() {
    return List.copyOf(copies);
  }

  int stackBytes() {
    return stack;
  }

  private boolean isFree(PhysicalRegister register) {
    return taken.stream().noneMatch(register::overlaps);
  }
}
