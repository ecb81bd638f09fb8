package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_CONSTANT_GLOBAL;
import static dev.miracle.fuzz.generate.Chance.IR_CONSTANT_LENGTH;
import static dev.miracle.fuzz.generate.Chance.IR_DYNAMIC_ALLOCA;
import static dev.miracle.fuzz.generate.Chance.IR_INLINE_BLOCK;
import static dev.miracle.fuzz.generate.Chance.IR_LARGE_ALLOCA;
import static dev.miracle.fuzz.generate.Chance.IR_LIFETIME_MARKERS;
import static dev.miracle.fuzz.generate.Chance.IR_OVERALIGNED_ALLOCA;
import static dev.miracle.fuzz.generate.Chance.IR_STACK_RESTORED;
import static dev.miracle.fuzz.generate.Chance.IR_THREAD_LOCAL_GLOBAL;
import static dev.miracle.fuzz.generate.Chance.IR_VOLATILE;
import static dev.miracle.fuzz.generate.ir.IrTypes.fillsBytes;
import static dev.miracle.fuzz.generate.ir.IrTypes.isScalable;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Objects on the stack, globals, and the copying and filling of blocks. */
final class MemoryObjects {
  private static final int LIFETIME_WITHOUT_SIZE_SINCE = 22;
  private static final int INLINE_MEMSET_SINCE = 15;
  private static final int THREAD_LOCAL_ADDRESS_SINCE = 16;
  private static final int TYPED_STACK_SAVE_SINCE = 18;
  private static final int MOST_BLOCK_BYTES = 80;
  private static final List<List<String>> LINKAGES =
      List.of(
          List.of(),
          List.of("dso_local"),
          List.of("internal"),
          List.of("hidden"),
          List.of("internal", "unnamed_addr"));

  private static final List<List<String>> THREAD_LOCAL_LINKAGES =
      List.of(
          List.of("thread_local"),
          List.of("internal", "thread_local"),
          List.of("thread_local(initialexec)"),
          List.of("dso_local", "thread_local(localexec)"));

  private MemoryObjects() {}

  /** Allocates and fills an object, lets other steps work on it, and reads from it. */
  static void onStack(FunctionDraft f) {
    IrType element = f.types.regular();
    int unit = f.module.sizeOf(element);
    int count = f.choices.between(1, Math.max(1, 48 / unit));
    int alignment =
        f.chance(IR_OVERALIGNED_ALLOCA)
            ? 32 << f.choices.below(3)
            : Math.min(unit, Regions.ALIGNMENT);
    // Offsets beyond the reach of an immediate need an object that is mostly unused.
    int unusedCount = f.chance(IR_LARGE_ALLOCA) ? (256 << f.choices.below(8)) / unit : 0;
    IrType type = new IrType.Array((long) count + unusedCount, element);
    boolean isDynamic = f.chance(IR_DYNAMIC_ALLOCA);
    List<IrType> stackPointer =
        f.config.release() >= TYPED_STACK_SAVE_SINCE ? List.of(IrType.PTR) : List.of();
    IrValue saved =
        isDynamic && f.chance(IR_STACK_RESTORED)
            ? f.intrinsic("stacksave", IrType.PTR, stackPointer)
            : null;
    IrValue object =
        isDynamic
            ? f.body.add(
                IrOpcode.ALLOCA,
                IrType.PTR,
                Set.of(),
                new IrDetail.Allocation(element, alignment),
                List.of(
                    f.arithmetic.binary(
                        IrOpcode.ADD, f.bounded(IrType.I32, 15), (long) count + unusedCount)))
            : f.body.alloca(type, alignment);
    boolean isMarked = !isDynamic && f.chance(IR_LIFETIME_MARKERS);
    if (isMarked) {
      mark(f, "lifetime.start", object, type);
    }
    int start = f.choices.flip() ? 0 : unusedCount * unit;
    Region region =
        new Region(
            Addresses.offset(f, object, start),
            count * unit,
            Integer.lowestOneBit(alignment | start),
            Region.Kind.STACK);
    initialize(f, region, element);
    int scope = f.regions.scope();
    f.regions.add(region);
    Accesses.store(f, f.value(element), Addresses.in(f, region, element, unit));
    f.nesting++;
    Families.step(f);
    f.nesting--;
    Accesses.load(f, element, Addresses.in(f, region, element, unit));
    if (isMarked) {
      f.regions.leave(scope);
      mark(f, "lifetime.end", object, type);
    } else if (saved != null) {
      f.regions.leave(scope);
      f.intrinsic("stackrestore", IrType.Special.VOID, stackPointer, saved);
    }
  }

  private static void mark(FunctionDraft f, String marker, IrValue object, IrType type) {
    IrValue[] arguments =
        f.config.release() >= LIFETIME_WITHOUT_SIZE_SINCE
            ? new IrValue[] {object}
            : new IrValue[] {IrConstants.of(IrType.I64, f.module.sizeOf(type)), object};
    f.intrinsic(marker, IrType.Special.VOID, List.of(IrType.PTR), arguments);
  }

  private static void initialize(FunctionDraft f, Region region, IrType element) {
    int unit = f.module.sizeOf(element);
    IrValue length = IrConstants.of(f.types.word, region.size());
    if (region.size() <= 4 * unit && f.choices.flip()) {
      for (int offset = 0; offset < region.size(); offset += unit) {
        Accesses.store(f, f.operand(element), Addresses.at(f, region, offset));
      }
    } else if (f.choices.flip()) {
      fill(f, Addresses.at(f, region, 0), length);
    } else {
      copy(
          f,
          "memcpy",
          Addresses.at(f, region, 0),
          Addresses.any(f, new IrType.Array(region.size(), IrType.I8), false),
          length);
    }
  }

  /** Defines a variable, which later steps may use too, and reads or updates it. */
  static void global(FunctionDraft f) {
    IrType drawn =
        f.types.hasVectors() && f.choices.below(4) == 0
            ? new IrType.Vector(8 << f.choices.below(2), new IrType.Int(1 << f.choices.below(3)))
            : f.types.any();
    IrType element =
        fillsBytes(drawn) && !isScalable(drawn) && f.choices.flip() ? drawn : f.types.regular();
    int unit = f.module.sizeOf(element);
    boolean isDense = f.module.layout.allocationSize(element) == unit;
    IrType type =
        isDense && f.choices.flip()
            ? new IrType.Array(f.choices.between(1, Math.max(1, Math.min(8, 64 / unit))), element)
            : element;
    boolean isConstant = f.chance(IR_CONSTANT_GLOBAL);
    int alignment = 1 << f.choices.below(5);
    IrValue initializer =
        isConstant || f.choices.flip() ? f.constants.any(type) : new IrValue.Zero(type);
    boolean isThreadLocal =
        !isConstant
            && !f.config.flags().contains("-code-model=large")
            && f.chance(IR_THREAD_LOCAL_GLOBAL);
    IrValue variable =
        f.module.variable(
            f.choices.oneOf(isThreadLocal ? THREAD_LOCAL_LINKAGES : LINKAGES),
            isConstant,
            initializer,
            alignment);
    Region region =
        new Region(
            isThreadLocal && f.config.release() >= THREAD_LOCAL_ADDRESS_SINCE
                ? f.intrinsic("threadlocal.address", IrType.PTR, List.of(IrType.PTR), variable)
                : variable,
            f.module.sizeOf(type),
            alignment,
            isConstant ? Region.Kind.CONSTANT : Region.Kind.GLOBAL);
    f.regions.add(region);
    int step = isDense ? unit : 1;
    if (!isConstant) {
      Accesses.store(f, f.value(element), Addresses.in(f, region, element, step));
    }
    Accesses.load(f, element, Addresses.in(f, region, element, step));
  }

  static void copyOrFill(FunctionDraft f) {
    int bytes = f.choices.between(1, f.choices.flip() ? 17 : MOST_BLOCK_BYTES);
    IrType block = new IrType.Array(bytes, IrType.I8);
    IrType lengthType = f.choices.flip() ? f.types.word : IrType.I32;
    IrValue length =
        f.chance(IR_CONSTANT_LENGTH)
            ? IrConstants.of(lengthType, bytes)
            : f.bounded(lengthType, bytes);
    switch (f.choices.below(3)) {
      case 0 -> fill(f, Addresses.any(f, block, true), length);
      case 1 ->
          copy(f, "memmove", Addresses.any(f, block, true), Addresses.any(f, block, false), length);
      default -> {
        // The two must not overlap, and two pointer arguments might.
        Region region = f.regions.first();
        int half = region.size() / 2;
        int lower = f.choices.below(half - bytes + 1) & -(1 << f.choices.below(5));
        int upper = half + (f.choices.below(half - bytes + 1) & -(1 << f.choices.below(5)));
        copy(f, "memcpy", Addresses.at(f, region, upper), Addresses.at(f, region, lower), length);
      }
    }
  }

  /** The C library fixes only the sign of {@code memcmp}, and whether {@code bcmp} gives zero. */
  static void compare(FunctionDraft f) {
    int bytes = f.choices.between(1, f.choices.flip() ? 17 : MOST_BLOCK_BYTES);
    IrValue length = IrConstants.of(f.types.word, bytes);
    Region region = f.regions.first();
    int half = region.size() / 2;
    Addresses.Address left = Addresses.at(f, region, f.choices.below(half - bytes + 1));
    Addresses.Address right = Addresses.at(f, region, half + f.choices.below(half - bytes + 1));
    if (f.choices.below(4) > 0) {
      // Blocks of any content differ in their first byte.
      copy(f, "memmove", right, left, IrConstants.of(f.types.word, f.choices.between(0, bytes)));
    }
    boolean orders = f.choices.flip();
    IrType.Signature signature =
        new IrType.Signature(IrType.I32, List.of(IrType.PTR, IrType.PTR, f.types.word), false);
    IrCallAttributes none = IrCallAttributes.none(signature.parameters().size());
    IrValue callee = f.module.declare(orders ? "memcmp" : "bcmp", signature, none);
    IrValue order =
        f.body.hidden(
            f.body.add(
                IrOpcode.CALL,
                IrType.I32,
                Set.of(),
                IrDetail.Call.plain(signature),
                List.of(callee, left.pointer(), right.pointer(), length)));
    List<String> predicates =
        orders ? List.of("eq", "ne", "slt", "sle", "sgt", "sge") : List.of("eq", "ne");
    f.body.add(
        IrOpcode.ICMP,
        IrType.I1,
        Set.of(),
        new IrDetail.Predicate(f.choices.oneOf(predicates)),
        List.of(order, IrConstants.of(IrType.I32, 0)));
  }

  private static void fill(FunctionDraft f, Addresses.Address to, IrValue length) {
    boolean isInline = f.config.release() >= INLINE_MEMSET_SINCE && isInline(f, length);
    IrValue filler = f.choices.flip() ? IrConstants.of(IrType.I8, 0) : f.operand(IrType.I8);
    call(
        f,
        isInline ? "memset.inline" : "memset",
        List.of(IrType.PTR, length.type()),
        List.of(to.pointer(), filler, length),
        List.of(to));
  }

  private static void copy(
      FunctionDraft f, String name, Addresses.Address to, Addresses.Address from, IrValue length) {
    boolean isInline = name.equals("memcpy") && isInline(f, length);
    call(
        f,
        isInline ? "memcpy.inline" : name,
        List.of(IrType.PTR, IrType.PTR, length.type()),
        List.of(to.pointer(), from.pointer(), length),
        List.of(to, from));
  }

  private static boolean isInline(FunctionDraft f, IrValue length) {
    return length instanceof IrValue.Bits && f.chance(IR_INLINE_BLOCK);
  }

  private static void call(
      FunctionDraft f,
      String name,
      List<IrType> overloads,
      List<IrValue> operands,
      List<Addresses.Address> addresses) {
    List<IrValue> arguments = new ArrayList<>(operands);
    arguments.add(IrConstants.of(IrType.I1, f.chance(IR_VOLATILE) ? 1 : 0));
    List<List<IrAttribute>> attributes =
        IntStream.range(0, arguments.size())
            .mapToObj(
                i ->
                    i < addresses.size()
                        ? List.of(Prototype.aligned(addresses.get(i).alignment()))
                        : List.<IrAttribute>of())
            .toList();
    f.intrinsic(
        name,
        IrType.Special.VOID,
        overloads,
        new IrCallAttributes("", List.of(), attributes, List.of()),
        arguments);
  }
}
