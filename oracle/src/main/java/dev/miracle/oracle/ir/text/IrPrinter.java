package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrAlias;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Writes LLVM IR. Whatever an edit has done to the module, what has no name is numbered in order,
 * and only the types, comdats and metadata that are still used are written.
 */
public final class IrPrinter {
  private static final int OLDEST_RELEASE = 14;

  private static final Set<String> LINKAGES_OF_DEFINITIONS =
      Set.of(
          "private",
          "internal",
          "available_externally",
          "linkonce",
          "weak",
          "common",
          "appending",
          "linkonce_odr",
          "weak_odr");
  private static final Set<String> LINKAGES_OF_DECLARATIONS = Set.of("external", "extern_weak");
  private static final Pattern CLAUSE_OF_DEFINITIONS =
      Pattern.compile("(?:comdat|personality|prefix|prologue|!dbg|!prof)\\b");

  /** The clauses of a function by their first letters, in the order that LLVM reads them. */
  private static final List<String> CLAUSE_ORDER =
      List.of(
          "section",
          "partition",
          "comdat",
          "align",
          "prefalign",
          "gc",
          "prefix",
          "prologue",
          "personality",
          "");

  private final IrModule module;
  private final StringBuilder out = new StringBuilder();
  private final IrNumbering globals = new IrNumbering();
  private final Set<String> comdats = new LinkedHashSet<>();
  private final IrMentions mentions;
  private final IrOperandPrinter values;

  private IrPrinter(IrModule module, int release) {
    this.module = module;
    mentions = new IrMentions(module, globals);
    values = new IrOperandPrinter(module, mentions, release, out);
  }

  /** In spellings that every release reads, where the module leaves a choice. */
  public static String print(IrModule module) {
    return print(module, OLDEST_RELEASE);
  }

  /** In the shortest spellings that the major {@code release} of LLVM reads. */
  public static String print(IrModule module, int release) {
    return new IrPrinter(module, release).module();
  }

  /** One instruction of {@code function}, under the names that the model has, for a message. */
  public static String print(IrModule module, IrFunction function, IrInstruction instruction) {
    IrPrinter printer = new IrPrinter(module, Integer.MAX_VALUE);
    new IrInstructionPrinter(function, printer.values, printer.out).instruction(instruction);
    return printer.out.toString();
  }

  /** The symbols that {@code symbol} names, also in an unread body or in a clause. */
  public static Set<String> symbolsUsedBy(IrModule module, IrSymbol symbol) {
    IrPrinter printer = new IrPrinter(module, Integer.MAX_VALUE);
    printer.symbol(symbol);
    return printer.mentions.symbols();
  }

  private String module() {
    // The address of a block without a name can be taken only before its function.
    List<IrSymbol> symbols = new ArrayList<>(module.symbols().values());
    symbols.sort(Comparator.comparing(symbol -> symbol instanceof IrFunction));
    symbols.forEach(symbol -> globals.add(symbol.name()));
    boolean wasDefinition = false;
    for (IrSymbol symbol : symbols) {
      boolean isDefinition = symbol instanceof IrFunction function && !function.isDeclaration();
      out.append(!out.isEmpty() && (isDefinition || wasDefinition) ? "\n" : "");
      symbol(symbol);
      wasDefinition = isDefinition;
    }
    metadata();
    String head = head();
    return head.isEmpty() ? out.toString() : head + (out.isEmpty() ? "" : "\n") + out;
  }

  private String head() {
    StringBuilder head = new StringBuilder();
    if (module.dataLayout() != null) {
      head.append("target datalayout = ").append(IrNames.quoted(module.dataLayout())).append('\n');
    }
    if (module.triple() != null) {
      head.append("target triple = ").append(IrNames.quoted(module.triple())).append('\n');
    }
    for (String line : module.otherLines()) {
      if (!line.startsWith("$") || comdats.remove(line.substring(0, line.lastIndexOf(" = ")))) {
        head.append(line).append('\n');
      }
    }
    comdats.forEach(name -> head.append(name).append(" = comdat any\n"));
    mentions
        .types()
        .forEach(
            (name, type) ->
                head.append(name).append(" = type ").append(body(name, type)).append('\n'));
    return head.toString();
  }

  private static String body(String name, IrType type) {
    if (!type.toString().equals(name)) {
      return type.toString();
    }
    return type instanceof IrType.Struct struct ? struct.body() : "opaque";
  }

  private void metadata() {
    int before = out.length();
    module
        .metadata()
        .forEach(
            (id, node) -> {
              if (!IrNames.isNumber(id)) {
                node(id, node);
              }
            });
    for (String id = mentions.nextNode(); id != null; id = mentions.nextNode()) {
      node(id, module.metadata().getOrDefault(id, new IrMetadata.Node(List.of(), false)));
    }
    if (before > 0 && out.length() > before) {
      out.insert(before, '\n');
    }
  }

  private void node(String id, IrMetadata node) {
    out.append('!')
        .append(id)
        .append(node instanceof IrMetadata.Node it && it.distinct() ? " = distinct " : " = ");
    values.metadata(node);
    out.append('\n');
  }

  private void symbol(IrSymbol symbol) {
    if (symbol instanceof IrFunction function) {
      function(function);
      return;
    }
    out.append('@').append(globals.spelled(symbol.name())).append(" =");
    if (symbol instanceof IrAlias alias) {
      words(alias.keywords());
      out.append(alias.isIfunc() ? " ifunc " : " alias ")
          .append(mentions.type(alias.type()))
          .append(", ");
      if (alias.aliasee() instanceof IrValue.Expression) {
        values.value(alias.aliasee());
      } else {
        values.typed(alias.aliasee());
      }
    } else {
      variable((IrVariable) symbol);
    }
    out.append('\n');
  }

  private void variable(IrVariable variable) {
    IrValue initializer = variable.initializer();
    List<String> keywords = keywords(variable, initializer == null);
    if (initializer == null && Collections.disjoint(keywords, LINKAGES_OF_DECLARATIONS)) {
      keywords.add(0, "external");
    }
    words(keywords);
    out.append(variable.constant() ? " constant " : " global ")
        .append(mentions.type(variable.type()));
    if (initializer != null) {
      out.append(' ');
      values.value(initializer);
    }
    if (variable.alignment() != 0) {
      out.append(", align ").append(variable.alignment());
    }
    for (String clause : clauses(variable.clauses(), initializer == null)) {
      out.append(clause.startsWith("\"") ? " " : ", ").append(clause);
    }
  }

  private void function(IrFunction function) {
    boolean isDeclaration = function.isDeclaration();
    IrCallAttributes attributes = function.attributes();
    List<String> keywords = keywords(function, isDeclaration);
    List<String> clauses = clauses(function.clauses(), isDeclaration);
    clauses.sort(Comparator.comparing(IrPrinter::rank));
    values.enter(function);
    out.append(isDeclaration ? "declare" : "define");
    if (isDeclaration) {
      words(removed(clauses, clause -> clause.startsWith("!")));
    }
    List<String> late =
        removed(keywords, word -> word.endsWith("unnamed_addr") || word.startsWith("addrspace"));
    words(keywords);
    out.append(attributes.convention().isEmpty() ? "" : " ").append(attributes.convention());
    values.attributes(attributes.ofResult());
    out.append(' ').append(mentions.type(function.signature().result()));
    out.append(" @").append(globals.spelled(function.name()));
    parameters(function);
    words(late);
    values.attributes(attributes.ofFunction());
    words(clauses);
    if (function.unread() != null) {
      out.append(' ').append(mentions.text("{" + function.unread().text() + "}"));
    } else if (!isDeclaration) {
      out.append(" {\n");
      new IrInstructionPrinter(function, values, out).blocks();
      out.append('}');
    }
    out.append('\n');
  }

  private void parameters(IrFunction function) {
    List<IrType> types = function.signature().parameters();
    List<List<IrAttribute>> attributes = function.attributes().ofArguments();
    out.append('(');
    for (int i = 0; i < types.size(); i++) {
      out.append(i == 0 ? "" : ", ").append(mentions.type(types.get(i)));
      values.attributes(i < attributes.size() ? attributes.get(i) : List.of());
      if (!function.isDeclaration()) {
        out.append(" %").append(values.local(function.parameterNames().get(i)));
      }
    }
    out.append(!function.signature().variadic() ? ")" : types.isEmpty() ? "...)" : ", ...)");
  }

  /** Those that still fit, if an edit has given the symbol a body or taken it away. */
  private static List<String> keywords(IrSymbol symbol, boolean isDeclaration) {
    List<String> keywords = new ArrayList<>(symbol.keywords());
    keywords.removeAll(isDeclaration ? LINKAGES_OF_DEFINITIONS : LINKAGES_OF_DECLARATIONS);
    return keywords;
  }

  private List<String> clauses(List<String> all, boolean isDeclaration) {
    List<String> kept = new ArrayList<>();
    for (String clause : all) {
      if (!isDeclaration || !CLAUSE_OF_DEFINITIONS.matcher(clause).lookingAt()) {
        kept.add(mentions.text(clause));
        if (clause.startsWith("comdat(")) {
          comdats.add(clause.substring("comdat(".length(), clause.length() - 1));
        }
      }
    }
    return kept;
  }

  private static int rank(String clause) {
    int rank = 0;
    while (!clause.startsWith(CLAUSE_ORDER.get(rank))) {
      rank++;
    }
    return rank;
  }

  private static List<String> removed(List<String> words, Predicate<String> test) {
    List<String> removed = words.stream().filter(test).toList();
    words.removeAll(removed);
    return removed;
  }

  private void words(List<String> words) {
    words.forEach(word -> out.append(' ').append(word));
  }
}
