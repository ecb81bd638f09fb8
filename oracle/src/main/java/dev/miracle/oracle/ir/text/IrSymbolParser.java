package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrAlias;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import dev.miracle.oracle.ir.text.IrLexer.Kind;
import dev.miracle.oracle.ir.text.IrLexer.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads functions, variables and aliases. */
final class IrSymbolParser {
  private static final Set<String> KEYWORDS =
      Set.of(
          """
          private internal available_externally linkonce weak common appending extern_weak
          linkonce_odr weak_odr external dso_local dso_preemptable default hidden protected
          dllimport dllexport thread_local unnamed_addr local_unnamed_addr addrspace
          externally_initialized
          """
              .split("\\s+"));
  private static final Set<String> WITH_STRING = Set.of("section", "partition", "gc", "code_model");
  private static final Set<String> WITH_CONSTANT = Set.of("prefix", "prologue", "personality");
  private static final Set<String> BARE =
      Set.of(
          "no_sanitize_address",
          "no_sanitize_hwaddress",
          "sanitize_address_dyninit",
          "sanitize_memtag");

  private final IrLexer in;
  private final IrTypeParser types;
  private final IrOperandParser values;
  private final IrAttributeParser attributes;
  private final IrInstructionParser instructions;

  IrSymbolParser(
      IrLexer in, IrTypeParser types, IrOperandParser values, IrAttributeParser attributes) {
    this.in = in;
    this.types = types;
    this.values = values;
    this.attributes = attributes;
    instructions = new IrInstructionParser(in, types, values, attributes);
  }

  /** At {@code define} or {@code declare}. */
  IrFunction function() {
    int line = in.line();
    boolean isDefinition = in.take().equals("define");
    List<String> clauses = new ArrayList<>();
    while (!isDefinition && in.is(Kind.METADATA)) {
      clauses.add(clause(""));
    }
    List<String> keywords = keywords();
    String convention = attributes.convention();
    List<IrAttribute> ofResult = attributes.ofValue();
    IrType result = types.type();
    String name = in.takeName(Kind.GLOBAL, "the name of a function");

    IrBodyParser body = new IrBodyParser(in, instructions, attributes);
    List<IrType> parameters = new ArrayList<>();
    List<List<IrAttribute>> ofArguments = new ArrayList<>();
    List<String> names = new ArrayList<>();
    in.expect("(");
    while (!in.is(")") && !in.is("...")) {
      parameters.add(types.valueType());
      ofArguments.add(attributes.ofValue());
      names.add(body.nameOrNumber(Kind.LOCAL));
      if (!in.is(")") && !in.accept(",")) {
        throw in.expected("',' or ')'");
      }
    }
    IrType.Signature signature = new IrType.Signature(result, parameters, in.accept("..."));
    in.expect(")");
    keywords.addAll(keywords());

    List<IrAttribute> ofFunction = new ArrayList<>(attributes.ofFunction());
    while (atClause() || (isDefinition && in.is(Kind.METADATA))) {
      clauses.add(clause(name));
    }
    IrAttribute.find(ofFunction, "align")
        .filter(align -> !align.isString())
        .ifPresent(
            align -> {
              ofFunction.remove(align);
              clauses.add("align " + align.argument());
            });
    if (isDefinition) {
      body.read();
    }
    IrCallAttributes all = new IrCallAttributes(convention, ofResult, ofArguments, ofFunction);
    return new IrFunction(
        name, keywords, signature, names, all, clauses, body.blocks(), body.unread(), line);
  }

  /** At its name. */
  IrSymbol variableOrAlias() {
    int line = in.line();
    String name = in.takeName(Kind.GLOBAL, "a name");
    in.expect("=");
    List<String> keywords = keywords();
    if (in.is("alias") || in.is("ifunc")) {
      return alias(name, keywords, line);
    }
    boolean constant = in.accept("constant");
    if (!constant && !in.accept("global")) {
      throw in.expected("'global', 'constant' or 'alias'");
    }
    IrType type = types.valueType();
    boolean isDeclared = keywords.contains("external") || keywords.contains("extern_weak");
    IrValue initializer = isDeclared ? null : values.constant(type);
    long alignment = 0;
    List<String> clauses = new ArrayList<>();
    while (in.accept(",")) {
      if (in.accept("align")) {
        alignment = in.takeAlignment();
      } else {
        clauses.add(clause(name));
      }
    }
    attributes.ofFunction().stream()
        .filter(IrAttribute::isString)
        .forEach(attribute -> clauses.add(IrOperandPrinter.spelling(attribute, IrType::toString)));
    return new IrVariable(name, keywords, constant, type, initializer, alignment, clauses, line);
  }

  private IrAlias alias(String name, List<String> keywords, int line) {
    boolean isIfunc = in.take().equals("ifunc");
    IrType type = types.type();
    in.expect(",");
    IrOpcode opcode = IrOperationParser.OPCODES.get(in.text());
    IrValue aliasee =
        opcode == null ? values.typedConstant() : values.operations().expression(opcode);
    while (in.accept(",")) {
      clause(name);
    }
    return new IrAlias(name, List.copyOf(keywords), isIfunc, type, aliasee, line);
  }

  private List<String> keywords() {
    List<String> keywords = new ArrayList<>();
    while (KEYWORDS.contains(in.text())) {
      StringBuilder keyword = new StringBuilder(in.take());
      if (in.accept("(")) {
        if (!in.is(Kind.WORD) && !in.is(Kind.NUMBER) && !in.is(Kind.STRING)) {
          throw in.expected("the argument of " + keyword);
        }
        keyword.append('(').append(in.take()).append(')');
        in.expect(")");
      }
      keywords.add(keyword.toString());
    }
    return keywords;
  }

  private boolean atClause() {
    return in.is("align")
        || in.is("prefalign")
        || in.is("comdat")
        || WITH_STRING.contains(in.text())
        || WITH_CONSTANT.contains(in.text());
  }

  private String clause(String symbol) {
    Position at = in.position();
    if (in.accept("comdat")) {
      // With its name written out, it survives a change of the symbol's.
      String comdat = symbol;
      if (in.accept("(")) {
        comdat = in.takeName(Kind.COMDAT, "a comdat");
        in.expect(")");
      }
      return "comdat($" + IrNames.spelled(comdat) + ")";
    } else if (in.accept("align")) {
      return "align " + in.takeAlignment();
    } else if (in.accept("prefalign")) {
      in.skipGroup("(", ")");
    } else if (in.is(Kind.METADATA)) {
      in.advance();
      values.metadata(false);
    } else if (WITH_STRING.contains(in.text())) {
      return in.take() + " " + in.takeQuoted();
    } else if (WITH_CONSTANT.contains(in.text())) {
      in.advance();
      values.typedConstant();
    } else if (BARE.contains(in.text())) {
      in.advance();
    } else {
      throw in.expected("'align', 'section' or the like");
    }
    return in.spellingFrom(at);
  }
}
