package dev.miracle.oracle.program;

import dev.miracle.oracle.target.Target;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a command says about how case files are read.
 *
 * @param target overrides what a file says of its machine
 * @param llcArguments the user's, of which those for the machine go over a file of IR or C
 * @param flagsFor gives the flags that hold for IR which comes with some of its own
 */
public record ReadOptions(
    @Nullable Target target,
    List<String> llcArguments,
    UnaryOperator<List<String>> flagsFor,
    Clang clang) {
  /** Each file decides for itself. */
  public static final ReadOptions DEFAULT =
      new ReadOptions(null, List.of(), UnaryOperator.identity(), Clang.NEWEST);

  /** For a command whose compiler takes no flags, or that has none. */
  public static final ReadOptions WITHOUT_FLAGS =
      new ReadOptions(null, List.of(), own -> List.of(), Clang.NEWEST);

  public ReadOptions withTarget(@Nullable Target other) {
    return new ReadOptions(other, llcArguments, flagsFor, clang);
  }

  public ReadOptions withClang(Clang other) {
    return new ReadOptions(target, llcArguments, flagsFor, other);
  }
}
