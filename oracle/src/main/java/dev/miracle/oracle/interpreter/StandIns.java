package dev.miracle.oracle.interpreter;

import dev.miracle.oracle.linkage.CallSite;
import dev.miracle.oracle.linkage.CallSite.Argument;
import dev.miracle.oracle.linkage.CallSite.Property;
import dev.miracle.oracle.linkage.CallSite.Use;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.linkage.ExternalCall;
import dev.miracle.oracle.linkage.ExternalCall.Passed;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.linkage.LinkedModule.Restriction;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.selector.mir.PhysicalRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plays the functions that a module only declares, and keeps the {@link Effects} of a run. */
final class StandIns {
  private final ProgramRunner run;
  private final LinkedModule module;
  private final StandInMemory memory;
  private final StandInResults results;
  private final List<ExternalCall> calls = new ArrayList<>();

  /** Whether each callee so far was called as an optional one. */
  private final Map<String, Boolean> optional = new HashMap<>();

  StandIns(ProgramRunner run, LinkedModule module) {
    this.run = run;
    this.module = module;
    memory = new StandInMemory(run, module);
    results = new StandInResults(run, module);
  }

  void reset(Input input) {
    calls.clear();
    optional.clear();
    memory.reset();
    results.reset(input);
  }

  /** The stand-in whose address the slot holds, if any. */
  @Nullable String at(int slot) {
    SlotValues frame = run.frame;
    if (frame.kind[slot] != SlotValues.ADDRESS) {
      return frame.isPlainAndDefined(slot) ? module.undeclaredAt(frame.bits[slot]) : null;
    }
    String symbol = frame.region(slot).symbol();
    return frame.bits[slot] == 0 && module.standIns().containsKey(symbol) ? symbol : null;
  }

  /** Makes a call, and says whether the run goes on. */
  boolean call(String callee, CallSite site, Operation operation) {
    boolean isOptional = site.is(Property.OPTIONAL);
    if (calls.size() == Effects.MOST_CALLS) {
      return giveUp(operation, "more than " + Effects.MOST_CALLS + " calls of declared functions");
    } else if (optional.computeIfAbsent(callee, first -> isOptional) != isOptional) {
      return giveUp(operation, "only some calls of @" + callee + " may write memory");
    }
    List<Value> values = new ArrayList<>();
    List<Passed> passed = new ArrayList<>();
    for (Argument argument : site.arguments()) {
      Value value =
          Value.concat(
              argument.parts().stream()
                  .map(part -> run.frame.get(run.stack.firstSlot() + part.id()))
                  .toList());
      values.add(value);
      passed.add(passed(argument, value));
    }
    List<Content> found = look(site, values);
    ExternalCall call = new ExternalCall(callee, site, passed, found, new ArrayList<>(), null);
    if (site.is(Property.NEVER_RETURNS)) {
      calls.add(call);
      run.end(operation, stopped(calls));
      return false;
    }
    return answer(call, values, operation);
  }

  private boolean giveUp(Operation operation, String reason) {
    run.end(operation, new Outcome.Unknown(reason));
    return false;
  }

  private Passed passed(Argument argument, Value value) {
    boolean isStackAddress =
        argument.locations().size() == 1
            && argument.locations().get(0).bytes() <= Long.BYTES
            && isStackAddress(value);
    List<Content> contents = new ArrayList<>(1);
    for (CallSite.Location location : argument.locations()) {
      if (location.place() instanceof Place.InRegister in) {
        contents.addAll(
            KnownContents.ofRegister(in.register(), run.frame.getAsWritten(slotOf(in.register()))));
      } else {
        int start = location.stackOffset();
        KnownContents.add(
            run.stack.outgoing(),
            start,
            start + location.bytes(),
            at ->
                location.place() instanceof Place.Behind copy
                    ? new Place.Behind(copy.pointer(), copy.offset() + at - start)
                    : new Place.OnStack(at),
            contents);
      }
    }
    if (isStackAddress && module.has(Restriction.VARIADIC)) {
      contents.replaceAll(content -> Content.of(content.place(), content.length(), 0, 0));
    }
    return new Passed(contents, isStackAddress);
  }

  private static boolean isStackAddress(Value value) {
    return value.laneCount() == 1
        && value.lane(0).origin() instanceof MemoryObject region
        && region.symbol() == null;
  }

  private int slotOf(PhysicalRegister register) {
    return run.program.physical().entry(register).slot;
  }

  private List<Content> look(CallSite site, List<Value> values) {
    List<Content> found = new ArrayList<>(0);
    for (int i = 0; i < values.size(); i++) {
      Argument argument = site.arguments().get(i);
      MemoryRange range =
          argument.uses().contains(Use.READS) ? memory.behind(values.get(i).lane(0)) : null;
      if (range != null) {
        memory.read(range, placeOf(argument), site, found);
      }
    }
    if (site.is(Property.USES_MEMORY)) {
      memory.observe(found);
    }
    return found;
  }

  private static Place placeOf(Argument pointer) {
    return pointer.locations().get(0).place();
  }

  private boolean answer(ExternalCall call, List<Value> arguments, Operation operation) {
    CallSite site = call.site();
    long seed = call.callee().hashCode();
    // Where flags allow several values of an argument, one answer has to fit them all.
    for (int i = 0; i < arguments.size() && !run.program.allowsRewrites(); i++) {
      seed = StandInValues.mix(seed, arguments.get(i));
    }
    int start = results.take(call.callee(), site, seed);
    StandInValues values =
        new StandInValues(
            StandInValues.mix(seed, call.isOptional() ? start : calls.size()),
            run.program.pointerWidth() / Byte.SIZE);
    boolean isCertain = !call.isOptional() || areKnown(arguments);
    if (isCertain) {
      write(call, arguments, new StandInMemory.Writer(values, call.answer()));
    }

    int returned =
        IntStream.range(0, arguments.size())
            .filter(i -> site.arguments().get(i).uses().contains(Use.RETURNS))
            .findFirst()
            .orElse(-1);
    ExternalCall.Echo echo = null;
    for (CallSite.Result result : site.results()) {
      boolean echoes = returned >= 0 && result.equals(site.results().get(0));
      Lane value =
          echoes
              ? arguments.get(returned).scalar()
              : results.value(call.callee(), site, result, start, values);
      if (value == null) {
        calls.add(call);
        return giveUp(operation, "more than " + module.allocations().size() + " new objects");
      }

      for (CallSite.Share share : result.shares()) {
        give(share, value, echoes || isCertain, call.answer());
        run.relayed[slotOf(share.register())] =
            run.memory.inputs.relay(call.callee(), start + share.from() / Byte.SIZE);
      }
      if (echoes && value.origin() instanceof MemoryObject && result.shares().size() == 1) {
        echo =
            new ExternalCall.Echo(
                placeOf(site.arguments().get(returned)),
                new Place.InRegister(result.shares().get(0).register(), 0),
                value.width() / Byte.SIZE);
      }
      start += StandInResults.bytes(result);
    }
    calls.add(
        new ExternalCall(
            call.callee(), site, call.arguments(), call.memory(), call.answer(), echo));
    return true;
  }

  /** The guest tells optional calls apart by their arguments, and may mistake any others. */
  private static boolean areKnown(List<Value> arguments) {
    return arguments.stream()
        .flatMap(value -> value.lanes().stream())
        .allMatch(lane -> lane.isDefined() || lane.origin() instanceof MemoryObject);
  }

  private void give(CallSite.Share share, Lane whole, boolean isKnown, List<Content> answer) {
    PhysicalRegister register = share.register();
    Lane part =
        whole
            .slice(share.from(), Math.min(whole.width() - share.from(), share.bits()))
            .resize(share.bits(), share.isSigned());
    Value value = Value.of(part).cut(0, register.bits());
    answer.addAll(KnownContents.ofRegister(register, value));
    run.frame.set(
        slotOf(register), isKnown ? value : Value.of(Lane.undefined(register.bits()).freeze()));
  }

  private void write(ExternalCall call, List<Value> values, StandInMemory.Writer writer) {
    CallSite site = call.site();
    boolean changes = !results.areStated(call.callee());
    if (changes && site.is(Property.USES_MEMORY)) {
      memory.changeGlobals(writer);
    }
    for (int i = 0; i < values.size(); i++) {
      Argument argument = site.arguments().get(i);
      boolean writes = argument.resultBytes() > 0 || argument.uses().contains(Use.WRITES);
      MemoryRange range = writes ? memory.behind(values.get(i).lane(0)) : null;
      if (range != null && argument.resultBytes() > 0) {
        memory.writeResult(range, placeOf(argument), argument.resultBytes(), writer);
      } else if (range != null) {
        memory.write(range, placeOf(argument), site, changes, writer);
      }
    }
  }

  /** Those of a run that returns the registers in {@code slots}. */
  Effects effects(int[] slots) {
    memory.finish();
    List<Content> contents = new ArrayList<>(0);
    for (int slot : slots) {
      if (run.frame.kind[slot] > SlotValues.POISON) {
        KnownContents.addAddresses(
            run.program.physical().registerAt(slot), run.frame.getAsWritten(slot), contents);
      }
    }
    MemoryObject scratch = run.memory.scratch;
    if (scratch.mayHoldAddresses()) {
      List<Content> inMem = new ArrayList<>();
      addStored(scratch, inMem);
      inMem.stream().filter(content -> content.symbol() != null).forEach(contents::add);
    }
    run.memory.variables().forEach(variable -> addStored(variable, contents));
    return contents.isEmpty() && calls.isEmpty()
        ? Effects.NONE
        : new Effects(contents, List.copyOf(calls), false);
  }

  private static void addStored(MemoryObject region, List<Content> into) {
    for (MemoryRange stored : region.storedRanges(0)) {
      KnownContents.add(
          region,
          stored.offset(),
          stored.offset() + stored.length(),
          KnownContents.placesIn(region),
          into);
    }
  }

  /**
   * A callee is free not to return. So a run that goes wrong after a call is defined if that call
   * is its last, and the calls until then are its output.
   */
  Outcome endingInTime(Outcome outcome) {
    for (int last = calls.size() - 1; last >= 0 && !(outcome instanceof Outcome.Returned); last--) {
      if (calls.get(last).site().is(Property.MAY_NOT_RETURN)) {
        List<ExternalCall> made = new ArrayList<>(calls.subList(0, last + 1));
        calls.subList(last + 1, calls.size()).stream()
            .filter(ExternalCall::isOptional)
            .forEach(made::add);
        return stopped(made);
      }
    }
    return outcome;
  }

  private static Outcome stopped(List<ExternalCall> made) {
    return new Outcome.Returned(
        List.of(), List.of(), new Effects(List.of(), List.copyOf(made), true), List.of());
  }
}
