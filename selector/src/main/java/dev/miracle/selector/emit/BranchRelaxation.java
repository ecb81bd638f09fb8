package dev.miracle.selector.emit;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Turns a conditional branch that may not reach into its opposite, which skips a jump. Distances
 * are taken as if every conditional branch grew that way, so one pass is enough.
 */
public final class BranchRelaxation {
  private final MachineFunction function;
  private final BranchForms forms;

  private BranchRelaxation(MachineFunction function, BranchForms forms) {
    this.function = function;
    this.forms = forms;
  }

  public static void run(MachineFunction function, BranchForms forms) {
    BranchRelaxation relaxation = new BranchRelaxation(function, forms);
    List<Instruction> far = relaxation.farBranches();
    if (!far.isEmpty()) {
      relaxation.relaxAll(far);
    }
  }

  /** In layout order. */
  private List<Instruction> farBranches() {
    int[] starts = new int[function.blockIdLimit()];
    int address = 0;
    for (Block block : function.blocks()) {
      starts[block.id()] = address;
      for (Instruction at = block.first(); at != null; at = at.next()) {
        address += grownSize(at);
      }
    }
    List<Instruction> far = new ArrayList<>();
    address = 0;
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Block target = Edges.target(at);
        if (target != null
            && !forms.isAlwaysTaken(at)
            && Math.abs(starts[target.id()] - address) >= forms.reach(at)) {
          far.add(at);
        }
        address += grownSize(at);
      }
    }
    return far;
  }

  private int grownSize(Instruction instruction) {
    Block target = Edges.target(instruction);
    boolean mayGrow = target != null && !forms.isAlwaysTaken(instruction);
    return forms.size(instruction)
        + (target != null && mayGrow ? forms.size(forms.jump(target)) : 0);
  }

  private void relaxAll(List<Instruction> far) {
    List<Block> old = new ArrayList<>(function.blocks());
    function.blocks().clear();
    int done = 0;
    for (int i = 0; i < old.size(); i++) {
      Block block = old.get(i);
      function.blocks().add(block);
      boolean flowsOn =
          i + 1 < old.size()
              && Edges.fallsThrough(block)
              && block.successors().contains(old.get(i + 1));
      while (done < far.size() && far.get(done).block() == block) {
        block = split(far.get(done++));
      }
      if (flowsOn) {
        block.addSuccessor(old.get(i + 1));
      }
    }
  }

  /** Appends a block for the jump and one for all after the branch, and returns the latter. */
  private Block split(Instruction branch) {
    Block head = branch.block();
    Block jump = function.addBlock();
    Block rest = function.addBlock();
    for (Instruction at = branch.next(); at != null; at = branch.next()) {
      at.remove();
      rest.append(at);
    }
    jump.append(forms.jump(Objects.requireNonNull(Edges.target(branch))));
    forms.invert(branch);
    Edges.retarget(branch, rest);
    rest.successors().addAll(head.successors());
    List.of(head, jump, rest).forEach(Edges::linkTargets);
    head.addSuccessor(jump);
    return rest;
  }
}
