package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_EXTENDED_ARGUMENT;
import static dev.miracle.fuzz.generate.Chance.IR_PROMISING_ATTRIBUTE;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_PASSED_AGGREGATE;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_PASSED_COPY;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_PASSED_POINTER;
import static dev.miracle.fuzz.generate.WeightedOutcome.IR_RESULT_IN_MEMORY;
import static dev.miracle.fuzz.generate.ir.IrTypes.isFloat;
import static dev.miracle.fuzz.generate.ir.IrTypes.isInteger;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;
import static dev.miracle.fuzz.generate.ir.IrTypes.isVector;
import static dev.miracle.fuzz.generate.ir.IrTypes.memberCount;
import static dev.miracle.fuzz.generate.ir.IrTypes.rounded;
import static dev.miracle.fuzz.generate.ir.IrTypes.width;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.fuzz.generate.Chance;
import dev.miracle.fuzz.generate.WeightedOutcome;
import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.selector.mir.Domain;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A function's convention, result and parameters. While it is open, its body adds parameters. */
final class Prototype {
  /** The memory behind a pointer that one generated function passes to another. */
  static final int PASSED_BYTES = 32;

  /** The inputs have room for a little more on the stack, were no argument in a register. */
  private static final int MOST_ARGUMENT_BYTES = 200;

  private static final int FEW_ARGUMENTS = 6;
  private static final int PRESERVE_ALL_SINCE = 17;
  private static final int RANGE_SINCE = 19;
  private static final int NO_FP_CLASS_SINCE = 17;

  private static final List<String> CONVENTIONS =
      List.of("fastcc", "fastcc", "tailcc", "swiftcc", "swifttailcc");
  private static final List<String> CONVENTIONS_OF_64_BITS =
      List.of("preserve_mostcc", "preserve_allcc", "aarch64_vector_pcs");
  private static final List<String> CONVENTIONS_OF_32_BITS = List.of("arm_aapcscc");

  /** A parameter. {@code pointee} is what {@code byval} or {@code sret} names. */
  record Parameter(IrValue.Local value, List<IrAttribute> attributes, @Nullable IrType pointee) {}

  private final ModuleDraft module;
  private final ByteChoices choices;
  private final String convention;
  private final IrType resultValueType;
  private final List<IrAttribute> ofResult;
  private final @Nullable IrValue resultMemory;
  private final List<Parameter> parameters = new ArrayList<>();
  private int mostArguments = FEW_ARGUMENTS;
  private int argumentBytes;
  private boolean isOpen = true;

  Prototype(
      ModuleDraft module,
      String convention,
      IrType resultValueType,
      List<IrAttribute> ofResult,
      boolean returnsInMemory) {
    this.module = module;
    this.convention = convention;
    this.resultValueType = resultValueType;
    this.ofResult = ofResult;
    choices = module.choices;
    resultMemory = returnsInMemory ? addInMemory("sret", resultValueType) : null;
  }

  /** With any result, and no parameters but the one for that. */
  static Prototype any(ModuleDraft module, Chance ofOtherConvention) {
    ByteChoices choices = module.choices;
    String convention = "";
    if (module.config.only().contains(Domain.OTHER) && choices.chance(ofOtherConvention)) {
      convention =
          choices.oneOf(
              choices.below(4) > 0
                  ? CONVENTIONS
                  : module.config.wordBits() == Long.SIZE
                      ? CONVENTIONS_OF_64_BITS
                      : CONVENTIONS_OF_32_BITS);
    }
    if ((convention.equals("aarch64_vector_pcs") && !module.config.target().usesFloatRegisters())
        || (convention.equals("preserve_allcc") && module.config.release() < PRESERVE_ALL_SINCE)) {
      convention = "";
    }
    WeightedOutcome form = choices.pick(Decision.IR_RESULT);
    IrType type =
        switch (form) {
          case IR_NO_RESULT -> IrType.Special.VOID;
          case IR_VALUE_RESULT -> passable(module.types.any());
          default -> module.types.aggregate();
        };
    // What does not fit the registers for results comes back through a hidden pointer.
    boolean isInMemory =
        form == IR_RESULT_IN_MEMORY
            || (type.isAggregate() && module.sizeOf(type) > module.config.wordBits() / 2);
    return new Prototype(module, convention, type, extension(module, type), isInMemory);
  }

  /** One with no parameters, for code that is put into a function that exists. */
  static Prototype closed(ModuleDraft module) {
    return new Prototype(module, "", IrType.Special.VOID, List.of(), false).close();
  }

  /** llc refuses {@code musttail} where it has no tail calls. */
  boolean allowsMustTail() {
    return !convention.equals("aarch64_vector_pcs")
        && !module.config.target().isThumb1()
        && ArgumentLayout.allowsMustTail(
            ModuleDraft.declaration("", signature(false), attributes(List.of())),
            module.config.target(),
            module.config.flags());
  }

  /** One for a callee whose result can be returned as it is. */
  Prototype withSameResult() {
    return new Prototype(module, convention, result(), ofResult, false);
  }

  static IrAttribute aligned(long bytes) {
    return IrAttribute.of("align", Long.toString(bytes));
  }

  /** {@code type} if the ABI says where it goes, and else one like it. */
  static IrType passable(IrType type) {
    if (!isVector(type)) {
      return isInteger(type) && width(type) > 128 ? IrType.I64 : type;
    }
    int bits = width(type) * type.laneCount();
    boolean fits =
        isScalable(type)
            ? type.laneCount() > 1
                && Integer.bitCount(bits) == 1
                && bits <= 256
                && (width(type) == 1 || rounded(type).equals(type))
            : rounded(type).equals(type) && (bits == 64 || bits == 128 || bits == 256);
    return fits ? type : type.scalar();
  }

  private static List<IrAttribute> extension(ModuleDraft module, IrType type) {
    boolean isExtended =
        type instanceof IrType.Int integer
            && integer.bits() < Long.SIZE
            && integer.bits() != Integer.SIZE
            && module.choices.chance(IR_EXTENDED_ARGUMENT);
    return isExtended
        ? List.of(IrAttribute.of(module.choices.flip() ? "signext" : "zeroext"))
        : List.of();
  }

  boolean isOpen() {
    return isOpen;
  }

  Prototype close() {
    isOpen = false;
    return this;
  }

  String convention() {
    return convention;
  }

  /** What the body computes, also where that is returned in memory. */
  IrType resultValueType() {
    return resultValueType;
  }

  IrType result() {
    return resultMemory == null ? resultValueType : IrType.Special.VOID;
  }

  @Nullable IrValue resultMemory() {
    return resultMemory;
  }

  List<Parameter> parameters() {
    return parameters;
  }

  boolean canTake(IrType type) {
    return parameters.size() < mostArguments && hasRoom(type) && passable(type).equals(type);
  }

  private boolean hasRoom(IrType type) {
    return argumentBytes + slotBytes(type) <= MOST_ARGUMENT_BYTES;
  }

  /** With the most padding that can come before it. Each member of an aggregate takes a slot. */
  private int slotBytes(IrType type) {
    if (type.isAggregate()) {
      return IntStream.range(0, memberCount(type)).map(i -> slotBytes(type.member(i))).sum();
    }
    int size = module.sizeOf(type);
    return size <= Long.BYTES ? Long.BYTES : size + Long.BYTES;
  }

  /** Adds about {@code count} parameters of all kinds, as far as there is room. */
  void addAny(int count) {
    mostArguments += count;
    IrType repeated = passable(module.types.any());
    IrType repeatedAggregate = module.types.aggregate();
    for (int i = 0; i < count; i++) {
      WeightedOutcome form = choices.pick(Decision.IR_PASSED);
      IrType type =
          form == IR_PASSED_AGGREGATE || form == IR_PASSED_COPY
              ? choices.flip() ? repeatedAggregate : module.types.aggregate()
              : passable(
                  choices.flip()
                      ? repeated
                      : choices.flip() ? module.types.usualInteger() : module.types.fresh());
      if (!hasRoom(type)) {
        return;
      } else if (form == IR_PASSED_POINTER) {
        add(IrType.PTR, List.of(), null);
      } else if (form == IR_PASSED_COPY && !convention.endsWith("tailcc")) {
        argumentBytes += slotBytes(type);
        addInMemory("byval", type);
      } else {
        add(type, extension(module, type), null);
      }
    }
  }

  /** An input of the function under test, which may promise something about its values. */
  IrValue.Local addValue(IrType type) {
    List<IrAttribute> attributes = new ArrayList<>(extension(module, type));
    if (choices.chance(IR_PROMISING_ATTRIBUTE)) {
      int release = module.config.release();
      if (isFloat(type) && release >= NO_FP_CLASS_SINCE) {
        attributes.add(
            IrAttribute.of(
                "nofpclass", choices.oneOf(List.of("nan", "inf", "nan inf", "nzero", "zero sub"))));
      } else if (isInteger(type) && width(type) > 2 && release >= RANGE_SINCE) {
        BigInteger end = BigInteger.ONE.shiftLeft(choices.between(1, width(type) - 2));
        BigInteger start = choices.flip() ? end.negate() : BigInteger.valueOf(choices.below(2));
        attributes.add(new IrAttribute("range", false, type.scalar(), start + ", " + end));
      } else {
        attributes.add(IrAttribute.of("noundef"));
      }
    }
    return add(type, attributes, null);
  }

  /** A pointer to {@code bytes} of memory, at {@link Regions#ALIGNMENT}. */
  IrValue addPointer(int bytes) {
    List<IrAttribute> attributes = new ArrayList<>(List.of(aligned(Regions.ALIGNMENT)));
    for (IrAttribute promise :
        List.of(
            IrAttribute.of("noalias"),
            IrAttribute.of("nonnull"),
            IrAttribute.of("dereferenceable", Integer.toString(bytes)))) {
      if (choices.chance(IR_PROMISING_ATTRIBUTE)) {
        attributes.add(promise);
      }
    }
    return add(IrType.PTR, attributes, null);
  }

  private IrValue addInMemory(String attribute, IrType type) {
    return add(
        IrType.PTR,
        List.of(IrAttribute.of(attribute, type), aligned(module.layout.alignment(type))),
        type);
  }

  private IrValue.Local add(IrType type, List<IrAttribute> attributes, @Nullable IrType pointee) {
    IrValue.Local value = new IrValue.Local(type, "a" + parameters.size());
    parameters.add(new Parameter(value, attributes, pointee));
    argumentBytes += slotBytes(type);
    return value;
  }

  /** Takes the parameters of {@code other}, with only what decides where they go. */
  void addThoseOf(Prototype other) {
    for (Parameter parameter : other.parameters) {
      add(
          parameter.value().type(),
          parameter.attributes().stream()
              .filter(attribute -> parameter.pointee() != null || attribute.name().endsWith("ext"))
              .toList(),
          parameter.pointee());
    }
  }

  IrType.Signature signature(boolean isVariadic) {
    return new IrType.Signature(
        result(), parameters.stream().map(each -> each.value().type()).toList(), isVariadic);
  }

  IrCallAttributes attributes(List<IrAttribute> ofFunction) {
    return new IrCallAttributes(
        convention,
        resultMemory == null ? ofResult : List.of(),
        parameters.stream().map(Parameter::attributes).toList(),
        ofFunction);
  }
}
