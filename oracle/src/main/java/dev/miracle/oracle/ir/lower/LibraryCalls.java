package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_SUB;
import static dev.miracle.selector.mir.GenericOpcode.G_UCMP;
import static dev.miracle.selector.mir.GenericOpcode.G_XOR;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;

import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The functions of the C library that llc knows by name. It may put their work in line, so they
 * keep their meaning where any other declared function gets a stand-in.
 */
final class LibraryCalls {
  /**
   * A signature has a letter for the result and for each parameter: {@code p} for a pointer, {@code
   * i} for an int, {@code z} for a size or a long, {@code l} for 64 bits, {@code S}, {@code D} and
   * {@code T} for floats of 32, 64 and 128 bits, and {@code L} for the target's long double.
   */
  private record Routine(String signature, OperationTable.Lowering lowering) {}

  private static final Map<String, Routine> ROUTINES = new HashMap<>();

  static {
    Map.of("f", "S", "", "D", "l", "L", "f128", "T").forEach(LibraryCalls::mathematics);
    ROUTINES.put("memcpy", new Routine("pppz", site -> givingDestination("llvm.memcpy", site)));
    ROUTINES.put("memmove", new Routine("pppz", site -> givingDestination("llvm.memmove", site)));
    ROUTINES.put("memset", new Routine("ppiz", LibraryCalls::fill));
    ROUTINES.put(
        "mempcpy",
        new Routine(
            "pppz",
            site ->
                List.of(
                    site.emit()
                        .binary(
                            G_PTR_ADD,
                            givingDestination("llvm.memcpy", site).get(0),
                            site.value(2)))));
    ROUTINES.put("memcmp", new Routine("ippz", site -> compare(site, true)));
    ROUTINES.put("bcmp", new Routine("ippz", site -> compare(site, false)));
    ROUTINES.put("strlen", new Routine("zp", LibraryCalls::length));
  }

  private LibraryCalls() {}

  private static void mathematics(String suffix, String real) {
    BiConsumer<String, String> add =
        (signature, rows) -> {
          for (String row : rows.split(" ", -1)) {
            String[] sides = row.split("=", -1);
            String operation = sides.length > 1 ? sides[1] : "llvm." + row;
            ROUTINES.put(
                sides[0] + suffix,
                new Routine(
                    signature.replace("R", real), site -> OperationTable.lower(operation, site)));
          }
        };
    add.accept(
        "RR",
        "sqrt fabs ceil floor trunc round roundeven rint nearbyint exp exp2 exp10 log log2 log10"
            + " sin cos tan asin acos atan sinh cosh tanh");
    add.accept(
        "RRR",
        "copysign pow atan2 fmod=frem fmin=llvm.minnum fmax=llvm.maxnum fminimum=llvm.minimum"
            + " fmaximum=llvm.maximum fminimum_num=llvm.minimumnum fmaximum_num=llvm.maximumnum");
    add.accept("RRRR", "fma");
    add.accept("RRi", "ldexp");
    add.accept("zR", "lround lrint");
    add.accept("lR", "llround llrint");
  }

  /** How to lower a call of {@code callee}, if that is one of them with its usual signature. */
  static OperationTable.@Nullable Lowering find(IrFunction callee, OperationSite site) {
    String name = callee.name();
    if (callee.isDeclaration() && name.startsWith("__") && name.endsWith("_chk")) {
      throw new UnsupportedException("@" + name + ", which llc may replace by another function");
    }
    Routine routine = callee.isDeclaration() ? ROUTINES.get(name) : null;
    if (routine == null || routine.signature().length() != site.count() + 1) {
      return null;
    }
    int pointerBits = site.scope().layout().pointerBits();
    for (int i = 0; i <= site.count(); i++) {
      if (!matches(
          routine.signature().charAt(i),
          i == 0 ? site.result() : site.operand(i - 1).type(),
          pointerBits)) {
        return null;
      }
    }
    requireOwnConvention(callee, site.scope());
    return routine.lowering();
  }

  /** The guest's routine is that of the target, whatever a declaration says. */
  private static void requireOwnConvention(IrFunction callee, LoweringScope scope) {
    String convention = callee.attributes().convention();
    boolean hasFloats =
        callee.signature().parameters().stream().anyMatch(IrType.Floating.class::isInstance);
    if (hasFloats
        && convention.startsWith("arm_")
        && convention.equals("arm_aapcs_vfpcc") != scope.target().isHardFloat()) {
      throw new UnsupportedException(
          "@" + callee.name() + " under another float ABI than the target's");
    }
  }

  private static boolean matches(char letter, IrType type, int pointerBits) {
    return switch (letter) {
      case 'p' -> type instanceof IrType.Pointer;
      case 'i' -> type.equals(IrType.I32);
      case 'l' -> type.equals(IrType.I64);
      case 'z' -> type.equals(new IrType.Int(pointerBits));
      case 'S' -> type == IrType.Floating.FLOAT;
      case 'D' -> type == IrType.Floating.DOUBLE;
      case 'T' -> type == IrType.Floating.FP128;
      default -> matches(pointerBits == Long.SIZE ? 'T' : 'D', type, pointerBits);
    };
  }

  private static List<VirtualRegister> givingDestination(String intrinsic, OperationSite site) {
    OperationTable.lower(intrinsic, site);
    return List.of(site.value(0));
  }

  private static List<VirtualRegister> fill(OperationSite site) {
    IrValue filler =
        site.scope().operand(IrType.I8, site.emit().resize(G_ZEXT, Byte.SIZE, site.value(1)));
    return givingDestination(
        "llvm.memset", site.with(site.result(), site.operand(0), filler, site.operand(2)));
  }

  /**
   * Reads every byte, from the last, since code in line does not stop at a difference. Of a result
   * other than zero, {@code memcmp} fixes only the sign, and {@code bcmp} nothing.
   */
  private static List<VirtualRegister> compare(OperationSite site, boolean orders) {
    Emitter emit = site.emit();
    VirtualRegister left = site.value(0);
    VirtualRegister right = site.value(1);
    List<VirtualRegister> last =
        StateLoop.run(
            site.scope(),
            List.of(site.value(2), emit.constant(Type.S32, 0)),
            state -> emit.compare(IntPredicate.NE, state.get(0), 0),
            state -> {
              VirtualRegister index = emit.binary(G_SUB, state.get(0), 1);
              VirtualRegister order =
                  emit.build(
                      G_UCMP, Type.S32, byteAt(site, left, index), byteAt(site, right, index));
              return List.of(
                  index, emit.select(emit.compare(IntPredicate.EQ, order, 0), state.get(1), order));
            });
    VirtualRegister order = last.get(1);
    if (site.scope()
        .uses()
        .isOnlyComparedWithZero(
            site.source(),
            predicate -> orders || predicate.equals("eq") || predicate.equals("ne"))) {
      return List.of(order);
    }
    VirtualRegister open =
        emit.binary(G_AND, emit.unspecified(Type.S32), orders ? Integer.MAX_VALUE : -1);
    VirtualRegister other = emit.binary(G_XOR, order, open);
    return List.of(emit.select(emit.compare(IntPredicate.EQ, order, 0), order, other));
  }

  private static List<VirtualRegister> length(OperationSite site) {
    Emitter emit = site.emit();
    VirtualRegister text = site.value(0);
    return StateLoop.run(
        site.scope(),
        List.of(emit.constant(site.type(), 0)),
        state -> emit.compare(IntPredicate.NE, byteAt(site, text, state.get(0)), 0),
        state -> List.of(emit.binary(G_ADD, state.get(0), 1)));
  }

  private static VirtualRegister byteAt(
      OperationSite site, VirtualRegister base, VirtualRegister index) {
    return MemoryOperations.load(site, Type.S8, site.emit().binary(G_PTR_ADD, base, index), 1);
  }
}
