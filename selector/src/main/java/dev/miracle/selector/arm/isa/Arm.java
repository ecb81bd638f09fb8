package dev.miracle.selector.arm.isa;

import static dev.miracle.selector.arm.isa.Registers.*;

import dev.miracle.selector.mir.ForeignOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.SubRegisterIndex;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A 32-bit Arm machine under the hard-float procedure call convention. */
public final class Arm implements Machine {
  /** Armv7-A with hardware divide and VFPv4. */
  public static final Arm ARM = new Arm("arm");

  /** The same in Thumb-2. */
  public static final Arm THUMB2 = new Arm("thumb2");

  /** Armv8.1-M with MVE, and floating point up to single precision. */
  public static final Arm MVE = new Arm("mve");

  /** The same with big-endian data. */
  public static final Arm MVE_BE = new Arm("mve-be");

  /** {@link #ARM} and {@link #THUMB2} with big-endian data. */
  public static final Arm ARM_BE = new Arm("arm-be");

  public static final Arm THUMB2_BE = new Arm("thumb2-be");

  /** Armv6-M, which passes floats in general registers. It has no selector. */
  public static final Arm THUMB1 = new Arm("thumb1");

  public static final List<Arm> MACHINES = List.of(ARM, THUMB2, MVE, MVE_BE);
  public static final Type P0 = Type.pointer(0, 32);

  /** The size of Q0 to Q3, which carry floats and vectors. */
  private static final int FLOAT_ARGUMENT_BITS = 512;

  /** Tuples and system registers, then the classes, then the subregister indices. */
  private static final Pattern UNMODELLED =
      Pattern.compile(
          "[rdq]\\d+_\\w+|[as]psr\\w*|fp(exc|sid|inst2?|cxtn?s|scr_\\w+)|mvfr\\d|p0|ra_auth_code"
              + "|[a-z]*gpr\\w+|hgpr|m?q{2,4}pr|d(pair|triple|quad)\\w*|\\w+_(and|with)_\\w+|cl_\\w+"
              + "|[sdg]sub_\\d+\\w*|q{1,2}sub_\\d\\w*");

  private static final Set<String> PLAIN_RETURNS = Set.of("BX_RET", "tBX_RET", "MOVPCLR");

  private static final Map<String, PhysicalRegister> REGISTERS =
      byName(all(), PhysicalRegister::name);
  private static final Map<String, RegisterClass> CLASSES = byName(classes(), RegisterClass::name);
  private static final Map<String, RegisterBank> BANKS =
      byName(Stream.of(GPRB, FPRB, VCCRB), RegisterBank::name);
  private static final Map<String, SubRegisterIndex> SUB_REGISTERS =
      byName(Stream.concat(SSUB.stream(), DSUB.stream()), SubRegisterIndex::name);

  private final String name;
  private volatile @Nullable InstructionSet instructions;

  private Arm(String name) {
    this.name = name;
  }

  private static <T> Map<String, T> byName(Stream<T> items, Function<T, String> name) {
    return items.collect(Collectors.toMap(name, item -> item));
  }

  /** Read when first needed, so that a machine that is not used costs nothing. */
  public InstructionSet instructions() {
    if (this == THUMB1 || this == THUMB2_BE) {
      return THUMB2.instructions();
    }
    InstructionSet known = instructions;
    return known == null ? readInstructions() : known;
  }

  private synchronized InstructionSet readInstructions() {
    InstructionSet known = instructions == null ? new InstructionSet(this) : instructions;
    instructions = known;
    return known;
  }

  public boolean isThumb() {
    return this != ARM && this != ARM_BE;
  }

  /** Whether this is the M profile: Q0 to Q7 only, with MVE and without double precision. */
  public boolean hasMve() {
    return this == MVE || this == MVE_BE;
  }

  @Override
  public boolean isBigEndian() {
    return this == MVE_BE || this == ARM_BE || this == THUMB2_BE;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Type pointerType() {
    return P0;
  }

  @Override
  public boolean flushesVectorDenormals() {
    return true;
  }

  @Override
  public int unitCount() {
    return UNIT_COUNT;
  }

  @Override
  public @Nullable PhysicalRegister register(String registerName) {
    return REGISTERS.get(registerName);
  }

  @Override
  public @Nullable RegisterClass registerClass(String className) {
    return CLASSES.get(className);
  }

  @Override
  public @Nullable RegisterBank bank(String bankName) {
    return BANKS.get(bankName);
  }

  @Override
  public @Nullable SubRegisterIndex subRegisterIndex(String indexName) {
    return SUB_REGISTERS.get(indexName);
  }

  @Override
  public @Nullable TargetOpcode opcode(String opcodeName) {
    // LLVM's own tests end Thumb functions with ARM's return, and some with that of older cores.
    return PLAIN_RETURNS.contains(opcodeName)
        ? instructions().get("BX_RET")
        : instructions().named(opcodeName);
  }

  @Override
  public boolean isUnmodelled(String word) {
    return UNMODELLED.matcher(word).matches();
  }

  @Override
  public ForeignOpcode foreignOpcode(String word) {
    if (word.matches("\\w+_RET|MOVPCLR|SUBS_PC_LR|TCRETURN\\w*|t?TAILJMP\\w*")) {
      return new ForeignOpcode(word, Trait.TERMINATOR, Trait.BARRIER, Trait.RETURN);
    }
    if (word.matches("(t2?)?B|t?BX|tBRIND|(t2?)?BR_JT\\w*|t2?TB[BH]_JT")) {
      return new ForeignOpcode(word, Trait.TERMINATOR, Trait.BARRIER);
    }
    if (word.matches("(t2?)?Bcc|tCBN?Z")) {
      return new ForeignOpcode(word, Trait.TERMINATOR);
    }
    return word.matches("t?BL(X\\w*|_pred)?")
        ? new ForeignOpcode(word, Trait.CALL)
        : new ForeignOpcode(word);
  }

  /** A wider integer takes several of these, low half first on a little-endian machine. */
  @Override
  public List<PhysicalRegister> argumentRegisters(int bits) {
    return bits <= 32 ? R.subList(0, 4) : List.of();
  }

  @Override
  public List<PhysicalRegister> floatArgumentRegisters(int bits) {
    if (this == THUMB1) {
      return List.of();
    }
    return switch (bits) {
      case 32 -> S.subList(0, FLOAT_ARGUMENT_BITS / bits);
      case 64 -> D.subList(0, FLOAT_ARGUMENT_BITS / bits);
      case 128 -> Q.subList(0, FLOAT_ARGUMENT_BITS / bits);
      default -> List.of();
    };
  }

  @Override
  public boolean isResultRegister(PhysicalRegister register) {
    return register.bank() == GPRB
        ? register.encoding() < 4
        : register.bank() == FPRB && register.encoding() * register.bits() < FLOAT_ARGUMENT_BITS;
  }

  @Override
  public Instruction newReturn(List<PhysicalRegister> results) {
    Instruction exit = instructions().get("BX_RET").with();
    results.forEach(exit::addImplicitUse);
    return exit;
  }

  @Override
  public String toString() {
    return name;
  }
}
