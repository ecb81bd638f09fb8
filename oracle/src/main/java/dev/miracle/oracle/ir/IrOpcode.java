package dev.miracle.oracle.ir;

import java.util.Locale;

/** An instruction's keyword. The comments give its operands, and its {@link IrDetail} if any. */
public enum IrOpcode {
  ADD(Kind.INTEGER),
  SUB(Kind.INTEGER),
  MUL(Kind.INTEGER),
  UDIV(Kind.INTEGER),
  SDIV(Kind.INTEGER),
  UREM(Kind.INTEGER),
  SREM(Kind.INTEGER),
  SHL(Kind.INTEGER),
  LSHR(Kind.INTEGER),
  ASHR(Kind.INTEGER),
  AND(Kind.INTEGER),
  OR(Kind.INTEGER),
  XOR(Kind.INTEGER),
  FADD(Kind.FLOAT),
  FSUB(Kind.FLOAT),
  FMUL(Kind.FLOAT),
  FDIV(Kind.FLOAT),
  FREM(Kind.FLOAT),
  TRUNC(Kind.CAST),
  ZEXT(Kind.CAST),
  SEXT(Kind.CAST),
  FPTRUNC(Kind.CAST),
  FPEXT(Kind.CAST),
  FPTOUI(Kind.CAST),
  FPTOSI(Kind.CAST),
  UITOFP(Kind.CAST),
  SITOFP(Kind.CAST),
  PTRTOINT(Kind.CAST),
  PTRTOADDR(Kind.CAST),
  INTTOPTR(Kind.CAST),
  BITCAST(Kind.CAST),
  ADDRSPACECAST(Kind.CAST),
  FNEG(Kind.OTHER),
  FREEZE(Kind.OTHER),
  /** Two values; Predicate. */
  ICMP(Kind.OTHER),
  FCMP(Kind.OTHER),
  SELECT(Kind.OTHER),
  /** A value for each label. */
  PHI(Kind.OTHER),
  EXTRACTELEMENT(Kind.OTHER),
  INSERTELEMENT(Kind.OTHER),
  /** Two vectors and the constant mask. */
  SHUFFLEVECTOR(Kind.OTHER),
  /** The aggregate; Indices. */
  EXTRACTVALUE(Kind.OTHER),
  /** The aggregate and the member; Indices. */
  INSERTVALUE(Kind.OTHER),
  /** The base and the indices; SourceType. */
  GETELEMENTPTR(Kind.OTHER),
  /** The count, if it is written; Allocation. */
  ALLOCA(Kind.MEMORY),
  /** The address; Access. */
  LOAD(Kind.MEMORY),
  /** The value and the address; Access. */
  STORE(Kind.MEMORY),
  /** The address and the value; Access. */
  ATOMICRMW(Kind.MEMORY),
  /** The address, the expected value and the new one; Access. */
  CMPXCHG(Kind.MEMORY),
  /** Nothing; Access. */
  FENCE(Kind.MEMORY),
  /** The address of the list. */
  VA_ARG(Kind.MEMORY),
  /** The callee, then the arguments; Call. */
  CALL(Kind.MEMORY),
  /** The result, if there is one. */
  RET(Kind.TERMINATOR),
  /** One label, or a condition and two. */
  BR(Kind.TERMINATOR),
  /** The value, then a constant for each label after the first, which is the default. */
  SWITCH(Kind.TERMINATOR),
  /** The address. */
  INDIRECTBR(Kind.TERMINATOR),
  UNREACHABLE(Kind.TERMINATOR);

  /** The first two are the binary operators. {@code MEMORY} stands for all that has effects. */
  public enum Kind {
    INTEGER,
    FLOAT,
    CAST,
    OTHER,
    MEMORY,
    TERMINATOR
  }

  private final Kind kind;
  private final String spelling = name().toLowerCase(Locale.ROOT);

  IrOpcode(Kind kind) {
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  public String spelling() {
    return spelling;
  }
}
