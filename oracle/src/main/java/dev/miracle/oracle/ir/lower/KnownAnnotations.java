package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The attributes and metadata that are modelled, or that cannot change what a function does. */
final class KnownAnnotations {
  private static final Set<String> OF_VALUES =
      names(
          Promises.NAMES,
          """
          returned signext zeroext noext inreg byval sret nest swiftself swiftasync swifterror alignstack
          noalias nocapture captures nofree readnone readonly writeonly writable initializes immarg
          dead_on_unwind dead_on_return elementtype allocalign allocptr
          """);

  private static final Set<String> OF_FUNCTIONS =
      names(
          FloatMode.SWITCHES.keySet(),
          """
          noreturn returns_twice vscale_range denormal-fp-math denormal-fp-math-f32 denormal_fpenv reciprocal-estimates
          null_pointer_is_valid null-pointer-is-valid strictfp
          memory readnone readonly writeonly argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly
          nounwind norecurse nosync nofree nocallback willreturn mustprogress speculatable convergent
          nocreateundeforpoison nodivergencesource noduplicate nomerge nooutline builtin nobuiltin
          allocsize allockind alloc-family alloc-variant-zeroed modular-format
          alwaysinline inlinehint noinline optnone optsize optdebug minsize optforfuzzing cold hot
          align alignstack uwtable nonlazybind noredzone noimplicitfloat noprofile skipprofile nocf_check
          jumptable ssp sspstrong sspreq shadowcallstack speculative_load_hardening disable_sanitizer_instrumentation
          sanitize_address sanitize_thread sanitize_memory sanitize_hwaddress nosanitize_bounds
          nosanitize_coverage
          target-cpu target-features tune-cpu fmv-features use-soft-float frame-pointer
          no-frame-pointer-elim no-frame-pointer-elim-non-leaf no-realign-stack stackrealign
          stack-protector-buffer-size ssp-buffer-size stack-probe-size probe-stack no-stack-arg-probe
          warn-stack-size disable-tail-calls no-jump-tables no-builtins min-legal-vector-width
          prefer-vector-width no-trapping-math less-precise-fpmad correctly-rounded-divide-sqrt-fp-math
          fp-contract-model relocation-model realign-stack polly-optimized trap-func-name
          sign-return-address sign-return-address-key branch-target-enforcement
          branch-protection-pauth-lr guarded-control-stack aarch64-jump-table-hardening
          aarch64_pstate_sm_compatible patchable-function-entry patchable-function-prefix
          function-instrument xray-instruction-threshold xray-skip-entry xray-skip-exit
          zero-call-used-regs bss-section data-section rodata-section relro-section
          implicit-section-name vector-function-abi-variant
          """);

  private static final Set<String> METADATA =
      names(
          Promises.NAMES,
          """
          invariant.load tbaa tbaa.struct alias.scope noalias invariant.group
          dbg DIAssignID prof unpredictable nontemporal fpmath srcloc annotation pcsections mmra
          llvm.loop llvm.access.group llvm.mem.parallel_loop_access irr_loop callees callsite memprof
          heapallocsite nosanitize make.implicit captures errno.tbaa
          """);

  private KnownAnnotations() {}

  private static Set<String> names(Collection<String> modelled, String others) {
    return Stream.concat(modelled.stream(), Stream.of(others.strip().split("\\s+")))
        .collect(Collectors.toUnmodifiableSet());
  }

  static void require(IrFunction function, DataLayout layout) {
    require(function.attributes());
    for (String clause : function.clauses()) {
      if (clause.startsWith("prologue")) {
        throw new UnsupportedException("prologue data");
      }
    }
    IrAttribute.find(function.attributes().ofFunction(), "vscale_range")
        .ifPresent(range -> requireScale(range, layout.vscale()));
  }

  /** A greatest scale of 0 is no limit. */
  private static void requireScale(IrAttribute range, int scale) {
    long[] bounds =
        Promises.words(range)
            .mapToLong(word -> Promises.integer(range, word).longValue())
            .toArray();
    long most = bounds[bounds.length - 1];
    if (scale < bounds[0] || (most != 0 && scale > most)) {
      throw new UnsupportedException(
          "vscale_range(" + range.argument() + ") where vscale is " + scale);
    }
  }

  static void require(IrCallAttributes attributes) {
    require(attributes.ofResult(), OF_VALUES);
    attributes.ofArguments().forEach(list -> require(list, OF_VALUES));
    require(attributes.ofFunction(), OF_FUNCTIONS);
  }

  private static void require(List<IrAttribute> attributes, Set<String> known) {
    for (IrAttribute attribute : attributes) {
      String name = attribute.name();
      if (!known.contains(name) && !name.startsWith("no-builtin-")) {
        throw new UnsupportedException(
            "the attribute " + (attribute.isString() ? '"' + name + '"' : name));
      }
    }
  }

  static void require(IrInstruction instruction) {
    if (!METADATA.containsAll(instruction.metadata().keySet())) {
      throw new UnsupportedException(
          "the metadata !"
              + instruction.metadata().keySet().stream()
                  .filter(kind -> !METADATA.contains(kind))
                  .sorted()
                  .findFirst()
                  .orElseThrow());
    }
  }
}
