package dev.miracle.fuzz.generate.intrinsics;

import java.util.Map;

/** Limits the intrinsics that llc selects without a look at their types to those of the ACLE. */
final class DefinedTypes {
  /** From a name to what may follow it. */
  private static final Map<String, String> SUFFIXES =
      Map.of(
          "aarch64\\.neon\\.[su]addlv",
          "i\\d+\\.v\\w+",
          "aarch64\\.neon\\.scalar\\..qxtu?n",
          "i32\\.i64",
          "aarch64\\.neon\\.tb[lx]\\d",
          "v\\d+i8",
          "aarch64\\.neon\\.[su]r?shl",
          "v\\w+|i64",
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

  private DefinedTypes() {}

  static boolean include(IntrinsicForm form) {
    return SUFFIXES.entrySet().stream()
        .filter(limit -> form.name().matches(limit.getKey()))
        .allMatch(
            limit ->
                form.callee()
                    .matches("llvm\\.\\Q" + form.name() + "\\E\\.(" + limit.getValue() + ")"));
  }
}
