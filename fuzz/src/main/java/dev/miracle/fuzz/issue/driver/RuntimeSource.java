package dev.miracle.fuzz.issue.driver;

import dev.miracle.oracle.run.RoutineSources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The routines of the compiler's runtime and of libm that an object calls, as one file in C. */
final class RuntimeSource {
  private static final List<String> COMMON =
      List.of("routines.h", "call.c", "integers.c", "bytes.c");
  private static final List<String> FLOATS = List.of("real.h", "real.c", "floats.c");
  private static final String SUPPORT = "support.c";

  private final DriverAssembly assembly;
  private final boolean isHardFloat;
  private final boolean isCalled;
  private final String support;
  private final List<RoutineSources.Routine> routines;

  RuntimeSource(Collection<String> undefined, DriverAssembly assembly, boolean isHardFloat) {
    this.assembly = assembly;
    this.isHardFloat = isHardFloat;
    support = assembly.family().equals("arm") ? source(SUPPORT) : "";
    List<RoutineSources.Routine> called =
        undefined.stream()
            .flatMap(name -> RoutineSources.find(assembly.family(), name).stream())
            .toList();
    isCalled = !called.isEmpty();
    routines =
        called.stream()
            .filter(it -> !Pattern.compile("\\b" + it.name() + "\\b").matcher(support).find())
            .toList();
  }

  boolean isNeeded() {
    return isCalled;
  }

  String entries() {
    return routines.isEmpty()
        ? ""
        : assembly.routineEntries(routines.stream().map(RoutineSources.Routine::name).toList());
  }

  String text() {
    List<String> files = new ArrayList<>(COMMON);
    files.add("atomics.c");
    if (routines.stream().anyMatch(it -> it.operation().startsWith("float_"))) {
      files.addAll(FLOATS);
    }
    StringBuilder rows = new StringBuilder();
    for (RoutineSources.Routine each : routines) {
      rows.append(
          "const struct routine routine_%s = {%s, %d, \"%s\"};\n"
              .formatted(
                  each.name(),
                  each.operation(),
                  each.takesFloatsInCore() || !isHardFloat ? 1 : 0,
                  each.signature()));
    }
    String library = files.stream().map(RuntimeSource::source).collect(Collectors.joining("\n"));
    String users = support + "\n" + rows;
    return """
    typedef unsigned char u8;
    typedef unsigned int u32;
    typedef unsigned long long u64;
    typedef __UINTPTR_TYPE__ uptr;
    #define SCRAMBLED 0xdeadbeef5eed1e55ull
    #define FLOAT_STRIDE(size) %s

    %s
    %s\
    """
        .formatted(
            assembly.floatStride(),
            new CDefinitionList(library).neededBy(users + "run_routine"),
            users)
        .replaceAll("\n{3,}", "\n\n");
  }

  /** Without its comments, which speak of files that the reader lacks. */
  private static String source(String file) {
    return RoutineSources.file(file).replaceAll("(?m)^(#include|#pragma once| *//).*\n", "");
  }
}
