package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_CALL_OF_MANY_ARGUMENTS;
import static dev.miracle.fuzz.generate.Chance.IR_ENDS_IN_TAIL_CALL;
import static dev.miracle.fuzz.generate.Chance.IR_FUNCTION_ATTRIBUTE;
import static dev.miracle.fuzz.generate.Chance.IR_MANY_ARGUMENTS;
import static dev.miracle.fuzz.generate.Chance.IR_NO_UNWIND;
import static dev.miracle.fuzz.generate.Chance.IR_OPTIMIZED_FOR_SIZE;
import static dev.miracle.fuzz.generate.Chance.IR_OTHER_CONVENTION;
import static dev.miracle.fuzz.generate.Chance.IR_TAIL_MARKER;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Domain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes whole functions: the one under test, and those that it calls. */
final class Definitions {
  private static final int LEAST_STEPS = 2;

  /** In a longer function, one thing that a backend refuses would waste too much else. */
  private static final int ENOUGH_INSTRUCTIONS = 32;

  /** None of these changes what a function means. */
  static final List<IrAttribute> FOR_CODE_GENERATION =
      List.of(
          IrAttribute.string("frame-pointer", "all"),
          IrAttribute.string("frame-pointer", "non-leaf"),
          IrAttribute.string("no-jump-tables", "true"),
          IrAttribute.of("noredzone"),
          IrAttribute.of("cold"),
          IrAttribute.of("uwtable"),
          IrAttribute.string("stackrealign", ""),
          IrAttribute.of("sspstrong"),
          IrAttribute.string("disable-tail-calls", "true"));

  /** Nor do these, with which AArch64's code is hardened or prepared for patching. */
  private static final List<IrAttribute> FOR_AARCH64 =
      List.of(
          IrAttribute.string("sign-return-address", "all"),
          IrAttribute.string("sign-return-address", "non-leaf"),
          IrAttribute.string("branch-target-enforcement", "true"),
          IrAttribute.string("probe-stack", "inline-asm"),
          IrAttribute.string("patchable-function-entry", "2"),
          IrAttribute.of("speculative_load_hardening"));

  private Definitions() {}

  /** Takes one step for each record of the input, until the function is long enough. */
  static FunctionDraft underTest(ModuleDraft module, String name) {
    ByteChoices choices = module.choices;
    Prototype prototype = Prototype.any(module, IR_OTHER_CONVENTION);
    List<IrAttribute> attributes = attributes(module);
    FunctionDraft f = new FunctionDraft(module, name, prototype, "v");
    if (choices.chance(
        module.types.domain == Domain.OTHER ? IR_CALL_OF_MANY_ARGUMENTS : IR_MANY_ARGUMENTS)) {
      prototype.addAny(choices.between(3, 14));
    }
    receive(f);
    while ((choices.hasRecord() && f.body.size() < ENOUGH_INSTRUCTIONS)
        || choices.recordsRead() < LEAST_STEPS) {
      choices.nextRecord();
      Families.step(f);
    }
    boolean mayCall =
        module.config.only().contains(Domain.OTHER) && prototype.resultMemory() == null;
    if (mayCall
        && choices.chance(
            module.types.domain == Domain.OTHER ? IR_TAIL_MARKER : IR_ENDS_IN_TAIL_CALL)) {
      Calls.returnFromTailCall(f);
    } else {
      Outputs.returnFrom(f, () -> Outputs.showAll(f));
    }
    define(f, List.of(), false, attributes);
    return f;
  }

  /** One that shows every argument, and the {@code unnamed} ones if it is variadic. */
  static IrValue callee(ModuleDraft module, Prototype prototype, @Nullable List<IrType> unnamed) {
    FunctionDraft f = new FunctionDraft(module, module.newName("callee"), prototype, "v");
    receive(f);
    if (unnamed != null) {
      readUnnamed(f, unnamed);
    }
    Outputs.returnFrom(f, () -> Outputs.showAll(f));
    List<IrAttribute> attributes = new ArrayList<>(attributes(module));
    attributes.add(IrAttribute.of("noinline"));
    return define(
        f, module.choices.flip() ? List.of("internal") : List.of(), unnamed != null, attributes);
  }

  private static void receive(FunctionDraft f) {
    for (Prototype.Parameter parameter : List.copyOf(f.prototype.parameters())) {
      IrValue.Local value = parameter.value();
      IrType pointee = parameter.pointee();
      if (!value.type().equals(IrType.PTR)) {
        f.body.addArgument(value, true);
        Aggregates.takeApart(f, value);
      } else if (pointee == null) {
        Addresses.Address place =
            Addresses.at(
                f,
                new Region(value, Prototype.PASSED_BYTES, 1, Region.Kind.STACK),
                f.choices.below(Prototype.PASSED_BYTES - Integer.BYTES));
        Accesses.store(
            f, f.arithmetic.binary(IrOpcode.ADD, Accesses.load(f, IrType.I32, place), 1), place);
      } else if (!value.equals(f.prototype.resultMemory())) {
        Addresses.Address copy =
            new Addresses.Address(value, (int) f.module.layout.alignment(pointee));
        Aggregates.takeApart(f, Accesses.load(f, pointee, copy));
        if (f.choices.flip()) {
          // The caller's own object must not see this.
          Accesses.store(f, new IrValue.Zero(pointee), copy);
        }
      }
    }
  }

  private static void readUnnamed(FunctionDraft f, List<IrType> unnamed) {
    List<IrType> overloads = f.config.release() >= 19 ? List.of(IrType.PTR) : List.of();
    IrValue list = f.body.alloca(IrType.PTR, f.module.sizeOf(IrType.PTR));
    f.intrinsic("va_start", IrType.Special.VOID, overloads, list);
    unnamed.forEach(type -> f.body.add(IrOpcode.VA_ARG, type, list));
    f.intrinsic("va_end", IrType.Special.VOID, overloads, list);
  }

  private static List<IrAttribute> attributes(ModuleDraft module) {
    ByteChoices choices = module.choices;
    List<IrAttribute> attributes = new ArrayList<>();
    if (module.types.mostScale > 0) {
      attributes.add(
          IrAttribute.of("vscale_range", module.types.leastScale + "," + module.types.mostScale));
    }
    if (choices.chance(IR_NO_UNWIND)) {
      attributes.add(IrAttribute.of("nounwind"));
    }
    if (choices.chance(IR_OPTIMIZED_FOR_SIZE)) {
      attributes.add(IrAttribute.of("optsize"));
      if (choices.flip()) {
        attributes.add(IrAttribute.of("minsize"));
      }
    }
    if (choices.chance(IR_FUNCTION_ATTRIBUTE)) {
      attributes.add(
          choices.oneOf(
              module.config.wordBits() == Long.SIZE && choices.below(3) == 0
                  ? FOR_AARCH64
                  : FOR_CODE_GENERATION));
    }
    return attributes;
  }

  static IrValue define(
      FunctionDraft f, List<String> keywords, boolean isVariadic, List<IrAttribute> attributes) {
    Prototype prototype = f.prototype;
    IrFunction plain =
        new IrFunction(
            f.name,
            keywords,
            prototype.signature(isVariadic),
            prototype.parameters().stream().map(each -> each.value().name()).toList(),
            prototype.attributes(attributes),
            List.of(),
            f.body.blocks(),
            null,
            0);
    return f.module.put(f.module.hasStrictFloats ? FloatConstrainer.of(f.module, plain) : plain);
  }
}
