package dev.miracle.oracle.coverage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The mangled name of a function in C++. */
public record SymbolName(String mangled) {
  private static final Pattern START = Pattern.compile("_Z+N?K?L?");
  private static final Pattern PART = Pattern.compile("L?(\\d{1,3})");

  /** The classes of the selectors, and of the passes that all targets share around them. */
  private static final Pattern SHARED_BACKEND =
      Pattern.compile(
          "(SelectionDAG\\w*|DAG(Combiner|TypeLegalizer)|VectorLegalizer|TargetLowering\\w*"
              + "|FastISel|IRTranslator|CallLowering|(Combiner|Legalizer)Helper|CodeGenPrepare)::.*");

  private static final Pattern OUTSIDE_CODE_GENERATION =
      Pattern.compile(
          "^(_Z|LLVM)|Parser|Disassembler|InstPrinter|Operand::|MachO|COFF|Win|jitlink|orc|RuntimeDyld|EHABI");

  /** Such as {@code SelectionDAG::getNode}: without LLVM's namespace, and without arguments. */
  public String plain() {
    Matcher start = START.matcher(mangled);
    if (!start.lookingAt()) {
      return mangled;
    }
    List<String> parts = new ArrayList<>();
    Matcher part = PART.matcher(mangled);
    boolean isNested = start.group().contains("N");
    for (int at = start.end();
        (isNested || parts.isEmpty()) && part.region(at, mangled.length()).lookingAt(); ) {
      at = Math.min(mangled.length(), part.end() + Integer.parseInt(part.group(1)));
      parts.add(mangled.substring(part.end(), at));
    }
    parts.removeIf(name -> name.equals("llvm") || name.startsWith("_GLOBAL__N"));
    return parts.isEmpty() ? mangled : String.join("::", parts);
  }

  /** Its plain name, if it is part of code generation for the architecture that LLVM calls so. */
  public Optional<String> inBackend(String architecture) {
    String name = plain();
    boolean isOwn = name.contains(architecture) && !OUTSIDE_CODE_GENERATION.matcher(name).find();
    return isOwn || SHARED_BACKEND.matcher(name).matches() ? Optional.of(name) : Optional.empty();
  }
}
