package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Ranges;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Edits of what a function gives: its result, its stores and its other effects. */
final class IrOutputEdits {
  private static final int SAMPLES = 8;

  private IrOutputEdits() {}

  /** Few outputs, and ends at a few places along the function. */
  static List<IrEdit> coarse(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    IrFunction root = base.rootFunction();
    List<IrInstruction> effects = effects(root);
    edits.add(IrEdit.of(root, IrOutputEdits::returningNothing));
    for (List<IrInstruction> range : Ranges.of(effects)) {
      edits.add(removing(root, range));
    }
    List<IrInstruction> values = values(root);
    for (int i = 1; i < SAMPLES && values.size() > 2 * SAMPLES; i++) {
      edits.add(returning(root, values.get(values.size() * i / SAMPLES), true));
    }
    return edits;
  }

  /** Each output alone. */
  static List<IrEdit> single(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    IrFunction root = base.rootFunction();
    List<IrInstruction> effects = effects(root);
    Set<String> outputs = new HashSet<>();
    root.instructions()
        .filter(
            at ->
                at.opcode() == IrOpcode.RET
                    || at.opcode() == IrOpcode.INSERTVALUE
                    || IrBodies.hasEffect(at))
        .forEach(at -> outputs.addAll(IrBodies.uses(at)));
    for (IrInstruction value : values(root)) {
      if (outputs.contains(value.name())) {
        edits.add(returning(root, value, false));
      }
    }
    for (IrInstruction effect : effects) {
      edits.add(
          IrEdit.of(
              root, it -> returningNothing(withoutEffects(it, at -> at.line() != effect.line()))));
    }
    return edits;
  }

  static List<IrEdit> removals(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    for (IrFunction function : base.bodies()) {
      Ranges.withSingles(effects(function)).forEach(range -> edits.add(removing(function, range)));
    }
    return edits;
  }

  static List<IrEdit> intermediateValues(IrDraft base) {
    List<IrEdit> edits = new ArrayList<>();
    IrFunction root = base.rootFunction();
    boolean hasEffects = !effects(root).isEmpty();
    for (IrInstruction value : values(root)) {
      edits.add(returning(root, value, false));
      if (hasEffects) {
        edits.add(returning(root, value, true));
      }
      if (value.type() instanceof IrType.Vector mask
          && mask.element().equals(IrType.I1)
          && !mask.scalable()) {
        edits.add(returningBits(root, value, new IrType.Int(mask.lanes())));
      }
    }
    return edits;
  }

  private static List<IrInstruction> values(IrFunction function) {
    return function
        .instructions()
        .filter(at -> at.opcode() != IrOpcode.ALLOCA && IrLiterals.isData(at.type()))
        .toList();
  }

  /** Those whose results nothing reads. */
  private static List<IrInstruction> effects(IrFunction function) {
    Set<String> used = IrBodies.used(function);
    return function
        .instructions()
        .filter(
            at -> IrBodies.hasEffect(at) && !IrBodies.isTerminator(at) && !used.contains(at.name()))
        .toList();
  }

  private static IrEdit removing(IrFunction owner, List<IrInstruction> range) {
    int first = range.get(0).line();
    int last = range.get(range.size() - 1).line();
    return IrEdit.of(
        owner, it -> withoutEffects(it, at -> at.line() >= first && at.line() <= last));
  }

  /** Also removes those whose results only the removed ones read. */
  private static IrFunction withoutEffects(IrFunction function, Predicate<IrInstruction> unwanted) {
    return IrBodies.keepingOnly(
        function,
        at -> IrBodies.isTerminator(at) || (IrBodies.hasEffect(at) && !unwanted.test(at)));
  }

  private static IrFunction returningNothing(IrFunction function) {
    return function.signature().result() == IrType.Special.VOID
        ? function
        : returningZero(function, IrType.Special.VOID);
  }

  static IrFunction returningZero(IrFunction function, IrType type) {
    return IrHeads.withResult(
        IrBodies.map(function, at -> at.opcode() == IrOpcode.RET ? zeroReturn(type) : at), type);
  }

  private static IrInstruction zeroReturn(IrType type) {
    return IrBodies.returning(
        type == IrType.Special.VOID ? List.of() : List.of(IrLiterals.zero(type)));
  }

  /** Returns at the end of that block, in place of going on. */
  static IrFunction leavingAt(IrFunction function, String label) {
    return IrBodies.mapBlocks(
        function,
        block -> {
          List<IrInstruction> instructions = new ArrayList<>(block.instructions());
          if (block.name().equals(label) && !block.terminator().labels().isEmpty()) {
            instructions.set(instructions.size() - 1, zeroReturn(function.signature().result()));
          }
          return instructions;
        });
  }

  /** Returns {@code value} as soon as it is known. */
  private static IrEdit returning(IrFunction root, IrInstruction value, boolean keepsEffects) {
    return IrEdit.of(
        root,
        function -> {
          IrInstruction now = IrBodies.definitions(function).get(value.name());
          if (now == null) {
            return function;
          }
          IrFunction ended =
              IrFlow.reachable(
                  IrBodies.mapBlocks(
                      returningZero(function, now.type()), block -> endedAt(block, now)));
          return keepsEffects ? ended : withoutEffects(ended, at -> true);
        });
  }

  /** A masked access tests its mask in this form, and a wrong mask has no other way out. */
  private static IrEdit returningBits(IrFunction root, IrInstruction mask, IrType bits) {
    IrInstruction cast =
        IrInstruction.of(mask.name() + ".bits", IrOpcode.BITCAST, bits, List.of(mask.result()));
    IrEdit casting =
        IrEdit.of(
            root,
            function ->
                IrBodies.mapBlocks(
                    function,
                    block -> {
                      List<IrInstruction> all = new ArrayList<>(block.instructions());
                      if (all.contains(mask) && !all.contains(cast)) {
                        all.add(all.size() - 1, cast);
                      }
                      return all;
                    }));
    return draft -> returning(root, cast, false).apply(casting.apply(draft));
  }

  private static List<IrInstruction> endedAt(IrBlock block, IrInstruction value) {
    List<IrInstruction> kept = new ArrayList<>();
    for (IrInstruction at : block.instructions()) {
      kept.add(at);
      if (value.result().name().equals(at.name())) {
        kept.add(IrBodies.returning(List.of(value.result())));
        break;
      }
    }
    return kept;
  }
}
