package dev.miracle.oracle.run;

import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.Guest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Chooses, among a target's guests, those that the installed QEMU runs. */
public final class InstalledGuests {
  private static final Map<Guest, Boolean> RUNS = new ConcurrentHashMap<>();

  private InstalledGuests() {}

  /** On a processor that has next to nothing beyond the base of the target's instructions. */
  public static Guest plain(Target target) {
    return require(target.guests().plain(), target).withVectorBits(target.vectorBits());
  }

  /** On one with all that QEMU emulates for the target. */
  public static Guest widest(Target target) {
    return require(target.guests().widest(), target).withVectorBits(target.vectorBits());
  }

  /** Why code for the target can be compiled but not run, if that is so. */
  public static Optional<String> obstacle(Target target) {
    List<Guest> guests = target.guests().plain();
    return first(guests, target).isPresent() ? Optional.empty() : Optional.of(lack(guests));
  }

  private static Guest require(List<Guest> guests, Target target) {
    return first(guests, target).orElseThrow(() -> new EnvironmentException(lack(guests)));
  }

  private static String lack(List<Guest> guests) {
    return guests.isEmpty()
        ? "no processor has these features in this instruction set"
        : String.valueOf(guests.get(guests.size() - 1).lack());
  }

  private static Optional<Guest> first(List<Guest> guests, Target target) {
    for (Guest guest : guests) {
      if (guest.lack() == null || RUNS.computeIfAbsent(guest, it -> starts(it, target))) {
        return Optional.of(guest);
      }
    }
    return Optional.empty();
  }

  /** Older releases list processors that they cannot start, so only a trial tells. */
  private static boolean starts(Guest guest, Target target) {
    GuestImage image = GuestImage.of(guest);
    try {
      GuestProcess.start(guest, image, target).kill();
      return true;
    } catch (EnvironmentException doesNot) {
      return false;
    }
  }
}
