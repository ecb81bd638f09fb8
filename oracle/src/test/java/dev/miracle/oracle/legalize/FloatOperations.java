package dev.miracle.oracle.legalize;

import static dev.miracle.oracle.legalize.Subject.type;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Adds one floating-point instruction to a {@link Subject}. */
final class FloatOperations {
  /** No exact reference exists for these, so there is nothing to compare. */
  private static final Set<GenericOpcode> APPROXIMATE = EnumSet.range(G_FEXP, G_FTANH);

  private static final Set<GenericOpcode> OTHERS_LEFT_OUT =
      EnumSet.of(
          G_FCONSTANT, G_FPOW, G_FPOWI, G_FATAN2, G_FSINCOS, G_FFREXP, G_INTRINSIC_FPTRUNC_ROUND);

  static final List<GenericOpcode> OPCODES =
      Stream.of(GenericOpcode.values())
          .filter(opcode -> opcode.domain() == Domain.FLOAT)
          .filter(opcode -> !APPROXIMATE.contains(opcode) && !OTHERS_LEFT_OUT.contains(opcode))
          .toList();

  private static final int[] INTEGER_WIDTHS = {1, 7, 8, 16, 24, 32, 32, 33, 64, 64, 70, 128, 136};
  private static final int CLASS_MASKS = 1024;

  private final Random random;
  private final Subject subject;
  private final int lanes;

  FloatOperations(Random random, Subject subject, int lanes) {
    this.random = random;
    this.subject = subject;
    this.lanes = lanes;
  }

  void add(GenericOpcode opcode, int bits) {
    Type real = type(lanes, bits);
    Type other = type(lanes, bits == 16 ? 32 << random.nextInt(3) : bits >> 1 + random.nextInt(2));
    other = other.element().bits() < 16 ? type(lanes, 16) : other;
    Type wide = real.bits() > other.bits() ? real : other;
    Type narrow = wide == real ? other : real;
    switch (opcode.form()) {
      case UNARY -> subject.define(opcode, real, subject.real(real));
      case BINARY -> subject.define(opcode, real, subject.real(real), subject.real(real));
      case TERNARY ->
          subject.define(opcode, real, subject.real(real), subject.real(real), subject.real(real));
      case MIXED_BINARY -> subject.define(opcode, real, subject.real(real), second(opcode, other));
      case TWO_RESULTS -> subject.define(opcode, List.of(real, real), subject.real(real));
      case FLOAT_COMPARE -> {
        FloatPredicate predicate =
            FloatPredicate.values()[random.nextInt(FloatPredicate.values().length)];
        subject.define(opcode, integer(), predicate, subject.real(real), subject.real(real));
      }
      case CONVERT_WITH_IMMEDIATE ->
          subject.define(
              opcode,
              type(lanes, 1),
              subject.real(real),
              Immediate.of(random.nextInt(CLASS_MASKS)));
      case EXTEND -> subject.define(opcode, wide, subject.real(narrow));
      case TRUNCATE -> subject.define(opcode, narrow, subject.real(wide));
      case CONVERT -> {
        if (opcode == G_SITOFP || opcode == G_UITOFP) {
          subject.define(opcode, real, subject.value(integer()));
        } else {
          subject.define(opcode, integer(), subject.real(real));
        }
      }
      default -> throw new AssertionError("no test for " + opcode);
    }
  }

  private VirtualRegister second(GenericOpcode opcode, Type otherFormat) {
    return opcode == G_FCOPYSIGN ? subject.real(otherFormat) : subject.value(integer());
  }

  private Type integer() {
    return type(lanes, INTEGER_WIDTHS[random.nextInt(INTEGER_WIDTHS.length)]);
  }
}
