package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.program.input.GlobalPatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the bytes that an input may state by a name: those of variables, and the results of
 * stand-ins. A search then treats them as memory at addresses that no pointer has.
 */
public final class GlobalInputs {
  private static final long FIRST = 0x5a5L << 52;
  private static final int RESULT_BITS = 16;

  private final List<String> names = new ArrayList<>(0);
  private final List<Integer> sizes = new ArrayList<>(0);
  private final Map<String, Integer> indices = new HashMap<>();

  GlobalInputs(@Nullable LinkedModule module) {
    if (module != null && (module.mayCallStandIns() || !module.variables().isEmpty())) {
      module.standIns().keySet().forEach(name -> add(name, 1 << RESULT_BITS));
      module
          .variables()
          .forEach(
              (name, variable) -> {
                if (variable.isInput() && module.keepsName(name)) {
                  add(name, variable.size());
                }
              });
    }
  }

  private void add(String name, int size) {
    indices.put(name, names.size());
    names.add(name);
    sizes.add(size);
  }

  public boolean isEmpty() {
    return names.isEmpty();
  }

  /** 0 if no input is made for that symbol. */
  long address(@Nullable String name, long offset) {
    Integer index = indices.get(name);
    return index == null || offset != (int) offset
        ? 0
        : FIRST + ((long) index << Integer.SIZE) + offset;
  }

  /** Stands for a byte of a stand-in's results in {@link ProgramRunner#relayed}. */
  int relay(String callee, int offset) {
    return ~(indices.getOrDefault(callee, 0) << RESULT_BITS | offset);
  }

  static long addressOfRelay(int relay) {
    return FIRST
        + ((long) (~relay >> RESULT_BITS) << Integer.SIZE)
        + (~relay & (1 << RESULT_BITS) - 1);
  }

  /** The patch that puts one to eight bytes at {@code address}, if an input can state them. */
  public @Nullable GlobalPatch patch(long address, int length, long bytes) {
    long index = (address - FIRST) >> Integer.SIZE;
    int offset = (int) address;
    return index >= 0
            && index < names.size()
            && offset >= 0
            && offset <= sizes.get((int) index) - length
        ? new GlobalPatch(names.get((int) index), offset, length, bytes)
        : null;
  }
}
