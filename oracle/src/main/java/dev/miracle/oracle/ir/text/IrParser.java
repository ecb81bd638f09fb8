package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.text.IrLexer.Kind;
import dev.miracle.oracle.ir.text.IrLexer.Position;
import dev.miracle.selector.mir.InputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the LLVM IR of releases 14 to 23. */
public final class IrParser {
  private final IrLexer in;
  private final Map<String, Position> typeDefinitions = new LinkedHashMap<>();
  private final List<Position> groupDefinitions = new ArrayList<>();
  private final Map<String, Position> firstUses = new LinkedHashMap<>();
  private final Map<String, IrSymbol> symbols = new LinkedHashMap<>();
  private final Map<String, IrMetadata> metadata = new LinkedHashMap<>();
  private final Set<String> comdats = new HashSet<>();
  private final List<String> otherLines = new ArrayList<>();
  private final IrTypeParser types;
  private final IrOperandParser values;
  private final IrSymbolParser symbolParser;
  private @Nullable String triple;
  private @Nullable String dataLayout;

  private IrParser(String file, String text) {
    in = new IrLexer(file, text);
    Position first = in.position();
    types = new IrTypeParser(in, typeDefinitions, lookAhead());
    values = new IrOperandParser(in, types);
    symbolParser =
        new IrSymbolParser(in, types, values, new IrAttributeParser(in, types, groupDefinitions));
    in.moveTo(first);
  }

  /**
   * Reads and checks {@code text}. An intrinsic that it calls without a declaration gets one.
   *
   * @throws InputException with the file, the line and the cause, if it is no valid IR
   */
  public static IrModule parse(String file, String text) {
    IrModule module = new IrParser(file, text).module();
    List<IrChecker.Problem> problems = IrChecker.problems(module);
    if (!problems.isEmpty()) {
      IrChecker.Problem first = problems.get(0);
      throw new InputException(file, first.line(), column(text, first), first.cause());
    }
    return module;
  }

  /** That of the first name in the cause, or else where the line starts. */
  private static int column(String text, IrChecker.Problem problem) {
    String line =
        Pattern.compile("\n").splitAsStream(text).skip(problem.line() - 1L).findFirst().orElse("");
    Matcher name = Pattern.compile("[%@][-\\w.$]++").matcher(problem.cause());
    Matcher place =
        Pattern.compile(name.find() ? Pattern.quote(name.group()) + "(?![-\\w.$])" : "\\S")
            .matcher(line);
    return 1 + (place.find() ? place.start() : line.length() - line.stripLeading().length());
  }

  /** Finds what may be used before it is defined. True if the module's pointers are typed. */
  private boolean lookAhead() {
    boolean hasStar = false;
    boolean hasPtr = false;
    while (!in.is(Kind.END)) {
      hasStar |= in.is("*");
      hasPtr |= in.is("ptr");
      if (in.is(Kind.LOCAL)) {
        Position at = in.position();
        in.advance();
        if (in.accept("=") && in.is("type")) {
          noteType(at);
        }
      } else if (in.accept("attributes")) {
        groupDefinitions.add(in.position());
      } else {
        if (in.is(Kind.GLOBAL)
            || in.is(Kind.COMDAT)
            || (in.is(Kind.METADATA) && IrNames.isNumber(in.name()))) {
          firstUses.putIfAbsent(in.text(), in.position());
        }
        in.advance();
      }
    }
    return hasStar && !hasPtr;
  }

  private void noteType(Position at) {
    in.moveTo(at);
    String name = "%" + IrNames.spelled(in.takeName(Kind.LOCAL, "a name"));
    in.expect("=");
    in.expect("type");
    if (typeDefinitions.put(name, in.position()) != null) {
      throw in.error(at, "the type " + name + " is defined twice");
    }
  }

  private IrModule module() {
    while (!in.is(Kind.END)) {
      entity();
    }
    firstUses.forEach(this::checkDefined);
    IrModule module =
        new IrModule(
            triple,
            dataLayout,
            types.named(),
            Collections.unmodifiableMap(symbols),
            Collections.unmodifiableMap(metadata),
            List.copyOf(otherLines));
    return IrImplicitDeclarations.addTo(module);
  }

  private void checkDefined(String spelling, Position use) {
    String name = IrNames.name(spelling.substring(1));
    boolean isDefined =
        switch (spelling.charAt(0)) {
          case '@' -> symbols.containsKey(name) || name.startsWith("llvm.");
          case '$' -> comdats.contains(name);
          default -> metadata.containsKey(name);
        };
    if (!isDefined) {
      throw in.error(use, spelling + " is not defined");
    }
  }

  private void entity() {
    Position at = in.position();
    if (in.is("define") || in.is("declare") || in.is(Kind.GLOBAL)) {
      IrSymbol symbol =
          in.is(Kind.GLOBAL) ? symbolParser.variableOrAlias() : symbolParser.function();
      if (symbols.put(symbol.name(), symbol) != null) {
        throw in.error(at, "@" + IrNames.spelled(symbol.name()) + " is defined twice");
      }
    } else if (in.is(Kind.METADATA)) {
      metadataDefinition(at);
    } else if (in.is(Kind.LOCAL)) {
      in.advance();
      in.expect("=");
      in.expect("type");
      if (!in.accept("opaque")) {
        types.type();
      }
    } else if (in.is(Kind.COMDAT)) {
      String name = in.takeName(Kind.COMDAT, "a comdat");
      in.expect("=");
      in.expect("comdat");
      if (!Set.of("any", "exactmatch", "largest", "nodeduplicate", "samesize")
          .contains(in.text())) {
        throw in.expected("a kind of comdat such as 'any'");
      }
      comdats.add(name);
      otherLines.add("$" + IrNames.spelled(name) + " = comdat " + in.take());
    } else if (in.accept("target")) {
      target();
    } else {
      otherEntity(at);
    }
  }

  private void target() {
    boolean isTriple = in.accept("triple");
    if (!isTriple && !in.accept("datalayout")) {
      throw in.expected("'triple' or 'datalayout'");
    }
    in.expect("=");
    if (isTriple) {
      triple = in.takeString();
    } else {
      dataLayout = in.takeString();
    }
  }

  private void otherEntity(Position at) {
    if (in.accept("attributes")) {
      in.advance();
      in.expect("=");
      in.skipGroup("{", "}");
    } else if (in.accept("source_filename")) {
      in.expect("=");
      in.takeQuoted();
    } else if (in.accept("module")) {
      in.expect("asm");
      if (in.is("(")) {
        in.skipGroup("(", ")");
      }
      do {
        in.takeQuoted();
      } while (in.is(Kind.STRING));
      otherLines.add(in.spellingFrom(at));
    } else if (in.accept("^")) {
      skipSummary();
    } else if (in.is("uselistorder") || in.is("uselistorder_bb")) {
      IrBodyParser.skipUseListOrders(in);
    } else {
      throw in.expected("'define', 'declare', a global or another part of a module");
    }
  }

  /** An entry of the index for link-time optimization, which llc ignores. */
  private void skipSummary() {
    in.takeCount("the number of a summary", 0, Integer.MAX_VALUE);
    in.expect("=");
    in.takeName(Kind.LABEL, "a kind of summary");
    if (in.is("(")) {
      in.skipGroup("(", ")");
    } else {
      in.advance();
    }
  }

  private void metadataDefinition(Position at) {
    String id = in.takeName(Kind.METADATA, "metadata");
    in.expect("=");
    IrMetadata node = values.metadata(false);
    IrMetadata earlier = metadata.put(id, node);
    if (!IrNames.isNumber(id)
        && earlier instanceof IrMetadata.Node first
        && node instanceof IrMetadata.Node second) {
      metadata.put(
          id,
          new IrMetadata.Node(
              Stream.concat(first.operands().stream(), second.operands().stream()).toList(),
              false));
    } else if (earlier != null) {
      throw in.error(at, "!" + id + " is defined twice");
    } else if (!(node instanceof IrMetadata.Node || node instanceof IrMetadata.Other)) {
      throw in.error(at, "!" + id + " must be a node");
    }
  }
}
