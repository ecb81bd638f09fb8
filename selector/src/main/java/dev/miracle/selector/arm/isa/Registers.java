package dev.miracle.selector.arm.isa;

import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.PhysicalRegister.Role;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.SubRegisterIndex;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Registers, banks and classes, under LLVM's names. Units 0 to 15 are R0 to PC. Units 16 to 31 are
 * Q0 to Q15, each holding two D registers, and the first eight four S registers too.
 */
public final class Registers {
  public static final RegisterBank GPRB = new RegisterBank("gprb");
  public static final RegisterBank FPRB = new RegisterBank("fprb");

  /** MVE's predicate register. LLVM has no bank for it, so selected MIR names only its class. */
  public static final RegisterBank VCCRB = RegisterBank.ofPredicates("vccrb");

  private static final RegisterBank STATUS = new RegisterBank("status");

  static final int UNIT_COUNT = 39;
  private static final int FIRST_VECTOR_UNIT = 16;

  /** R0 to R12, SP, LR and PC. */
  public static final List<PhysicalRegister> R =
      IntStream.range(0, 16).mapToObj(Registers::general).toList();

  public static final List<PhysicalRegister> S = extension("s", 32, 32);
  public static final List<PhysicalRegister> D = extension("d", 64, 32);
  public static final List<PhysicalRegister> Q = extension("q", 128, 16);

  public static final PhysicalRegister IP = R.get(12);
  public static final PhysicalRegister SP = R.get(13);
  public static final PhysicalRegister LR = R.get(14);
  public static final PhysicalRegister PC = R.get(15);
  public static final PhysicalRegister CPSR = status("cpsr", 32);
  public static final PhysicalRegister FPSCR = status("fpscr", 33);
  public static final PhysicalRegister FPSCR_NZCV = status("fpscr_nzcv", 34);
  public static final PhysicalRegister FPSCR_RM = status("fpscr_rm", 35);
  public static final PhysicalRegister ITSTATE = status("itstate", 36);
  public static final PhysicalRegister VPR =
      new PhysicalRegister("vpr", Role.VALUE, VCCRB, 37, 0, 32, 0);

  /** What register 15 means in some operands of Armv8.1-M. */
  public static final PhysicalRegister ZR =
      new PhysicalRegister("zr", Role.ZERO, GPRB, 38, 0, 32, 15);

  public static final RegisterClass GPR = new RegisterClass("gpr", R, null);
  public static final RegisterClass GPRnopc = new RegisterClass("gprnopc", R.subList(0, 15), null);

  /** Neither SP nor PC, which most of Thumb-2 forbids. */
  public static final RegisterClass rGPR =
      new RegisterClass("rgpr", plus(R.subList(0, 13), LR), null);

  public static final RegisterClass tGPR = new RegisterClass("tgpr", R.subList(0, 8), null);
  public static final RegisterClass tGPREven =
      new RegisterClass(
          "tgpreven", IntStream.range(0, 8).mapToObj(n -> R.get(2 * n)).toList(), null);
  public static final RegisterClass GPRwithZR =
      new RegisterClass("gprwithzr", plus(R.subList(0, 15), ZR), ZR);
  public static final RegisterClass SPR = new RegisterClass("spr", S, null);
  public static final RegisterClass HPR = new RegisterClass("hpr", S, null);
  public static final RegisterClass DPR = new RegisterClass("dpr", D, null);

  /** The D registers that S registers overlap, and all that the M profile has. */
  public static final RegisterClass DPR_VFP2 =
      new RegisterClass("dpr_vfp2", D.subList(0, 16), null);

  public static final RegisterClass QPR = new RegisterClass("qpr", Q, null);
  public static final RegisterClass MQPR = new RegisterClass("mqpr", Q.subList(0, 8), null);
  public static final RegisterClass VCCR = new RegisterClass("vccr", List.of(VPR), null);

  public static final List<SubRegisterIndex> SSUB = subRegisters("ssub_", 32, 4);
  public static final List<SubRegisterIndex> DSUB = subRegisters("dsub_", 64, 2);

  private Registers() {}

  static Stream<PhysicalRegister> all() {
    return Stream.of(
            R,
            S,
            D,
            Q,
            List.of(CPSR, FPSCR, FPSCR_NZCV, FPSCR_RM, ITSTATE, VPR, ZR, PhysicalRegister.NONE))
        .flatMap(List::stream);
  }

  /** The classes above, and further ones that LLVM's own output names. */
  public static Stream<RegisterClass> classes() {
    return Stream.of(
        GPR,
        GPRnopc,
        rGPR,
        GPRwithZR,
        SPR,
        HPR,
        DPR,
        DPR_VFP2,
        QPR,
        MQPR,
        VCCR,
        tGPR,
        tGPREven,
        new RegisterClass("tcgpr", plus(R.subList(0, 4), IP), null),
        new RegisterClass("gprlr", List.of(LR), null),
        new RegisterClass("gprsp", List.of(SP), null),
        new RegisterClass("spr_8", S.subList(0, 16), null),
        new RegisterClass("dpr_8", D.subList(0, 8), null),
        new RegisterClass("qpr_8", Q.subList(0, 4), null),
        new RegisterClass("qpr_vfp2", Q.subList(0, 8), null),
        new RegisterClass("ccr", List.of(CPSR), null));
  }

  private static PhysicalRegister general(int number) {
    String name = number < 13 ? "r" + number : List.of("sp", "lr", "pc").get(number - 13);
    Role role = number == 13 ? Role.STACK_POINTER : number == 15 ? Role.STATUS : Role.VALUE;
    return new PhysicalRegister(name, role, GPRB, number, 0, 32, number);
  }

  private static List<PhysicalRegister> extension(String prefix, int bits, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            n ->
                new PhysicalRegister(
                    prefix + n,
                    Role.VALUE,
                    FPRB,
                    FIRST_VECTOR_UNIT + n * bits / 128,
                    n * bits % 128,
                    bits,
                    n))
        .toList();
  }

  private static PhysicalRegister status(String name, int unit) {
    return new PhysicalRegister(name, Role.STATUS, STATUS, unit, 0, 32, 0);
  }

  private static List<SubRegisterIndex> subRegisters(String prefix, int bits, int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> new SubRegisterIndex(prefix + n, n * bits, bits))
        .toList();
  }

  private static List<PhysicalRegister> plus(List<PhysicalRegister> common, PhysicalRegister more) {
    return Stream.concat(common.stream(), Stream.of(more)).toList();
  }
}
