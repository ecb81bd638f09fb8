package dev.miracle.selector.aarch64.isa;

import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.PhysicalRegister.Role;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.SubRegisterIndex;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Registers, banks and classes, under LLVM's names. Units 0 to 30 are X0 to X30, 32 to 63 V. */
public final class Registers {
  public static final RegisterBank GPR = new RegisterBank("gpr");
  public static final RegisterBank FPR = new RegisterBank("fpr");
  public static final RegisterBank CC = new RegisterBank("cc");

  static final int UNIT_COUNT = 68;
  private static final int FIRST_VECTOR_UNIT = 32;

  public static final List<PhysicalRegister> W = general("w", 32);
  public static final List<PhysicalRegister> X = general("x", 64);
  public static final List<PhysicalRegister> B = vector("b", 8);
  public static final List<PhysicalRegister> H = vector("h", 16);
  public static final List<PhysicalRegister> S = vector("s", 32);
  public static final List<PhysicalRegister> D = vector("d", 64);
  public static final List<PhysicalRegister> Q = vector("q", 128);

  public static final PhysicalRegister FP = X.get(29);
  public static final PhysicalRegister LR = X.get(30);
  public static final PhysicalRegister WSP = register31("wsp", Role.STACK_POINTER, 31, 32);
  public static final PhysicalRegister SP = register31("sp", Role.STACK_POINTER, 31, 64);
  public static final PhysicalRegister WZR = register31("wzr", Role.ZERO, 64, 32);
  public static final PhysicalRegister XZR = register31("xzr", Role.ZERO, 64, 64);
  public static final PhysicalRegister NZCV = status("nzcv", 65);
  public static final PhysicalRegister FPCR = status("fpcr", 66);
  public static final PhysicalRegister FPSR = status("fpsr", 67);

  public static final RegisterClass GPR32common = new RegisterClass("gpr32common", W, null);
  public static final RegisterClass GPR64common = new RegisterClass("gpr64common", X, null);
  public static final RegisterClass GPR32 = new RegisterClass("gpr32", plus(W, WZR), WZR);
  public static final RegisterClass GPR64 = new RegisterClass("gpr64", plus(X, XZR), XZR);
  public static final RegisterClass GPR32sp = new RegisterClass("gpr32sp", plus(W, WSP), null);
  public static final RegisterClass GPR64sp = new RegisterClass("gpr64sp", plus(X, SP), null);
  public static final RegisterClass GPR32all =
      new RegisterClass("gpr32all", plus(W, WZR, WSP), WZR);
  public static final RegisterClass GPR64all = new RegisterClass("gpr64all", plus(X, XZR, SP), XZR);
  public static final RegisterClass FPR8 = new RegisterClass("fpr8", B, null);
  public static final RegisterClass FPR16 = new RegisterClass("fpr16", H, null);
  public static final RegisterClass FPR32 = new RegisterClass("fpr32", S, null);
  public static final RegisterClass FPR64 = new RegisterClass("fpr64", D, null);
  public static final RegisterClass FPR128 = new RegisterClass("fpr128", Q, null);

  /** The classes that selection uses. */
  public static final List<RegisterClass> CLASSES =
      List.of(
          GPR32common,
          GPR64common,
          GPR32,
          GPR64,
          GPR32sp,
          GPR64sp,
          GPR32all,
          GPR64all,
          FPR8,
          FPR16,
          FPR32,
          FPR64,
          FPR128);

  /** The registers that no epilogue restores, and so can hold the target of a tail call. */
  static final RegisterClass TCGPR64 = new RegisterClass("tcgpr64", X.subList(0, 19), null);

  /** Further classes that LLVM's own output names. */
  static final List<RegisterClass> NARROW_CLASSES =
      List.of(
          new RegisterClass("gpr32arg", W.subList(0, 8), null),
          new RegisterClass("gpr64arg", X.subList(0, 8), null),
          TCGPR64,
          new RegisterClass(
              "gpr64noip",
              plus(
                  Stream.concat(X.subList(0, 16).stream(), X.subList(18, 30).stream()).toList(),
                  XZR),
              null),
          new RegisterClass("fpr16_lo", H.subList(0, 16), null),
          new RegisterClass("fpr64_lo", D.subList(0, 16), null),
          new RegisterClass("fpr128_lo", Q.subList(0, 16), null),
          new RegisterClass("fpr128_0to7", Q.subList(0, 8), null),
          new RegisterClass("ccr", List.of(NZCV), null));

  public static final SubRegisterIndex SUB_32 = new SubRegisterIndex("sub_32", 0, 32);
  public static final SubRegisterIndex BSUB = new SubRegisterIndex("bsub", 0, 8);
  public static final SubRegisterIndex HSUB = new SubRegisterIndex("hsub", 0, 16);
  public static final SubRegisterIndex SSUB = new SubRegisterIndex("ssub", 0, 32);
  public static final SubRegisterIndex DSUB = new SubRegisterIndex("dsub", 0, 64);

  private Registers() {}

  static Stream<PhysicalRegister> all() {
    return Stream.of(W, X, B, H, S, D, Q, List.of(WSP, SP, WZR, XZR, NZCV, FPCR, FPSR))
        .flatMap(List::stream);
  }

  private static List<PhysicalRegister> general(String prefix, int bits) {
    return IntStream.range(0, 31)
        .mapToObj(n -> new PhysicalRegister(mirName(prefix + n), Role.VALUE, GPR, n, 0, bits, n))
        .toList();
  }

  private static String mirName(String name) {
    return switch (name) {
      case "x29" -> "fp";
      case "x30" -> "lr";
      default -> name;
    };
  }

  private static List<PhysicalRegister> vector(String prefix, int bits) {
    return IntStream.range(0, 32)
        .mapToObj(
            n ->
                new PhysicalRegister(
                    prefix + n, Role.VALUE, FPR, FIRST_VECTOR_UNIT + n, 0, bits, n))
        .toList();
  }

  private static PhysicalRegister register31(String name, Role role, int unit, int bits) {
    return new PhysicalRegister(name, role, GPR, unit, 0, bits, 31);
  }

  private static PhysicalRegister status(String name, int unit) {
    return new PhysicalRegister(name, Role.STATUS, CC, unit, 0, 32, 0);
  }

  private static List<PhysicalRegister> plus(
      List<PhysicalRegister> common, PhysicalRegister... more) {
    return Stream.concat(common.stream(), Stream.of(more)).toList();
  }
}
