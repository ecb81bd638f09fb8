package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_ALL_LANES_ACTIVE;
import static dev.miracle.fuzz.generate.ir.IrTypes.isBoolean;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;

import dev.miracle.fuzz.generate.intrinsics.IntrinsicForm;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Calls the target intrinsics of a function's palette. */
final class TargetIntrinsicCalls {
  private static final Pattern STATES_ALIGNMENT =
      Pattern.compile("arm\\.neon\\.v(ld|st)\\d(lane|dup)?");

  private TargetIntrinsicCalls() {}

  static void write(FunctionDraft f) {
    call(f, f.types.intrinsics.get(f.choices.mostlySmall(f.types.intrinsics.size())));
  }

  /** Null, with nothing written, if none of them gives {@code type}. */
  static @Nullable IrValue giving(FunctionDraft f, IrType type) {
    List<IntrinsicPalette.Call> fitting =
        f.types.intrinsics.stream()
            .filter(it -> it.form().signature().result().equals(type))
            .toList();
    return fitting.isEmpty() ? null : call(f, f.choices.oneOf(fitting));
  }

  private static IrValue call(FunctionDraft f, IntrinsicPalette.Call call) {
    IntrinsicForm form = call.form();
    List<IrValue> operands = new ArrayList<>();
    for (IrType type : form.signature().parameters()) {
      int fixed = form.fixed().indexOf(operands.size());
      operands.add(
          fixed >= 0 ? IrConstants.of(type, call.immediates().get(fixed)) : operand(f, form, type));
    }
    if (STATES_ALIGNMENT.matcher(form.name()).matches()) {
      int alignment = Regions.ALIGNMENT >> f.choices.below(5);
      operands.set(operands.size() - 1, IrConstants.of(IrType.I32, alignment));
    }
    IrValue result =
        f.intrinsic(
            form.name(),
            form.signature().result(),
            form.overloads(),
            operands.toArray(IrValue[]::new));
    for (int i = 0; result.type().isAggregate() && i < form.results().size(); i++) {
      f.body.add(
          IrOpcode.EXTRACTVALUE,
          form.results().get(i),
          Set.of(),
          new IrDetail.Indices(List.of(i)),
          List.of(result));
    }
    return result;
  }

  private static IrValue operand(FunctionDraft f, IntrinsicForm form, IrType type) {
    if (type.equals(IrType.PTR)) {
      return address(f, form);
    }
    return isVector(type) && isBoolean(type) && f.chance(IR_ALL_LANES_ACTIVE)
        ? IrConstants.of(type, 1)
        : f.operand(type);
  }

  /** Of room for all the vectors that are loaded or stored, and aligned for any of them. */
  private static IrValue address(FunctionDraft f, IntrinsicForm form) {
    boolean isWritten = form.results().isEmpty();
    int bytes =
        (isWritten ? form.types() : form.results())
            .stream()
                .filter(type -> isVector(type) && !isBoolean(type))
                .mapToInt(f.module::sizeOf)
                .sum();
    Region drawn = f.regions.any(bytes, isWritten);
    Region region = drawn.alignment() < Regions.ALIGNMENT ? f.regions.first() : drawn;
    int places = Math.max(0, region.size() - bytes) / Regions.ALIGNMENT + 1;
    return Addresses.offset(f, region.base(), Regions.ALIGNMENT * f.choices.below(places));
  }
}
