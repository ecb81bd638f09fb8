package dev.miracle.selector.legalize;

import static dev.miracle.selector.legalize.Widths.laneBits;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Carries out an operation on a wider type, in whose low bits the result then lies. */
final class Widening {
  @FunctionalInterface
  private interface Recipe {
    void apply(Emitter e, Instruction instruction, Type wide);
  }

  /** The opcodes that are worth computing in wider lanes. */
  private static final Set<GenericOpcode> FOR_VECTORS =
      EnumSet.of(
          G_ADD,
          G_SUB,
          G_MUL,
          G_AND,
          G_OR,
          G_XOR,
          G_SHL,
          G_LSHR,
          G_ASHR,
          G_SELECT,
          G_ICMP,
          G_SEXT_INREG,
          G_SMIN,
          G_SMAX,
          G_UMIN,
          G_UMAX,
          G_ABS,
          G_ABDS,
          G_ABDU,
          G_SCMP,
          G_UCMP,
          G_UADDO,
          G_SADDO,
          G_USUBO,
          G_SSUBO,
          G_UADDSAT,
          G_SADDSAT,
          G_USUBSAT,
          G_SSUBSAT,
          G_SMULH,
          G_UMULH,
          G_BSWAP,
          G_BITREVERSE,
          G_CTLZ,
          G_CTLZ_ZERO_UNDEF,
          G_CTTZ,
          G_CTTZ_ZERO_UNDEF,
          G_CTPOP,
          G_UAVGFLOOR,
          G_UAVGCEIL,
          G_SAVGFLOOR,
          G_SAVGCEIL);

  /** The opcodes that take more than extending the operands and truncating the results. */
  private static final Map<GenericOpcode, Recipe> RECIPES = new EnumMap<>(GenericOpcode.class);

  static {
    recipe(Widening::constant, G_CONSTANT);
    recipe(Widening::compare, G_ICMP);
    recipe(Widening::rightShift, G_LSHR, G_ASHR);
    recipe(Widening::reverse, G_BSWAP, G_BITREVERSE);
    recipe(Widening::overflow, G_UADDO, G_SADDO, G_USUBO, G_SSUBO);
    recipe(Widening::overflow, G_UADDE, G_SADDE, G_USUBE, G_SSUBE);
    recipe(Saturation::widenAddOrSubtract, G_UADDSAT, G_SADDSAT, G_SSUBSAT);
    recipe(Products::widenHigh, G_SMULH, G_UMULH);
    recipe(BitCounts::widenLeading, G_CTLZ, G_CTLZ_ZERO_UNDEF);
    recipe(BitCounts::widenTrailing, G_CTTZ, G_CTTZ_ZERO_UNDEF);
  }

  private Widening() {}

  private static void recipe(Recipe recipe, GenericOpcode... opcodes) {
    for (GenericOpcode opcode : opcodes) {
      RECIPES.put(opcode, recipe);
    }
  }

  static boolean suitsVectors(Instruction instruction) {
    return FOR_VECTORS.contains((GenericOpcode) instruction.opcode());
  }

  static void widen(Emitter e, Instruction instruction, int typeIndex, Type wide) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    dropPromises(instruction);
    Recipe recipe = RECIPES.get(opcode);
    if (recipe != null) {
      recipe.apply(e, instruction, wide);
    } else {
      GenericOpcode kind =
          opcode.has(OpcodeFact.IGNORES_HIGH_BITS) ? G_ANYEXT : Signedness.extension(instruction);
      retype(e, instruction, typeIndex, wide, kind);
    }
  }

  /** Truncation is safe here: the bits that it drops make the result poison, or do not matter. */
  static void convert(Emitter e, Instruction instruction, Rule rule) {
    boolean isOffset = instruction.opcode() == G_PTR_ADD || MemoryAccesses.isIndexed(instruction);
    if (isOffset) {
      dropPromises(instruction);
    }
    Type type = rule.type().apply(instruction);
    retype(e, instruction, rule.typeIndex(), type, isOffset ? G_SEXT : G_ZEXT);
  }

  private static void dropPromises(Instruction instruction) {
    GenericOpcode opcode = (GenericOpcode) instruction.opcode();
    instruction.setFlags(instruction.flags() & ~opcode.poisonFlags());
    if (opcode.is(Trait.LOADS)) {
      MemoryAccesses.dropRange(instruction);
    }
  }

  private static void retype(
      Emitter e, Instruction instruction, int typeIndex, Type type, GenericOpcode kind) {
    Form form = ((GenericOpcode) instruction.opcode()).form();
    int defs = form.defCount();
    VirtualRegister[] originals = new VirtualRegister[defs];
    VirtualRegister[] retyped = new VirtualRegister[defs];
    for (int i = 0; i < form.operandCount(); i++) {
      if (form.typeIndex(i) == typeIndex && i < defs) {
        originals[i] = instruction.register(i);
        retyped[i] = e.function().newRegister(type);
        instruction.setOperand(i, retyped[i]);
      } else if (form.typeIndex(i) == typeIndex) {
        instruction.setOperand(i, e.resize(kind, type, instruction.register(i)));
      }
    }
    e.legalize(instruction);
    for (int i = 0; i < defs; i++) {
      if (originals[i] != null) {
        e.define(originals[i], e.values().resolve(retyped[i]));
      }
    }
  }

  /** Small negative numbers stay cheap, and a true boolean stays 1. */
  private static void constant(Emitter e, Instruction instruction, Type wide) {
    IntConstant value = (IntConstant) instruction.operand(1);
    e.finish(
        instruction,
        value.fitsLong()
            ? e.constant(wide, value.bits() == 1 ? value.unsigned() : value.signed())
            : e.constant(wide, value.bigSigned()));
  }

  /** Sign extension keeps the unsigned order too, so it serves wherever it is free. */
  private static void compare(Emitter e, Instruction instruction, Type wide) {
    boolean signed =
        ((IntPredicate) instruction.operand(1)).isSigned()
            || (isFree(e, G_SEXT, instruction.register(2))
                && isFree(e, G_SEXT, instruction.register(3))
                && !isFree(e, G_ZEXT, instruction.register(2)));
    retype(e, instruction, 1, wide, signed ? G_SEXT : G_ZEXT);
  }

  private static boolean isFree(Emitter e, GenericOpcode kind, VirtualRegister value) {
    if (value.type().isVector()) {
      return false;
    }
    VirtualRegister[] parts = e.parts(value);
    VirtualRegister top = parts[parts.length - 1];
    return Definitions.constant(top) != null
        || e.facts().isExtended(kind, top, value.bits() % top.bits());
  }

  /** By a constant, extending and shifting are one bit-field extraction. */
  private static void rightShift(Emitter e, Instruction instruction, Type wide) {
    VirtualRegister value = instruction.register(1);
    GenericOpcode kind = Signedness.extension(instruction);
    int amount = Shifts.constantAmount(e, instruction);
    if (amount <= 0 || !e.types().holds(wide) || isFree(e, kind, value)) {
      retype(e, instruction, 0, wide, kind);
      return;
    }
    e.finish(
        instruction,
        e.emit(
            kind == G_SEXT ? G_SBFX : G_UBFX,
            wide,
            e.resize(G_ANYEXT, wide, value),
            e.constant(wide, amount),
            e.constant(wide, value.bits() - amount)));
  }

  private static void reverse(Emitter e, Instruction instruction, Type wide) {
    VirtualRegister value = instruction.register(1);
    VirtualRegister reversed =
        e.unary((GenericOpcode) instruction.opcode(), e.resize(G_ANYEXT, wide, value));
    e.finish(instruction, e.shift(G_LSHR, reversed, laneBits(wide) - laneBits(value)));
  }

  /** One spare bit holds the exact sum, which overflowed if it is not its own extension. */
  private static void overflow(Emitter e, Instruction instruction, Type wide) {
    GenericOpcode kind = Signedness.extension(instruction);
    GenericOpcode opcode = Signedness.subtracts(instruction) ? G_SUB : G_ADD;
    VirtualRegister left = e.resize(kind, wide, e.stable(instruction, 2));
    VirtualRegister exact = e.binary(opcode, left, e.resize(kind, wide, e.stable(instruction, 3)));
    if (((GenericOpcode) instruction.opcode()).form() == Form.CARRY) {
      exact = e.binary(opcode, exact, e.resize(G_ZEXT, wide, e.stable(instruction, 4)));
    }
    Arithmetic.finishChecked(e, instruction, exact);
  }
}
