package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC;

import dev.miracle.oracle.ir.IntrinsicNames;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The intrinsics of AArch64 and Arm. A pure one means what the machine makes of it alone. */
final class TargetIntrinsics {
  private static final Pattern WITHOUT_EFFECT =
      Pattern.compile("(aarch64|arm)\\.(dmb|dsb|isb|clrex|prefetch|sve\\.(prf.*|setffr|wrffr))");
  private static final Set<Long> NOP_AND_YIELD = Set.of(0L, 1L);
  private static final Pattern EXCLUSIVE_LOAD = Pattern.compile("aarch64\\.lda?xr|arm\\.ld[ra]ex");
  private static final Pattern PURE =
      Pattern.compile(
          "(aarch64|arm)\\.(neon\\.|sve\\.|mve\\.|crypto\\.|sisd\\.|crc32|cls|rbit|frint|fjcvtzs|[su]div|vcvtr"
              + "|(q|[su][hq]?)(add|sub|asx|sax)|sm[lu]|[su]sat|usad|[su]xt).*");

  /** These read a register that no operand names, or memory. */
  private static final Pattern WITH_HIDDEN_STATE =
      Pattern.compile(".*(fp8|ffr|\\.ld|\\.vld|gather|\\.st\\d).*");

  /** A product may be fused with a sum, and a sum of lanes reordered. */
  private static final Pattern REARRANGEABLE = Pattern.compile(".*(mul(?!x)|ml[as]|add[av]).*");

  /** Of SVE's with the predicate first, those that read no lane that is off. */
  private static final Pattern OF_ACTIVE_LANES =
      Pattern.compile(
          "aarch64\\.sve\\.(.*\\.u|f?cmp\\w+|fac\\w+|fadda|([suf](add|max|min)(nm)?|and|e?or)v)");

  /** These fill one lane, or two for a long sum. Clang cuts off what lies above, which is open. */
  private static final Pattern ACROSS_LANES =
      Pattern.compile("aarch64\\.neon\\.[su](addl?v|maxv|minv)");

  /** These return all of FPSCR, where any earlier instruction may have noted a saturation. */
  private static final Pattern WITH_CARRY = Pattern.compile("arm\\.mve\\.v(adc|sbc).*");

  private static final long CARRY = 1 << 29;

  private static final Set<String> PROCESSOR = Set.of("target-cpu", "target-features");

  private TargetIntrinsics() {}

  static boolean has(String name) {
    return name.startsWith("llvm.aarch64.") || name.startsWith("llvm.arm.");
  }

  static List<VirtualRegister> lower(OperationSite site) {
    String callee = site.source().callee().orElseThrow();
    String name = IntrinsicNames.withoutTypes(callee.substring("llvm.".length()));
    if (WITHOUT_EFFECT.matcher(name).matches()
        || (name.endsWith(".hint") && NOP_AND_YIELD.contains(site.constant(0)))) {
      return List.of();
    }
    if (name.equals("arm.mve.pred.i2v")) {
      return List.of(predicate(site));
    }
    if (EXCLUSIVE_LOAD.matcher(name).matches()) {
      return List.of(exclusiveLoad(site));
    }
    Optional<List<VirtualRegister>> access = TargetAccesses.lower(name, site);
    if (access.isPresent()) {
      return access.get();
    }
    boolean hasPointer =
        site.operands().stream().anyMatch(it -> it.type().scalar() instanceof IrType.Pointer);
    if (!PURE.matcher(name).matches()
        || WITH_HIDDEN_STATE.matcher(name).matches()
        || hasPointer
        || site.result() == IrType.Special.VOID) {
      throw new UnsupportedException("the intrinsic llvm." + name);
    }
    List<VirtualRegister> results = new ArrayList<>(measured(callee, name, site));
    List<Leaf> leaves = site.scope().leaves(site.result());
    for (int i = 0; i < results.size(); i++) {
      if (leaves.get(i).source().scalar() instanceof IrType.Floating format) {
        results.set(i, loosened(name, site, format, results.get(i)));
      }
    }
    if (name.startsWith("aarch64.sve.") && name.endsWith(".u")) {
      results.set(
          0, site.emit().select(site.value(0), results.get(0), site.emit().undefined(site.type())));
    }
    if (WITH_CARRY.matcher(name).matches() && results.size() == 2) {
      results.set(1, openBesideCarry(results.get(1), site.emit()));
    }
    if (ACROSS_LANES.matcher(name).matches() && site.count() == 1) {
      int filled = site.value(0).type().element().bits() * (name.endsWith("lv") ? 2 : 1);
      results.set(0, openAbove(filled, results.get(0), site.emit()));
    }
    return results;
  }

  private static VirtualRegister openBesideCarry(VirtualRegister flags, Emitter emit) {
    Type type = flags.type();
    return emit.binary(
        GenericOpcode.G_OR,
        emit.binary(G_AND, flags, emit.constant(type, CARRY)),
        emit.binary(G_AND, emit.undefined(type), emit.constant(type, ~CARRY)));
  }

  private static VirtualRegister openAbove(int bits, VirtualRegister value, Emitter emit) {
    int width = value.type().bits();
    return bits >= width
        ? value
        : emit.resize(
            GenericOpcode.G_ANYEXT, width, emit.resize(GenericOpcode.G_ANYEXT, bits, value));
  }

  private static VirtualRegister exclusiveLoad(OperationSite site) {
    IrType stated =
        site.elementType(0)
            .filter(type -> type instanceof IrType.Int && site.result() instanceof IrType.Int)
            .filter(unused -> site.operand(0).type() instanceof IrType.Pointer)
            .orElseThrow(() -> site.unsupported("without the elementtype of an integer"));
    Type type = site.scope().type(stated);
    VirtualRegister loaded =
        MemoryOperations.load(site, type, site.value(0), site.scope().layout().alignment(stated));
    return site.emit().resize(GenericOpcode.G_ZEXT, site.type().bits(), loaded);
  }

  /** MVE has a bit for each byte. ACLE leaves open what a lane means whose bits differ. */
  private static VirtualRegister predicate(OperationSite site) {
    Emitter emit = site.emit();
    int lanes = site.type().lanes();
    int width = Short.SIZE / lanes;
    VirtualRegister masks =
        emit.vector(lanes, lane -> emit.constant(Type.S32, ((1L << width) - 1) << lane * width));
    VirtualRegister bits = emit.binary(G_AND, emit.splat(lanes, site.value(0)), masks);
    VirtualRegister isOn = emit.compare(IntPredicate.EQ, bits, masks);
    VirtualRegister isWhole =
        emit.binary(GenericOpcode.G_OR, isOn, emit.compare(IntPredicate.EQ, bits, 0));
    emit.check(OwnIntrinsic.ASSUME, isWhole);
    return isOn;
  }

  private static List<VirtualRegister> measured(String callee, String name, OperationSite site) {
    LoweringScope scope = site.scope();
    IntrinsicMeanings.Call call =
        new IntrinsicMeanings.Call(
            scope.target(),
            callee,
            new IrType.Signature(
                site.result(), site.operands().stream().map(IrValue::type).toList(), false),
            site.source().arguments().stream()
                .map(it -> Optional.of(it).filter(TargetIntrinsics::mayBeImmediate))
                .toList(),
            scope.function().attributes().ofFunction().stream()
                .filter(it -> PROCESSOR.contains(it.name()))
                .toList());
    List<Operand> operands = new ArrayList<>();
    operands.add(scope.shared().lowered().add(callee, scope.shared().intrinsics().of(call)));
    for (int i = 0; i < site.count(); i++) {
      operands.add(promised(site, site.operand(i).type(), withoutIgnoredLanes(name, site, i)));
    }
    List<Type> types = scope.leaves(site.result()).stream().map(Leaf::type).toList();
    return site.emit().buildAll(G_INTRINSIC, 0, types, operands.toArray(new Operand[0]));
  }

  /**
   * An operand with zeros in the lanes that a predicate turns off, since one undefined lane would
   * make the whole result undefined. Unary operations have their predicate second.
   */
  private static VirtualRegister withoutIgnoredLanes(String name, OperationSite site, int index) {
    VirtualRegister value = site.value(index);
    boolean isUnary =
        name.startsWith("aarch64.sve.") && !name.endsWith(".revd") && site.count() == 3;
    int mask =
        OF_ACTIVE_LANES.matcher(name).matches()
            ? 0
            : isUnary && !TargetAccesses.isMask(site.operand(0).type()) ? 1 : index;
    return index > mask
            && TargetAccesses.isMask(site.operand(mask).type())
            && site.value(mask).type().lanes() == value.type().lanes()
        ? site.emit().select(site.value(mask), value, site.emit().constant(value.type(), 0))
        : value;
  }

  private static boolean mayBeImmediate(IrValue value) {
    return isNumber(value) && !(value.type() instanceof IrType.Vector vector && vector.scalable());
  }

  private static boolean isNumber(IrValue value) {
    return value instanceof IrValue.Bits
        || value instanceof IrValue.Zero
        || (value instanceof IrValue.Splat splat && isNumber(splat.element()))
        || (value instanceof IrValue.Elements vector
            && vector.elements().stream().allMatch(TargetIntrinsics::isNumber));
  }

  /** Poison where a float breaks the call's {@code nnan} or {@code ninf}. */
  private static VirtualRegister promised(OperationSite site, IrType type, VirtualRegister value) {
    if (!(type.scalar() instanceof IrType.Floating format)
        || (flags(site) & (Flag.NNAN.mask() | Flag.NINF.mask())) == 0) {
      return value;
    }
    Emitter emit = site.emit();
    VirtualRegister isSpecial =
        emit.compare(
            IntPredicate.UGE,
            magnitude(emit, value),
            emit.constant(value.type(), infinity(format)));
    return emit.select(isSpecial, emit.poison(value.type()), value);
  }

  /** llc may treat the call as the generic operation, whose NaNs have any sign and payload. */
  private static VirtualRegister loosened(
      String name, OperationSite site, IrType.Floating format, VirtualRegister measured) {
    Emitter emit = site.emit();
    VirtualRegister open = emit.undefined(measured.type());
    int rewrites = Flag.CONTRACT.mask() | Flag.REASSOC.mask() | Flag.AFN.mask() | Flag.ARCP.mask();
    if ((flags(site) & rewrites) != 0 && REARRANGEABLE.matcher(name).matches()) {
      return open;
    }
    VirtualRegister result = promised(site, format, measured);
    VirtualRegister size = magnitude(emit, result);
    result =
        emit.select(
            emit.compare(IntPredicate.UGT, size, emit.constant(result.type(), infinity(format))),
            open,
            result);
    return (flags(site) & Flag.NSZ.mask()) == 0
        ? result
        : emit.select(emit.compare(IntPredicate.EQ, size, 0), open, result);
  }

  private static int flags(OperationSite site) {
    return site.flags() | site.scope().floatMode().flags();
  }

  private static VirtualRegister magnitude(Emitter emit, VirtualRegister value) {
    BigInteger mask =
        BigInteger.ONE.shiftLeft(value.type().element().bits() - 1).subtract(BigInteger.ONE);
    return emit.binary(G_AND, value, emit.constant(value.type(), mask));
  }

  private static BigInteger infinity(IrType.Floating format) {
    return BigInteger.ONE
        .shiftLeft(format.bits() - 1)
        .subtract(BigInteger.ONE.shiftLeft(format.fractionBits()));
  }
}
