package dev.miracle.selector.mir.verify;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Intrinsic;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.SubRegisterIndex;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;

/** The rules of copies, constants, casts, and arithmetic that works lane by lane. */
final class ScalarRules {
  private static final int ALL_FLOAT_CLASSES = 0x3FF;

  private ScalarRules() {}

  static void addTo(RuleTable table) {
    table.add(ScalarRules::copy, COPY);
    table.add(ScalarRules::subregisterInsert, Form.SUBREGISTER_INSERT);
    table.add(ScalarRules::genericPhi, G_PHI);
    table.add(ScalarRules::constant, G_CONSTANT, G_FCONSTANT);
    table.add(ScalarRules::extensionHint, G_ASSERT_ZEXT, G_ASSERT_SEXT);
    table.add(ScalarRules::alignmentHint, G_ASSERT_ALIGN);
    table.add(ScalarRules::extendsInPlace, G_SEXT_INREG);
    table.add(s -> s.requireSameLanes(0, 1), Form.COUNT, Form.OVERFLOW, Form.CARRY);
    table.add(ScalarRules::shift, G_SHL, G_LSHR, G_ASHR, G_ROTL, G_ROTR);
    table.add(ScalarRules::resize, Form.EXTEND, Form.TRUNCATE);
    table.add(ScalarRules::compare, Form.COMPARE, Form.FLOAT_COMPARE);
    table.add(ScalarRules::threeWayCompare, Form.THREE_WAY);
    table.add(ScalarRules::select, G_SELECT);
    table.add(ScalarRules::bitcast, G_BITCAST);
    table.add(ScalarRules::pointerCast, G_INTTOPTR, G_PTRTOINT, G_ADDRSPACE_CAST);
    table.add(ScalarRules::extract, G_EXTRACT);
    table.add(ScalarRules::insert, G_INSERT);
    table.add(ScalarRules::floatClass, G_IS_FPCLASS);
    table.add(ScalarRules::roundToInteger, G_LROUND, G_LLROUND);
    table.add(
        s -> s.forbid(s.type(0).isVector(), "Bitfield extraction is not supported on vectors"),
        Form.BIT_FIELD);
    table.add(
        s ->
            s.requireOfOpcode(
                s.type(0).element().bits() % 16 == 0, "size must be a multiple of 16 bits"),
        G_BSWAP);
    table.add(
        s ->
            s.forbid(
                s.type(0).element().isPointer(),
                "Generic smin/smax/umin/umax does not support pointer operands"),
        G_SMIN,
        G_SMAX,
        G_UMIN,
        G_UMAX);
    table.add(
        ScalarRules::intrinsic,
        G_INTRINSIC,
        G_INTRINSIC_W_SIDE_EFFECTS,
        G_INTRINSIC_CONVERGENT,
        G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS);
    table.add(ScalarRules::sanitizerTrap, G_UBSANTRAP);
  }

  private static void copy(Subject s) {
    Type to = s.type(0);
    Type from = s.type(1);
    if (to != Type.NONE && from != Type.NONE) {
      s.require(to == from, "Copy Instruction is illegal with mismatching types");
    } else if (to != from
        && !to.isScalable()
        && !from.isScalable()
        && s.operand(0) instanceof Register target
        && s.operand(1) instanceof Register source) {
      s.require(
          target.bits() == source.bits() || target.bits() == 0 || source.bits() == 0,
          "Copy Instruction is illegal with mismatching sizes");
    }
  }

  private static void subregisterInsert(Subject s) {
    s.require(
        s.instruction().opcode() == SUBREG_TO_REG ? s.isImmediate(1) : s.isRegister(1),
        "Unexpected kind of first source operand");
    s.require(
        s.operand(3) instanceof SubRegisterIndex || s.isImmediate(3),
        "Expected a subregister index operand.");
  }

  private static void genericPhi(Subject s) {
    for (int i = 1; i < s.count(); i++) {
      s.forbid(
          s.isRegister(i) && s.type(i) != s.type(0),
          "Generic Instruction G_PHI has operands with incompatible/missing types");
    }
  }

  private static void constant(Subject s) {
    s.forbid(s.type(0).isVector(), "Instruction cannot use a vector result type");
    if (s.instruction().opcode() == G_CONSTANT) {
      s.forbid(
          s.operand(1) instanceof IntConstant value && value.bits() != s.type(0).bits(),
          "inconsistent constant size");
    } else {
      s.forbid(
          s.operand(1) instanceof FloatConstant value && value.bits() != s.type(0).bits(),
          "inconsistent constant size");
    }
  }

  private static boolean extendsInPlace(Subject s) {
    return s.requireOfOpcode(s.isImmediate(2), "expects an immediate operand #2")
        && s.requireOfOpcode(s.immediate(2) > 0, "size must be >= 1")
        && s.requireOfOpcode(
            s.immediate(2) < s.type(1).element().bits(), "size must be less than source bit width");
  }

  private static void extensionHint(Subject s) {
    if (extendsInPlace(s)
        && s.operand(0) instanceof VirtualRegister to
        && s.operand(1) instanceof VirtualRegister from
        && s.requireOfOpcode(
            to.bank() == null || to.bank() == from.bank(), "cannot change register bank")) {
      s.requireOfOpcode(
          to.registerClass() == null || to.registerClass() == from.registerClass(),
          "source and destination register classes must match");
    }
  }

  private static void alignmentHint(Subject s) {
    s.forbid(s.isImmediate(2) && s.immediate(2) < 1, "alignment immediate must be >= 1");
  }

  private static void shift(Subject s) {
    s.require(
        s.type(1).isVector() == s.type(2).isVector(),
        "Shifts and rotates require operands to be either all scalars or all vectors");
  }

  private static void resize(Subject s) {
    Type to = s.type(0).element();
    Type from = s.type(1).element();
    s.forbid(
        to.isPointer() || from.isPointer(), "Generic extend/truncate can not operate on pointers");
    s.requireSameLanes(0, 1);
    if (((GenericOpcode) s.instruction().opcode()).form() == Form.EXTEND) {
      s.require(
          to.bits() > from.bits(), "Generic extend has destination type no larger than source");
    } else {
      s.require(
          to.bits() < from.bits(), "Generic truncate has destination type no smaller than source");
    }
  }

  private static void compare(Subject s) {
    s.require(s.haveSameLanes(0, 2), "Generic vector icmp/fcmp must preserve number of lanes");
  }

  private static void threeWayCompare(Subject s) {
    if (s.forbid(
            s.type(1).element().isPointer(),
            "Generic scmp/ucmp does not support pointers as operands")
        && s.forbid(
            s.type(0).element().isPointer(),
            "Generic scmp/ucmp does not support pointers as a result")
        && s.require(s.type(0).element().bits() >= 2, "Result type must be at least 2 bits wide")) {
      s.require(s.haveSameLanes(0, 1), "Generic vector scmp/ucmp must preserve number of lanes");
    }
  }

  private static void select(Subject s) {
    if (s.type(1).isVector()) {
      s.requireSameLanes(0, 1);
    }
  }

  private static void bitcast(Subject s) {
    s.require(
        s.type(0).isPointer() == s.type(1).isPointer(),
        "bitcast cannot convert between pointers and other types");
    s.require(
        s.type(0).bits() == s.type(1).bits() && s.type(0).isScalable() == s.type(1).isScalable(),
        "bitcast sizes must match");
    s.require(s.type(0) != s.type(1), "bitcast must change the type");
  }

  private static void pointerCast(Subject s) {
    Type to = s.type(0).element();
    Type from = s.type(1).element();
    s.requireSameLanes(0, 1);
    if (s.instruction().opcode() == G_INTTOPTR) {
      s.require(to.isPointer(), "inttoptr result type must be a pointer");
      s.forbid(from.isPointer(), "inttoptr source type must not be a pointer");
    } else if (s.instruction().opcode() == G_PTRTOINT) {
      s.require(from.isPointer(), "ptrtoint source type must be a pointer");
      s.forbid(to.isPointer(), "ptrtoint result type must not be a pointer");
    } else if (s.require(
        to.isPointer() && from.isPointer(), "addrspacecast types must be pointers")) {
      s.require(
          to.addressSpace() != from.addressSpace(),
          "addrspacecast must convert different address spaces");
    }
  }

  private static void extract(Subject s) {
    if (s.require(s.isRegister(1), "extract source must be a register")
        && s.require(s.isImmediate(2), "extract offset must be a constant")) {
      s.require(s.type(1).bits() != s.type(0).bits(), "extract source must be larger than result");
      s.require(
          s.isImmediateUpTo(2, s.type(1).bits() - s.type(0).bits()),
          "extract reads past end of register");
    }
  }

  private static void insert(Subject s) {
    if (s.require(s.isRegister(2), "insert source must be a register")
        && s.require(s.isImmediate(3), "insert offset must be a constant")) {
      s.require(
          s.type(2).bits() < s.type(0).bits(), "inserted size must be smaller than total register");
      s.require(
          s.isImmediateUpTo(3, s.type(0).bits() - s.type(2).bits()),
          "insert writes past end of register");
    }
  }

  private static void floatClass(Subject s) {
    if (s.require(
            s.type(0).element().isScalar(), "Destination must be a scalar or vector of scalars")
        && s.require(s.type(1).element().isScalar(), "Source must be a scalar or vector of scalars")
        && s.require(
            s.isImmediate(2), "floating-point class set (operand 2) must be an immediate")) {
      s.requireSameLanes(0, 1);
      s.require(
          s.isImmediateUpTo(2, ALL_FLOAT_CLASSES),
          "Incorrect floating-point class set (operand 2)");
    }
  }

  private static void roundToInteger(Subject s) {
    if (s.forbid(s.type(1).isPointer(), "Source operand must not be a pointer type")
        && s.forbid(s.type(0).isPointer(), "Destination operand must not be a pointer type")
        && s.forbid(
            s.type(1).isScalar() && !s.type(0).isScalar(),
            "All register operands must have scalar types")) {
      s.requireSameLanes(0, 1);
    }
  }

  private static void intrinsic(Subject s) {
    int first = s.instruction().defCount();
    s.require(
        first < s.count() && s.operand(first) instanceof Intrinsic,
        "G_INTRINSIC first src operand must be an intrinsic ID");
  }

  private static void sanitizerTrap(Subject s) {
    s.forbid(s.isRegister(0), "Expected a non-register operand.");
    if (s.require(s.isImmediate(0), "Crash kind must be an immediate")) {
      s.require(s.immediate(0) == (byte) s.immediate(0), "Crash kind must be 8 bit wide");
    }
  }
}
