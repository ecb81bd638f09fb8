package dev.miracle.oracle.program;

import dev.miracle.oracle.target.ProcessorChoice;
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
 * @param processor goes over what a file of any language says
 * @param asBuilt adds the features that the compiler gives a target by default
 */
public record ReadOptions(
    @Nullable Target target,
    List<String> llcArguments,
    UnaryOperator<List<String>> flagsFor,
    Clang clang,
    ProcessorChoice processor,
    UnaryOperator<Target> asBuilt) {
  /** Each file decides for itself. */
  public static final ReadOptions DEFAULT =
      new ReadOptions(
          null,
          List.of(),
          UnaryOperator.identity(),
          Clang.NEWEST,
          ProcessorChoice.NONE,
          UnaryOperator.identity());

  /** For a command whose compiler takes no flags, or that has none. */
  public static final ReadOptions WITHOUT_FLAGS =
      new ReadOptions(
          null,
          List.of(),
          own -> List.of(),
          Clang.NEWEST,
          ProcessorChoice.NONE,
          UnaryOperator.identity());

  public ReadOptions withTarget(@Nullable Target other) {
    return new ReadOptions(other, llcArguments, flagsFor, clang, processor, asBuilt);
  }

  public ReadOptions withClang(Clang other) {
    return new ReadOptions(target, llcArguments, flagsFor, other, processor, asBuilt);
  }

  public ReadOptions withProcessor(ProcessorChoice other) {
    return new ReadOptions(target, llcArguments, flagsFor, clang, other, asBuilt);
  }

  /** What IR that is written for {@code given} is compiled for under the command's arguments. */
  public Target forGeneratedIr(Target given) {
    return asBuilt.apply(IrConfiguration.overridden(given, this));
  }
}
