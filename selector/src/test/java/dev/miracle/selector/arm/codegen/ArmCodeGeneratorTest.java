package dev.miracle.selector.arm.codegen;

import static dev.miracle.selector.arm.isa.Registers.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.arm.isa.Conditions;
import dev.miracle.selector.arm.isa.InstructionSet;
import dev.miracle.selector.emit.CodeGenerator;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.StackObject;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArmCodeGeneratorTest {
  private static final InstructionSet THUMB = Arm.THUMB2.instructions();
  private static final CodeGenerator GENERATOR = new ArmCodeGenerator(Arm.THUMB2, function -> {});

  private final MachineFunction function = new MachineFunction("f", Arm.THUMB2);

  private static Instruction increment(String condition) {
    Instruction add = THUMB.get("ADDri").with(R.get(0), R.get(0), Immediate.of(1));
    Conditions.set(add, Conditions.named(condition));
    return add;
  }

  private List<String> code() {
    function.blocks().get(function.blocks().size() - 1).append(Arm.THUMB2.newReturn(List.of()));
    GENERATOR.layOutFrame(function);
    return GENERATOR
        .assembly(List.of(function))
        .lines()
        .filter(line -> line.matches("\t[a-z].*"))
        .map(String::strip)
        .toList();
  }

  /** A branch on "equal" over this many instructions. */
  private List<String> skipping(int count) {
    Block head = function.addBlock();
    Block skipped = function.addBlock();
    Block tail = function.addBlock();
    head.append(THUMB.get("Bcc").with(tail, Immediate.of(Conditions.named("eq")), CPSR));
    head.successors().addAll(List.of(skipped, tail));
    skipped.addSuccessor(tail);
    IntStream.range(0, count).forEach(unused -> skipped.append(increment("")));
    return code();
  }

  @Test
  void anIfThenBlockHoldsFourInstructionsOfOneConditionOrItsOpposite() {
    Block block = function.addBlock();
    Stream.of("ne", "eq", "eq", "ne", "ne", "lt", "", "lt", "ge")
        .forEach(condition -> block.append(increment(condition)));
    assertThat(code())
        .filteredOn(line -> line.startsWith("it"))
        .containsExactly("iteet ne", "it ne", "it lt", "ite lt");
  }

  @Test
  void aShortSkippedBlockIsPredicated() {
    assertThat(skipping(2))
        .containsExactly("itt ne", "addne.w r0, r0, #1", "addne.w r0, r0, #1", "bx lr");
  }

  @Test
  void aLongerOneKeepsItsBranch() {
    assertThat(skipping(5)).startsWith("beq.w .LBB0_2", "add.w r0, r0, #1");
  }

  @Test
  void aBranchOverAMebibyteSkipsAJump() {
    assertThat(skipping(1 << 18).subList(0, 2)).containsExactly("bne.w .LBB0_4", "b.w .LBB0_2");
  }

  @Test
  void theFrameKeepsTheStackAlignedAndSavesAWholeRunOfDoubles() {
    Block block = function.addBlock();
    StackObject slot = function.newStackObject(0x1004, 4);
    block.append(THUMB.get("ADDri").with(R.get(5), slot, Immediate.of(0)));
    block.append(THUMB.get("VMOVS").with(S.get(17), S.get(0)));
    block.append(THUMB.get("VMOVD").with(D.get(10), D.get(0)));
    assertThat(code())
        .startsWith(
            "stmdb sp!, {r4, r5}",
            "vstmdb sp!, {d8, d9, d10}",
            "sub.w sp, sp, #8",
            "sub.w sp, sp, #4096",
            "mov r5, sp")
        .endsWith("vldmia sp!, {d8, d9, d10}", "ldm.w sp!, {r4, r5}", "bx lr");
  }

  @Test
  void registersShareAPieceExactlyWhenTheyOverlap() {
    ArmRegisterFile file = new ArmRegisterFile(Arm.MVE);
    List<PhysicalRegister> all =
        Stream.of(rGPR.members(), S, D, Q, List.of(VPR)).flatMap(List::stream).toList();
    for (PhysicalRegister one : all) {
      assertThat(all.stream().filter(other -> (file.footprint(one) & file.footprint(other)) != 0))
          .as("%s", one)
          .containsExactlyElementsOf(all.stream().filter(one::overlaps).toList());
    }
  }
}
