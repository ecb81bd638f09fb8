package dev.miracle.fuzz.generate.intrinsics;

import dev.miracle.oracle.ir.IrType;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Limits to those of the ACLE the types and immediates at which llc does not look. */
final class DefinedIntrinsics {
  /** From a name to what may follow it. */
  private static final Map<String, String> SUFFIXES =
      Map.of(
          "aarch64\\.neon\\.[su]addlv",
          "i\\d+\\.v\\w+",
          "aarch64\\.neon\\.scalar\\..qxtu?n",
          "i32\\.i64",
          "aarch64\\.neon\\.(tb[lx]\\d|pmul)",
          "v\\d+i8",
          "aarch64\\.neon\\.[su]r?shl",
          "v\\w+|i64",
          "arm\\.neon\\.vcls",
          "v\\d+i(8|16|32)",
          // Its count has to be a constant vector, which no form can say.
          "arm\\.neon\\.vqshiftsu",
          "",
          "aarch64\\.sve\\.fcmp\\w\\w",
          "nxv\\df\\d+",
          "arm\\.mve\\.(vadc|vsbc|vrmlldavha)(\\.predicated)?",
          "v4i32.*",
          "arm\\.mve\\.vmlldava(\\.predicated)?",
          "(v8i16|v4i32).*",
          "arm\\.mve\\.(v[di]w?dup|vshlc)(\\.predicated)?",
          "(v16i8|v8i16|v4i32).*");

  private static final Pattern MOVES_LANES = Pattern.compile(".*\\.(trn|uzp|zip|rev|sel)\\d?");

  private static final Pattern FIXED_POINT_CONVERSION = Pattern.compile(".*\\.neon\\.vcvt\\w*fx.*");

  private DefinedIntrinsics() {}

  /** {@code names} are those of all intrinsics. */
  static boolean hasTypes(IntrinsicForm form, List<String> names) {
    return hasListedTypes(form) && !hasFloatsForIntegers(form, names);
  }

  /** The assembler of 32-bit Arm takes any count of fraction bits, and encodes something else. */
  static boolean hasImmediates(IntrinsicForm form, List<Integer> values) {
    if (!FIXED_POINT_CONVERSION.matcher(form.name()).matches()) {
      return true;
    }
    return form.types().stream()
        .map(IrType::scalar)
        .allMatch(
            lane ->
                !(lane instanceof IrType.Floating format)
                    || values.stream().allMatch(it -> it >= 1 && it <= format.bits()));
  }

  /** Such as {@code cmpeq} beside {@code fcmpeq}: llc may take floats, but nothing defines that. */
  private static boolean hasFloatsForIntegers(IntrinsicForm form, List<String> names) {
    String forFloats = form.name().replaceFirst("\\.(neon|sve)\\.", "$0f");
    return !forFloats.equals(form.name())
        && form.overloads().stream().anyMatch(it -> it.scalar() instanceof IrType.Floating)
        && names.contains(forFloats);
  }

  /** llc takes predicates for the data of some more intrinsics, but only these define that. */
  static List<IntrinsicForm> withoutArithmeticOnPredicates(List<IntrinsicForm> ofOneName) {
    List<IntrinsicForm> onData =
        ofOneName.stream()
            .filter(
                it -> it.overloads().isEmpty() || !it.overloads().get(0).scalar().equals(IrType.I1))
            .toList();
    return onData.isEmpty() || MOVES_LANES.matcher(onData.get(0).name()).matches()
        ? ofOneName
        : onData;
  }

  private static boolean hasListedTypes(IntrinsicForm form) {
    return SUFFIXES.entrySet().stream()
        .filter(limit -> form.name().matches(limit.getKey()))
        .allMatch(
            limit ->
                form.callee()
                    .matches("llvm\\.\\Q" + form.name() + "\\E\\.(" + limit.getValue() + ")"));
  }
}
