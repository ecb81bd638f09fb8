package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one llc spells generic MIR for one target. The parser reads every dialect.
 *
 * @param hasNumberKinds whether it has {@code i32} and {@code f32} for {@code s32}
 * @param hasZeroPoison whether it has {@code _ZERO_POISON} for {@code _ZERO_UNDEF}
 */
public record Dialect(boolean hasNumberKinds, boolean hasZeroPoison) {
  /** That of LLVM 14 to 22. */
  public static final Dialect PLAIN = new Dialect(false, false);

  private static final Map<Opcode, String> ZERO_POISON_NAMES =
      Map.of(
          GenericOpcode.G_CTLZ_ZERO_UNDEF, "G_CTLZ_ZERO_POISON",
          GenericOpcode.G_CTTZ_ZERO_UNDEF, "G_CTTZ_ZERO_POISON");

  /** The dialect that keeps all that the source of {@code function} said. */
  public static Dialect of(MachineFunction function) {
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        if (!instruction.statedKinds().isEmpty()) {
          return new Dialect(true, true);
        }
      }
    }
    return PLAIN;
  }

  /** The opcode that has this name in any dialect. */
  static @Nullable Opcode opcode(String name) {
    Opcode plain = GenericOpcode.named(name);
    return plain != null
        ? plain
        : ZERO_POISON_NAMES.entrySet().stream()
            .filter(renamed -> renamed.getValue().equals(name))
            .map(Map.Entry::getKey)
            .findAny()
            .orElse(null);
  }

  String name(Opcode opcode) {
    return hasZeroPoison ? ZERO_POISON_NAMES.getOrDefault(opcode, opcode.name()) : opcode.name();
  }
}
