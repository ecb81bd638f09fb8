package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/** How to lower each instruction, by its keyword, and each intrinsic, by its name without types. */
final class OperationTable {
  /** Gives the parts of the result. */
  @FunctionalInterface
  interface Lowering {
    List<VirtualRegister> apply(OperationSite site);
  }

  private static final Pattern TYPE_SUFFIX =
      Pattern.compile("\\.((nxv|v|p|i|f|bf|a)?\\d|fp128|ppcf128|sl?_).*");
  private static final OperationTable TABLE = new OperationTable();

  private final Map<String, Lowering> lowerings = new HashMap<>();

  private OperationTable() {
    IntegerOperations.addTo(this);
    FloatOperations.addTo(this);
    ValueMoves.addTo(this);
    LanePermutations.addTo(this);
    LaneReductions.addTo(this);
    MemoryOperations.addTo(this);
    MaskedOperations.addTo(this);
    HintIntrinsics.addTo(this);
    value("getelementptr", ElementAddresses::lower);
  }

  /** Each of these takes several names, with spaces between them. */
  void parts(String names, Lowering lowering) {
    for (String name : names.split(" ", -1)) {
      lowerings.put(name, lowering);
    }
  }

  void value(String names, Function<OperationSite, VirtualRegister> lowering) {
    parts(names, site -> List.of(lowering.apply(site)));
  }

  void effect(String names, Consumer<OperationSite> lowering) {
    parts(
        names,
        site -> {
          lowering.accept(site);
          return List.of();
        });
  }

  /** For rows such as {@code add=ADD}, which pair {@code prefix} and a name with an opcode. */
  void opcodes(
      String prefix,
      String rows,
      BiFunction<OperationSite, GenericOpcode, List<VirtualRegister>> lowering) {
    for (String row : rows.split(" ", -1)) {
      String[] sides = row.split("=", -1);
      GenericOpcode opcode =
          GenericOpcode.valueOf(
              "G_" + sides[sides.length - 1].toUpperCase(Locale.ROOT).replace(".", ""));
      parts(prefix + sides[0], site -> lowering.apply(site, opcode));
    }
  }

  static Set<String> names() {
    return Collections.unmodifiableSet(TABLE.lowerings.keySet());
  }

  static boolean has(String name) {
    return TABLE.lowerings.containsKey(name);
  }

  static List<VirtualRegister> lower(String name, OperationSite site) {
    Lowering lowering = TABLE.lowerings.get(name);
    if (lowering == null) {
      throw new UnsupportedException(
          (site.source().callee().isPresent() ? "the intrinsic " : "the instruction ")
              + nameOf(site.source()));
    }
    return lowering.apply(site);
  }

  /** For an intrinsic that is the operation {@code name} with more arguments, here left out. */
  static List<VirtualRegister> lowerVariant(String name, OperationSite site) {
    IntrinsicSignatures.require(name, site);
    return lower(IntrinsicSignatures.has(name) ? name : "", site);
  }

  /** For an operation whose result is no aggregate. */
  static VirtualRegister value(String name, OperationSite site) {
    return lower(name, site).get(0);
  }

  /** The keyword, or for an intrinsic its name without types. */
  static String nameOf(IrInstruction instruction) {
    String callee = instruction.callee().orElse("");
    return callee.startsWith("llvm.")
        ? TYPE_SUFFIX.matcher(callee).replaceFirst("")
        : instruction.opcode().spelling();
  }

  /** The same, and alike for the releases in which an intrinsic was experimental and is not. */
  static String keyOf(IrInstruction instruction) {
    return nameOf(instruction).replace(".experimental.", ".");
  }
}
