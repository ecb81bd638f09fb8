package dev.miracle.selector.arm.mve;

import static dev.miracle.selector.mir.GenericOpcode.G_BITCAST;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_SHUFFLE_VECTOR;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.arm.select.Extension;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.legalize.VectorTypes;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.rules.Kind;
import dev.miracle.selector.rules.RuleFile;
import dev.miracle.selector.rules.RuleFunction;
import java.util.List;

/** What MVE adds to a Thumb-2 target. */
public final class Mve implements Extension {
  private final Arm machine;

  public Mve(Arm machine) {
    this.machine = machine;
  }

  @Override
  public VectorTypes vectors() {
    return MveLegality.TYPES;
  }

  @Override
  public void addRows(Legality.Table table) {
    MveLegality.addTo(table);
    MveAccesses.addTo(table, machine.isBigEndian());
  }

  @Override
  public List<RuleFile> ruleFiles() {
    return List.of(
        RuleFile.resource(Mve.class, "mve.rules"),
        RuleFile.resource(Mve.class, "mve-memory.rules"));
  }

  @Override
  public List<RuleFunction> functions() {
    return List.of(
        RuleFunction.of(
            "nonzero-bytes",
            Kind.NUMBER,
            List.of(Kind.REGISTER),
            (context, vector, unused, alsoUnused) ->
                Builds.nonzeroBytes(context.register(vector))));
  }

  @Override
  public void lower(Instruction instruction, Builder builder) {
    if (instruction.opcode() == G_BITCAST
        && machine.isBigEndian()
        && instruction.type(0).isVector()) {
      new Reversals(machine.instructions(), builder).reorderBigEndianCast(instruction);
    }
  }

  @Override
  public boolean selectLate(Instruction instruction, Builder builder) {
    Opcode opcode = instruction.opcode();
    if (opcode == G_BUILD_VECTOR || opcode == G_BUILD_VECTOR_TRUNC) {
      new Builds(builder).expand(instruction);
      return true;
    }
    if (opcode == G_SHUFFLE_VECTOR) {
      new Reversals(machine.instructions(), builder).selectShuffle(instruction);
      return true;
    }
    return false;
  }

  @Override
  public void finish(MachineFunction function) {
    PredicateHomes.run(function, machine.instructions());
  }

  @Override
  public void afterFrame(MachineFunction function) {
    VptBlocks.run(function, machine.instructions());
  }
}
