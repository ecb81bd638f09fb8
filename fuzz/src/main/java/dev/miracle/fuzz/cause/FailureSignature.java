package dev.miracle.fuzz.cause;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a minimal case fails. The wrong value is no part of it.
 *
 * @param message what a crash said; empty for other verdicts
 * @param site where in this build's code a crash happened, if it printed its stack
 * @param shape in the words of the case's language
 * @param core the shape that is left of the MIR before the blamed pass, where earlier passes have
 *     changed it and it fails alike; only for a case in MIR
 */
public record FailureSignature(
    Verdict.Kind verdict,
    String message,
    @Nullable String site,
    Blame blame,
    OpcodeShape shape,
    @Nullable OpcodeShape core) {
  /**
   * A frame outside libc, and no node that a message prints. Its offset within a page does not
   * depend on where the code is loaded.
   */
  private static final Pattern FRAME =
      Pattern.compile(
          "^(?!.*(?:libc\\.so| = )).*0x\\p{XDigit}{9,}(\\p{XDigit}{3})\\b", Pattern.MULTILINE);

  /** A cast that cannot be selected only carries the illegal value that something else has left. */
  private static final Pattern NAMED_OPERATION =
      Pattern.compile(" = (?!(?:(?:any|sign|zero)_extend|bitcast|truncate)$)");

  /** Three of LLVM's signal handler, then the function that died and its caller. */
  private static final int SITE_FRAMES = 5;

  public static FailureSignature of(Failure minimal, Blame blame, @Nullable Case core) {
    Verdict verdict = minimal.verdict();
    return new FailureSignature(
        verdict.kind(),
        message(verdict),
        site(verdict),
        blame,
        OpcodeShape.asWritten(minimal.program()),
        core == null || minimal.program() instanceof IrProgram
            ? null
            : OpcodeShape.of(core.program()));
  }

  private static @Nullable String site(Verdict verdict) {
    String log = verdict instanceof Verdict.Crash crash ? crash.log() : "";
    List<String> offsets =
        FRAME.matcher(log).results().limit(SITE_FRAMES).map(frame -> frame.group(1)).toList();
    return offsets.size() < SITE_FRAMES ? null : String.join(" ", offsets);
  }

  private static String message(Verdict verdict) {
    return verdict instanceof Verdict.Crash crash ? crash.signature() : "";
  }

  /** Whether {@code other} looks from outside like this failure. */
  public boolean isShownBy(Verdict other) {
    return other.kind() == verdict && message(other).equals(message);
  }

  /** Whether {@code other} is a crash with the words and in the frames of this one. */
  public boolean diesLike(Verdict other) {
    return site != null && isShownBy(other) && site.equals(site(other));
  }

  /**
   * LLVM gives up on many operations in one place, and mostly does not say on which. And code that
   * one pass has left invalid kills the next in the same place, whatever the fault was.
   */
  @JsonIgnore
  public boolean hasSiteOfItsOwn() {
    return site != null
        && blame.ground() != Blame.Ground.INVALID
        && (!message.startsWith("LLVM ERROR") || NAMED_OPERATION.matcher(message).find());
  }

  /** False for a failure that was never shrunk, which has the shapes of many bugs. */
  @JsonIgnore
  public boolean isDiagnosed() {
    return blame.ground() != Blame.Ground.NONE && blame.ground() != Blame.Ground.UNREPEATED;
  }
}
