package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_COMPARISON_FOR_CONDITION;
import static dev.miracle.fuzz.generate.Chance.IR_CONSTANT_OPERAND;
import static dev.miracle.fuzz.generate.Chance.IR_CONVERTED_OPERAND;
import static dev.miracle.fuzz.generate.Chance.IR_NESTED_OPERATION;
import static dev.miracle.fuzz.generate.Chance.IR_NEW_ARGUMENT;
import static dev.miracle.fuzz.generate.Chance.IR_REUSED_OPERAND;
import static dev.miracle.fuzz.generate.Chance.IR_UNDEFINED_OPERAND;
import static dev.miracle.fuzz.generate.Chance.IR_UNUSED_OPERAND;
import static dev.miracle.fuzz.generate.ir.IrTypes.isBoolean;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.Chance;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One function as it is written: what every family of steps and operations works on. */
final class FunctionDraft {
  private static final int DEEPEST_OPERAND = 3;

  final ModuleDraft module;
  final IrGeneratorConfig config;
  final ByteChoices choices;
  final IrTypePicker types;
  final IrConstants constants;
  final String name;
  final Prototype prototype;
  final BodyWriter body;
  final GuardedArithmetic arithmetic;
  final Regions regions;

  /** How many branches and loops enclose the current block. */
  int nesting;

  private int depth;

  FunctionDraft(ModuleDraft module, String name, Prototype prototype, String valuePrefix) {
    this.module = module;
    this.name = name;
    this.prototype = prototype;
    config = module.config;
    choices = module.choices;
    types = module.types;
    constants = module.constants;
    body = new BodyWriter(valuePrefix);
    arithmetic = new GuardedArithmetic(module, body);
    regions = new Regions(module, prototype);
  }

  boolean chance(Chance chance) {
    return choices.chance(chance);
  }

  /** Whether an operand may be the result of further operations. */
  boolean mayNest() {
    return depth < DEEPEST_OPERAND;
  }

  /** The result of a new operation. */
  IrValue operation(IrType type) {
    depth++;
    IrValue result = Families.operation(this, type);
    depth--;
    return result;
  }

  /** Sometimes a constant. */
  IrValue operand(IrType type) {
    if (module.maySkipGuards && chance(IR_UNDEFINED_OPERAND)) {
      return constants.undefined(type);
    }
    return chance(IR_CONSTANT_OPERAND) ? constants.any(type) : value(type);
  }

  /** A value that depends on the input, if there is one. It counts as used from now on. */
  IrValue value(IrType type) {
    IrValue value = type.isAggregate() ? Aggregates.build(this, type) : find(type);
    body.markUsed(value);
    return value;
  }

  IrValue condition() {
    return value(IrType.I1);
  }

  private IrValue find(IrType type) {
    List<IrValue> ofType = body.available(value -> value.type().equals(type));
    for (int i = ofType.size() - 1; i >= 0; i--) {
      if (body.isUnused(ofType.get(i)) && chance(IR_UNUSED_OPERAND)) {
        return ofType.get(i);
      }
    }
    if (mayNest() && chance(isBoolean(type) ? IR_COMPARISON_FOR_CONDITION : IR_NESTED_OPERATION)) {
      return operation(type);
    }
    if (chance(IR_CONVERTED_OPERAND)) {
      List<IrValue> unused = body.available(body::isUnused);
      if (!unused.isEmpty()) {
        return Conversions.to(this, choices.oneOf(unused), type);
      }
    }
    if (!ofType.isEmpty() && (!prototype.isOpen() || chance(IR_REUSED_OPERAND))) {
      return ofType.get(
          ofType.size()
              - 1
              - (choices.flip()
                  ? choices.mostlySmall(ofType.size())
                  : choices.below(ofType.size())));
    }
    return input(type);
  }

  /** A new argument, or a value from memory. A function whose parameters are set converts one. */
  IrValue input(IrType type) {
    if (!prototype.isOpen()) {
      List<IrValue> any = body.available(value -> true);
      return any.isEmpty() ? constants.any(type) : Conversions.to(this, choices.oneOf(any), type);
    } else if (prototype.canTake(type) && chance(IR_NEW_ARGUMENT)) {
      IrValue.Local argument = prototype.addValue(type);
      body.addArgument(argument, true);
      return argument;
    }
    depth++;
    IrValue loaded = Accesses.load(this, type);
    depth--;
    return loaded;
  }

  /** An integer of {@code type} from 0 to {@code most}, or to a smaller power of two less one. */
  IrValue bounded(IrType type, int most) {
    int bits = Math.min(width(type) - 1, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(most + 1));
    if (bits == 0) {
      return IrConstants.of(type, 0);
    }
    return choices.below(4) > 0
        ? arithmetic.binary(IrOpcode.AND, value(type), (1L << bits) - 1)
        : arithmetic.binary(IrOpcode.LSHR, value(type), width(type) - bits);
  }

  /** Calls {@code llvm.NAME}, with a suffix for each of the {@code overloads}. */
  IrValue intrinsic(String base, IrType result, List<IrType> overloads, IrValue... arguments) {
    return intrinsic(
        base, result, overloads, IrCallAttributes.none(arguments.length), List.of(arguments));
  }

  IrValue intrinsic(
      String base,
      IrType result,
      List<IrType> overloads,
      IrCallAttributes attributes,
      List<IrValue> arguments) {
    StringBuilder callee = new StringBuilder("llvm.").append(base);
    overloads.forEach(type -> callee.append('.').append(type.mangled()));
    IrType.Signature signature =
        new IrType.Signature(result, arguments.stream().map(IrValue::type).toList(), false);
    List<IrValue> operands = new ArrayList<>(arguments);
    operands.add(
        0, module.declare(callee.toString(), signature, IrCallAttributes.none(arguments.size())));
    return body.add(
        IrOpcode.CALL,
        result,
        isFloat(result) ? arithmetic.fastMathFlags() : Set.of(),
        new IrDetail.Call(signature, attributes, List.of()),
        operands);
  }
}
