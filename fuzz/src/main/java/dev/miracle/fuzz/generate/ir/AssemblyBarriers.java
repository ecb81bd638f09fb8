package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Inline assembly without instructions. Its clobbers force spills and saves of any register, which
 * would otherwise take very long functions.
 */
final class AssemblyBarriers {
  /** Those that may be the frame pointer or the base pointer, which no assembly may clobber. */
  private static final Set<String> RESERVED = Set.of("x19", "r6", "r7", "r11");

  private AssemblyBarriers() {}

  static void write(FunctionDraft f) {
    if (f.choices.below(3) == 0) {
      passThrough(f);
      return;
    }
    boolean isWide = f.config.wordBits() == Long.SIZE;
    List<String> clobbers = new ArrayList<>();
    clobbers.addAll(some(f, isWide ? named("x", 29) : named("r", 13)));
    if (f.config.target().usesFloatRegisters()) {
      clobbers.addAll(some(f, isWide ? named("v", 32) : named("d", 16)));
    }
    Stream.of("lr", "cc", "memory").filter(unused -> f.choices.flip()).forEach(clobbers::add);
    call(
        f,
        IrType.Special.VOID,
        String.join(",", clobbers.stream().map(name -> "~{" + name + "}").toList()),
        List.of());
  }

  private static List<String> named(String prefix, int count) {
    return IntStream.range(0, count)
        .mapToObj(number -> prefix + number)
        .filter(name -> !RESERVED.contains(name))
        .toList();
  }

  /** All, none, or a run of them, whose length decides how the saves pair up. */
  private static List<String> some(FunctionDraft f, List<String> registers) {
    int form = f.choices.below(4);
    int first = f.choices.below(registers.size());
    return form < 2
        ? form == 0 ? registers : List.of()
        : registers.subList(first, f.choices.between(first + 1, registers.size()));
  }

  /** Hides a value from the combiner, as benchmarks and constant-time code do. */
  private static void passThrough(FunctionDraft f) {
    IrType drawn = f.types.regular();
    int bits = width(drawn) * drawn.laneCount();
    boolean isInVectorRegister =
        f.config.wordBits() == Long.SIZE
            && f.config.target().seemsToHave("neon")
            && f.config.target().usesFloatRegisters()
            && (isVector(drawn) || IrTypes.isFloat(drawn))
            && (bits == 64 || bits == 128);
    IrType type = isInVectorRegister ? drawn : f.choices.flip() ? f.types.word : IrType.I32;
    call(f, type, isInVectorRegister ? "=w,0" : "=r,0", List.of(f.value(type)));
  }

  private static void call(
      FunctionDraft f, IrType result, String constraints, List<IrValue> arguments) {
    boolean isVolatile = arguments.isEmpty() || f.choices.flip();
    IrValue assembly =
        new IrValue.InlineAssembly(
            IrType.PTR, isVolatile ? List.of("sideeffect") : List.of(), "", constraints);
    f.body.add(
        IrOpcode.CALL,
        result,
        Set.of(),
        IrDetail.Call.plain(
            new IrType.Signature(result, arguments.stream().map(IrValue::type).toList(), false)),
        Stream.concat(Stream.of(assembly), arguments.stream()).toList());
  }
}
