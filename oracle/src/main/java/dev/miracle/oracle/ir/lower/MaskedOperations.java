package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_UADDSAT;
import static dev.miracle.selector.mir.GenericOpcode.G_UMAX;
import static dev.miracle.selector.mir.GenericOpcode.G_UMIN;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Accesses of the lanes that a mask selects. */
final class MaskedOperations {
  /** Where each lane of an access lies. */
  enum Layout {
    /** At its place in a vector. */
    CONTIGUOUS,
    /** After the selected lanes before it. */
    PACKED,
    /** At its own pointer. */
    SCATTERED
  }

  private final OperationSite site;
  private final Emitter emit;
  private final Layout layout;
  private final VirtualRegister address;
  private final VirtualRegister mask;
  private final long alignment;

  MaskedOperations(
      OperationSite site,
      Layout layout,
      VirtualRegister address,
      VirtualRegister mask,
      long alignment) {
    this.site = site;
    this.layout = layout;
    this.address = address;
    this.mask = mask;
    this.alignment = alignment;
    emit = site.emit();
  }

  static void addTo(OperationTable table) {
    Map.of("load", Layout.CONTIGUOUS, "expandload", Layout.PACKED, "gather", Layout.SCATTERED)
        .forEach(
            (name, layout) ->
                table.value(
                    "llvm.masked." + name,
                    site ->
                        of(site, layout, 0, site.count() - 2, site.result())
                            .load(site.value(site.count() - 1))));
    Map.of("store", Layout.CONTIGUOUS, "compressstore", Layout.PACKED, "scatter", Layout.SCATTERED)
        .forEach(
            (name, layout) ->
                table.effect(
                    "llvm.masked." + name,
                    site ->
                        of(site, layout, 1, site.count() - 1, site.operand(0).type())
                            .store(site.value(0))));
    Map.of("add", G_ADD, "uadd.sat", G_UADDSAT, "umax", G_UMAX, "umin", G_UMIN)
        .forEach(
            (name, opcode) ->
                table.effect("llvm.vector.histogram." + name, site -> histogram(site, opcode)));
  }

  /** Before release 22, an argument between the pointer and the mask gives the alignment. */
  private static MaskedOperations of(
      OperationSite site, Layout layout, int pointer, int mask, IrType type) {
    long stated = mask > pointer + 1 ? site.constant(pointer + 1) : site.alignment(pointer, 1);
    return new MaskedOperations(
        site,
        layout,
        site.value(pointer),
        site.value(mask),
        stated == 0 ? site.scope().layout().alignment(type.scalar()) : stated);
  }

  private static void histogram(OperationSite site, GenericOpcode opcode) {
    VirtualRegister amount = site.value(1);
    long alignment = site.scope().layout().alignment(site.operand(1).type());
    for (VirtualRegister bucket :
        new MaskedOperations(site, Layout.SCATTERED, site.value(0), site.value(2), alignment)
            .addresses(amount.type())) {
      VirtualRegister old = MemoryOperations.load(site, amount.type(), bucket, alignment);
      MemoryOperations.store(site, site.emit().binary(opcode, old, amount), bucket, alignment);
    }
  }

  VirtualRegister load(VirtualRegister otherwise) {
    Type type = otherwise.type();
    if (layout == Layout.CONTIGUOUS && type.isVector()) {
      VirtualRegister loaded = emit.build(G_MASKED_LOAD, type, address, mask, otherwise);
      Objects.requireNonNull(loaded.definition())
          .setAccesses(
              List.of(MemoryOperations.access(site, type, alignment, MemoryAccess.Attribute.LOAD)));
      return loaded;
    }
    List<VirtualRegister> lanes =
        addresses(type.element()).stream()
            .map(
                at ->
                    MemoryOperations.load(site, type.element(), at, laneAlignment(type.element())))
            .toList();
    return emit.select(mask, emit.vector(lanes), otherwise);
  }

  void store(VirtualRegister value) {
    Type type = value.type();
    if (layout == Layout.CONTIGUOUS && type.isVector()) {
      site.scope()
          .builder()
          .insert(G_MASKED_STORE, 0, value, address, mask)
          .setAccesses(
              List.of(
                  MemoryOperations.access(site, type, alignment, MemoryAccess.Attribute.STORE)));
      return;
    }
    Iterator<VirtualRegister> lanes = emit.lanes(value).iterator();
    addresses(type.element())
        .forEach(
            at -> MemoryOperations.store(site, lanes.next(), at, laneAlignment(type.element())));
  }

  private long laneAlignment(Type lane) {
    return layout == Layout.PACKED ? Long.lowestOneBit(alignment | lane.bytes()) : alignment;
  }

  /** A lane that is off gets a stack object that nothing else uses, which saves a branch. */
  private List<VirtualRegister> addresses(Type lane) {
    LoweringScope scope = site.scope();
    if (layout != Layout.SCATTERED
        && (lane.bits() < Byte.SIZE || Integer.bitCount(lane.bits()) != 1)) {
      throw site.unsupported("of lanes of " + lane.bits() + " bits");
    }
    VirtualRegister spare = scope.stackObject(lane.bytes(), alignment);
    List<VirtualRegister> pointers = emit.lanes(address);
    VirtualRegister next =
        layout == Layout.PACKED
            ? emit.call(OwnIntrinsic.ALIGN, address.type(), address, new Immediate(alignment))
            : address;
    List<VirtualRegister> addresses = new ArrayList<>();
    for (VirtualRegister isOn : emit.lanes(mask)) {
      addresses.add(
          emit.select(
              isOn, layout == Layout.SCATTERED ? pointers.get(addresses.size()) : next, spare));
      if (layout == Layout.PACKED) {
        next = emit.select(isOn, scope.offset(next, lane.bytes()), next);
      }
    }
    return addresses;
  }
}
