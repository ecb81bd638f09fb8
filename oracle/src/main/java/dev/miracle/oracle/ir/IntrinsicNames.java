package dev.miracle.oracle.ir;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Takes the names of intrinsics apart. */
public final class IntrinsicNames {
  private static final Pattern OVERLOADED_TYPES =
      Pattern.compile("(\\.((nx)?v\\d+)?([if]\\d+|bf16|p\\d+\\w*|isVoid))+$");
  private static final int MOST_REMEMBERED = 1 << 16;
  private static final Map<String, String> PLAIN = new ConcurrentHashMap<>();

  private IntrinsicNames() {}

  /** Such as {@code llvm.fshl} for {@code llvm.fshl.v4i32}. */
  public static String withoutTypes(String name) {
    if (PLAIN.size() > MOST_REMEMBERED) {
      PLAIN.clear();
    }
    return PLAIN.computeIfAbsent(name, whole -> OVERLOADED_TYPES.matcher(whole).replaceFirst(""));
  }
}
