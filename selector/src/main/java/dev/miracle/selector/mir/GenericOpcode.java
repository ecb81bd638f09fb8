package dev.miracle.selector.mir;

import static dev.miracle.selector.mir.Flag.*;
import static dev.miracle.selector.mir.Form.*;
import static dev.miracle.selector.mir.Trait.*;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The opcode table: every target-independent opcode with its form, traits and poison flags. */
public enum GenericOpcode implements Opcode {
  COPY(Form.COPY),
  PHI(UNTYPED_PHI),
  IMPLICIT_DEF(UNTYPED_NULLARY),
  SUBREG_TO_REG(SUBREGISTER_INSERT),
  INSERT_SUBREG(SUBREGISTER_INSERT),

  G_IMPLICIT_DEF(NULLARY),
  G_CONSTANT(CONSTANT),
  G_FREEZE(UNARY),
  G_CONSTANT_FOLD_BARRIER(UNARY),
  G_ASSERT_ZEXT(WITH_IMMEDIATE, HINT),
  G_ASSERT_SEXT(WITH_IMMEDIATE, HINT),
  G_ASSERT_ALIGN(WITH_IMMEDIATE, HINT),

  G_ADD(BINARY, COMMUTATIVE, NUW, NSW),
  G_SUB(BINARY, NUW, NSW),
  G_MUL(BINARY, COMMUTATIVE, NUW, NSW),
  G_SDIV(BINARY, EXACT),
  G_UDIV(BINARY, EXACT),
  G_SREM(BINARY),
  G_UREM(BINARY),
  G_SDIVREM(DIVREM),
  G_UDIVREM(DIVREM),
  G_AND(BINARY, COMMUTATIVE),
  G_OR(BINARY, COMMUTATIVE, DISJOINT),
  G_XOR(BINARY, COMMUTATIVE),
  G_SMULH(BINARY, COMMUTATIVE),
  G_UMULH(BINARY, COMMUTATIVE),
  G_SMIN(BINARY, COMMUTATIVE),
  G_SMAX(BINARY, COMMUTATIVE),
  G_UMIN(BINARY, COMMUTATIVE),
  G_UMAX(BINARY, COMMUTATIVE),
  G_ABS(UNARY),
  G_ABDS(BINARY, COMMUTATIVE),
  G_ABDU(BINARY, COMMUTATIVE),

  G_UADDO(OVERFLOW, COMMUTATIVE),
  G_SADDO(OVERFLOW, COMMUTATIVE),
  G_USUBO(OVERFLOW),
  G_SSUBO(OVERFLOW),
  G_UMULO(OVERFLOW, COMMUTATIVE),
  G_SMULO(OVERFLOW, COMMUTATIVE),
  G_UADDE(CARRY, COMMUTATIVE),
  G_SADDE(CARRY, COMMUTATIVE),
  G_USUBE(CARRY),
  G_SSUBE(CARRY),
  G_UADDSAT(BINARY, COMMUTATIVE),
  G_SADDSAT(BINARY, COMMUTATIVE),
  G_USUBSAT(BINARY),
  G_SSUBSAT(BINARY),
  G_USHLSAT(SHIFT),
  G_SSHLSAT(SHIFT),
  G_SMULFIX(FIXED_POINT, COMMUTATIVE),
  G_UMULFIX(FIXED_POINT, COMMUTATIVE),
  G_SMULFIXSAT(FIXED_POINT, COMMUTATIVE),
  G_UMULFIXSAT(FIXED_POINT, COMMUTATIVE),
  G_SDIVFIX(FIXED_POINT),
  G_UDIVFIX(FIXED_POINT),
  G_SDIVFIXSAT(FIXED_POINT),
  G_UDIVFIXSAT(FIXED_POINT),

  G_SHL(SHIFT, NUW, NSW),
  G_LSHR(SHIFT, EXACT),
  G_ASHR(SHIFT, EXACT),
  G_ROTL(SHIFT),
  G_ROTR(SHIFT),
  G_FSHL(FUNNEL_SHIFT),
  G_FSHR(FUNNEL_SHIFT),
  G_CTLZ(COUNT),
  G_CTLZ_ZERO_UNDEF(COUNT),
  G_CTTZ(COUNT),
  G_CTTZ_ZERO_UNDEF(COUNT),
  G_CTPOP(COUNT),
  G_BSWAP(UNARY),
  G_BITREVERSE(UNARY),
  G_SBFX(BIT_FIELD),
  G_UBFX(BIT_FIELD),

  G_ICMP(COMPARE, SAMESIGN),
  G_SCMP(THREE_WAY),
  G_UCMP(THREE_WAY),
  G_SELECT(SELECT),

  G_ANYEXT(EXTEND),
  G_ZEXT(EXTEND, NNEG),
  G_SEXT(EXTEND),
  G_TRUNC(TRUNCATE, NUW, NSW),
  G_TRUNC_SSAT_S(TRUNCATE),
  G_TRUNC_SSAT_U(TRUNCATE),
  G_TRUNC_USAT_U(TRUNCATE),
  G_SEXT_INREG(WITH_IMMEDIATE),
  G_MERGE_VALUES(MERGE),
  G_UNMERGE_VALUES(UNMERGE),
  G_EXTRACT(EXTRACT),
  G_INSERT(INSERT),
  G_BITCAST(CAST),

  G_PTRTOINT(CAST),
  G_INTTOPTR(CAST),
  G_ADDRSPACE_CAST(CAST),
  G_PTR_ADD(POINTER_ARITHMETIC, NUW, NUSW, INBOUNDS),
  G_PTRMASK(POINTER_ARITHMETIC),
  G_FRAME_INDEX(ADDRESS),
  G_LOAD(LOAD, LOADS),
  G_ZEXTLOAD(LOAD, LOADS),
  G_SEXTLOAD(LOAD, LOADS),
  G_STORE(STORE, STORES),
  G_INDEXED_LOAD(INDEXED_LOAD, LOADS),
  G_INDEXED_ZEXTLOAD(INDEXED_LOAD, LOADS),
  G_INDEXED_SEXTLOAD(INDEXED_LOAD, LOADS),
  G_INDEXED_STORE(INDEXED_STORE, STORES),

  G_PHI(Form.PHI),
  G_BR(BRANCH, TERMINATOR, BARRIER),
  G_BRCOND(CONDITIONAL_BRANCH, TERMINATOR);

  private static final Map<String, GenericOpcode> BY_NAME =
      Arrays.stream(values()).collect(Collectors.toMap(GenericOpcode::name, opcode -> opcode));

  private final Form form;
  private final int traits;
  private final int poisonFlags;

  GenericOpcode(Form form, Enum<?>... facts) {
    int traitMask = name().startsWith("G_") ? GENERIC.mask() : 0;
    int flagMask = 0;
    for (Enum<?> fact : facts) {
      if (fact instanceof Trait trait) {
        traitMask |= trait.mask();
      } else {
        flagMask |= ((Flag) fact).mask();
      }
    }
    this.form = form;
    this.traits = traitMask;
    this.poisonFlags = flagMask;
  }

  public static @Nullable GenericOpcode named(String name) {
    return BY_NAME.get(name);
  }

  public Form form() {
    return form;
  }

  @Override
  public int traits() {
    return traits;
  }

  /** The {@link Flag#mask}s of the promises that this opcode can make. */
  public int poisonFlags() {
    return poisonFlags;
  }
}
