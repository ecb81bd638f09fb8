package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.isInteger;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A function without arguments that calls a generated one on constants, and stores its result. */
final class ConstantCaller {
  // Where in mem each kind of pointer argument points. The first pointer has all before these.
  private static final int SECOND_POINTER = 512;
  private static final int OTHER_POINTERS = 640;
  private static final int RESULT = 768;

  private ConstantCaller() {}

  static void write(FunctionDraft called, String name) {
    Prototype prototype = called.prototype;
    FunctionDraft f = new FunctionDraft(called.module, name, Prototype.closed(called.module), "v");
    List<IrValue> operands =
        new ArrayList<>(List.of(new IrValue.GlobalName(IrType.PTR, called.name)));
    for (Prototype.Parameter parameter : prototype.parameters()) {
      IrValue value = parameter.value();
      operands.add(
          value.type().equals(IrType.PTR)
              ? inMem(f, offsetFor(called, value))
              : argument(f, parameter));
    }
    IrDetail call =
        new IrDetail.Call(prototype.signature(false), prototype.attributes(List.of()), List.of());
    IrValue result = f.body.add(IrOpcode.CALL, prototype.result(), Set.of(), call, operands);
    if (result.type() != IrType.Special.VOID) {
      Accesses.store(f, result, new Addresses.Address(inMem(f, RESULT), 1));
    }
    f.body.end(IrOpcode.RET, List.of(), List.of());
    Definitions.define(f, List.of(), false, List.of());
  }

  private static IrValue argument(FunctionDraft f, Prototype.Parameter parameter) {
    IrType type = parameter.value().type();
    if (IrAttribute.has(parameter.attributes(), "range")) {
      return IrConstants.of(type, 1);
    }
    return isInteger(type) && f.choices.flip()
        ? IrConstants.mapped(
            f.constants.any(type),
            bits -> BigInteger.valueOf(f.choices.bits()).pow(1 + width(type) / Long.SIZE))
        : f.constants.any(type);
  }

  private static int offsetFor(FunctionDraft called, IrValue pointer) {
    int position = called.regions.arguments().indexOf(pointer);
    return position >= 0
        ? position * SECOND_POINTER
        : pointer.equals(called.prototype.resultMemory()) ? RESULT : OTHER_POINTERS;
  }

  private static IrValue inMem(FunctionDraft f, int offset) {
    return new IrValue.Expression(
        IrInstruction.of(
            null,
            IrOpcode.INTTOPTR,
            IrType.PTR,
            List.of(IrConstants.of(f.types.word, ScratchMemory.ADDRESS + offset))));
  }
}
