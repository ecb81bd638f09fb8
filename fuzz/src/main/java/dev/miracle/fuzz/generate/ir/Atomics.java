package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_VOLATILE;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Atomic accesses and fences, as one thread sees them. */
final class Atomics {
  private static final List<String> OF_LOADS =
      List.of("unordered", "monotonic", "acquire", "seq_cst");
  private static final List<String> OF_STORES =
      List.of("unordered", "monotonic", "release", "seq_cst");
  private static final List<String> OF_UPDATES =
      List.of("monotonic", "acquire", "release", "acq_rel", "seq_cst");

  /** The operations of {@code atomicrmw}, by the first release that has them. */
  private static final NavigableMap<Integer, List<String>> ON_INTEGERS =
      new TreeMap<>(
          Map.of(
              0,
              List.of(
                  "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"),
              16,
              List.of("uinc_wrap", "udec_wrap"),
              20,
              List.of("usub_cond", "usub_sat")));

  private static final NavigableMap<Integer, List<String>> ON_FLOATS =
      new TreeMap<>(
          Map.of(
              0,
              List.of("xchg", "fadd", "fsub"),
              15,
              List.of("fmax", "fmin"),
              21,
              List.of("fmaximum", "fminimum")));

  private Atomics() {}

  static void write(FunctionDraft f) {
    int form = f.choices.below(10);
    IrType type =
        form < 6 && f.types.hasFloats() && f.choices.below(4) == 0
            ? f.choices.oneOf(
                List.of(IrType.Floating.HALF, IrType.Floating.FLOAT, IrType.Floating.DOUBLE))
            : f.choices.below(5) == 0
                ? new IrType.Int(2 * f.config.wordBits())
                : f.types.usualInteger();
    String scope = f.choices.below(8) == 0 ? "singlethread" : null;
    if (form == 9) {
      f.body.add(
          IrOpcode.FENCE,
          IrType.Special.VOID,
          Set.of(),
          new IrDetail.Access(0, List.of(OF_UPDATES.get(f.choices.between(1, 4))), scope, null),
          List.of());
      return;
    }
    int size = f.module.sizeOf(type);
    Region region = f.regions.any(size, true);
    IrValue pointer =
        Addresses.in(f, region.alignment() < size ? f.regions.first() : region, type, size)
            .pointer();
    Set<IrFlag> flags = f.chance(IR_VOLATILE) ? Set.of(IrFlag.VOLATILE) : Set.of();
    String ordering = f.choices.oneOf(form == 0 ? OF_LOADS : form == 1 ? OF_STORES : OF_UPDATES);
    IrDetail plain = new IrDetail.Access(size, List.of(ordering), scope, null);
    if (form == 0) {
      f.body.add(IrOpcode.LOAD, type, flags, plain, List.of(pointer));
    } else if (form == 1) {
      f.body.add(
          IrOpcode.STORE, IrType.Special.VOID, flags, plain, List.of(f.operand(type), pointer));
    } else if (form < 6) {
      List<String> operations =
          (isFloat(type) ? ON_FLOATS : ON_INTEGERS)
              .headMap(f.config.release(), true).values().stream().flatMap(List::stream).toList();
      IrValue old =
          f.body.add(
              IrOpcode.ATOMICRMW,
              type,
              flags,
              new IrDetail.Access(size, List.of(ordering), scope, f.choices.oneOf(operations)),
              List.of(pointer, f.operand(type)));
      if (f.choices.below(4) == 0) {
        // An update whose result is dropped has instructions of its own.
        f.body.markUsed(old);
      }
    } else {
      // Only what was just loaded is likely to be there.
      IrValue expected =
          f.choices.flip()
              ? f.operand(type)
              : Accesses.load(f, type, new Addresses.Address(pointer, size));
      IrDetail both =
          new IrDetail.Access(
              size, List.of(ordering, OF_LOADS.get(f.choices.between(1, 3))), scope, null);
      Aggregates.takeApart(
          f,
          f.body.add(
              IrOpcode.CMPXCHG,
              new IrType.Struct(List.of(type, IrType.I1)),
              flags,
              both,
              List.of(pointer, expected, f.operand(type))));
    }
  }
}
