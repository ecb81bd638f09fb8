package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_CALL_OF_MANY_ARGUMENTS;
import static dev.miracle.fuzz.generate.Chance.IR_CALL_OF_OTHER_CONVENTION;
import static dev.miracle.fuzz.generate.Chance.IR_DEFINED_CALLEE;
import static dev.miracle.fuzz.generate.Chance.IR_INDIRECT_CALL;
import static dev.miracle.fuzz.generate.Chance.IR_MUST_TAIL;
import static dev.miracle.fuzz.generate.Chance.IR_REPEATED_CALL;
import static dev.miracle.fuzz.generate.Chance.IR_TAIL_MARKER;
import static dev.miracle.fuzz.generate.Chance.IR_VARIADIC_CALL;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Direct, indirect, variadic and tail calls, of functions that are defined or only declared. */
final class Calls {
  private final FunctionDraft f;
  private final Prototype callee;

  /** The types of the arguments past the parameters; null unless the callee is variadic. */
  private final @Nullable List<IrType> unnamed;

  /** A call marked {@code tail} must not be given the caller's stack. */
  private final boolean isMarkedTail;

  private Calls(
      FunctionDraft f, Prototype callee, @Nullable List<IrType> unnamed, boolean isMarkedTail) {
    this.f = f;
    this.callee = callee.close();
    this.unnamed = unnamed;
    this.isMarkedTail = isMarkedTail;
  }

  static void write(FunctionDraft f) {
    Prototype callee = Prototype.any(f.module, IR_CALL_OF_OTHER_CONVENTION);
    boolean isVariadic = callee.convention().isEmpty() && f.chance(IR_VARIADIC_CALL);
    callee.addAny(isVariadic ? f.choices.between(1, 3) : argumentCount(f));
    List<IrType> unnamed =
        isVariadic ? Stream.generate(() -> promoted(f)).limit(argumentCount(f)).toList() : null;
    Calls call =
        new Calls(f, callee, unnamed, callee.resultMemory() == null && f.chance(IR_TAIL_MARKER));
    IrValue address = call.address();
    for (int left = f.chance(IR_REPEATED_CALL) ? 2 : 1; left > 0; left--) {
      List<IrValue> arguments = call.arguments();
      IrValue result =
          call.call(address, arguments, call.isMarkedTail ? Set.of(IrFlag.TAIL) : Set.of());
      if (callee.resultMemory() != null) {
        IrType type = callee.resultValueType();
        result =
            Accesses.load(
                f,
                type,
                new Addresses.Address(arguments.get(0), (int) f.module.layout.alignment(type)));
      }
      Aggregates.takeApart(f, result);
    }
  }

  /** Ends a function whose result is not returned in memory. */
  static void returnFromTailCall(FunctionDraft f) {
    boolean isAlike = f.chance(IR_MUST_TAIL);
    Prototype callee = f.prototype.withSameResult();
    if (isAlike) {
      // For musttail the two must have the same parameters, so the caller can get no more.
      f.regions.first();
      callee.addThoseOf(f.prototype.close());
    } else {
      callee.addAny(argumentCount(f));
    }
    boolean isForced = isAlike && f.prototype.allowsMustTail();
    Calls call = new Calls(f, callee, null, true);
    IrValue address = call.address();
    List<IrValue> arguments = call.arguments();
    Outputs.showAll(f);
    IrValue result =
        call.call(address, arguments, Set.of(isForced ? IrFlag.MUSTTAIL : IrFlag.TAIL));
    f.body.end(
        IrOpcode.RET,
        result.type() == IrType.Special.VOID ? List.of() : List.of(result),
        List.of());
  }

  /** One of two addresses, by a selection or from a table. */
  static IrValue oneOf(FunctionDraft f, IrValue first, IrValue second) {
    if (f.choices.flip()) {
      return f.arithmetic.select(f.condition(), first, second);
    }
    int size = f.module.sizeOf(IrType.PTR);
    IrValue table =
        f.module.variable(
            List.of("internal"),
            true,
            new IrValue.Elements(new IrType.Array(2, IrType.PTR), List.of(first, second)),
            size);
    return Accesses.load(
        f,
        IrType.PTR,
        new Addresses.Address(
            Addresses.step(f, IrType.PTR, table, f.bounded(f.types.word, 1)), size));
  }

  private static int argumentCount(FunctionDraft f) {
    return f.chance(IR_CALL_OF_MANY_ARGUMENTS) ? f.choices.between(5, 14) : f.choices.between(1, 4);
  }

  /** A type that C passes to a variadic function. */
  private static IrType promoted(FunctionDraft f) {
    return f.choices.oneOf(List.of(IrType.I32, IrType.I64, IrType.Floating.DOUBLE));
  }

  private IrValue address() {
    return f.chance(IR_INDIRECT_CALL) ? oneOf(f, function(), function()) : function();
  }

  private IrValue function() {
    // On AArch64 llc lowers va_arg only for Darwin's and Windows's lists.
    boolean canBeDefined = unnamed == null || f.config.wordBits() == Integer.SIZE;
    boolean takesPointer =
        callee.parameters().stream().anyMatch(each -> each.value().type().equals(IrType.PTR));
    if (canBeDefined
        && (takesPointer || !callee.convention().isEmpty() || f.chance(IR_DEFINED_CALLEE))) {
      return Definitions.callee(f.module, callee, unnamed);
    }
    return f.module.declare(
        f.module.newName("external"),
        callee.signature(unnamed != null),
        callee.attributes(List.of()));
  }

  private List<IrValue> arguments() {
    List<IrValue> arguments = new ArrayList<>();
    for (Prototype.Parameter parameter : callee.parameters()) {
      IrType type = parameter.value().type();
      arguments.add(type.equals(IrType.PTR) ? pointer(parameter) : f.operand(type));
    }
    if (unnamed != null) {
      unnamed.forEach(type -> arguments.add(f.operand(type)));
    }
    return arguments;
  }

  private IrValue pointer(Prototype.Parameter parameter) {
    IrType pointee = parameter.pointee();
    if (pointee == null) {
      Region region = f.regions.any(Prototype.PASSED_BYTES, true);
      Region passed =
          isMarkedTail && region.kind() == Region.Kind.STACK ? f.regions.first() : region;
      return Addresses.in(f, passed, new IrType.Array(Prototype.PASSED_BYTES, IrType.I8), 1)
          .pointer();
    }
    int alignment = (int) f.module.layout.alignment(pointee);
    boolean isResult = parameter.value().equals(callee.resultMemory());
    List<IrValue> received =
        f.prototype.parameters().stream()
            .filter(
                own ->
                    pointee.equals(own.pointee())
                        && !own.value().equals(f.prototype.resultMemory()))
            .<IrValue>map(Prototype.Parameter::value)
            .toList();
    if (!isResult && !received.isEmpty() && f.choices.below(4) > 0) {
      // In a tail call, the copy goes to where the function's own arguments lie.
      return f.choices.oneOf(received);
    } else if (!isResult && f.choices.flip()) {
      return Addresses.in(f, f.regions.first(), pointee, alignment).pointer();
    }
    IrValue object = f.body.alloca(pointee, alignment);
    if (!isResult) {
      Accesses.store(f, f.operand(pointee), new Addresses.Address(object, alignment));
    }
    return object;
  }

  private IrValue call(IrValue address, List<IrValue> arguments, Set<IrFlag> flags) {
    IrCallAttributes fixed = callee.attributes(List.of());
    List<List<IrAttribute>> ofArguments = new ArrayList<>(fixed.ofArguments());
    ofArguments.addAll(Collections.nCopies(arguments.size() - ofArguments.size(), List.of()));
    IrDetail detail =
        new IrDetail.Call(
            callee.signature(unnamed != null),
            new IrCallAttributes(fixed.convention(), fixed.ofResult(), ofArguments, List.of()),
            List.of());
    return f.body.add(
        IrOpcode.CALL,
        callee.result(),
        flags,
        detail,
        Stream.concat(Stream.of(address), arguments.stream()).toList());
  }
}
