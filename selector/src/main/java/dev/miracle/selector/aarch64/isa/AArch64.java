package dev.miracle.selector.aarch64.isa;

import static dev.miracle.selector.aarch64.isa.Registers.*;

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
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** AArch64 under the standard procedure call convention. */
public final class AArch64 implements Machine {
  public static final AArch64 MACHINE = new AArch64(false);
  public static final AArch64 BIG_ENDIAN = new AArch64(true);
  public static final Type P0 = Type.pointer(0, 64);

  private static final int ARGUMENT_REGISTERS = 8;
  private static final List<List<PhysicalRegister>> VECTOR_VIEWS = List.of(B, H, S, D, Q);

  /** SVE, SME and tuples: their registers, then the classes, then the subregister indices. */
  private static final Pattern UNMODELLED =
      Pattern.compile(
          "(pn|[zp])\\d+|[wxdqzp]\\d+(_\\w+)|(fp|lr)_\\w+|ffr|vg|fpmr|za\\w*|zt0"
              + "|[zpm]pr\\w*|pnr\\w*|[wx]seqpairs\\w*|d{2,4}|q{2,4}|matrixindex\\w*|gpr64x8class"
              + "|r?tcgpr\\w+|\\w+_(and|with)_\\w+|gpr(32|64)sponly|fixed_regs"
              + "|sub[eo](32|64)|[dqzp]sub\\d\\w*|zsub\\w*|psub|x8sub_\\d");

  private final Map<String, PhysicalRegister> registers = byName(all(), PhysicalRegister::name);
  private final Map<String, RegisterClass> classes =
      byName(Stream.concat(CLASSES.stream(), NARROW_CLASSES.stream()), RegisterClass::name);
  private final Map<String, RegisterBank> banks =
      byName(Stream.of(GPR, FPR, CC), RegisterBank::name);
  private final Map<String, SubRegisterIndex> subRegisterIndices =
      byName(Stream.of(SUB_32, BSUB, HSUB, SSUB, DSUB), SubRegisterIndex::name);
  private final Map<String, AArch64Opcode> opcodes =
      byName(Stream.of(AArch64Opcode.values()), AArch64Opcode::name);

  private final boolean isBigEndian;

  private AArch64(boolean isBigEndian) {
    this.isBigEndian = isBigEndian;
  }

  private static <T> Map<String, T> byName(Stream<T> items, Function<T, String> name) {
    return items.collect(Collectors.toMap(name, item -> item));
  }

  @Override
  public String name() {
    return isBigEndian ? "aarch64-be" : "aarch64";
  }

  @Override
  public boolean isBigEndian() {
    return isBigEndian;
  }

  @Override
  public Type pointerType() {
    return P0;
  }

  @Override
  public boolean flushesVectorDenormals() {
    return false;
  }

  @Override
  public int unitCount() {
    return UNIT_COUNT;
  }

  @Override
  public @Nullable PhysicalRegister register(String name) {
    return registers.get(name);
  }

  @Override
  public @Nullable RegisterClass registerClass(String name) {
    return classes.get(name);
  }

  @Override
  public @Nullable RegisterBank bank(String name) {
    return banks.get(name);
  }

  @Override
  public @Nullable SubRegisterIndex subRegisterIndex(String name) {
    return subRegisterIndices.get(name);
  }

  @Override
  public @Nullable TargetOpcode opcode(String name) {
    TargetOpcode integer = opcodes.get(name);
    return integer == null ? SimdTable.named(name) : integer;
  }

  @Override
  public boolean isUnmodelled(String name) {
    return UNMODELLED.matcher(name).matches();
  }

  @Override
  public ForeignOpcode foreignOpcode(String name) {
    if (name.matches("E?RET(A[AB]|_ReallyLR)?|(AUTH_)?TCRETURN\\w*")) {
      return new ForeignOpcode(name, Trait.TERMINATOR, Trait.BARRIER, Trait.RETURN);
    }
    if (name.matches("B|BR|BRA[AB]?Z?")) {
      return new ForeignOpcode(name, Trait.TERMINATOR, Trait.BARRIER);
    }
    if (name.matches("Bcc|[CT]BN?Z[WX]")) {
      return new ForeignOpcode(name, Trait.TERMINATOR);
    }
    return name.matches("BL(R\\w*)?")
        ? new ForeignOpcode(name, Trait.CALL)
        : new ForeignOpcode(name);
  }

  @Override
  public List<PhysicalRegister> argumentRegisters(int bits) {
    return (bits <= 32 ? W : X).subList(0, ARGUMENT_REGISTERS);
  }

  @Override
  public List<PhysicalRegister> floatArgumentRegisters(int bits) {
    for (List<PhysicalRegister> view : VECTOR_VIEWS) {
      if (view.get(0).bits() == bits) {
        return view.subList(0, ARGUMENT_REGISTERS);
      }
    }
    return List.of();
  }

  @Override
  public boolean isResultRegister(PhysicalRegister register) {
    return register.role() == PhysicalRegister.Role.VALUE
        && register.encoding() < ARGUMENT_REGISTERS;
  }

  @Override
  public Instruction newReturn(List<PhysicalRegister> results) {
    Instruction exit = Instruction.of(AArch64Opcode.RET_ReallyLR, 0);
    results.forEach(exit::addImplicitUse);
    return exit;
  }
}
