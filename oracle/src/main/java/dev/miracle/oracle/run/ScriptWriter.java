package dev.miracle.oracle.run;

import dev.miracle.oracle.linkage.CallSite;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.linkage.ExternalCall;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.UnsupportedException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes what the guest's stand-ins check and answer on one input, as stand_ins.c reads it. The
 * interpreter has worked both out, so the guest needs to know no type and no convention.
 */
final class ScriptWriter {
  // The enums of stand_ins.c, by their ordinals.
  private enum Action {
    CHECK,
    SET,
    TAKE,
    COPY
  }

  private enum Space {
    REGISTERS,
    ARGUMENTS,
    ABSOLUTE,
    BEHIND
  }

  private static final int HEADER = 4 * Integer.BYTES;
  private static final int CLOBBER_WORDS = 5;
  private static final int CALL_HEADER = (7 + CLOBBER_WORDS) * Integer.BYTES;
  private static final int STEP = 3 * Long.BYTES;

  private final LoadedSymbols symbols;
  private final ByteBuffer out;
  private @Nullable Place taken;

  ScriptWriter(LoadedSymbols symbols, ByteBuffer out) {
    this.symbols = symbols;
    this.out = out;
  }

  /** At least as many bytes as {@link #write} needs. */
  static int size(Input input, Effects effects, LinkedModule module) {
    return HEADER
        + STEP * input.globals().size()
        + CALL_HEADER * (effects.calls().size() + module.speculatable().size())
        + 2 * STEP * effects.weight();
  }

  /** The patches that are no results of stand-ins, and that the program has a variable for. */
  static List<GlobalPatch> storedPatches(Input input, LinkedModule module) {
    return input.globals().stream()
        .filter(
            patch -> {
              LinkedModule.Variable variable = module.variables().get(patch.name());
              return variable != null && variable.takes(patch.offset(), patch.length());
            })
        .toList();
  }

  /** The calls that have to come, in their order; then the others, the most exact first. */
  static List<ExternalCall> inGuestOrder(Effects effects) {
    return effects.calls().stream()
        .sorted(
            Comparator.comparingInt(
                call ->
                    call.isOptional()
                        ? -call.argumentContents().stream()
                            .mapToInt(content -> Long.bitCount(content.defined()))
                            .sum()
                        : Integer.MIN_VALUE))
        .toList();
  }

  void write(Input input, Effects effects) {
    LinkedModule module = symbols.module();
    List<GlobalPatch> patches = storedPatches(input, module);
    int ordered = effects.orderedCalls().size();
    int start = out.position();
    out.putInt(0)
        .putInt(patches.size())
        .putInt(ordered)
        .putInt(effects.calls().size() + module.speculatable().size());
    for (GlobalPatch patch : patches) {
      if (symbols.dataOffset(patch.name()) < 0) {
        throw new UnsupportedException(
            "an input in @" + patch.name() + ", which the object file does not name");
      }
      put(
          Action.SET,
          Content.of(
              new Place.InGlobal(patch.name(), patch.offset()), patch.length(), patch.bytes(), -1));
    }
    List<ExternalCall> calls = inGuestOrder(effects);
    for (int i = 0; i < calls.size(); i++) {
      putCall(calls.get(i), effects.stops() && i == ordered - 1);
    }
    for (String callee : module.speculatable()) {
      putHeader(callee, new CallSite(List.of(), List.of(), 0, 0, 1, new BitSet(), Set.of()), false);
    }
    out.putInt(start, out.position() - start);
  }

  private void putHeader(String callee, CallSite site, boolean stops) {
    out.putInt(0)
        .putInt(0)
        .putInt(Objects.requireNonNull(symbols.module().standIns().get(callee)))
        .putShort((short) (stops ? 1 : 0))
        .putShort((short) (site.is(CallSite.Property.KEEPS_SCALABLE) ? 1 : 0));
    out.putInt(site.stackAlignment()).putInt(site.stackBytes()).putInt(site.poppedBytes());
    long[] clobbered = Arrays.copyOf(site.clobbered().toLongArray(), CLOBBER_WORDS);
    for (int i = 0; i < CLOBBER_WORDS; i++) {
      out.putInt((int) (clobbered[i / 2] >>> Integer.SIZE * i));
    }
  }

  private void putCall(ExternalCall call, boolean stops) {
    int start = out.position();
    putHeader(call.callee(), call.site(), stops);
    taken = null;
    call.checks().forEach(content -> put(Action.CHECK, content));
    int checksEnd = out.position();
    taken = null;
    call.answer().forEach(content -> put(Action.SET, content));
    ExternalCall.Echo echo = call.echo();
    if (echo != null) {
      take(echo.from());
      put(Action.COPY, Content.of(echo.to(), echo.length(), 0, -1));
    }
    out.putInt(start, (checksEnd - start - CALL_HEADER) / STEP);
    out.putInt(start + Integer.BYTES, (out.position() - checksEnd) / STEP);
  }

  private void take(Place pointer) {
    if (!pointer.equals(taken)) {
      taken = pointer;
      put(Action.TAKE, Content.of(pointer, Long.BYTES, 0, 0));
    }
  }

  private void put(Action action, Content open) {
    Content content = symbols.resolved(open);
    Place place = content.place();
    if (place instanceof Place.InRegister in) {
      put(
          action,
          Space.REGISTERS,
          2L * Long.SIZE * in.register().unit() + in.register().offset() + in.bit(),
          content);
    } else if (place instanceof Place.OnStack on) {
      put(action, Space.ARGUMENTS, on.offset(), content);
    } else if (place instanceof Place.InMem in) {
      put(action, Space.ABSOLUTE, ScratchMemory.ADDRESS + in.offset(), content);
    } else if (place instanceof Place.InGlobal in) {
      put(action, Space.ABSOLUTE, symbols.address(in.name()).orElseThrow() + in.offset(), content);
    } else if (place instanceof Place.Behind behind) {
      take(behind.pointer());
      put(action, Space.BEHIND, behind.offset(), content);
    }
  }

  private void put(Action action, Space space, long at, Content content) {
    out.put((byte) action.ordinal())
        .put((byte) space.ordinal())
        .put((byte) content.length())
        .put((byte) 0);
    out.putInt((int) at).putLong(content.defined()).putLong(content.bits());
  }
}
