package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_CLAIMS_LESS_ALIGNMENT;
import static dev.miracle.fuzz.generate.Chance.IR_NON_TEMPORAL;
import static dev.miracle.fuzz.generate.Chance.IR_VOLATILE;
import static dev.miracle.fuzz.generate.ir.IrTypes.fillsBytes;
import static dev.miracle.fuzz.generate.ir.IrTypes.rounded;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;
import java.util.Set;

/** Single loads and stores. */
final class Accesses {
  private Accesses() {}

  static IrValue load(FunctionDraft f, IrType type) {
    if (!fillsBytes(type)) {
      return f.arithmetic.resize(load(f, rounded(type)), type, false);
    } else if (f.module.sizeOf(type) > Regions.WORKING_BYTES) {
      return f.constants.any(type);
    }
    return load(f, type, Addresses.any(f, type, false));
  }

  static IrValue load(FunctionDraft f, IrType type, Addresses.Address from) {
    return access(f, IrOpcode.LOAD, type, List.of(from.pointer()), from);
  }

  static void store(FunctionDraft f, IrValue value, Addresses.Address to) {
    access(f, IrOpcode.STORE, IrType.Special.VOID, List.of(value, to.pointer()), to);
  }

  private static IrValue access(
      FunctionDraft f,
      IrOpcode opcode,
      IrType type,
      List<IrValue> operands,
      Addresses.Address address) {
    int alignment =
        f.chance(IR_CLAIMS_LESS_ALIGNMENT)
            ? Math.max(1, address.alignment() >> f.choices.between(1, 4))
            : address.alignment();
    IrValue result =
        f.body.add(
            opcode,
            type,
            f.chance(IR_VOLATILE) ? Set.of(IrFlag.VOLATILE) : Set.of(),
            new IrDetail.Access(alignment),
            operands);
    if (f.chance(IR_NON_TEMPORAL)) {
      f.body.annotateLast(
          "nontemporal",
          new IrMetadata.Node(
              List.of(new IrMetadata.Wrapped(IrConstants.of(IrType.I32, 1))), false));
    }
    return result;
  }

  /** A plain store, an update in place, or a store that a load of another type overlaps. */
  static void storeAny(FunctionDraft f) {
    IrType drawn = f.types.any();
    IrType type = fillsBytes(drawn) ? drawn : rounded(drawn);
    Addresses.Address address = Addresses.any(f, type, true);
    int form = f.choices.below(4);
    if (form == 0) {
      load(f, type, address);
    }
    store(f, form == 0 ? f.operation(type) : f.operand(type), address);
    if (form == 1) {
      int bytes = f.module.sizeOf(type);
      int part = Math.min(bytes, 1 << f.choices.below(4));
      Region written = new Region(address.pointer(), bytes, address.alignment(), Region.Kind.STACK);
      load(
          f,
          new IrType.Int(Byte.SIZE * part),
          Addresses.at(f, written, f.choices.below(bytes - part + 1)));
    }
  }
}
