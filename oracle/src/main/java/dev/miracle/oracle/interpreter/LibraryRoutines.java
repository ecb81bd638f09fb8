package dev.miracle.oracle.interpreter;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAXIMUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMAXIMUMNUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMINIMUM;
import static dev.miracle.selector.mir.GenericOpcode.G_FMINIMUMNUM;

import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.Type;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routines of the C library and of compiler-rt that do what one generic opcode does. */
final class LibraryRoutines {
  /**
   * A routine's types, one letter each: {@code i}, {@code l} and {@code t} are integers of 32, 64
   * and 128 bits, {@code z} is a size and {@code p} a pointer; {@code H}, {@code S}, {@code D} and
   * {@code T} are floats of 16, 32, 64 and 128 bits, and {@code L} is the target's {@code long
   * double}.
   *
   * @param softFloat whether floats travel in general registers
   */
  record Routine(GenericOpcode opcode, String results, String arguments, boolean softFloat) {}

  private static final Map<String, Routine> ROUTINES = new HashMap<>();

  static {
    add("memcpy", G_MEMCPY, "p=ppz");
    add("memmove", G_MEMMOVE, "p=ppz");
    add("memset", G_MEMSET, "p=piz");
    add("bzero", G_BZERO, "=pz");
    add("abort", G_TRAP, "=");
    Map.of("si", "i", "di", "l", "ti", "t").forEach(LibraryRoutines::integers);
    Map.of("hf", "H", "sf", "S", "df", "D", "tf", "T").forEach(LibraryRoutines::floats);
    Map.of("f", "S", "", "D", "l", "L", "f128", "T").forEach(LibraryRoutines::mathematics);
    runTimeAbi();
  }

  private LibraryRoutines() {}

  static @Nullable Routine named(String name) {
    return ROUTINES.get(name);
  }

  /** The type that a letter of a {@link Routine} stands for. */
  static Type type(char letter, Machine machine) {
    return switch (letter) {
      case 'p' -> machine.pointerType();
      case 'z' -> Type.scalar(machine.pointerType().bits());
      case 'L' -> Type.scalar(2 * machine.pointerType().bits());
      case 'H' -> Type.S16;
      case 'i', 'S' -> Type.S32;
      case 'l', 'D' -> Type.S64;
      case 't', 'T' -> Type.S128;
      default -> throw new IllegalArgumentException("no type has the letter " + letter);
    };
  }

  private static void add(String name, GenericOpcode opcode, String signature) {
    String[] sides = signature.split("=", -1);
    ROUTINES.put(name, new Routine(opcode, sides[0], sides[1], name.startsWith("__aeabi_")));
  }

  private static void integers(String mode, String type) {
    Map.of("div", G_SDIV, "udiv", G_UDIV, "mod", G_SREM, "umod", G_UREM, "mul", G_MUL)
        .forEach((name, opcode) -> add("__" + name + mode + 3, opcode, type + "=" + type + type));
    Map.of("ashl", G_SHL, "lshr", G_LSHR, "ashr", G_ASHR)
        .forEach((name, opcode) -> add("__" + name + mode + 3, opcode, type + "=" + type + "i"));
    Map.of("sf", "S", "df", "D", "tf", "T")
        .forEach(
            (real, realType) -> {
              add("__fix" + real + mode, G_FPTOSI, type + "=" + realType);
              add("__fixuns" + real + mode, G_FPTOUI, type + "=" + realType);
              add("__float" + mode + real, G_SITOFP, realType + "=" + type);
              add("__floatun" + mode + real, G_UITOFP, realType + "=" + type);
            });
  }

  private static void floats(String mode, String type) {
    Map.of("add", G_FADD, "sub", G_FSUB, "mul", G_FMUL, "div", G_FDIV)
        .forEach((name, opcode) -> add("__" + name + mode + 3, opcode, type + "=" + type + type));
    add("__powi" + mode + 2, G_FPOWI, type + "=" + type + "i");
    Map.of("sf", "S", "df", "D", "tf", "T")
        .forEach(
            (wide, wideType) -> {
              if ("HSDT".indexOf(wideType) > "HSDT".indexOf(type)) {
                add("__extend" + mode + wide + 2, G_FPEXT, wideType + "=" + type);
                add("__trunc" + wide + mode + 2, G_FPTRUNC, type + "=" + wideType);
              }
            });
  }

  private static void mathematics(String suffix, String type) {
    String unary = type + "=" + type;
    Map.of(
            "sqrt",
            G_FSQRT,
            "ceil",
            G_FCEIL,
            "floor",
            G_FFLOOR,
            "trunc",
            G_INTRINSIC_TRUNC,
            "round",
            G_INTRINSIC_ROUND,
            "roundeven",
            G_INTRINSIC_ROUNDEVEN,
            "rint",
            G_FRINT,
            "nearbyint",
            G_FNEARBYINT,
            "fabs",
            G_FABS)
        .forEach((name, opcode) -> add(name + suffix, opcode, unary));
    Map.of(
            "fmod",
            G_FREM,
            "fmin",
            G_FMINNUM,
            "fmax",
            G_FMAXNUM,
            "fminimum",
            G_FMINIMUM,
            "fmaximum",
            G_FMAXIMUM,
            "fminimum_num",
            G_FMINIMUMNUM,
            "fmaximum_num",
            G_FMAXIMUMNUM,
            "copysign",
            G_FCOPYSIGN,
            "pow",
            G_FPOW,
            "atan2",
            G_FATAN2)
        .forEach((name, opcode) -> add(name + suffix, opcode, unary + type));
    for (String name :
        "exp exp2 exp10 log log2 log10 sin cos tan asin acos atan sinh cosh tanh".split(" ", -1)) {
      add(name + suffix, valueOf("G_F" + name.toUpperCase(Locale.ROOT)), unary);
    }
    add("fma" + suffix, G_FMA, unary + type + type);
    add("ldexp" + suffix, G_FLDEXP, unary + "i");
    add("lround" + suffix, G_LROUND, "z=" + type);
    add("llround" + suffix, G_LLROUND, "l=" + type);
    add("lrint" + suffix, G_INTRINSIC_LRINT, "z=" + type);
    add("llrint" + suffix, G_INTRINSIC_LLRINT, "l=" + type);
  }

  /** The helpers of Arm's run-time ABI. */
  private static void runTimeAbi() {
    add("__aeabi_idiv", G_SDIV, "i=ii");
    add("__aeabi_uidiv", G_UDIV, "i=ii");
    add("__aeabi_idivmod", G_SDIVREM, "ii=ii");
    add("__aeabi_uidivmod", G_UDIVREM, "ii=ii");
    add("__aeabi_ldivmod", G_SDIVREM, "ll=ll");
    add("__aeabi_uldivmod", G_UDIVREM, "ll=ll");
    add("__aeabi_f2d", G_FPEXT, "D=S");
    add("__aeabi_d2f", G_FPTRUNC, "S=D");
    Map.of("f", "S", "d", "D")
        .forEach(
            (real, type) -> {
              Map.of("add", G_FADD, "sub", G_FSUB, "mul", G_FMUL, "div", G_FDIV)
                  .forEach(
                      (name, opcode) ->
                          add("__aeabi_" + real + name, opcode, type + "=" + type + type));
              for (String integer : new String[] {"i", "l"}) {
                add("__aeabi_" + real + "2" + integer + "z", G_FPTOSI, integer + "=" + type);
                add("__aeabi_" + real + "2u" + integer + "z", G_FPTOUI, integer + "=" + type);
                add("__aeabi_" + integer + "2" + real, G_SITOFP, type + "=" + integer);
                add("__aeabi_u" + integer + "2" + real, G_UITOFP, type + "=" + integer);
              }
            });
  }
}
