package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.generate.ir.IrText;
import dev.miracle.fuzz.search.CoverageSettings;
import dev.miracle.fuzz.search.CoverageUse;
import dev.miracle.fuzz.store.PackedBits;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.StoredCoverage;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.oracle.backend.Backend;
import dev.miracle.oracle.coverage.CodeMap;
import dev.miracle.oracle.coverage.Coverage;
import dev.miracle.oracle.coverage.SymbolName;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds up what a campaign's workers reach of its {@code llc}, and stores that. */
final class CampaignCoverage implements AutoCloseable {

  private final CampaignOptions options;
  private final CodeMap map;
  private final String build;
  private final Path scratch;
  private final Map<Integer, String> instructions;
  private final BitSet reached = new BitSet();
  private final BitSet changed = new BitSet();
  private final @Nullable List<CodeMap.CodeFunction> changedFunctions;
  private final Map<CodeMap.CodeFunction, String> backendFunctions = new HashMap<>();
  private final Map<CodeMap.CodeFunction, SymbolName> names;

  /** Throws {@link UnsupportedException} with the reason why there is none to be had. */
  CampaignCoverage(CampaignOptions options) throws IOException {
    this.options = options;
    if (options.coverage() == CoverageUse.OFF) {
      throw new UnsupportedException("--coverage is off");
    }
    map = options.backend().codeMap();
    String architecture = options.target().architecture().llvmName();
    build = map.buildFor(options.target());
    scratch = StoredCampaign.scratchFolder(options.out());
    map.writePlan(Files.createDirectories(scratch).resolve("plan"));
    try (Coverage trial = measure()) {
      options
          .backend()
          .covering(trial)
          .compile(
              options.target(),
              List.of(IrText.doingNothing(options.target(), options.backend()).program()));
      if (!trial.isPlanted() || trial.reached().isEmpty()) {
        close();
        throw new UnsupportedException("llc does not run with a preloaded library and breakpoints");
      }
      instructions = trial.instructions(map);
    }
    StoredCoverage.find(options.out())
        .filter(earlier -> earlier.build().equals(build))
        .ifPresent(earlier -> reached.or(earlier.reached().unpack()));
    changedFunctions = changedFunctions(map, options.backend().baselines());
    if (changedFunctions != null) {
      changedFunctions.forEach(function -> changed.set(function.first(), function.end()));
    }
    names = map.names();
    names.forEach(
        (function, name) ->
            name.inBackend(architecture).ifPresent(plain -> backendFunctions.put(function, plain)));
  }

  /** Null without a baseline whose code can be read. The last is the newest. */
  private static @Nullable List<CodeMap.CodeFunction> changedFunctions(
      CodeMap map, List<Backend> baselines) {
    try {
      return baselines.isEmpty()
          ? null
          : map.changedSince(baselines.get(baselines.size() - 1).codeMap());
    } catch (UnsupportedException e) {
      return null;
    }
  }

  /** For runs of this process. It starts with nothing reached. */
  Coverage measure() throws IOException {
    return new Coverage(
        Files.copy(
            scratch.resolve("plan"), scratch.resolve("log"), StandardCopyOption.REPLACE_EXISTING),
        options.target());
  }

  boolean isChanged(int id) {
    return changed.get(id);
  }

  synchronized CoverageSettings coverageSettings() {
    return new CoverageSettings(
        options.coverage() == CoverageUse.STEER,
        scratch.resolve("plan").toAbsolutePath().toString(),
        options.corpusIn(options.out()).toAbsolutePath().toString(),
        reached.toLongArray(),
        changed.toLongArray());
  }

  synchronized void add(int[] ids) {
    Arrays.stream(ids).forEach(reached::set);
  }

  synchronized Summary.Blocks blocks() {
    return new Summary.Blocks(
        reached.get(0, map.blockCount()).cardinality(), map.blockCount(), null);
  }

  synchronized void save() {
    new StoredCoverage(
            StoredCoverage.FORMAT,
            build,
            map.blockCount(),
            PackedBits.of(reached),
            PackedBits.of(changed),
            gaps(instructions.keySet(), id -> id, instructions::get),
            gaps(backendFunctions.keySet(), CodeMap.CodeFunction::first, backendFunctions::get),
            changedFunctions == null
                ? null
                : gaps(changedFunctions, CodeMap.CodeFunction::first, this::nameOf))
        .save(options.out());
  }

  private String nameOf(CodeMap.CodeFunction function) {
    SymbolName name = names.get(function);
    return name == null ? map.placeOf(function) : name.plain();
  }

  /** Overloads and instances of templates share a name, and count as one. */
  private <T> StoredCoverage.Gaps gaps(
      Collection<T> all, Function<T, Integer> id, Function<T, @Nullable String> name) {
    Map<String, Boolean> isReached = new TreeMap<>();
    for (T each : all) {
      isReached.merge(
          Objects.requireNonNull(name.apply(each)),
          reached.get(id.apply(each)),
          Boolean::logicalOr);
    }
    int total = isReached.size();
    isReached.values().removeIf(Boolean::booleanValue);
    return new StoredCoverage.Gaps(total, List.copyOf(isReached.keySet()));
  }

  @Override
  public void close() {
    Disk.delete(scratch);
  }
}
