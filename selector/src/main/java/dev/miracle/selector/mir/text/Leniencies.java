package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Deals with what LLVM's verifier lets through and ours cannot. Most of it has no meaning, so the
 * function becomes unsupported, and its outline gets a stand-in that keeps the rest checkable.
 */
final class Leniencies {
  private Leniencies() {}

  static void resolve(Scope scope) {
    MachineFunction function = scope.function();
    scope.undefinedUses().forEach(use -> resolveUndefined(use.user(), use.index()));
    boolean[] defined = new boolean[function.registerCount()];
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null && at.isPhi(); at = at.next()) {
        if (at.opcode() == GenericOpcode.PHI && mixesWidths(at)) {
          scope.omit("a PHI of values of different widths");
        }
      }
      for (Instruction at = block.firstNonPhi(); at != null; at = at.next()) {
        replaceValuelessUses(at, defined, scope);
        for (int i = 0; i < at.defCount(); i++) {
          VirtualRegister register = at.virtualAt(i);
          if (register != null) {
            defined[register.id()] = true;
          }
        }
        if (isUnsizedAccess(at)) {
          scope.omit(at.opcode().name() + " of unknown size");
        }
        if (at.explicitCount() == 2) {
          resolveFrameIndex(at, scope);
        }
      }
    }
  }

  private static boolean mixesWidths(Instruction phi) {
    return IntStream.range(0, phi.explicitCount())
            .mapToObj(phi::virtualAt)
            .mapToInt(register -> register == null ? 0 : register.type().bits())
            .filter(bits -> bits > 0)
            .distinct()
            .count()
        > 1;
  }

  /** An {@code undef} use becomes a use of an undefined value, which needs no mark. */
  private static void resolveUndefined(Instruction user, int index) {
    VirtualRegister register = user.virtualAt(index);
    if (register != null) {
      Block entry = user.block().function().blocks().get(0);
      VirtualRegister standIn = standIn(register, new Builder(entry).at(entry, entry.first()));
      user.setOperand(
          index,
          user.operand(index) instanceof SubRegister part
              ? new SubRegister(standIn, part.index())
              : standIn);
    } else if (user.opcode() == GenericOpcode.COPY && user.defCount() == 1) {
      user.setOpcode(undefinedValue(user.virtualAt(0)));
      user.removeOperand(index);
    }
  }

  private static GenericOpcode undefinedValue(@Nullable VirtualRegister register) {
    return register == null || register.type() == Type.NONE
        ? GenericOpcode.IMPLICIT_DEF
        : GenericOpcode.G_IMPLICIT_DEF;
  }

  /** LLVM follows values only under tracksRegLiveness, and even then not within the entry block. */
  private static void replaceValuelessUses(Instruction user, boolean[] defined, Scope scope) {
    MachineFunction function = scope.function();
    boolean tracked = function.properties().contains(MachineFunction.Property.TRACKS_REG_LIVENESS);
    for (int i = user.defCount(); i < user.operandCount(); i++) {
      if (!(user.operand(i) instanceof VirtualRegister register) || defined[register.id()]) {
        continue;
      }
      Instruction definition = register.definition();
      boolean premature =
          definition != null && definition.block() == user.block() && !definition.isPhi();
      boolean tolerated =
          tracked
              ? premature && user.block() == function.blocks().get(0)
              : premature || definition == null;
      if (tolerated) {
        scope.omit("line " + user.line() + " reads " + register + " before anything defines it");
        user.setOperand(i, standIn(register, new Builder(user.block()).before(user)));
      }
    }
  }

  /** Only the memory intrinsics take their size from an operand. */
  private static boolean isUnsizedAccess(Instruction instruction) {
    return instruction.opcode() instanceof GenericOpcode opcode
        && opcode.domain() != Domain.OTHER
        && instruction.accesses().stream().anyMatch(access -> access.type() == Type.NONE);
  }

  private static VirtualRegister standIn(VirtualRegister register, Builder builder) {
    VirtualRegister standIn = builder.build(undefinedValue(register), register.type());
    RegisterClass registerClass = register.registerClass();
    if (registerClass == null) {
      standIn.setBank(register.bank());
    } else {
      standIn.setRegisterClass(registerClass);
    }
    return standIn;
  }

  private static void resolveFrameIndex(Instruction instruction, Scope scope) {
    if (instruction.opcode() == GenericOpcode.G_FRAME_INDEX
        && instruction.operand(1) instanceof Immediate) {
      scope.omit("G_FRAME_INDEX of a bare number");
      instruction.setOperand(1, scope.function().newStackObject(1, 1));
    }
  }
}
