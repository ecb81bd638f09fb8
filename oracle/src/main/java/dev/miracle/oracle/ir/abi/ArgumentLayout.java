package dev.miracle.oracle.ir.abi;

import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the arguments and the result of one function or call travel.
 *
 * @param result if there is a {@code resultAddress}, its leaves have no pieces
 * @param resultAddress the register that points at room for a result that fits no registers
 * @param stackBytes up to the end of the last argument
 * @param copies the arguments that are passed by their addresses
 * @param poppedBytes what the callee adds to the stack pointer
 * @param preserved the registers that a caller may rely on, besides the stack pointer
 * @param released those that a function of C keeps, but not this one
 * @param alsoKept those that it keeps, in every release, beyond what a function of C does
 * @param unusedGeneral the registers in which further arguments would come
 * @param olderNest where releases before LLVM 21 pass the {@code nest} argument, if elsewhere
 */
public record ArgumentLayout(
    List<PassedValue> arguments,
    PassedValue result,
    @Nullable PhysicalRegister resultAddress,
    int stackBytes,
    List<Copy> copies,
    int poppedBytes,
    List<PhysicalRegister> preserved,
    List<PhysicalRegister> released,
    List<PhysicalRegister> alsoKept,
    List<PhysicalRegister> unusedGeneral,
    List<PhysicalRegister> unusedFloats,
    @Nullable OlderPlace olderNest) {
  /** How far past its fixed arguments a variadic function may find others on the stack. */
  public static final int VARIADIC_BYTES = 256;

  /** Lowering and the inputs ask for the same layout, and so do most edits of a function. */
  private static final Map<List<Object>, ArgumentLayout> RECENT = new ConcurrentHashMap<>();

  private static final int MOST_RECENT = 64;

  /** The argument in {@code register} is in {@code older} instead. */
  public record OlderPlace(PhysicalRegister register, PhysicalRegister older) {}

  /**
   * Scalable vectors for which no registers are left. Their pieces lie at {@code offset}, past the
   * arguments on the stack, as if they were among those. Only compiled code knows of the {@code
   * pointer}, and its own copies may lie anywhere.
   */
  public record Copy(Piece pointer, int offset, int bytes) {
    public boolean holds(Piece piece) {
      return piece.register() == null
          && piece.stackOffset() >= offset
          && piece.stackOffset() < offset + bytes;
    }
  }

  /**
   * That of a function's own parameters.
   *
   * @param flags those of llc
   * @throws UnsupportedException for a convention or a type that is not modelled
   */
  public static ArgumentLayout of(IrFunction function, Target target, List<String> flags) {
    IrType.Signature signature = function.signature();
    return of(signature, function.attributes(), signature.parameters(), function, target, flags);
  }

  /**
   * That of a call, whose {@code arguments} go on past the fixed ones.
   *
   * @param host the function whose code it is, and whose attributes may name another processor
   */
  public static ArgumentLayout of(
      IrType.Signature signature,
      IrCallAttributes attributes,
      List<IrType> arguments,
      IrFunction host,
      Target target,
      List<String> flags) {
    if (RECENT.size() > MOST_RECENT) {
      RECENT.clear();
    }
    return RECENT.computeIfAbsent(
        List.of(signature, attributes, arguments, host.attributes().ofFunction(), target, flags),
        unused -> {
          ArgumentLayout first =
              new LayoutBuilder(signature, attributes, host, target, flags, 0).build(arguments);
          return first.copies.isEmpty()
              ? first
              : new LayoutBuilder(signature, attributes, host, target, flags, first.stackBytes)
                  .build(arguments);
        });
  }

  /**
   * Whether {@code function} may end in a {@code musttail} call, which has its types. LLVM refuses
   * one that would need room in the caller's frame, for a result or for a copy.
   */
  public static boolean allowsMustTail(IrFunction function, Target target, List<String> flags) {
    try {
      ArgumentLayout layout = of(function, target, flags);
      return layout.resultAddress == null && layout.copies.isEmpty();
    } catch (UnsupportedException notModelled) {
      return false;
    }
  }

  /** Up to the end of the last argument or copy. */
  public int bytesWithCopies() {
    return copies.stream().mapToInt(copy -> copy.offset + copy.bytes).max().orElse(stackBytes);
  }

  /** The argument that the callee hands back, if there is one. */
  public Optional<PassedValue> swiftError() {
    return arguments.stream()
        .filter(each -> each.kind() == PassedValue.Kind.SWIFTERROR)
        .findFirst();
  }

  /** Whether code that knows only the convention of C can be on either side. */
  public boolean isStandard(Machine machine) {
    return poppedBytes == 0
        && copies.isEmpty()
        && released.isEmpty()
        && alsoKept.isEmpty()
        && olderNest == null
        && arguments.stream()
            .flatMap(value -> value.pieces().stream())
            .map(Piece::register)
            .allMatch(
                each ->
                    each == null
                        || !(preserved.stream().anyMatch(each::overlaps)
                            || each == machine.register("r12")));
  }

  /** Whether a call with this layout gives {@code callee} what it expects, and gets the same. */
  public boolean suits(ArgumentLayout callee) {
    return arguments.size() >= callee.arguments.size()
        && IntStream.range(0, callee.arguments.size())
            .allMatch(i -> arguments.get(i).serves(callee.arguments.get(i)))
        && (callee.result.serves(result)
            || (result.leaves().isEmpty() && callee.resultAddress == null))
        && copies.equals(callee.copies)
        && poppedBytes == callee.poppedBytes
        && preserved.equals(callee.preserved);
  }

  static UnsupportedException disputed(String what) {
    return new UnsupportedException(what + ", which LLVM passes in no one way");
  }
}
