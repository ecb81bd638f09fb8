package dev.miracle.oracle.ir;

import dev.miracle.selector.mir.UnsupportedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The lengths in bits that SVE's vectors may have for some code. Each is a power of two. */
public record VectorLengths(int least, int most) {
  private static final int GRANULE = 128;
  private static final int LONGEST = 2048;

  /** So many of the shortest are tried, and the longest. */
  private static final int SHORT_ONES = 3;

  private static final String RANGE = "vscale_range";
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
  private static final Pattern FLAG =
      Pattern.compile("-aarch64-sve-vector-bits-(min|max)[= ](\\d{1,9})");

  public static final VectorLengths ALL = new VectorLengths(GRANULE, LONGEST);

  /** What the flags of llc allow. */
  public static VectorLengths of(List<String> flags) {
    Map<String, Long> bounds = new HashMap<>();
    FLAG.matcher(String.join(" ", flags))
        .results()
        .forEach(flag -> bounds.put(flag.group(1), Long.parseLong(flag.group(2))));
    return ALL.within(bounds.getOrDefault("min", 0L), bounds.getOrDefault("max", 0L));
  }

  /**
   * What a function and all that it reaches allow. These hold only for code without {@code
   * vscale_range}, as in llc.
   */
  public VectorLengths of(IrModule module, String name) {
    VectorLengths lengths = ALL;
    for (IrSymbol symbol : IrUnit.of(module, name).symbols().values()) {
      if (symbol instanceof IrFunction function) {
        long[] bounds =
            NUMBER
                .matcher(range(function).map(IrAttribute::argument).orElse(""))
                .results()
                .mapToLong(number -> GRANULE * Long.parseLong(number.group()))
                .toArray();
        if (bounds.length > 0) {
          lengths = lengths.within(bounds[0], bounds[bounds.length - 1]);
        } else if (!function.isDeclaration()) {
          lengths = lengths.within(least, most);
        }
      }
    }
    return lengths;
  }

  public static Optional<IrAttribute> range(IrFunction function) {
    return IrAttribute.find(function.attributes().ofFunction(), RANGE);
  }

  /** A bound of 0 is none. */
  private VectorLengths within(long low, long high) {
    long roundedUp = Long.highestOneBit(2 * Math.min(Math.max(least, low), 2 * LONGEST) - 1);
    return new VectorLengths(
        (int) roundedUp, (int) (high == 0 ? most : Math.min(most, Long.highestOneBit(high))));
  }

  public boolean allows(int bits) {
    return bits >= least && bits <= most && Integer.bitCount(bits) == 1;
  }

  /**
   * {@code wanted} if it is allowed, and else the least.
   *
   * @throws UnsupportedException if none is
   */
  public int choose(int wanted) {
    if (least > most) {
      throw new UnsupportedException("vscale_range and the flags allow no length of SVE's vectors");
    }
    return allows(wanted) ? wanted : least;
  }

  /** Those at which code is run. */
  public List<Integer> tried() {
    return IntStream.concat(IntStream.range(0, SHORT_ONES).map(i -> least << i), IntStream.of(most))
        .filter(this::allows)
        .distinct()
        .boxed()
        .toList();
  }

  /** Whether the length has a part in what a function means. */
  public static boolean matterTo(IrModule module, String name) {
    return IrUnit.of(module, name).symbols().values().stream()
        .anyMatch(symbol -> symbol instanceof IrFunction function && matterTo(function));
  }

  private static boolean matterTo(IrFunction function) {
    return function.name().startsWith("llvm.vscale")
        || function.name().startsWith("llvm.aarch64.sve.")
        || isScalable(function.signature())
        || function.blocks().stream()
            .flatMap(block -> block.instructions().stream())
            .anyMatch(VectorLengths::matterTo);
  }

  private static boolean matterTo(IrInstruction instruction) {
    return isScalable(instruction.type())
        || instruction.operands().stream().anyMatch(operand -> isScalable(operand.type()))
        || (instruction.detail() instanceof IrDetail.SourceType source && isScalable(source.type()))
        || (instruction.detail() instanceof IrDetail.Allocation room && isScalable(room.type()));
  }

  /** Whether it is a scalable vector, or has one in it. */
  public static boolean isScalable(IrType type) {
    if (type instanceof IrType.Signature signature) {
      return isScalable(signature.result())
          || signature.parameters().stream().anyMatch(VectorLengths::isScalable);
    } else if (type instanceof IrType.Struct struct) {
      return struct.fields().stream().anyMatch(VectorLengths::isScalable);
    } else if (type instanceof IrType.Array array) {
      return isScalable(array.element());
    }
    return type instanceof IrType.Vector vector && vector.scalable();
  }
}
