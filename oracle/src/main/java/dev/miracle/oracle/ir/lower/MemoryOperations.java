package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ATOMIC_CMPXCHG_WITH_SUCCESS;
import static dev.miracle.selector.mir.GenericOpcode.G_DYN_STACKALLOC;
import static dev.miracle.selector.mir.GenericOpcode.G_FENCE;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMCPY;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMMOVE;
import static dev.miracle.selector.mir.GenericOpcode.G_MEMSET;
import static dev.miracle.selector.mir.GenericOpcode.G_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_STACKRESTORE;
import static dev.miracle.selector.mir.GenericOpcode.G_STACKSAVE;
import static dev.miracle.selector.mir.GenericOpcode.G_SUB;
import static dev.miracle.selector.mir.GenericOpcode.G_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Loads, stores, atomics, blocks of memory and the stack. */
final class MemoryOperations {
  private static final List<String> ORDERINGS =
      List.of("", "unordered", "monotonic", "consume", "acquire", "release", "acq_rel", "seq_cst");

  /** With one thread, these updates are a load, the operation and a store. */
  private static final Map<String, String> FLOAT_UPDATES =
      Map.of(
          "fadd",
          "fadd",
          "fsub",
          "fsub",
          "fmin",
          "llvm.minnum",
          "fmax",
          "llvm.maxnum",
          "fminimum",
          "llvm.minimum",
          "fmaximum",
          "llvm.maximum",
          "fminimumnum",
          "llvm.minimumnum",
          "fmaximumnum",
          "llvm.maximumnum");

  private MemoryOperations() {}

  static void addTo(OperationTable table) {
    table.parts("load", MemoryOperations::load);
    table.effect("store", MemoryOperations::store);
    table.value("atomicrmw", MemoryOperations::update);
    table.parts("cmpxchg", MemoryOperations::compareExchange);
    table.effect(
        "fence",
        site ->
            site.scope()
                .builder()
                .insert(
                    G_FENCE,
                    0,
                    new Immediate(ORDERINGS.indexOf(detail(site).orderings().get(0))),
                    new Immediate(1)));
    table.value("alloca", MemoryOperations::allocate);
    table.value("llvm.stacksave", site -> site.emit().build(G_STACKSAVE, site.type()));
    table.effect(
        "llvm.stackrestore",
        site -> site.scope().builder().insert(G_STACKRESTORE, 0, site.value(0)));
    table.effect("llvm.lifetime.start", site -> lifetime(site, OwnIntrinsic.LIFETIME_START));
    table.effect("llvm.lifetime.end", site -> lifetime(site, OwnIntrinsic.LIFETIME_END));
    table.effect(
        "llvm.memcpy llvm.memcpy.inline llvm.memcpy.element.unordered.atomic",
        site -> block(site, G_MEMCPY));
    table.effect(
        "llvm.memmove llvm.memmove.element.unordered.atomic", site -> block(site, G_MEMMOVE));
    table.effect(
        "llvm.memset llvm.memset.inline llvm.memset.element.unordered.atomic",
        site -> block(site, G_MEMSET));
    table.effect("llvm.memset.pattern", MemoryOperations::fillWithPattern);
    table.value("llvm.load.relative", MemoryOperations::loadRelative);
  }

  /** Every access that the IR spells is described here, whatever instruction or call makes it. */
  static MemoryAccess access(
      OperationSite site, Type type, long alignment, MemoryAccess.Attribute... kinds) {
    IrInstruction source = site.source();
    String ordering =
        source.detail() instanceof IrDetail.Access detail
            ? String.join(" ", detail.orderings())
            : "";
    int attributes = source.has(IrFlag.VOLATILE) ? MemoryAccess.Attribute.VOLATILE.mask() : 0;
    attributes |=
        source.metadata().containsKey("invariant.load")
            ? MemoryAccess.Attribute.INVARIANT.mask()
            : 0;
    for (MemoryAccess.Attribute kind : kinds) {
      attributes |= kind.mask();
    }
    return new MemoryAccess(type, alignment, attributes, ordering, List.of());
  }

  static VirtualRegister load(
      OperationSite site, Type type, VirtualRegister address, long alignment) {
    return site.scope()
        .builder()
        .load(G_LOAD, type, address, access(site, type, alignment, MemoryAccess.Attribute.LOAD));
  }

  static void store(
      OperationSite site, VirtualRegister value, VirtualRegister address, long alignment) {
    site.scope()
        .builder()
        .store(value, address, access(site, value.type(), alignment, MemoryAccess.Attribute.STORE));
  }

  private static List<VirtualRegister> load(OperationSite site) {
    LoweringScope scope = site.scope();
    VirtualRegister address = site.value(0);
    long alignment = alignment(site, site.result());
    List<VirtualRegister> parts = new ArrayList<>();
    for (Leaf leaf : scope.leaves(site.result())) {
      parts.add(
          load(
              site,
              leaf.type(),
              scope.offset(address, leaf.offset()),
              Long.lowestOneBit(alignment | leaf.offset())));
    }
    return parts;
  }

  /** The padding of an aggregate becomes undefined. */
  private static void store(OperationSite site) {
    LoweringScope scope = site.scope();
    IrType type = site.operand(0).type();
    Iterator<VirtualRegister> parts = scope.parts(site.operand(0)).iterator();
    VirtualRegister address = site.value(1);
    long alignment = alignment(site, type);
    long end = 0;
    for (Leaf leaf : scope.leaves(type)) {
      pad(site, address, end, leaf.offset());
      store(
          site,
          parts.next(),
          scope.offset(address, leaf.offset()),
          Long.lowestOneBit(alignment | leaf.offset()));
      end = leaf.offset() + leaf.type().bytes();
    }
    pad(site, address, end, scope.layout().storeSize(type));
  }

  private static void pad(OperationSite site, VirtualRegister address, long from, long to) {
    for (long at = from, size; at < to; at += size) {
      size = Long.highestOneBit(Math.min(to - at, Long.BYTES));
      store(
          site,
          site.emit().undefined(Type.scalar((int) size * Byte.SIZE)),
          site.scope().offset(address, at),
          1);
    }
  }

  private static IrDetail.Access detail(OperationSite site) {
    return (IrDetail.Access) site.source().detail();
  }

  private static long alignment(OperationSite site, IrType type) {
    IrDetail.Access detail = detail(site);
    if (detail.alignment() != 0) {
      return detail.alignment();
    }
    DataLayout layout = site.scope().layout();
    return detail.orderings().isEmpty()
        ? layout.alignment(type)
        : Long.highestOneBit(layout.storeSize(type));
  }

  private static VirtualRegister update(OperationSite site) {
    String operation = Objects.requireNonNull(detail(site).operation());
    String arithmetic = FLOAT_UPDATES.get(operation);
    if (arithmetic != null) {
      long alignment = alignment(site, site.result());
      OperationSite plain =
          OperationSite.of(site.scope(), site.source().withDetail(new IrDetail.Access(alignment)));
      VirtualRegister address = site.value(0);
      VirtualRegister old = load(plain, site.type(), address, alignment);
      store(
          plain,
          OperationTable.value(
              arithmetic,
              site.with(site.result(), site.scope().operand(site.result(), old), site.operand(1))),
          address,
          alignment);
      return old;
    }
    GenericOpcode opcode = GenericOpcode.named("G_ATOMICRMW_" + operation.toUpperCase(Locale.ROOT));
    if (opcode == null) {
      throw site.unsupported(operation);
    }
    return atomic(site, opcode, List.of(site.type()), site.values(2)).get(0);
  }

  private static List<VirtualRegister> atomic(
      OperationSite site, GenericOpcode opcode, List<Type> types, Operand... uses) {
    List<VirtualRegister> results = site.emit().buildAll(opcode, 0, types, uses);
    MemoryAccess access =
        access(
            site,
            types.get(0),
            alignment(site, site.operand(1).type()),
            MemoryAccess.Attribute.LOAD,
            MemoryAccess.Attribute.STORE);
    Objects.requireNonNull(results.get(0).definition()).setAccesses(List.of(access));
    return results;
  }

  /** A weak one that fails for no reason stores what was there already. */
  private static List<VirtualRegister> compareExchange(OperationSite site) {
    Emitter emit = site.emit();
    VirtualRegister expected = site.value(1);
    List<Type> types = List.of(expected.type(), Type.S1);
    if (!site.source().has(IrFlag.WEAK)) {
      return atomic(
          site, G_ATOMIC_CMPXCHG_WITH_SUCCESS, types, site.value(0), expected, site.value(2));
    }
    VirtualRegister fails = emit.call(OwnIntrinsic.EITHER, Type.S1, new Immediate(1));
    List<VirtualRegister> results =
        atomic(
            site,
            G_ATOMIC_CMPXCHG_WITH_SUCCESS,
            types,
            site.value(0),
            expected,
            emit.select(fails, expected, site.value(2)));
    return List.of(
        results.get(0), emit.binary(G_AND, results.get(1), emit.binary(G_XOR, fails, 1)));
  }

  private static VirtualRegister allocate(OperationSite site) {
    if (site.source().has(IrFlag.INALLOCA)) {
      throw site.unsupported("inalloca");
    }
    LoweringScope scope = site.scope();
    IrDetail.Allocation allocation = (IrDetail.Allocation) site.source().detail();
    long size = scope.layout().allocationSize(allocation.type());
    long alignment =
        allocation.alignment() == 0
            ? scope.layout().alignment(allocation.type())
            : allocation.alignment();
    IrValue count = site.count() == 0 ? new IrValue.Bits(IrType.I32, 1) : site.operand(0);
    VirtualRegister address =
        count instanceof IrValue.Bits constant && scope.isInEntryBlock()
            ? scope.stackObject(
                Math.max(
                    1,
                    constant
                        .bits()
                        .multiply(BigInteger.valueOf(size))
                        .min(BigInteger.valueOf(Long.MAX_VALUE))
                        .longValue()),
                alignment)
            : allocateDynamically(site, scope.value(count), size, alignment);
    if (scope.uses().startsLifetime(site.source())) {
      site.emit().check(OwnIntrinsic.LIFETIME_END, address);
    }
    return address;
  }

  private static VirtualRegister allocateDynamically(
      OperationSite site, VirtualRegister count, long size, long alignment) {
    Emitter emit = site.emit();
    Type type = site.scope().indexType();
    long unit = 2L * type.bytes();
    VirtualRegister bytes =
        emit.build(
            G_MUL,
            Flag.NUW.mask(),
            type,
            emit.resize(G_ZEXT, type.bits(), count),
            emit.constant(type, size));
    VirtualRegister padded =
        emit.build(G_ADD, Flag.NUW.mask(), type, bytes, emit.constant(type, unit - 1));
    site.scope().lowered().newStackObject(0, alignment, StackObject.Kind.VARIABLE_SIZED, 0);
    return emit.build(
        G_DYN_STACKALLOC,
        site.type(),
        emit.binary(G_AND, padded, -unit),
        new Immediate(alignment > unit ? alignment : 1));
  }

  /** Earlier releases put a size before the pointer, which code generation ignores. */
  private static void lifetime(OperationSite site, OwnIntrinsic marker) {
    IrValue pointer = site.operand(site.count() - 1);
    if (!(pointer instanceof IrValue.Poison || pointer instanceof IrValue.Undef)) {
      site.emit().check(marker, site.scope().value(pointer));
    }
  }

  private static void fillWithPattern(OperationSite site) {
    Emitter emit = site.emit();
    VirtualRegister pattern = site.value(1);
    long stride = site.scope().layout().allocationSize(site.operand(1).type());
    long alignment = Long.lowestOneBit(site.alignment(0, 1) | stride);
    StateLoop.run(
        site.scope(),
        List.of(site.value(0), site.value(2)),
        state -> emit.compare(IntPredicate.NE, state.get(1), 0),
        state -> {
          store(site, pattern, state.get(0), alignment);
          pad(site, state.get(0), pattern.type().bytes(), stride);
          return List.of(
              site.scope().offset(state.get(0), stride), emit.binary(G_SUB, state.get(1), 1));
        });
  }

  private static VirtualRegister loadRelative(OperationSite site) {
    Emitter emit = site.emit();
    int bits = site.scope().indexType().bits();
    VirtualRegister table = site.value(0);
    VirtualRegister entry = emit.binary(G_PTR_ADD, table, emit.resize(G_SEXT, bits, site.value(1)));
    VirtualRegister distance = load(site, Type.S32, entry, Integer.BYTES);
    return emit.binary(G_PTR_ADD, table, emit.resize(G_SEXT, bits, distance));
  }

  /** With five arguments, the fourth is the alignment, as releases before 7 wrote it. */
  private static void block(OperationSite site, GenericOpcode opcode) {
    long shared = site.count() == 5 ? Math.max(1, site.constant(3)) : 1;
    List<MemoryAccess> accesses = new ArrayList<>();
    accesses.add(access(site, Type.S8, site.alignment(0, shared), MemoryAccess.Attribute.STORE));
    if (opcode != G_MEMSET) {
      accesses.add(access(site, Type.S8, site.alignment(1, shared), MemoryAccess.Attribute.LOAD));
    }
    Type size = site.scope().indexType();
    VirtualRegister given = site.value(2);
    VirtualRegister length =
        given.bits() > size.bits()
            ? site.emit().build(G_TRUNC, Flag.NUW.mask(), size, given)
            : site.emit().resize(G_ZEXT, size.bits(), given);
    site.scope()
        .builder()
        .insert(opcode, 0, site.value(0), site.value(1), length, new Immediate(0))
        .setAccesses(accesses);
  }
}
