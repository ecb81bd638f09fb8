package dev.miracle.oracle.backend.builtin;

import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.backend.CrossCheckBackends;
import dev.miracle.oracle.backend.llc.InstalledReleases;
import dev.miracle.oracle.process.CpuAccount;
import dev.miracle.oracle.target.Target;
import java.util.List;
import java.util.Map;

/** The built-in selector has no other form, so only LLVM gives a second opinion. */
record BuiltInCrossCheckBackends(Backend backend, CpuAccount cpu) implements CrossCheckBackends {
  @Override
  public Backend reloaded() {
    return backend;
  }

  @Override
  public Map<String, List<Backend>> releases() {
    return InstalledReleases.all(cpu);
  }

  @Override
  public Map<String, Backend> selectors(Target target) {
    return Map.of();
  }
}
