package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_PTRTOINT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.oracle.target.aarch64.ScalableRegisters;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SVE's intrinsics that load or store. Their operands are the data of a store, the predicate, and
 * the parts of the address.
 */
final class ScalableAccesses {
  private static final Pattern CONTIGUOUS =
      Pattern.compile("aarch64\\.sve\\.(ld|st)(nt|ff|nf|)[1-4](|r[qo]|q|u?[wd]q)(?:\\.sret)?");
  private static final Pattern SCATTERED =
      Pattern.compile(
          "aarch64\\.sve\\.(ld|st)(?:nt|ff)?1(q?)\\.(?:gather|scatter)(\\.[su]xtw|)(|\\.index|\\.(?:scalar|vector)\\.offset)");

  private static final int QUADWORD = ScalableRegisters.GRANULE;
  private static final int PAGE = 4096;

  private final OperationSite site;
  private final Emitter emit;
  private final TargetAccesses lanes;

  /** The vectors to store, or the zeros that a load leaves in the lanes that are off. */
  private final List<VirtualRegister> data = new ArrayList<>();

  private final List<VirtualRegister> predicate;
  private final int firstOfAddress;
  private final Type type;
  private final int lanesInQuadword;

  private ScalableAccesses(OperationSite site, boolean loads) {
    this.site = site;
    emit = site.emit();
    lanes = new TargetAccesses(site, loads);
    int mask = 0;
    while (!TargetAccesses.isMask(site.operand(mask).type())) {
      data.add(site.value(mask++));
    }
    site.scope().leaves(site.result()).forEach(leaf -> data.add(emit.constant(leaf.type(), 0)));
    if (data.isEmpty() || loads != (mask == 0)) {
      throw site.unsupported("with these types");
    }
    predicate = emit.lanes(site.value(mask));
    firstOfAddress = mask + 1;
    type = data.get(0).type();
    lanesInQuadword = Math.max(1, QUADWORD / type.element().bits());
  }

  /** Empty if {@code name}, which lacks its type suffixes, is of no such family. */
  static Optional<List<VirtualRegister>> lower(String name, OperationSite site) {
    Matcher whole = CONTIGUOUS.matcher(name);
    Matcher apart = SCATTERED.matcher(name);
    if (whole.matches()) {
      return Optional.of(
          new ScalableAccesses(site, whole.group(1).equals("ld"))
              .contiguous(whole.group(3), whole.group(2).contains("f")));
    } else if (apart.matches()) {
      return Optional.of(
          new ScalableAccesses(site, apart.group(1).equals("ld"))
              .scattered(
                  !apart.group(2).isEmpty(), apart.group(3).equals(".sxtw"), apart.group(4)));
    }
    return Optional.empty();
  }

  /**
   * Which element of memory a lane has, and which bit of the predicate; -1 for one that is never
   * on.
   */
  private record Source(int element, int bit) {}

  private Source source(String form, int member, int lane) {
    int quadword = lane / lanesInQuadword;
    int inside = lane % lanesInQuadword;
    int inOctaword = lane % (2 * lanesInQuadword);
    return switch (form) {
      case "" -> new Source(lane * data.size() + member, lane);
      case "rq" -> new Source(inside, inside);
      case "ro" -> new Source(inOctaword, inOctaword);
      case "q" ->
          new Source((quadword * data.size() + member) * lanesInQuadword + inside, lane - inside);
      default -> new Source(quadword, inside == 0 ? quadword : -1);
    };
  }

  private List<VirtualRegister> contiguous(String form, boolean mayStopEarly) {
    if (form.equals("ro") && type.bits() < 2 * QUADWORD) {
      throw site.unsupported("with vectors of 128 bits");
    } else if (form.equals("q")) {
      requireLittleEndian();
    }
    VirtualRegister base = site.value(firstOfAddress);
    List<VirtualRegister> results = new ArrayList<>();
    for (int member = 0; member < data.size(); member++) {
      List<VirtualRegister> places = new ArrayList<>();
      List<VirtualRegister> isOn = new ArrayList<>();
      for (int lane = 0; lane < type.lanes(); lane++) {
        Source source = source(form, member, lane);
        places.add(site.scope().offset(base, (long) source.element * type.element().bytes()));
        isOn.add(source.bit < 0 ? emit.constant(Type.S1, 0) : bit(source.bit));
      }
      VirtualRegister addresses = emit.vector(places);
      for (VirtualRegister loaded : lanes.access(addresses, emit.vector(isOn), data.get(member))) {
        results.add(mayStopEarly ? whereCertain(base, addresses, loaded) : loaded);
      }
    }
    return results;
  }

  /**
   * A load that need not fault may give up at any lane. QEMU does so only where a page ends. It
   * reads the wrong bits of a predicate whose first lanes are off (sve_ldnfff1_r, 7.2 to 11.1).
   */
  private VirtualRegister whereCertain(
      VirtualRegister base, VirtualRegister addresses, VirtualRegister loaded) {
    VirtualRegister difference =
        emit.binary(
            G_XOR,
            emit.build(G_PTRTOINT, Emitter.integers(type, Long.SIZE), addresses),
            emit.splat(type.lanes(), emit.build(G_PTRTOINT, Type.S64, base)));
    VirtualRegister isLoaded =
        emit.binary(
            G_AND,
            emit.compare(IntPredicate.ULT, difference, PAGE),
            emit.splat(type.lanes(), bit(0)));
    return emit.select(isLoaded, loaded, emit.undefined(type));
  }

  /** The address is the sum of a scalar and a vector, of which either may be the base. */
  private List<VirtualRegister> scattered(boolean ofQuadwords, boolean isSigned, String form) {
    boolean hasVectorBase = form.equals(".scalar.offset");
    VirtualRegister scalar = site.value(firstOfAddress + (hasVectorBase ? 1 : 0));
    VirtualRegister offsets =
        emit.resize(
            isSigned ? G_SEXT : G_ZEXT,
            Long.SIZE,
            site.value(firstOfAddress + (hasVectorBase ? 0 : 1)));
    if (form.equals(".index")) {
      offsets = emit.binary(G_MUL, offsets, type.element().bytes());
    }
    VirtualRegister addresses = lanes.addresses(scalar, offsets);
    if (!ofQuadwords) {
      return lanes.access(addresses, emit.vector(predicate), data.get(0));
    }
    requireLittleEndian();
    List<VirtualRegister> starts = emit.lanes(addresses);
    return lanes.access(
        emit.vector(
            type.lanes(),
            lane ->
                site.scope()
                    .offset(
                        starts.get(lane / lanesInQuadword * 2),
                        (long) (lane % lanesInQuadword) * type.element().bytes())),
        emit.vector(type.lanes(), lane -> bit(lane / lanesInQuadword)),
        data.get(0));
  }

  private VirtualRegister bit(int index) {
    if (index >= predicate.size()) {
      throw site.unsupported("with these types");
    }
    return predicate.get(index);
  }

  /** The machine turns a quadword round as a whole, and ACLE does not say how lanes lie in it. */
  private void requireLittleEndian() {
    if (site.scope().target().machine().isBigEndian()) {
      throw site.unsupported("in big-endian code");
    }
  }
}
