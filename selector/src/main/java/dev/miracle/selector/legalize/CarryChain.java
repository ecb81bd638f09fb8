package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import org.jspecify.annotations.Nullable;

/** An addition or subtraction of several words, from the low one up. */
final class CarryChain {
  private final Emitter e;
  private final boolean subtracts;

  /** Null while it is known to be zero. */
  private @Nullable VirtualRegister carry;

  CarryChain(Emitter e, boolean subtracts, @Nullable VirtualRegister carry) {
    this.e = e;
    this.subtracts = subtracts;
    this.carry = carry;
  }

  /** The sum or difference, when no carry goes in or comes out. */
  static VirtualRegister[] wrapping(
      Emitter e, boolean subtracts, VirtualRegister[] left, VirtualRegister[] right) {
    CarryChain chain = new CarryChain(e, subtracts, null);
    VirtualRegister[] result = new VirtualRegister[left.length];
    for (int i = 0; i < result.length; i++) {
      result[i] =
          i == result.length - 1 && chain.carry == null
              ? e.binary(subtracts ? G_SUB : G_ADD, left[i], right[i])
              : chain.next(left[i], right[i]);
    }
    return result;
  }

  VirtualRegister next(VirtualRegister left, VirtualRegister right) {
    if (carry == null && Folding.isZero(right)) {
      return left;
    }
    if (carry == null && !subtracts && Folding.isZero(left)) {
      return right;
    }
    return subtracts ? step(G_USUBO, G_USUBE, left, right) : step(G_UADDO, G_UADDE, left, right);
  }

  /** The top word of signed numbers, after which the carry is their overflow. */
  VirtualRegister lastSigned(VirtualRegister left, VirtualRegister right) {
    return subtracts ? step(G_SSUBO, G_SSUBE, left, right) : step(G_SADDO, G_SADDE, left, right);
  }

  boolean mayCarry() {
    return carry != null;
  }

  VirtualRegister carry() {
    return carry == null ? e.constant(e.types().condition(), 0) : carry;
  }

  private VirtualRegister step(
      GenericOpcode first, GenericOpcode later, VirtualRegister left, VirtualRegister right) {
    Type condition = e.types().condition();
    Emitter.Pair result =
        carry == null
            ? e.emitPair(first, condition, left, right)
            : e.emitPair(later, condition, left, right, carry);
    carry = result.second();
    return result.first();
  }
}
