package dev.miracle.oracle.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.program.CommentDirectives.Directive;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MirModule;
import dev.miracle.selector.mir.text.Limits;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;
import dev.miracle.selector.mir.verify.Verifier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The functions of one file, in order. A fault in one function is an {@link CaseEntry} of its own;
 * a fault of the whole file is an {@link InputException}.
 */
public record CaseFile(String name, List<CaseEntry> entries) {
  private static final int MAX_BYTES = Limits.FILE_CHARACTERS;

  /** Reads LLVM IR, C or else MIR, by the suffix. A {@code target} overrides what the file says. */
  public static CaseFile read(Path file, @Nullable Target target) {
    return readWith(file, ReadOptions.DEFAULT.withTarget(target));
  }

  public static CaseFile readWith(Path file, ReadOptions options) {
    String name = file.toString();
    return CaseFinder.isC(file)
        ? new CaseFile(name, IrCaseReader.ofC(file, text(file), options))
        : parseWith(name, text(file), options);
  }

  /** As {@link #read}, for the {@code text} of a file of IR or MIR that is called {@code name}. */
  public static CaseFile parse(String name, String text, @Nullable Target target) {
    return parseWith(name, text, ReadOptions.DEFAULT.withTarget(target));
  }

  public static CaseFile parseWith(String name, String text, ReadOptions options) {
    return CaseFinder.isIr(name)
        ? new CaseFile(name, IrCaseReader.ofIr(name, text, options))
        : parseMir(name, text, options);
  }

  private static CaseFile parseMir(String name, String text, ReadOptions options) {
    Target target = options.target();
    CommentDirectives directives = new CommentDirectives(name, text, "#");
    TargetChoice choice =
        (target == null ? TargetChoice.of(directives.target(), text) : TargetChoice.of(target))
            .on(options.processor());
    Deque<Directive> inputs = new ArrayDeque<>(directives.inputs());
    List<CaseEntry> entries = new ArrayList<>();
    List<MirFile.Entry> sources = MirParser.parse(name, text, choice.target().machine()).entries();
    omitInvalidCallees(sources);
    for (MirFile.Entry source : sources) {
      List<Directive> own = new ArrayList<>();
      while (!inputs.isEmpty() && inputs.element().line() < source.line()) {
        own.add(inputs.remove());
      }
      String obstacle = choice.obstacle();
      entries.add(
          obstacle == null
              ? entry(source, own, choice.target())
              : new CaseEntry.Unsupported(
                  source.name(),
                  source.line(),
                  obstacle,
                  choice.verifiable() ? outline(source) : null));
    }
    if (!inputs.isEmpty()) {
      String reason = "an input line belongs to the next 'name:', and none follows this one";
      entries.add(new CaseEntry.Malformed("", 0, inputs.element().error(reason)));
    }
    return new CaseFile(name, NeighbourLines.apply(directives.neighbours(), entries));
  }

  /**
   * The completed cases, without the functions that are unsupported.
   *
   * @throws InputException if any function is malformed
   */
  public List<Case> cases() {
    List<Case> cases = new ArrayList<>();
    for (CaseEntry entry : entries) {
      if (entry instanceof CaseEntry.Malformed malformed) {
        throw malformed.error();
      }
      if (entry instanceof CaseEntry.Ready ready) {
        cases.add(ready.completed());
      }
    }
    return cases;
  }

  /** A verdict on a function takes for granted that all it can reach is valid. */
  private static void omitInvalidCallees(List<MirFile.Entry> sources) {
    for (MirFile.Entry source : sources) {
      if (source instanceof MirFile.Parsed parsed) {
        MirModule module = parsed.function().module();
        if (module != null
            && module.isReferredTo(source.name())
            && !Verifier.verify(parsed.function()).isEmpty()) {
          module.omit(source.name(), "it is invalid");
        }
      }
    }
  }

  private static CaseEntry entry(MirFile.Entry source, List<Directive> lines, Target target) {
    if (source instanceof MirFile.Malformed malformed) {
      return new CaseEntry.Malformed(source.name(), source.line(), malformed.error());
    }
    if (source instanceof MirFile.Unsupported unsupported) {
      return new CaseEntry.Unsupported(
          source.name(), source.line(), unsupported.reason(), unsupported.outline());
    }
    try {
      List<StatedInput> inputs = lines.stream().map(line -> input(line, target)).toList();
      MachineFunction function = ((MirFile.Parsed) source).function();
      return new CaseEntry.Ready(source.line(), new Case(target, function, inputs));
    } catch (InputException e) {
      return new CaseEntry.Malformed(source.name(), source.line(), e);
    }
  }

  private static StatedInput input(Directive line, Target target) {
    return InputLine.parse(line.value(), target.machine(), line.file(), line.line(), line.column());
  }

  private static @Nullable MachineFunction outline(MirFile.Entry source) {
    return source instanceof MirFile.Parsed parsed ? parsed.function() : null;
  }

  private static String text(Path file) {
    try (InputStream stream = Files.newInputStream(file)) {
      byte[] bytes = stream.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InputException(
            file.toString(), "the file is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
      }
      return new String(bytes, UTF_8);
    } catch (IOException e) {
      throw IoErrors.unreadable(file, e);
    }
  }
}
