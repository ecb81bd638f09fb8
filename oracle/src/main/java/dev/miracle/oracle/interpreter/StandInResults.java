package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.CallSite;
import dev.miracle.oracle.linkage.CallSite.Property;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.linkage.LinkedModule.Restriction;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.mir.Global;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the calls of one run their results: those that the input states, else made-up ones. */
final class StandInResults {
  private final ProgramRunner run;
  private final LinkedModule module;

  /** For each callee, how many bytes of results it has given. */
  private final Map<String, Integer> given = new HashMap<>();

  /** Where the results of an optional call started, so that a repeat of it gets the same. */
  private final Map<Long, Integer> givenFor = new HashMap<>();

  private List<GlobalPatch> stated = List.of();
  private int allocated;

  StandInResults(ProgramRunner run, LinkedModule module) {
    this.run = run;
    this.module = module;
  }

  void reset(Input input) {
    given.clear();
    givenFor.clear();
    stated = input.globals();
    allocated = 0;
  }

  boolean areStated(String callee) {
    return stated.stream().anyMatch(patch -> patch.name().equals(callee));
  }

  /** Where the results of a call start among those of its callee. */
  int take(String callee, CallSite site, long arguments) {
    int start = given.getOrDefault(callee, 0);
    Integer earlier = site.is(Property.OPTIONAL) ? givenFor.putIfAbsent(arguments, start) : null;
    if (earlier != null) {
      return earlier;
    }
    given.put(callee, start + site.results().stream().mapToInt(StandInResults::bytes).sum());
    return start;
  }

  static int bytes(CallSite.Result result) {
    return (result.bits() + Byte.SIZE - 1) / Byte.SIZE;
  }

  /** Null if it would have to be a new object, and none is left. */
  @Nullable Lane value(
      String callee, CallSite site, CallSite.Result result, int start, StandInValues values) {

    BigInteger value = values.result(result);
    for (GlobalPatch patch : stated) {
      for (int i = 0; i < patch.length() && patch.name().equals(callee); i++) {
        int at = patch.offset() + i - start;
        if (at >= 0 && at < bytes(result)) {
          int change = (value.shiftRight(at * Byte.SIZE).intValue() ^ patch.byteAt(i)) & 0xff;
          value = value.xor(BigInteger.valueOf(change).shiftLeft(at * Byte.SIZE));
        }
      }
    }
    boolean isNew =
        result.kind() == CallSite.Kind.POINTER
            && (site.is(Property.ALLOCATES) || module.has(Restriction.GUARDS_MEMORY))
            && !site.is(Property.OPTIONAL)
            && value.signum() != 0
            && module.undeclaredAt(value.longValue()) == null;
    return isNew ? allocate(result.bits()) : Lane.of(PartlyKnownBits.of(result.bits(), value));
  }

  private @Nullable Lane allocate(int width) {
    List<Global> objects = module.allocations();
    return allocated == objects.size()
        ? null
        : Lane.address(width, run.memory.symbol(objects.get(allocated++).name()), 0);
  }
}
