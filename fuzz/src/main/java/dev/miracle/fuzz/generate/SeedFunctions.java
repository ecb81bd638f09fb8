package dev.miracle.fuzz.generate;

import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT;

import dev.miracle.oracle.program.CaseEntry;
import dev.miracle.oracle.program.CaseFile;
import dev.miracle.oracle.program.CaseFinder;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.rules.Sketch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Existing MIR to start from. Whole functions are edited, and their expressions are spliced. */
public final class SeedFunctions {
  public static final SeedFunctions NONE = new SeedFunctions();

  public static final int MOST_INSTRUCTIONS = 400;
  private static final int DEEPEST_PIECE = 3;
  private static final int MOST_PIECE_OPERANDS = 17;
  private static final int MOST_LANE_BITS = 256;

  /** A function of the file at {@code path}. */
  public record Seed(String path, MachineFunction function) {}

  private final List<Seed> functions = new ArrayList<>();
  private final Set<Sketch> pieces = new LinkedHashSet<>();

  private SeedFunctions() {}

  /**
   * Reads files and folders. What is not valid generic MIR is passed over, and of other targets'
   * functions only the expressions are kept.
   *
   * @throws InputException if a path yields nothing
   */
  public static SeedFunctions read(List<Path> paths, Target target) {
    SeedFunctions seeds = new SeedFunctions();
    for (Path path : paths) {
      List<Path> files = new ArrayList<>();
      CaseFinder.visit(path, false, files::add, (folder, error) -> {});
      int found = 0;
      for (Path file : files) {
        try {
          found += seeds.addAll(CaseFile.read(file, null), target);
        } catch (InputException e) {
          if (file.equals(path)) {
            throw e;
          }
        }
      }
      if (found == 0) {
        throw new InputException(path.toString(), "holds no valid generic MIR to use as a seed");
      }
    }
    return seeds;
  }

  private int addAll(CaseFile file, Target target) {
    int count = 0;
    for (CaseEntry entry : file.entries()) {
      if (entry instanceof CaseEntry.Ready ready && isUsable(ready.asWritten().function())) {
        MachineFunction function = beforeLegalization(ready.completed().function());
        if (ready.asWritten().target().machine() == target.machine()
            && Verifier.verify(function).isEmpty()) {
          functions.add(new Seed(file.name(), function));
        }
        addPieces(function);
        count++;
      }
    }
    return count;
  }

  private static boolean isUsable(MachineFunction function) {
    return function.instructionCount() <= MOST_INSTRUCTIONS
        && !function.properties().contains(MachineFunction.Property.SELECTED)
        && Verifier.verify(function).isEmpty();
  }

  /** An edit may well be illegal, or suit another bank. */
  private static MachineFunction beforeLegalization(MachineFunction original) {
    MachineFunction function = original.copy();
    function.properties().retainAll(Set.of(MachineFunction.Property.TRACKS_REG_LIVENESS));
    for (int id = 0; id < function.registerCount(); id++) {
      if (function.register(id).registerClass() == null) {
        function.register(id).setBank(null);
      }
    }
    return function;
  }

  private void addPieces(MachineFunction function) {
    for (Block block : function.blocks()) {
      for (Instruction at : block) {
        if (canBeInPattern(at) && at.explicitCount() > 1 && at.opcode() != G_CONSTANT) {
          pieces.add(sketchOf(at, at.defCount() == 0 ? null : at.register(0), 0, new HashMap<>()));
        }
      }
    }
  }

  private static boolean canBeInPattern(@Nullable Instruction instruction) {
    if (instruction == null
        || !instruction.is(Trait.GENERIC)
        || instruction.isPhi()
        || instruction.explicitCount() > MOST_PIECE_OPERANDS) {
      return false;
    }
    for (int i = 0; i < instruction.explicitCount(); i++) {
      if (instruction.operand(i) instanceof Register register
          && (register.type() == Type.NONE
              || register.type().isScalable()
              || register.type().bits() > MOST_LANE_BITS)) {
        return false;
      }
    }
    return true;
  }

  private static Sketch sketchOf(
      @Nullable Instruction at,
      @Nullable VirtualRegister value,
      int depth,
      Map<VirtualRegister, Integer> names) {
    Type type = value == null ? null : value.type();
    int name = value == null ? 0 : names.computeIfAbsent(value, key -> names.size() + 1);
    if (at == null
        || !canBeInPattern(at)
        || (depth >= DEEPEST_PIECE && at.opcode() != G_CONSTANT)
        || (value != null && at.operand(0) != value)) {
      return new Sketch(null, type, 0, null, name, 0, OptionalLong.empty(), 0, List.of());
    }
    List<Sketch> uses = new ArrayList<>();
    for (int i = at.defCount(); i < at.explicitCount(); i++) {
      uses.add(
          at.operand(i) instanceof VirtualRegister use
              ? sketchOf(use.definition(), use, depth + 1, names)
              : new Sketch(null, null, 0, null, 0, 0, numberOf(at.operand(i)), 0, List.of()));
    }
    OptionalLong number =
        at.opcode() == G_CONSTANT ? numberOf(at.operand(1)) : OptionalLong.empty();
    int memoryBits = at.accesses().isEmpty() ? 0 : at.access().type().bits();
    return new Sketch(
        (GenericOpcode) at.opcode(), type, 0, null, name, 0, number, memoryBits, uses);
  }

  private static OptionalLong numberOf(Operand operand) {
    if (operand instanceof IntConstant constant) {
      return OptionalLong.of(constant.signed());
    } else if (operand instanceof FloatConstant constant) {
      return OptionalLong.of(constant.pattern().unsigned());
    } else if (operand instanceof Immediate immediate) {
      return OptionalLong.of(immediate.value());
    }
    return operand instanceof Enum<?> predicate
        ? OptionalLong.of(predicate.ordinal())
        : OptionalLong.empty();
  }

  public List<Seed> functions() {
    return functions;
  }

  List<PatternLibrary.ExpressionPattern> pieces() {
    return pieces.stream()
        .map(piece -> PatternLibrary.ExpressionPattern.of(piece, root -> 0))
        .toList();
  }
}
