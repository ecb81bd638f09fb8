package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The types that each intrinsic takes, so that a mistyped call is refused before it is lowered.
 *
 * <p>A signature has a letter for each member of the result, an equals sign, and a letter for each
 * argument that is no metadata. Capitals all stand for one type T, which is of integers ({@code
 * I}), of floats ({@code F}), a vector ({@code V}, or {@code N} of integers and {@code G} of
 * floats), or anything ({@code X}). With the lanes of T, {@code b} is of booleans, {@code j} of
 * integers, {@code g} of floats and {@code q} of pointers. {@code e} is T's element, and {@code w}
 * any vector of it. {@code n} is an integer, {@code f} a float, {@code p} a pointer, and {@code ?}
 * anything.
 */
final class IntrinsicSignatures {
  private static final String ROWS =
      """
      I=I: ctpop bswap bitreverse
      I=I I=In: ctlz cttz abs
      I=II: add sub mul udiv sdiv urem srem shl lshr ashr and or xor smin smax umin umax clmul
      I=II: pext pdep
      N=NNb: masked.udiv masked.sdiv masked.urem masked.srem
      I=II: sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat
      I=III: fshl fshr
      Ib=II: sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow
      Ib=II: smul.with.overflow umul.with.overflow
      I=IIn: smul.fix umul.fix sdiv.fix udiv.fix smul.fix.sat umul.fix.sat sdiv.fix.sat udiv.fix.sat
      j=II: scmp ucmp
      b=XX: icmp
      j=I: zext sext trunc
      I=q: ptrtoint
      q=I: inttoptr
      q=qI: ptrmask
      F=F: fneg fabs sqrt ceil floor trunc rint nearbyint round roundeven canonicalize
      F=F: exp exp2 exp10 log log2 log10 sin cos tan asin acos atan sinh cosh tanh
      F=FF: fadd fsub fmul fdiv frem copysign pow atan2
      F=FF: minnum maxnum minimum maximum minimumnum maximumnum
      F=FFF: fma fmuladd
      FF=F: modf sincos
      Fj=F: frexp
      F=Fj F=Fn: ldexp powi
      j=F: fptosi fptoui fptosi.sat fptoui.sat lround llround lrint llrint
      F=j: sitofp uitofp
      g=F: fpext fptrunc
      b=FF: fcmp
      b=Fn: is.fpclass
      n=f: convert.to.fp16
      f=n: convert.from.fp16
      n=: vscale get.rounding flt.rounds allow.runtime.check widenable.condition
      n=n: allow.ubsan.check
      n=?: is.constant
      N=: stepvector
      N=nn: get.active.lane.mask
      n=nnn: get.vector.length
      V=V: vector.reverse
      V=wn: vector.extract
      V=Vwn: vector.insert
      V=VVn: vector.splice vector.splice.left vector.splice.right
      V=VbV: vector.compress
      e=N: vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor
      e=N: vector.reduce.smin vector.reduce.smax vector.reduce.umin vector.reduce.umax
      e=G: vector.reduce.fmin vector.reduce.fmax vector.reduce.fminimum vector.reduce.fmaximum
      e=eG: vector.reduce.fadd vector.reduce.fmul
      N=Nw: vector.partial.reduce.add
      n=Nn: cttz.elts
      b=Nwb: vector.match
      e=Vbe: vector.extract.last.active
      V=pnbV V=pbV: masked.load masked.expandload
      V=qnbV V=qbV: masked.gather
      =Vpnb =Vpb: masked.store masked.compressstore
      =Vqnb =Vqb: masked.scatter
      =qnN: vector.histogram.add vector.histogram.uadd.sat vector.histogram.umax vector.histogram.umin
      =ppnn =ppnnn: memcpy memcpy.inline memmove
      =ppnn: memcpy.element.unordered.atomic memmove.element.unordered.atomic
      =pnnn =pnnnn: memset memset.inline memset.element.unordered.atomic
      =pnnn =pfnn =ppnn =pVnn: memset.pattern
      p=pn: load.relative
      p=: stacksave addressofreturnaddress sponentry
      p=n: frameaddress returnaddress
      p=np: invariant.start
      n=pn n=pnn n=pnnn: objectsize
      =p: stackrestore va_start va_end
      =pp: va_copy
      =p =np: lifetime.start lifetime.end
      =n: assume ubsantrap
      =: trap debugtrap
      X=X: ssa.copy arithmetic.fence launder.invariant.group strip.invariant.group threadlocal.address
      I=II: expect
      I=IIf: expect.with.probability
      X=Xppn X=Xppnp: annotation ptr.annotation
      V=pbn: vp.load
      V=qbn: vp.gather
      =Vpbn: vp.store
      =Vqbn: vp.scatter
      V=bVVn: vp.select vp.merge
      e=eVbn: vp.reduce
      """;

  private static final Map<String, List<String>> SIGNATURES = new HashMap<>();

  static {
    for (String row : ROWS.strip().split("\n", -1)) {
      String[] sides = row.split(": ", -1);
      for (String name : sides[1].split(" ", -1)) {
        SIGNATURES
            .computeIfAbsent(name, unused -> new ArrayList<>())
            .addAll(List.of(sides[0].split(" ", -1)));
      }
    }
    for (int ways = 2; ways <= LanePermutations.MOST_INTERLEAVED; ways++) {
      SIGNATURES.put("vector.interleave" + ways, List.of("w=" + "V".repeat(ways)));
      SIGNATURES.put("vector.deinterleave" + ways, List.of("V".repeat(ways) + "=w"));
    }
  }

  private IntrinsicSignatures() {}

  static boolean has(String name) {
    return SIGNATURES.containsKey(name.replace("llvm.", ""));
  }

  /** Lets an intrinsic pass that has no row here. */
  static void require(String name, OperationSite site) {
    List<String> signatures = SIGNATURES.get(name.replace("llvm.", ""));
    List<IrType> types =
        new ArrayList<>(
            site.result() instanceof IrType.Struct struct && struct.fields().size() > 1
                ? struct.fields()
                : List.of(site.result()));
    types.remove(IrType.Special.VOID);
    int results = types.size();
    site.operands().stream()
        .map(IrValue::type)
        .filter(type -> type != IrType.Special.METADATA)
        .forEach(types::add);
    if (signatures != null
        && signatures.stream()
            .noneMatch(
                each -> each.indexOf('=') == results && matches(each.replace("=", ""), types))) {
      throw site.unsupported("with these types");
    }
  }

  private static boolean matches(String letters, List<IrType> types) {
    if (letters.length() != types.size()) {
      return false;
    }
    IrType main =
        IntStream.range(0, types.size())
            .filter(i -> Character.isUpperCase(letters.charAt(i)))
            .mapToObj(types::get)
            .findFirst()
            .orElse(IrType.I1);
    return IntStream.range(0, types.size())
        .allMatch(i -> matches(letters.charAt(i), types.get(i), main));
  }

  private static boolean matches(char letter, IrType type, IrType main) {
    IrType lane = type.scalar();
    boolean isVector = type instanceof IrType.Vector;
    boolean hasLanes = main.withScalar(lane).equals(type);
    return (Character.isLowerCase(letter) || letter == '?' || type.equals(main))
        && switch (letter) {
          case 'I', 'j' -> hasLanes && lane instanceof IrType.Int;
          case 'F', 'g' -> hasLanes && lane instanceof IrType.Floating;
          case 'V' -> isVector;
          case 'N' -> isVector && lane instanceof IrType.Int;
          case 'G' -> isVector && lane instanceof IrType.Floating;
          case 'b' -> hasLanes && lane.equals(IrType.I1);
          case 'q' -> hasLanes && lane instanceof IrType.Pointer;
          case 'e' -> type.equals(main.scalar());
          case 'w' -> isVector && lane.equals(main.scalar());
          case 'n' -> type instanceof IrType.Int;
          case 'f' -> type instanceof IrType.Floating;
          case 'p' -> type instanceof IrType.Pointer;
          default -> true;
        };
  }
}
