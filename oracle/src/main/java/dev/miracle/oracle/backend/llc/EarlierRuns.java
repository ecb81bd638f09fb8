package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What earlier runs have shown about one llc, kept to save later runs. */
final class EarlierRuns {
  final CrashPredictor crashes = new CrashPredictor();

  private final Set<String> unknownWords = ConcurrentHashMap.newKeySet();
  private final Set<List<String>> confirmed = ConcurrentHashMap.newKeySet();

  /** Notes an opcode or flag that the parser rejected. */
  void learnUnknown(String word) {
    unknownWords.add(word);
  }

  /** Notes how a function failed when compiled alone. */
  void learnFailure(Compilation failure) {
    confirmed.add(key(failure));
  }

  /** Whether a failure within a batch can be charged without compiling the function alone. */
  boolean hasBeenSeenAlone(Compilation failure) {
    return failure instanceof Compilation.Unsupported || confirmed.contains(key(failure));
  }

  private static List<String> key(Compilation failure) {
    if (failure instanceof Compilation.Crash crash) {
      return List.of(crash.pass(), crash.signature());
    }
    return failure instanceof Compilation.Hang hang ? List.of(hang.pass()) : List.of();
  }

  /** What the parser is sure to say of a function and its callees, if anything. */
  @Nullable Compilation refusal(Program program) {
    if (unknownWords.isEmpty() || program instanceof IrProgram) {
      return null;
    }
    for (MachineFunction each : LinkUnit.of(program.function()).functions()) {
      for (Block block : each.blocks()) {
        for (Instruction instruction : block) {
          String word = unknownWord(instruction);
          if (word != null) {
            return new Compilation.Unsupported(
                "llc rejects the function: unknown machine instruction name '" + word + "'");
          }
        }
      }
    }
    return null;
  }

  private @Nullable String unknownWord(Instruction instruction) {
    String opcode = instruction.opcode().name();
    if (instruction.flags() == 0 || unknownWords.contains(opcode)) {
      return unknownWords.contains(opcode) ? opcode : null;
    }
    return Arrays.stream(Flag.values())
        .filter(instruction::has)
        .map(Flag::spelling)
        .filter(unknownWords::contains)
        .findFirst()
        .orElse(null);
  }
}
