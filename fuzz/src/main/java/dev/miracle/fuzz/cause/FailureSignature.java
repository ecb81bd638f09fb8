package dev.miracle.fuzz.cause;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.judge.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that tells one bug from another. The wrong value is no part of it.
 *
 * @param message what a crash said; empty for other verdicts
 * @param site where in this build's code a crash happened, if it printed its stack
 * @param core the shape that is left of the MIR before the blamed pass, where earlier passes have
 *     changed it and it fails alike
 */
public record FailureSignature(
    Verdict.Kind verdict,
    String message,
    @Nullable String site,
    Blame blame,
    OpcodeShape shape,
    @Nullable OpcodeShape core) {
  private static final int ID_DIGITS = 8;

  /** A frame outside libc. Its offset within a page does not depend on where the code is loaded. */
  private static final Pattern FRAME =
      Pattern.compile("^(?!.*libc\\.so).*0x\\p{XDigit}{9,}(\\p{XDigit}{3})\\b", Pattern.MULTILINE);

  private static final Pattern SELECTOR_PASS =
      Pattern.compile("(?i)translator|legalizer|localizer|select|isel");

  /** Three of LLVM's signal handler, then the function that died and its caller. */
  private static final int SITE_FRAMES = 5;

  /** Crashes with one message in one pass are one bug from this {@link OpcodeShape#likeness} on. */
  private static final double CRASH_LIKENESS = 0.5;

  public FailureSignature(
      Verdict.Kind verdict, String message, @Nullable String site, Blame blame, OpcodeShape shape) {
    this(verdict, message, site, blame, shape, null);
  }

  FailureSignature withCore(@Nullable OpcodeShape other) {
    return new FailureSignature(verdict, message, site, blame, shape, other);
  }

  private OpcodeShape innermost() {
    return core == null ? shape : core;
  }

  public static FailureSignature of(Failure minimal, Blame blame) {
    Verdict verdict = minimal.verdict();
    String site = verdict instanceof Verdict.Crash crash ? site(crash.log()) : null;
    return new FailureSignature(
        verdict.kind(), message(verdict), site, blame, OpcodeShape.of(minimal.function()));
  }

  static @Nullable String site(String log) {
    List<String> offsets =
        FRAME.matcher(log).results().limit(SITE_FRAMES).map(frame -> frame.group(1)).toList();
    return offsets.size() < SITE_FRAMES ? null : String.join(" ", offsets);
  }

  private static String message(Verdict verdict) {
    return verdict instanceof Verdict.Crash crash ? crash.signature() : "";
  }

  /** What still holds in another build, with its own rule numbers and addresses. */
  public FailureSignature portable() {
    return new FailureSignature(verdict, message, null, blame.withoutRule(), shape, core);
  }

  /** Whether {@code other} looks from outside like this failure. */
  public boolean isShownBy(Verdict other) {
    return other.kind() == verdict && message(other).equals(message);
  }

  /** False for a failure that was never shrunk, which has the shapes of many bugs. */
  @JsonIgnore
  public boolean isDiagnosed() {
    return blame.ground() != Blame.Ground.NONE && blame.ground() != Blame.Ground.UNREPEATED;
  }

  /** A guess, for failures that fail the run anyway. {@link SameCause} decides for the others. */
  public boolean isSameBug(FailureSignature other) {
    if (!isDiagnosed() || !other.isDiagnosed()) {
      return blame.ground() == Blame.Ground.UNREPEATED
          && blame.equals(other.blame)
          && verdict == other.verdict
          && message.equals(other.message);
    }
    if (shape.foldsLike(other.shape)
        || breaksLike(other)
        || needsRuleLike(other)
        || diesLateLike(other)
        || leavesBrokenCodeLike(other)
        || trustsHintLike(other)
        || misreadsSameLeafAs(other)) {
      return true;
    }
    if (verdict != other.verdict
        || !blame.overlaps(other.blame)
        || !message.equals(other.message)) {
      return false;
    }
    if ((site != null && site.equals(other.site)) || shape.needsSameHintAs(other.shape)) {
      return true;
    }
    if (blame.rule() != null && other.blame.rule() != null) {
      return Objects.equals(blame.withWrittenRule().rule(), other.blame.withWrittenRule().rule());
    }
    if (mayHoldUnrelatedCode() && other.mayHoldUnrelatedCode() && shape.likeness(other.shape) > 0) {
      return true;
    }
    if (verdict == Verdict.Kind.CRASH && shape.likeness(other.shape) >= CRASH_LIKENESS) {
      return true;
    }
    if (repeatsUndefined() != other.repeatsUndefined()
        && (isPlainlyWrong() || other.isPlainlyWrong())) {
      return false;
    }
    return shape.nests(other.shape)
        || shape.computesLike(other.shape)
        || innermost().nests(other.innermost())
        || (commonMistake() != null && commonMistake().equals(other.commonMistake()));
  }

  /**
   * Whether this is the same bug, and has its rule, machine pass, address or mistake, or all the
   * work that it does. Grouping is content with a part.
   */
  public boolean reproduces(FailureSignature listed) {
    return listed.isSameBug(this) && sharesEssentialsWith(listed);
  }

  private boolean sharesEssentialsWith(FailureSignature listed) {
    return hasRuleOf(listed)
        || (blame.ground() == Blame.Ground.SKIPPING && blame.equals(listed.blame))
        || (site != null && site.equals(listed.site))
        || (commonMistake() != null && commonMistake().equals(listed.commonMistake()))
        || shape.foldsLike(listed.shape)
        || shape.needsSameHintAs(listed.shape)
        || shape.doesAllOf(listed.shape)
        || innermost().doesAllOf(listed.innermost());
  }

  private boolean isPlainlyWrong() {
    return blame.ground() == Blame.Ground.WRONG_BIT;
  }

  private boolean repeatsUndefined() {
    return (blame.ground() == Blame.Ground.LESS_DEFINED || blame.ground() == Blame.Ground.LATE)
        && shape.hasUndefinedValue();
  }

  /** A pass that goes round in circles hangs, or dies wherever its stack or a pointer gives out. */
  private boolean breaksLike(FailureSignature other) {
    return verdict != Verdict.Kind.MISCOMPILE
        && other.verdict != Verdict.Kind.MISCOMPILE
        && blame.rule() == null
        && other.blame.rule() == null
        && blame.overlaps(other.blame)
        && !shape.opcodes().isEmpty()
        && shape.nests(other.shape);
  }

  /** A rule that writes out of bounds, or leaves broken MIR, can end in any verdict. */
  private boolean needsRuleLike(FailureSignature other) {
    return hasRuleOf(other) && shape.likeness(other.shape) > 0;
  }

  public boolean hasRuleOf(FailureSignature other) {
    return blame.rule() != null
        && blame.firstPass().equals(other.blame.firstPass())
        && Objects.equals(blame.withWrittenRule().rule(), other.blame.withWrittenRule().rule());
  }

  /** What a selector leaves broken kills whichever later pass first looks at it. */
  private boolean diesLateLike(FailureSignature other) {
    return diesLate() && other.diesLate() && shape.nests(other.shape);
  }

  /** A pass that leaves malformed MIR gives wrong code or a crash, as the later passes take it. */
  private boolean leavesBrokenCodeLike(FailureSignature other) {
    return mayFollowBrokenCode() && other.mayFollowBrokenCode() && shape.computesLike(other.shape);
  }

  private boolean mayFollowBrokenCode() {
    return diesLate()
        || blame.ground() == Blame.Ground.SKIPPING
        || (blame.ground() == Blame.Ground.UNCONFIRMED && blame.rule() == null);
  }

  /** What is known of a value's bits is worked out in one place, for every generic pass. */
  private boolean trustsHintLike(FailureSignature other) {
    return isPlainlyWrong() && other.isPlainlyWrong() && shape.needsSameHintAs(other.shape);
  }

  /** A register that holds no computed value, once mistaken, spoils whatever happens to read it. */
  private boolean misreadsSameLeafAs(FailureSignature other) {
    return isWrongLate() && other.isWrongLate() && shape.sharesOddLeafWith(other.shape);
  }

  private boolean isWrongLate() {
    return (blame.ground() == Blame.Ground.LATE || blame.ground() == Blame.Ground.SKIPPING)
        && blame.rule() == null;
  }

  private boolean diesLate() {
    return blame.ground() == Blame.Ground.CRASH && !SELECTOR_PASS.matcher(blame.firstPass()).find();
  }

  /**
   * Whether the shape holds more than the bug. Shrinking a hang is slow and stops early, and a
   * machine pass needs other code to move about.
   */
  private boolean mayHoldUnrelatedCode() {
    return verdict == Verdict.Kind.HANG || blame.ground() == Blame.Ground.SKIPPING;
  }

  /** A fault that a pass commits on many opcodes alike, and that one change would mend. */
  private @Nullable String commonMistake() {
    return blame.rule() == null && (repeatsUndefined() || blame.ground() == Blame.Ground.FLAG)
        ? blame.firstPass() + blame.ground()
        : null;
  }

  /** A folder name that is the same whenever a bug is blamed and minimized alike. */
  public String id() {
    Object what = blame.rule() == null ? shape.families() : "";
    List<Object> key =
        shape.folded().isEmpty()
            ? List.of(
                message,
                blame.withWrittenRule().place(),
                Objects.requireNonNullElse(commonMistake(), what))
            : List.of(shape.foldedFamilies());
    return name(key);
  }

  /** A file name that tells apart the cases of one finding. */
  public String variantName() {
    return name(List.of(shape.families(), message, blame.withWrittenRule().place()));
  }

  private String name(Object key) {
    String digest = UUID.nameUUIDFromBytes(key.toString().getBytes(UTF_8)).toString();
    return verdict.label() + "-" + digest.substring(0, ID_DIGITS);
  }
}
