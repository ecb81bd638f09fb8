package dev.miracle.fuzz.issue.driver;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.oracle.target.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The statements that hold a call against what is right, in the respect in which it failed. */
final class ResultChecks {
  private static final int PAGE = 4096;

  private final DriverNames names;
  private final DriverSymbols symbols;
  private final DriverAssembly assembly;
  private final Failure failure;
  private final DriverRun run;

  /** The arrays that keep what memory held before the call. */
  final List<String> declarations = new ArrayList<>();

  final List<String> before = new ArrayList<>();
  final List<String> after = new ArrayList<>();

  ResultChecks(
      DriverNames names,
      DriverSymbols symbols,
      DriverAssembly assembly,
      Failure failure,
      DriverRun run) {
    this.names = names;
    this.symbols = symbols;
    this.assembly = assembly;
    this.failure = failure;
    this.run = run;
  }

  void write(Verdict.Miscompile wrong) {
    int calls = run.effects().orderedCalls().size();
    if (calls > 0) {
      after.add("check(\"the number of calls\", calls, %d);".formatted(calls));
    }
    if (wrong.symptom() == Verdict.Symptom.CALLING_CONVENTION) {
      convention(wrong.expected());
    } else if (wrong.symptom() == Verdict.Symptom.WRONG_MEMORY) {
      untouchedMemory();
    }
    List<List<Content>> allowed =
        run.allowed().stream()
            .map(
                all ->
                    all.stream()
                        .filter(it -> it.defined() != 0 && symbols.canName(it))
                        .distinct()
                        .toList())
            .distinct()
            .toList();
    for (List<Content> other : allowed.subList(1, allowed.size())) {
      after.add("if (" + names.condition(other) + ") leave(0); // Also right.");
    }
    allowed.get(0).forEach(each -> after.add(names.check("", each)));
    after.add("leave(0);");
  }

  /** {@code expected} starts with the name of the register, if one was lost. */
  private void convention(String expected) {
    Target target = failure.subject().target();
    int popped = failure.program().inputs() instanceof IrInputs ir ? ir.layout().poppedBytes() : 0;
    after.add("check(\"sp\", (word)sp, (word)SP + %d);".formatted(popped));
    IntStream.range(0, DriverAssembly.SLOT_LIMIT)
        .filter(slot -> slot != assembly.stackPointerSlot() && assembly.member(slot).isPresent())
        .filter(slot -> expected.startsWith(target.abi().preservedName(slot) + "="))
        .forEach(
            slot -> {
              String value =
                  DriverNames.hex(names.fitted(slot, run.input().unitWord(slot / 2, slot % 2)));
              before.add(names.slot(slot) + " = " + value + ";");
              after.add(
                  "check(\"%s, which a function must keep\", %s, %s);"
                      .formatted(target.abi().preservedName(slot), names.slot(slot), value));
            });
    int own = CallSetUp.argumentBytes(failure.program());
    unchanged("sp", "SP", own, CallSetUp.bytesAbove(failure), new BitSet());
  }

  private void untouchedMemory() {
    List<Content> stored = run.allowed().stream().flatMap(List::stream).toList();
    BitSet inMem = new BitSet();
    Map<String, BitSet> inGlobals = new LinkedHashMap<>();
    for (Content each : stored) {
      if (each.place() instanceof Place.InMem in) {
        inMem.set(in.offset(), in.offset() + each.length());
      } else if (each.place() instanceof Place.InGlobal in) {
        inGlobals
            .computeIfAbsent(in.name(), unused -> new BitSet())
            .set(in.offset(), in.offset() + each.length());
      }
    }
    unchanged("mem", "mem", 0, PAGE, inMem);
    LinkedModule module = symbols.module();
    if (module == null) {
      return;
    }
    module
        .variables()
        .forEach(
            (name, variable) -> {
              if (symbols.hasName(name) && !variable.isConstant()) {
                int margin = symbols.hasMargins(name) ? DriverSymbols.MARGIN : 0;
                if (margin > 0) {
                  before.add(
                      "fill(%1$s - %2$d, %2$d, 0xa5), fill(%1$s + %3$d, %2$d, 0xa5);"
                          .formatted(names.symbol(name), margin, variable.size()));
                }
                BitSet own = inGlobals.getOrDefault(name, new BitSet());
                unchanged("@" + name, names.symbol(name), -margin, variable.size() + margin, own);
              }
            });
  }

  private void unchanged(String label, String base, int from, int to, BitSet stored) {
    String copy = "old_" + base;
    String origin = from < 0 ? copy + " + " + -from : copy;
    int first = Math.min(from, 0);
    declarations.add("static u8 %s[%d];".formatted(copy, to - first));
    before.add(
        "copy(%s, %s, sizeof %1$s);".formatted(copy, from < 0 ? base + " - " + -from : base));
    for (int start = from; start < to; ) {
      int next = stored.nextSetBit(Math.max(start, 0));
      int end = next < 0 ? to : next;
      if (start < end) {
        after.add(
            "check_unchanged(%s, %s, %s, %d, %d);"
                .formatted(DriverNames.literal(label), base, origin, start, end));
      }
      start = next < 0 ? to : stored.nextClearBit(end);
    }
  }
}
