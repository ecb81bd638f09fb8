package dev.miracle.selector.rules;

import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Narrows the classes of virtual registers as instructions claim them. */
public final class RegisterClasses {
  private final RegisterClass[] classes;
  private final @Nullable RegisterClass[][] common;

  /** The first class of each bank and width is the one for a register that nothing claims. */
  public RegisterClasses(List<RegisterClass> known) {
    classes = known.toArray(new RegisterClass[0]);
    common = new RegisterClass[classes.length][classes.length];
    for (int i = 0; i < classes.length; i++) {
      for (int j = 0; j < classes.length; j++) {
        common[i][j] = largestWithin(classes[i], classes[j]);
      }
    }
  }

  private @Nullable RegisterClass largestWithin(RegisterClass first, RegisterClass second) {
    RegisterClass best = null;
    for (RegisterClass candidate : classes) {
      if (isWithin(candidate, first)
          && isWithin(candidate, second)
          && (best == null || candidate.members().size() > best.members().size())) {
        best = candidate;
      }
    }
    return best;
  }

  private static boolean isWithin(RegisterClass inner, RegisterClass outer) {
    return inner.bits() == outer.bits() && outer.members().containsAll(inner.members());
  }

  /** The bank of a register that has no reason to be elsewhere. */
  public RegisterBank defaultBank() {
    return classes[0].bank();
  }

  public RegisterClass defaultClass(@Nullable RegisterBank bank, int bits) {
    for (RegisterClass candidate : classes) {
      if (candidate.bank() == bank
          && (candidate.bits() == bits || candidate.bank().holdsPredicates())) {
        return candidate;
      }
    }
    throw new IllegalStateException("bank " + bank + " has no class of " + bits + " bits");
  }

  /** Narrows the class of {@code register} to fit {@code wanted}; false when it needs a copy. */
  public boolean constrain(VirtualRegister register, RegisterClass wanted) {
    RegisterClass current = register.registerClass();
    if (current == wanted) {
      return true;
    }
    RegisterClass narrowed;
    if (current == null) {
      narrowed =
          register.bank() == wanted.bank() && register.bits() == wanted.bits() ? wanted : null;
    } else {
      int first = indexOf(current);
      int second = indexOf(wanted);
      narrowed = first < 0 || second < 0 ? null : common[first][second];
    }
    if (narrowed != null) {
      register.setRegisterClass(narrowed);
    }
    return narrowed != null;
  }

  private int indexOf(RegisterClass wanted) {
    for (int i = 0; i < classes.length; i++) {
      if (classes[i] == wanted) {
        return i;
      }
    }
    return -1;
  }
}
