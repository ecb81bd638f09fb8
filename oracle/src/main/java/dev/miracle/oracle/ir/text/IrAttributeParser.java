package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.text.IrLexer.Kind;
import dev.miracle.oracle.ir.text.IrLexer.Position;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads attributes and calling conventions, and holds a module's attribute groups. */
final class IrAttributeParser {
  private static final Set<String> WITH_TYPE =
      Set.of("byref", "byval", "elementtype", "inalloca", "preallocated", "range", "sret");

  private static final Set<String> OTHERS =
      Set.of(
          """
          align alignstack allocalign allockind allocptr allocsize alwaysinline argmemonly builtin
          captures cold convergent coro_elide_safe coro_only_destroy_when_complete dead_on_return
          dead_on_unwind denormal_fpenv dereferenceable dereferenceable_or_null
          disable_sanitizer_instrumentation flatten fn_ret_thunk_extern hot hybrid_patchable immarg
          inaccessiblemem_or_argmemonly inaccessiblememonly initializes inlinehint inreg jumptable
          memory minsize mustprogress naked nest noalias nobuiltin nocallback nocapture nocf_check
          nocreateundeforpoison nodivergencesource noduplicate noext nofpclass nofree nofreeobj
          noimplicitfloat noinline noipa nomerge nonlazybind nonnull nooutline noprofile norecurse
          noredzone noreturn nosanitize_bounds nosanitize_coverage nosync noundef nounwind
          null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine readnone
          readonly returned returns_twice safestack sanitize_address sanitize_alloc_token
          sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability
          sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type
          shadowcallstack signext skipprofile speculatable speculative_load_hardening ssp sspreq
          sspstrong strictfp swiftasync swifterror swiftself uwtable vscale_range willreturn
          writable writeonly zeroext
          """
              .split("\\s+"));

  private static final Pattern CONVENTION =
      Pattern.compile("\\w*cc|cc\\d+|(?:aarch64|amdgpu|ptx|riscv|spir)_\\w+");

  private final IrLexer in;
  private final IrTypeParser types;
  private final Map<String, List<IrAttribute>> groups = new HashMap<>();

  /** Reads the groups at once, since they follow their uses. Moves the lexer. */
  IrAttributeParser(IrLexer in, IrTypeParser types, List<Position> definitions) {
    this.in = in;
    this.types = types;
    for (Position definition : definitions) {
      in.moveTo(definition);
      String id = in.takeName(Kind.HASH, "the number of an attribute group");
      in.expect("=");
      in.expect("{");
      groups.computeIfAbsent(id, unused -> new ArrayList<>()).addAll(ofValue());
      if (!in.accept("}")) {
        throw in.expected("an attribute or '}'");
      }
    }
  }

  /** LLVM takes a group that is not defined for an empty one. */
  List<IrAttribute> group(String id) {
    return groups.getOrDefault(id, List.of());
  }

  /** Empty for that of C. */
  String convention() {
    if (!in.is(Kind.WORD) || !CONVENTION.matcher(in.text()).matches()) {
      return "";
    }
    Position at = in.position();
    if (in.accept("cc")) {
      in.takeCount("the number of a calling convention", 0, Integer.MAX_VALUE);
    } else {
      in.advance();
      if (in.is("(")) {
        in.skipGroup("(", ")");
      }
    }
    String spelling = in.spellingFrom(at).replaceFirst("^cc\\s*(?=\\d)", "cc ");
    return spelling.equals("ccc") || spelling.equals("cc 0") ? "" : spelling;
  }

  /** Those of a parameter, an argument or a result. */
  List<IrAttribute> ofValue() {
    List<IrAttribute> attributes = new ArrayList<>(0);
    while (atAttribute()) {
      attributes.add(attribute());
    }
    return attributes;
  }

  /**
   * Those of a function or a call. Of two with one name the later holds, and a group's is later.
   */
  List<IrAttribute> ofFunction() {
    Map<String, IrAttribute> byName = new LinkedHashMap<>();
    List<IrAttribute> grouped = new ArrayList<>();
    while (true) {
      if (in.is(Kind.HASH) && IrNames.isNumber(in.name())) {
        grouped.addAll(group(in.takeName(Kind.HASH, "a group")));
      } else if (atAttribute()) {
        IrAttribute attribute = attribute();
        byName.put(attribute.name(), attribute);
      } else {
        grouped.forEach(attribute -> byName.put(attribute.name(), attribute));
        return List.copyOf(byName.values());
      }
    }
  }

  private boolean atAttribute() {
    return in.is(Kind.STRING)
        || (in.is(Kind.WORD) && (OTHERS.contains(in.text()) || WITH_TYPE.contains(in.text())));
  }

  private IrAttribute attribute() {
    if (in.is(Kind.STRING)) {
      return new IrAttribute(in.takeString(), true, null, in.accept("=") ? in.takeString() : null);
    }
    String name = in.take();
    if (in.accept("=") || (name.equals("align") && !in.is("("))) {
      return IrAttribute.of(name, Long.toString(in.takeAlignment()));
    } else if (!in.is("(")) {
      if (WITH_TYPE.contains(name)) {
        throw in.expected("'('");
      }
      return IrAttribute.of(name);
    } else if (WITH_TYPE.contains(name)) {
      in.advance();
      IrType type = types.type();
      String bounds = name.equals("range") ? bounds(type) : null;
      in.expect(")");
      return new IrAttribute(name, false, type, bounds);
    } else if (name.equals("align") || name.startsWith("dereferenceable")) {
      in.advance();
      long bytes =
          name.equals("align") ? in.takeAlignment() : in.takeCount("a size", 1, Long.MAX_VALUE);
      in.expect(")");
      return IrAttribute.of(name, Long.toString(bytes));
    }
    Position open = in.position();
    in.skipGroup("(", ")");
    String spelling = in.spellingFrom(open);
    return IrAttribute.of(name, spelling.substring(1, spelling.length() - 1).strip());
  }

  private String bounds(IrType type) {
    if (!(type instanceof IrType.Int)) {
      throw in.error("a range must be of integers");
    }
    BigInteger low = in.takeInteger();
    in.expect(",");
    return low + ", " + in.takeInteger();
  }
}
