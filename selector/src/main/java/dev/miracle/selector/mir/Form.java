package dev.miracle.selector.mir;

/**
 * The operands that a family of generic opcodes shares.
 *
 * <p>A signature is {@code defs=uses}, one character an operand. A digit is a register, and equal
 * digits have equal types. {@code i} is an immediate, {@code c} an integer and {@code f} a float
 * constant, {@code p} an integer and {@code q} a float predicate, {@code m} a shuffle mask, {@code
 * b} a block, {@code a} an amount (a register or an immediate, by release), {@code r} a register of
 * any type or none, and {@code ?} anything. A final {@code *} allows more operands.
 */
public enum Form {
  NULLARY("0="),
  CONSTANT("0=c"),
  UNARY("0=0"),
  COUNT("0=1"),
  BINARY("0=00"),
  SHIFT("0=01"),
  FUNNEL_SHIFT("0=001"),
  OVERFLOW("01=00"),
  CARRY("01=001"),
  DIVREM("00=00"),
  FIXED_POINT("0=00i"),
  COMPARE("0=p11"),
  THREE_WAY("0=11"),
  SELECT("0=100"),
  EXTEND("0=1"),
  TRUNCATE("0=1"),
  CAST("0=1"),
  WITH_IMMEDIATE("0=0i"),
  BIT_FIELD("0=011"),
  EXTRACT("0=1i"),
  INSERT("0=01i"),
  MERGE("0=1*"),
  UNMERGE("0=1*"),
  POINTER_ARITHMETIC("0=01"),
  ADDRESS("0=?"),
  LOAD("0=1"),
  STORE("=01"),
  INDEXED_LOAD("01=12i"),
  INDEXED_STORE("0=102i"),
  PHI("0=*"),
  BRANCH("=b"),
  CONDITIONAL_BRANCH("=0b"),
  TERNARY("0=000"),
  MIXED_BINARY("0=01"),
  MIXED_TERNARY("0=123"),
  CONVERTING_BINARY("0=11"),
  TWO_RESULTS("00=0"),
  FRACTION_AND_EXPONENT("01=0"),
  FLOAT_CONSTANT("0=f"),
  FLOAT_COMPARE("0=q11"),
  CONVERT("0=1"),
  CONVERT_WITH_IMMEDIATE("0=1i"),
  SPLAT("0=1"),
  EXTRACT_LANE("0=12"),
  INSERT_LANE("0=012"),
  DUPLICATE_LANE("0=12"),
  SHUFFLE("0=11m"),
  COMPRESS("0=010"),
  REDUCE("0=1"),
  ORDERED_REDUCE("0=12"),
  UNARY_WITH_AMOUNT("0=0a"),
  BINARY_WITH_AMOUNT("0=00a"),
  MASKED_LOAD("0=120"),
  MASKED_STORE("=012"),
  INDEXED_MASKED_LOAD("01=12i30"),
  INDEXED_MASKED_STORE("0=102i3"),
  ATOMIC_UPDATE("0=10"),
  COMPARE_EXCHANGE("0=100"),
  COMPARE_EXCHANGE_WITH_SUCCESS("01=200"),
  FENCE("=ii"),
  PREFETCH("=0iii"),
  BULK_MEMORY("=012i"),
  INLINE_BULK_MEMORY("=012"),
  ZERO_MEMORY("=01i"),
  SIGNED_ADDRESS("0=?i1i"),
  LOW_ADDRESS("0=1?"),
  READ_REGISTER("0=?"),
  WRITE_REGISTER("=?0"),
  TABLE_BRANCH("=0?1"),
  CONSUME("=0"),
  IMMEDIATE_ONLY("=i"),
  NO_OPERANDS("="),
  COPY("r=r"),
  UNTYPED_NULLARY("r="),
  UNTYPED_PHI("r=*"),
  SUBREGISTER_INSERT("r=?r?"),
  UNCHECKED("=*");

  private final String slots;
  private final int defCount;
  private final boolean variadic;

  Form(String signature) {
    slots = signature.replaceAll("[=*]", "");
    defCount = signature.indexOf('=');
    variadic = signature.endsWith("*");
  }

  /** The least number of defs; only {@link #UNMERGE} and {@link #UNCHECKED} have more. */
  public int defCount() {
    return defCount;
  }

  /** The least number of explicit operands, defs included. */
  public int operandCount() {
    return slots.length();
  }

  public boolean isVariadic() {
    return variadic;
  }

  /** The signature's character for operand {@code index}. */
  public char slot(int index) {
    return slots.charAt(index);
  }

  /** The type index of operand {@code index}, or -1 where it is no typed register. */
  public int typeIndex(int index) {
    return Character.digit(slot(index), 10);
  }
}
