package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.CallSite;
import dev.miracle.oracle.linkage.CallSite.Property;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.linkage.LinkedModule.Restriction;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.input.ScratchMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What stand-ins find in memory during one run, and what they change there. */
final class StandInMemory {
  /** Of a stack object that a call is given, so many bytes are compared and filled. */
  private static final int LOCAL_BYTES = 256;

  /** Of a global, and of {@code mem} behind an argument, so many are changed. */
  private static final int CHANGED_BYTES = 16;

  private static final int MOST_CHANGED_GLOBALS = 8;
  private static final int MOST_COMPARED_BYTES = 1024;
  private static final int LARGEST_SNAPSHOT = 4096;

  private final ProgramRunner run;
  private final LinkedModule module;

  /** The objects as the last call that could see them found them, and what that call checks. */
  private final Map<MemoryObject, MemoryObject> lastSeen = new HashMap<>();

  private @Nullable List<Content> lastChecks;

  StandInMemory(ProgramRunner run, LinkedModule module) {
    this.run = run;
    this.module = module;
  }

  void reset() {
    lastSeen.clear();
    lastChecks = null;
  }

  private List<MemoryObject> sharedObjects() {
    List<MemoryObject> objects = new ArrayList<>(run.memory.sharedVariables());
    if (!module.has(Restriction.GUARDS_MEMORY)) {
      objects.add(run.memory.scratch);
    }

    return objects;
  }

  /** Has a call check what was stored since the last one, and later what is stored after it. */
  void observe(List<Content> checks) {
    noteStores(checks);
    lastChecks = checks;
    for (MemoryObject region : sharedObjects()) {
      if (region.size() <= LARGEST_SNAPSHOT) {
        lastSeen.put(region, region.snapshot());
      }
    }
  }

  /** For a run that has returned. */
  void finish() {
    if (lastChecks != null) {
      noteStores(new ArrayList<>());
    }
  }

  private void noteStores(List<Content> checks) {
    int room = MOST_COMPARED_BYTES;
    for (MemoryObject region : sharedObjects()) {
      MemoryObject before = lastSeen.get(region);
      for (MemoryRange stored : region.storedRanges(MemoryObject.SEEN)) {
        region.mark(stored.offset(), stored.length(), MemoryObject.SEEN);
        int end = stored.offset() + Math.min(stored.length(), room);
        room -= end - stored.offset();
        KnownContents.add(region, stored.offset(), end, KnownContents.placesIn(region), checks);
        if (before != null && lastChecks != null) {
          KnownContents.add(
              before, stored.offset(), end, KnownContents.placesIn(region), lastChecks);
        }
      }
    }
  }

  /** The rest of the object that a pointer leads into, if it leads into one. */
  @Nullable MemoryRange behind(Lane pointer) {
    MemoryObject region =
        pointer.origin() instanceof MemoryObject object ? object : run.memory.scratch;
    boolean isPlain = region == run.memory.scratch;
    long offset = isPlain ? pointer.low() - ScratchMemory.ADDRESS : pointer.offset();
    return (!isPlain || pointer.isDefined()) && region.contains(offset, 1)
        ? new MemoryRange(region, (int) offset, region.size() - (int) offset)
        : null;
  }

  private boolean isUsableLocal(MemoryObject region, CallSite site) {
    return region.symbol() == null
        && !region.isConstant()
        && region != run.memory.scratch
        && !run.stack.holdsArguments(region)
        && site.is(Property.USES_LOCALS)
        && !module.has(Restriction.VARIADIC);
  }

  /** A constant is read too, since an object file may have no name for its address. */
  void read(MemoryRange range, Place pointer, CallSite site, List<Content> checks) {
    MemoryObject region = range.region();
    String symbol = region.symbol();
    if (symbol == null
        ? isUsableLocal(region, site)
        : region.isConstant()
            && module.variables().containsKey(symbol)
            && !module.keepsName(symbol)) {
      int end = range.offset() + Math.min(range.length(), LOCAL_BYTES);
      KnownContents.add(region, range.offset(), end, placesBehind(range, pointer), checks);
    }
  }

  /**
   * Fills what is undefined in a stack object; with {@code changes} the rest too, and {@code mem}.
   */
  void write(MemoryRange range, Place pointer, CallSite site, boolean changes, Writer writer) {
    if (isUsableLocal(range.region(), site)) {
      writer.fill(range, LOCAL_BYTES, changes, placesBehind(range, pointer));
    } else if (changes
        && range.region() == run.memory.scratch
        && !module.has(Restriction.GUARDS_MEMORY)) {
      writer.fill(range, CHANGED_BYTES, true, Place.InMem::new);
    }
  }

  void writeResult(MemoryRange range, Place pointer, int bytes, Writer writer) {
    if (!range.region().isConstant()) {
      writer.fill(range, bytes, true, placesBehind(range, pointer));
    }
  }

  void changeGlobals(Writer writer) {
    List<MemoryObject> shared = run.memory.sharedVariables();
    for (MemoryObject region : shared.subList(0, Math.min(shared.size(), MOST_CHANGED_GLOBALS))) {
      writer.fill(
          new MemoryRange(region, 0, region.size()),
          CHANGED_BYTES,
          true,
          KnownContents.placesIn(region));
    }
  }

  private static IntFunction<Place> placesBehind(MemoryRange range, Place pointer) {
    return offset -> new Place.Behind(pointer, offset - range.offset());
  }

  /** Stores made-up values, and adds them to a call's {@code answer}. */
  record Writer(StandInValues values, List<Content> answer) {
    private void fill(
        MemoryRange range, int mostBytes, boolean overwrites, IntFunction<Place> places) {
      MemoryObject region = range.region();
      int end = range.offset() + Math.min(range.length(), mostBytes);
      region.touch(range.offset(), end - range.offset());
      for (int at = range.offset(); at < end; at += values.pointerBytes()) {
        int length = Math.min(values.pointerBytes(), end - at);
        long drawn = Content.inByteOrder(values.word(), length, region.isBigEndian());
        long bits = drawn == region.bits(at, length) ? ~drawn & Content.mask(length) : drawn;
        boolean isBlank =
            region.undefined(at, length) == Content.mask(length)
                && region.addressAt(at, end) == null;
        if ((overwrites || isBlank) && !region.anyMarked(at, length, MemoryObject.INVARIANT)) {
          region.put(at, length, bits, 0, MemoryObject.STORED | MemoryObject.SEEN);
          answer.add(Content.of(places.apply(at), length, bits, -1));
        }
      }
    }
  }
}
