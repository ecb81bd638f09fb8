package dev.miracle.oracle.program;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrUnit;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.program.CommentDirectives.Directive;
import dev.miracle.oracle.program.input.StatedInput;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.UnsupportedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a file of LLVM IR or C: an entry for each function under each configuration. */
final class IrCaseReader {
  private static final Pattern TRIPLE =
      Pattern.compile("(?m)^\\h*+target\\s++triple\\s*+=\\s*+\"([^\"]*+)\"");

  private final String name;
  private final String text;
  private final ReadOptions options;
  private final CommentDirectives directives;
  private final @Nullable Target stated;
  private final List<CaseEntry> entries = new ArrayList<>();

  private IrCaseReader(String name, String text, String commentMark, ReadOptions options) {
    this.name = name;
    this.text = text;
    this.options = options;
    directives = new CommentDirectives(name, text, commentMark);
    Directive target = directives.target();
    stated =
        target == null || options.target() != null ? options.target() : TargetChoice.named(target);
  }

  static List<CaseEntry> ofIr(String name, String saved, ReadOptions options) {
    if (saved.startsWith("BC\uFFFD")) {
      throw new InputException(name, "this is bitcode; llvm-dis turns it into text");
    }
    return new IrCaseReader(name, plain(saved), ";", options).readIr();
  }

  static List<CaseEntry> ofC(Path file, String saved, ReadOptions options) {
    return new IrCaseReader(file.toString(), plain(saved), "//", options).readC(file);
  }

  /** llc takes no byte order mark, and counts no line that ends in a bare carriage return. */
  private static String plain(String saved) {
    String text = saved.startsWith("\uFEFF") ? saved.substring(1) : saved;
    return text.contains("\n") ? text : text.replace('\r', '\n');
  }

  private List<CaseEntry> readIr() {
    Matcher triple = TRIPLE.matcher(text);
    List<RunLines.Run> runs = RunLines.of(name.substring(name.lastIndexOf('/') + 1), text);
    List<IrConfiguration> configurations =
        IrConfiguration.all(runs, stated, triple.find() ? triple.group(1) : null, options);
    IrModule module;
    try {
      module = IrParser.parse(name, text);
    } catch (InputException e) {
      if (runs.isEmpty() || runs.stream().anyMatch(run -> run.obstacle() == null)) {
        throw e;
      }
      // Nothing says that this text is IR: it may be a template for sed, or wrong on purpose.
      configurations.forEach(each -> refuse("", 0, each));
      return entries;
    }
    Map<String, Integer> lines = new LinkedHashMap<>();
    module.definitions().forEach(function -> lines.put(function.name(), function.line()));
    configurations.forEach(
        each -> add(new IrSource(module, text, each.target(), each.flags()), each, lines));
    return entries;
  }

  private List<CaseEntry> readC(Path file) {
    IrConfiguration asked = IrConfiguration.all(List.of(), stated, null, options).get(0);
    if (asked.obstacle() != null) {
      refuse("", 0, asked);
      return entries;
    }
    try {
      String ir = options.clang().compile(file, asked.target(), asked.level());
      IrModule module = IrParser.parse(name + " (as LLVM IR)", ir);
      IrConfiguration held =
          underClangArguments(asked, Objects.requireNonNullElse(module.triple(), ""));
      add(new IrSource(module, ir, held.target(), held.flags()), held, CDefinitions.lines(text));
    } catch (UnsupportedException e) {
      entries.add(
          new CaseEntry.Unsupported(
              "", 0, String.valueOf(e.getMessage()), null, asked.description()));
    }
    return entries;
  }

  /** The user's arguments for clang may have chosen another machine, or another ABI. */
  private IrConfiguration underClangArguments(IrConfiguration asked, String triple) {
    if (options.clang().arguments().isEmpty()) {
      return asked;
    } else if (stated == null) {
      return IrConfiguration.all(List.of(), null, triple, options).get(0);
    }
    Target made = Target.configured(triple, stated.cpu(), stated.features(), null);
    if (!made.architectureName().equals(stated.architectureName())
        || made.isHardFloat() != stated.isHardFloat()) {
      throw new UnsupportedException(
          "the arguments for clang choose " + triple + ", but the target is " + stated);
    }
    return asked;
  }

  private void refuse(String function, int line, IrConfiguration configuration) {
    entries.add(
        new CaseEntry.Unsupported(
            function,
            line,
            String.valueOf(configuration.obstacle()),
            null,
            configuration.description()));
  }

  private void add(IrSource source, IrConfiguration configuration, Map<String, Integer> lines) {
    NavigableMap<Integer, String> byLine = new TreeMap<>();
    lines.forEach(
        (function, line) ->
            byLine.merge(
                line,
                function,
                (first, later) -> source.module().function(first).isPresent() ? first : later));
    Map<String, List<Directive>> inputs = byFunction(directives.inputs(), byLine, source.module());
    Map<String, List<Directive>> neighbours =
        byFunction(directives.neighbours(), byLine, source.module());
    for (IrFunction function : source.module().definitions()) {
      int line = lines.getOrDefault(function.name(), 0);
      // llc makes no code for such a body.
      if (function.keywords().contains("available_externally")
          || !(neighbours.isEmpty() || neighbours.containsKey(function.name()))) {
        continue;
      } else if (configuration.obstacle() != null) {
        refuse(function.name(), line, configuration);
        continue;
      }
      IrProgram program = new IrProgram(source, function.name());
      Neighbours others = neighbours(program, neighbours.getOrDefault(function.name(), List.of()));
      entries.add(
          entry(
              new Case(program).withNeighbours(others),
              line,
              inputs.getOrDefault(function.name(), List.of()),
              configuration));
    }
  }

  private static Map<String, List<Directive>> byFunction(
      List<Directive> all, NavigableMap<Integer, String> byLine, IrModule module) {
    Map<String, List<Directive>> owned = new HashMap<>();
    for (Directive directive : all) {
      Map.Entry<Integer, String> next = byLine.higherEntry(directive.line());
      if (next == null) {
        throw directive.error("this line belongs to the next function, and none follows it");
      } else if (module.function(next.getValue()).filter(it -> !it.isDeclaration()).isEmpty()) {
        throw directive.error(
            "this line belongs to " + next.getValue() + ", of which clang left no function");
      }
      owned.computeIfAbsent(next.getValue(), unused -> new ArrayList<>()).add(directive);
    }
    return owned;
  }

  /** What the function reaches is compiled with it anyway. */
  private static Neighbours neighbours(IrProgram subject, List<Directive> lines) {
    if (lines.isEmpty()) {
      return Neighbours.NONE;
    }
    Set<String> reached = IrUnit.of(subject.module(), subject.name()).symbols().keySet();
    Map<String, IrFunction> bySpelling = new HashMap<>();
    subject
        .module()
        .definitions()
        .forEach(each -> bySpelling.put(IrCaseWriter.word(each.name()), each));
    List<Program> before = new ArrayList<>();
    List<Program> after = new ArrayList<>();
    for (Directive line : lines) {
      for (String word : line.value().split("[\\h,]+", -1)) {
        IrFunction other = bySpelling.get(word.replaceFirst("^@", ""));
        if (other == null) {
          throw line.error("the file has no function '" + word + "'");
        } else if (!reached.contains(other.name())) {
          (other.line() < subject.definition().line() ? before : after)
              .add(new IrProgram(subject.source(), other.name()));
        }
      }
    }
    return new Neighbours(before, after);
  }

  private static CaseEntry entry(
      Case read, int line, List<Directive> inputs, IrConfiguration configuration) {
    Case subject = inputs.isEmpty() ? read : read.withLengthOf(inputs.get(0).value());
    String function = subject.program().name();
    try {
      List<StatedInput> parsed =
          inputs.stream()
              .map(
                  each ->
                      subject
                          .program()
                          .inputs()
                          .parse(each.value(), each.file(), each.line(), each.column()))
              .toList();
      return new CaseEntry.Ready(
          line, new Case(subject.target(), subject.program(), parsed, subject.neighbours()));
    } catch (InputException e) {
      return new CaseEntry.Malformed(function, line, e, configuration.description());
    } catch (UnsupportedException e) {
      // The function has no meaning either, so the judge says why, unless the compiler fails.
      return new CaseEntry.Ready(line, subject);
    }
  }
}
