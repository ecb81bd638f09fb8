package dev.miracle.selector.select;

import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Groups of values that share a bank: one that is fixed, or else the one with most votes. */
final class BankVotes {
  private final BankPolicy policy;
  private final int[] parent;
  private final @Nullable RegisterBank[] fixed;

  /** Votes for the float bank, less those for the default one. */
  private final int[] balance;

  BankVotes(BankPolicy policy, int registers) {
    this.policy = policy;
    parent = new int[registers];
    Arrays.setAll(parent, id -> id);
    fixed = new RegisterBank[registers];
    balance = new int[registers];
  }

  void fix(VirtualRegister value, @Nullable RegisterBank bank) {
    fixed[value.id()] = bank;
  }

  boolean isFixed(VirtualRegister value) {
    return fixed[group(value)] != null;
  }

  /** Makes {@code copy}, which is in no group yet, live wherever {@code source} does. */
  void follow(VirtualRegister copy, VirtualRegister source) {
    parent[copy.id()] = group(source);
  }

  void vote(VirtualRegister value, @Nullable RegisterBank bank) {
    balance[group(value)] += bank == policy.floatBank() ? 1 : bank == policy.defaultBank() ? -1 : 0;
  }

  /** Notes that it saves a move if the two values share a bank. */
  void attract(VirtualRegister one, VirtualRegister other) {
    int first = group(one);
    int second = group(other);
    if (fixed[first] != null || fixed[second] != null) {
      vote(one, fixed[second]);
      vote(other, fixed[first]);
    } else if (first != second) {
      parent[second] = first;
      balance[first] += balance[second];
    }
  }

  RegisterBank winner(VirtualRegister value) {
    int group = group(value);
    RegisterBank bank = fixed[group];
    return bank != null ? bank : balance[group] > 0 ? policy.floatBank() : policy.defaultBank();
  }

  private int group(VirtualRegister value) {
    int at = value.id();
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }
}
