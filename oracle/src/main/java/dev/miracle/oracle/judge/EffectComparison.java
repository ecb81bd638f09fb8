package dev.miracle.oracle.judge;

import dev.miracle.oracle.judge.Verdict.Miscompile;
import dev.miracle.oracle.judge.Verdict.Symptom;
import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Effects;
import dev.miracle.oracle.linkage.ExternalCall;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.run.CallResult;
import dev.miracle.oracle.run.LoadedSymbols;
import dev.miracle.oracle.run.WritableData;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds globals, addresses and calls against what was expected. Null stands for agreement. */
final class EffectComparison {
  private static final int NEAR = 256;

  private EffectComparison() {}

  static @Nullable Miscompile of(Input input, Effects expected, CallResult.Returned actual) {
    WritableData data = actual.data();
    if (data == null) {
      return null;
    }
    BitSet stored = new BitSet();
    boolean storesUnnamed = false;
    for (Content content : expected.contents()) {
      if (content.place() instanceof Place.InGlobal in) {
        int start = data.symbols().dataOffset(in.name());
        if (start < 0) {
          storesUnnamed = true;
          continue;
        }
        stored.set(start + in.offset(), start + in.offset() + content.length());
      }
      Miscompile wrong = of(input, content, actual, data);
      if (wrong != null) {
        return wrong;
      }
    }
    return strayStore(input, stored, storesUnnamed, data);
  }

  static @Nullable Verdict withStatement(
      Input input, GlobalPatch stated, CallResult.Returned actual) {
    WritableData data = actual.data();
    if (data == null || data.symbols().dataOffset(stated.name()) < 0) {
      return new Verdict.Unsupported(
          "a result in @" + stated.name() + ", which cannot be found in the code");
    }
    return of(
        input,
        Content.of(
            new Place.InGlobal(stated.name(), stated.offset()),
            stated.length(),
            stated.bytes(),
            -1),
        actual,
        data);
  }

  private static @Nullable Miscompile of(
      Input input, Content expected, CallResult.Returned actual, WritableData data) {
    long found = read(expected, actual, data) & Content.mask(expected.length());
    Content plain = data.symbols().resolved(expected);
    if ((found & plain.defined()) == plain.bits()) {
      return null;
    }
    ContentText text = new ContentText(data.symbols());
    Content instead = text.found(expected, found);
    if (expected.place() instanceof Place.InRegister in) {
      String where = actual.outputs().size() == 1 ? "" : " in " + in.register().name();
      return new Miscompile(
          Symptom.WRONG_VALUE,
          input,
          "ret=" + ContentText.value(expected) + where,
          "ret=" + ContentText.value(instead) + where);
    }
    return new Miscompile(
        Symptom.WRONG_MEMORY, input, ContentText.placed(expected), ContentText.placed(instead));
  }

  private static long read(Content content, CallResult.Returned actual, WritableData data) {
    if (content.place() instanceof Place.InRegister in) {
      return actual.registerWord(in.register(), in.bit() / Long.SIZE) >>> in.bit();
    }
    long bits = 0;
    for (int i = 0; i < content.length(); i++) {
      long found = 0;
      if (content.place() instanceof Place.InGlobal in) {
        found = data.after(data.symbols().dataOffset(in.name()) + in.offset() + i);
      } else if (content.place() instanceof Place.InMem in) {
        found = actual.memoryWord(in.offset() + i & -Long.BYTES) >>> Byte.SIZE * (in.offset() + i);
      }
      bits |= (found & 0xff) << Byte.SIZE * i;
    }
    return bits;
  }

  /** With {@code storesUnnamed}, any byte outside the known variables may be a private one's. */
  private static @Nullable Miscompile strayStore(
      Input input, BitSet stored, boolean storesUnnamed, WritableData data) {
    LoadedSymbols symbols = data.symbols();
    OptionalInt stray =
        data.changedOffsets()
            .filter(
                at -> !stored.get(at) && (!storesUnnamed || symbols.placeInData(at, 0).isPresent()))
            .findFirst();
    if (stray.isEmpty()) {
      return null;
    }
    int at = stray.getAsInt();
    Optional<Place.InGlobal> place = symbols.placeInData(at, NEAR);
    return new Miscompile(
        Symptom.WRONG_MEMORY,
        input,
        symbols
            .placeInData(at, 0)
            .map(in -> ContentText.placed(Content.of(in, 1, data.before(at), -1)) + " (unchanged)")
            .orElse("no store beside the globals"),
        place
            .map(in -> ContentText.placed(Content.of(in, 1, data.after(at), -1)))
            .orElse("a store there"));
  }

  static Miscompile of(Input input, CallResult.WrongCall wrong) {
    ExternalCall expected = wrong.expected();
    String callee = wrong.callee();
    String call =
        expected != null && expected.isOptional() ? "a call" : "call " + (wrong.callsBefore() + 1);
    if (expected == null) {
      return new Miscompile(
          Symptom.WRONG_CALL,
          input,
          "no " + call,
          "a call of " + ContentText.name(String.valueOf(callee)));
    }
    String wanted = ContentText.call(expected, expected.argumentContents());
    if (!expected.callee().equals(callee)) {
      return new Miscompile(
          Symptom.WRONG_CALL,
          input,
          call + " to be " + wanted,
          callee == null ? "a return" : "a call of " + ContentText.name(callee));
    }
    ContentText text = new ContentText(wrong.symbols());
    List<Content> arguments = expected.argumentContents();
    int first = wrong.firstWrong();
    if (first < arguments.size() && first < wrong.seen().size()) {
      List<Content> found =
          IntStream.range(0, Math.min(arguments.size(), wrong.seen().size()))
              .mapToObj(i -> text.found(arguments.get(i), wrong.seen().get(i)))
              .toList();
      return new Miscompile(
          Symptom.WRONG_CALL, input, call + " to be " + wanted, ContentText.call(expected, found));
    }
    Content missed = expected.checks().get(first);
    return new Miscompile(
        Symptom.WRONG_CALL,
        input,
        call + ", " + wanted + ", to find " + ContentText.placed(missed),
        ContentText.placed(text.found(missed, wrong.wrongBits())));
  }
}
