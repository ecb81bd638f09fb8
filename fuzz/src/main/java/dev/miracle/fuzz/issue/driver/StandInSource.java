package dev.miracle.fuzz.issue.driver;

import dev.miracle.oracle.linkage.CallSite;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.linkage.ExternalCall;
import dev.miracle.oracle.linkage.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Functions in C that play those which IR only declares: they check each call, and answer it. */
final class StandInSource {
  private static final long DESTROYED = 0xdead_beef_5eed_1e55L;

  private final DriverNames names;
  private final DriverSymbols symbols;
  private final DriverAssembly assembly;
  private final Effects effects;
  private final boolean destroys;

  /** With {@code destroys}, a stand-in changes all that a callee may. */
  StandInSource(
      DriverNames names,
      DriverSymbols symbols,
      DriverAssembly assembly,
      Effects effects,
      boolean destroys) {
    this.names = names;
    this.symbols = symbols;
    this.assembly = assembly;
    this.effects = effects;
    this.destroys = destroys;
  }

  /** The body of a function whose parameter {@code sp} is the stack pointer at the call. */
  List<String> body(String callee, boolean isSpeculatable) {
    List<String> lines = new ArrayList<>();
    List<ExternalCall> optional =
        effects.calls().stream()
            .filter(call -> call.isOptional() && call.callee().equals(callee))
            .sorted(Comparator.comparingInt(call -> -definedBits(call)))
            .toList();
    List<ExternalCall> ordered = effects.orderedCalls();
    for (int i = 0; i < ordered.size(); i++) {
      ExternalCall call = ordered.get(i);
      if (call.callee().equals(callee)) {
        String also = optional.isEmpty() ? "" : " && " + names.condition(checks(call));
        List<String> steps = new ArrayList<>(List.of("calls++;"));
        String context = "call " + (i + 1) + ", of @" + callee + ": ";
        checks(call).forEach(each -> steps.add(names.check(context, each)));
        steps.addAll(
            effects.stops() && i == ordered.size() - 1 ? List.of("leave(0);") : answer(call));
        addBranch(lines, "calls == " + i + also, steps);
      }
    }
    optional.forEach(call -> addBranch(lines, names.condition(checks(call)), answer(call)));
    if (!isSpeculatable) {
      lines.add("say(%s);".formatted(DriverNames.literal("a wrong call of @" + callee + "\n")));
      lines.add("leave(1);");
    }
    return lines;
  }

  private static int definedBits(ExternalCall call) {
    return call.argumentContents().stream().mapToInt(it -> Long.bitCount(it.defined())).sum();
  }

  private List<Content> checks(ExternalCall call) {
    return call.checks().stream().filter(it -> it.defined() != 0 && symbols.canName(it)).toList();
  }

  private static void addBranch(List<String> lines, String condition, List<String> steps) {
    lines.add("if (" + condition + ") {");
    steps.forEach(step -> lines.add("  " + step));
    lines.add("  return;");
    lines.add("}");
  }

  /** Memory comes first, as its addresses may be in registers that the answer overwrites. */
  private List<String> answer(ExternalCall call) {
    CallSite site = call.site();
    List<String> lines = new ArrayList<>();
    Map<Integer, Long> numbers = new LinkedHashMap<>();
    Map<Integer, String> addresses = new LinkedHashMap<>();
    if (destroys) {
      lines.add(
          "check(\"misalignment of sp at a call\", (word)sp & %d, 0);"
              .formatted(site.stackAlignment() - 1));
    }
    for (Content each : call.answer()) {
      if (!(each.place() instanceof Place.InRegister in)) {
        if (symbols.canName(each)) {
          lines.add(
              "store(%s, %d, %s);"
                  .formatted(names.address(each.place()), each.length(), names.value(each)));
        }
      } else if (each.symbol() != null) {
        addresses.put(DriverNames.slotOf(in), names.value(each));
      } else {
        int slot = DriverNames.slotOf(in);
        int shift = DriverNames.shiftOf(in);
        long open = numbers.getOrDefault(slot, DESTROYED + slot) & ~(each.defined() << shift);
        numbers.put(slot, open | each.bits() << shift);
      }
    }
    ExternalCall.Echo echo = call.echo();
    if (echo != null && echo.to() instanceof Place.InRegister to) {
      lines.add("word returned = " + names.read(echo.from(), echo.length()) + ";");
      addresses.put(DriverNames.slotOf(to), "returned");
    }
    if (destroys) {
      lines.addAll(destruction(site));
      lines.add("fill(sp, %d, 0x5e);".formatted(site.stackBytes()));
    }
    numbers.forEach(
        (slot, bits) ->
            lines.add(
                names.slot(slot) + " = " + DriverNames.number(names.fitted(slot, bits)) + ";"));
    addresses.forEach((slot, value) -> lines.add(names.slot(slot) + " = " + value + ";"));
    return lines;
  }

  /** One statement for each run of neighbours in {@code cpu}. */
  private List<String> destruction(CallSite site) {
    List<String> lines = new ArrayList<>();
    List<Integer> slots =
        names.slots().stream()
            .filter(slot -> slot < site.clobbered().length() && names.slot(slot).endsWith("]"))
            .sorted(Comparator.comparing(slot -> names.slot(slot).replaceAll("\\[(\\d)]", "[0$1]")))
            .toList();
    for (int start = 0, end = 1; start < slots.size(); start = end++) {
      String first = names.slot(slots.get(start));
      if (site.clobbered().get(slots.get(start))) {
        while (end < slots.size()
            && site.clobbered().get(slots.get(end))
            && names.slot(slots.get(end)).startsWith(first.substring(0, first.indexOf('[')))) {
          end++;
        }
        lines.add("destroy(&%s, &%s + 1);".formatted(first, names.slot(slots.get(end - 1))));
      }
    }
    return lines;
  }

  /** Whether a call relies on a register that the function in C may change. */
  boolean keepsMoreThanC() {
    return effects.calls().stream()
        .anyMatch(call -> !assembly.volatileSlots().allMatch(call.site().clobbered()::get));
  }
}
