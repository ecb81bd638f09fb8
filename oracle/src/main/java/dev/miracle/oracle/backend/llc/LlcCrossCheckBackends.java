package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.CrossCheckBackends;
import dev.miracle.oracle.target.Target;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An llc's other selectors, and the other releases. */
record LlcCrossCheckBackends(LlcBackend llc) implements CrossCheckBackends {
  @Override
  public Backend reloaded() {
    return llc.unforked();
  }

  @Override
  public Map<String, List<Backend>> releases() {
    return InstalledReleases.beside(llc);
  }

  @Override
  public Map<String, Backend> selectors(Target target) {
    Map<String, Backend> selectors = new LinkedHashMap<>();
    for (LlcOptions.Isel isel : LlcOptions.Isel.values()) {
      if (isel.runsOn(target)) {
        selectors.put(isel.title(), llc.with(llc.options().withIsel(isel)));
      }
    }
    return selectors;
  }
}
