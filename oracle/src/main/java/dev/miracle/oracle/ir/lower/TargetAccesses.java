package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The families of target intrinsics that load or store, as accesses of single lanes. */
final class TargetAccesses {
  private static final Pattern STRUCTURES =
      Pattern.compile(
          "(?:aarch64\\.neon\\.|arm\\.neon\\.v|arm\\.mve\\.v)(ld|st)[1-4](x[2-4]|r|dup|lane|q|)");
  private static final Pattern MVE_SCATTERED =
      Pattern.compile(
          "arm\\.mve\\.v(ld|st)r\\.(?:gather|scatter)\\.(offset|base|base\\.wb)(\\.predicated)?");

  /** For each stage of VST2 and of VST4, the 8-byte parts of memory that it writes. */
  private static final Map<Integer, int[][]> STAGES =
      Map.of(2, new int[][] {{0, 3}, {1, 2}}, 4, new int[][] {{0, 5}, {1, 6}, {2, 7}, {3, 4}});

  private final OperationSite site;
  private final LoweringScope scope;
  private final Emitter emit;
  private final boolean loads;

  TargetAccesses(OperationSite site, boolean loads) {
    this.site = site;
    this.loads = loads;
    scope = site.scope();
    emit = site.emit();
  }

  /** Empty if {@code name}, which lacks its type suffixes, is of no such family. */
  static Optional<List<VirtualRegister>> lower(String name, OperationSite site) {
    Matcher whole = STRUCTURES.matcher(name);
    Matcher apart = MVE_SCATTERED.matcher(name);
    if (whole.matches()) {
      return Optional.of(
          new TargetAccesses(site, whole.group(1).equals("ld"))
              .structures(whole.group(2), name.startsWith("arm.neon")));
    } else if (apart.matches()) {
      return Optional.of(
          new TargetAccesses(site, apart.group(1).equals("ld"))
              .mve(apart.group(2), apart.group(3) != null));
    }
    return ScalableAccesses.lower(name, site);
  }

  /** Vectors that lie one after another, or interleaved. The operands are told by their types. */
  private List<VirtualRegister> structures(String form, boolean statesAlignment) {
    List<VirtualRegister> given = operands(type -> type instanceof IrType.Vector);
    List<Long> numbers =
        IntStream.range(0, site.count())
            .filter(i -> site.operand(i).type() instanceof IrType.Int)
            .mapToObj(site::constant)
            .toList();
    List<Type> types =
        loads
            ? scope.leaves(site.result()).stream().map(Leaf::type).toList()
            : given.stream().map(VirtualRegister::type).toList();
    VirtualRegister address =
        operands(type -> type instanceof IrType.Pointer).stream()
            .findFirst()
            .orElseThrow(() -> site.unsupported("without a pointer"));
    long stated = statesAlignment && !numbers.isEmpty() ? numbers.get(numbers.size() - 1) : 1;
    // For 0, llc takes the natural alignment of one vector with all the bytes.
    long bytes = types.stream().mapToLong(Type::bits).sum() / Byte.SIZE;
    long alignment =
        Math.max(site.alignment(0, 1), stated == 0 ? Long.highestOneBit(2 * bytes - 1) : stated);
    VirtualRegister base =
        emit.call(
            OwnIntrinsic.ALIGN,
            address.type(),
            address,
            new Immediate(Long.lowestOneBit(alignment)));
    int count = types.size();
    List<VirtualRegister> results = new ArrayList<>();
    for (int member = 0; member < count; member++) {
      Type type = types.get(member);
      List<VirtualRegister> places = new ArrayList<>();
      List<VirtualRegister> isOn = new ArrayList<>();
      for (int lane = 0; lane < type.lanes(); lane++) {
        long element =
            switch (form) {
              case "x2", "x3", "x4" -> (long) member * type.lanes() + lane;
              case "r", "dup", "lane" -> member;
              default -> (long) lane * count + member;
            };
        long offset = element * type.element().bytes();
        boolean takesPart =
            form.equals("lane")
                ? lane == numbers.get(0)
                : !form.equals("q") || loads || isInStage(count, numbers.get(0), offset);
        places.add(scope.offset(base, offset));
        isOn.add(emit.constant(Type.S1, takesPart ? 1 : 0));
      }
      results.addAll(
          access(
              emit.vector(places),
              emit.vector(isOn),
              given.isEmpty() ? emit.constant(type, 0) : given.get(member)));
    }
    return results;
  }

  private boolean isInStage(int vectors, long stage, long offset) {
    int[][] stages = STAGES.get(vectors);
    if (stages == null || stage < 0 || stage >= stages.length) {
      throw site.unsupported("of stage " + stage);
    }
    return Arrays.stream(stages[(int) stage]).anyMatch(part -> part == offset / Long.BYTES);
  }

  private List<VirtualRegister> mve(String form, boolean isPredicated) {
    boolean hasScalarBase = form.equals("offset");
    Type type = loads ? scope.leaves(site.result()).get(0).type() : site.value(2).type();
    VirtualRegister mask =
        isPredicated ? site.value(site.count() - 1) : emit.constant(Emitter.integers(type, 1), 1);
    if (mask.type().lanes() != type.lanes()) {
      throw site.unsupported("with a predicate of other lanes than its data");
    }
    VirtualRegister vector = site.value(hasScalarBase ? 1 : 0);
    VirtualRegister offsets = emit.resize(G_ZEXT, Integer.SIZE, vector);
    int sizes = loads ? 2 : 3;
    int bits = hasScalarBase ? (int) site.constant(sizes) : type.element().bits();
    if (hasScalarBase) {
      offsets = emit.binary(G_SHL, offsets, site.constant(sizes + 1));
    }
    VirtualRegister data =
        loads
            ? emit.constant(Emitter.integers(type, bits), 0)
            : emit.resize(G_ZEXT, bits, site.value(2));
    GenericOpcode extension =
        loads && hasScalarBase && site.constant(sizes + 2) == 0 ? G_SEXT : G_ZEXT;
    List<VirtualRegister> results = new ArrayList<>();
    access(addresses(site.value(hasScalarBase ? 0 : 1), offsets), mask, data)
        .forEach(loaded -> results.add(emit.resize(extension, type.element().bits(), loaded)));
    if (form.equals("base.wb")) {
      // Of a 64-bit lane, only the low word is an address.
      VirtualRegister change =
          emit.binary(G_XOR, offsets, emit.binary(G_ADD, offsets, site.constant(1)));
      results.add(
          emit.binary(G_XOR, vector, emit.resize(G_ZEXT, vector.type().element().bits(), change)));
    }
    return results;
  }

  /** The sums of a pointer or a number and each lane. */
  VirtualRegister addresses(VirtualRegister scalar, VirtualRegister lanes) {
    return emit.vector(
        emit.lanes(lanes).stream()
            .map(
                lane ->
                    scalar.type().isPointer()
                        ? emit.binary(G_PTR_ADD, scalar, lane)
                        : emit.binary(
                            G_PTR_ADD, emit.build(G_INTTOPTR, scope.pointerType(), lane), scalar))
            .toList());
  }

  /** Stores {@code data}, or loads with it for the lanes that are off. */
  List<VirtualRegister> access(
      VirtualRegister addresses, VirtualRegister mask, VirtualRegister data) {
    MaskedOperations lanes =
        new MaskedOperations(
            site,
            MaskedOperations.Layout.SCATTERED,
            addresses,
            mask,
            data.type().element().bytes());
    if (loads) {
      return List.of(lanes.load(data));
    }
    lanes.store(data);
    return List.of();
  }

  private List<VirtualRegister> operands(Predicate<IrType> wanted) {
    return site.operands().stream().filter(it -> wanted.test(it.type())).map(scope::value).toList();
  }

  static boolean isMask(IrType type) {
    return type instanceof IrType.Vector vector && vector.element().equals(IrType.I1);
  }
}
