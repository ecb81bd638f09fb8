package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.aarch64.isa.AArch64Opcode;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.aarch64.legal.AArch64Legality;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.testing.Mir;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The shape of the output. That it computes the right values is tested beside the interpreter. */
class LegalizerTest {
  private static final String ARGUMENTS =
      """
      bb.0:
        liveins: $w0, $w1, $x2, $x3, $x4, $q0, $b1
        %w:_(s32) = COPY $w0
        %v:_(s32) = COPY $w1
        %x:_(s64) = COPY $x2
        %y:_(s64) = COPY $x3
        %p:_(p0) = COPY $x4
        %a:_(s8) = G_TRUNC %w
        %b:_(s8) = G_TRUNC %v
        %xy:_(s128) = G_MERGE_VALUES %x, %y
        %yx:_(s128) = G_MERGE_VALUES %y, %x
      """;
  private static final Set<Opcode> PLUMBING =
      Set.of(GenericOpcode.COPY, G_CONSTANT, AArch64Opcode.RET_ReallyLR);

  /** Each row is instructions separated by semicolons, and the opcodes that are left of them. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # Widening.
          %r:_(s8) = G_ADD %a, %b; %e:_(s32) = G_ANYEXT %r; $w0 = COPY %e | G_ADD
          %r:_(s8) = G_UDIV %a, %b; %e:_(s32) = G_ZEXT %r; $w0 = COPY %e | G_AND G_AND G_UDIV
          %r:_(s8) = G_SDIV %a, %a; %e:_(s32) = G_ANYEXT %r; $w0 = COPY %e | G_SEXT_INREG G_SDIV
          %n:_(s8) = G_CONSTANT i8 3; %r:_(s8) = G_ASHR %a, %n; %e:_(s32) = G_SEXT %r; $w0 = COPY %e | G_SBFX
          %c:_(s1) = G_ICMP intpred(eq), %w, %v; %r:_(s64) = G_SELECT %c, %x, %y; $x0 = COPY %r | G_ICMP G_SELECT
          # Narrowing.
          %r:_(s128) = G_ADD %xy, %yx; $q0 = COPY %r | G_UADDO G_UADDE G_MERGE_VALUES
          %e:_(s128) = G_ZEXT %x; %r:_(s128) = G_MUL %e, %e; $q0 = COPY %r | G_MUL G_UMULH G_MERGE_VALUES
          %e:_(s128) = G_SEXT %x; %r:_(s128) = G_MUL %e, %e; $q0 = COPY %r | G_MUL G_SMULH G_MERGE_VALUES
          %n:_(s128) = G_CONSTANT i128 3; %r:_(s128) = G_SHL %xy, %n; $q0 = COPY %r | G_FSHR G_SHL G_MERGE_VALUES
          %r:_(s32) = G_ICMP intpred(ult), %xy, %yx; $w0 = COPY %r | G_USUBO G_USUBE
          # Lowering.
          %r:_(s32) = G_UREM %w, %v; $w0 = COPY %r | G_UDIV G_MUL G_SUB
          %u:_(s32) = G_IMPLICIT_DEF; %r:_(s32) = G_UREM %u, %v; $w0 = COPY %r | G_IMPLICIT_DEF G_FREEZE G_UDIV G_MUL G_SUB
          %n:_(s32) = G_CONSTANT i32 37; %r:_(s32) = G_ROTL %w, %n; $w0 = COPY %r | G_ROTR
          %n:_(s32) = G_CONSTANT i32 37; %r:_(s32) = G_FSHL %w, %v, %n; $w0 = COPY %r | G_FSHR
          %r:_(s64) = G_CTTZ %x; $x0 = COPY %r | G_BITREVERSE G_CTLZ
          # Library calls.
          %r:_(s128) = G_UDIV %xy, %yx; $q0 = COPY %r | ADJCALLSTACKDOWN BL ADJCALLSTACKUP G_MERGE_VALUES
          # Artifacts.
          %e:_(s792) = G_ZEXT %xy; %c:_(s792) = COPY %e; %r:_(s64) = G_EXTRACT %c, 64; $x0 = COPY %r |
          %m:_(s64) = G_MERGE_VALUES %w, %v; %l:_(s32), %h:_(s32) = G_UNMERGE_VALUES %m; $w0 = COPY %h |
          %l:_(s32), %h:_(s32) = G_UNMERGE_VALUES %x; %m:_(s64) = G_MERGE_VALUES %l, %h; $x0 = COPY %m |
          %q:_(s128) = COPY $q0; %l:_(s64), %h:_(s64) = G_UNMERGE_VALUES %q; %m:_(s128) = G_MERGE_VALUES %l, %h; $q0 = COPY %m |
          %t:_(s8) = G_TRUNC %x; %e:_(s64) = G_ZEXT %t; $x0 = COPY %e | G_AND
          %n:_(s32) = G_CONSTANT i32 -1; %e:_(s64) = G_ZEXT %n; $x0 = COPY %e |
          %n:_(s8) = G_CONSTANT i8 -1; %e:_(s64) = G_ANYEXT %n; $x0 = COPY %e |
          # Memory.
          %l:_(s8) = G_LOAD %p :: (load (s8)); %e:_(s64) = G_SEXT %l; $x0 = COPY %e | G_SEXTLOAD
          %l:_(s1) = G_LOAD %p :: (load (s1)); %e:_(s32) = G_ZEXT %l; $w0 = COPY %e | G_ZEXTLOAD
          %l:_(s16) = G_LOAD %p :: (load (s16)); $h0 = COPY %l | G_LOAD
          %l:_(s128) = G_LOAD %p :: (load (s128)); G_STORE %l, %p :: (store (s128)) | G_LOAD G_STORE
          %f:_(s8) = COPY $b1; G_STORE %f, %p :: (store (s8)) | G_STORE
          %t:_(s1) = G_TRUNC %w; G_STORE %t, %p :: (store (s1)) | G_AND G_STORE
          G_STORE %w, %p :: (store (s24), align 4) | G_STORE G_LSHR G_PTR_ADD G_STORE
          %n:_(s64) = G_CONSTANT i64 255; %q:_(p0) = G_INDEXED_STORE %a, %p, %n, 1 :: (store (s8)) | G_INDEXED_STORE
          %n:_(s64) = G_CONSTANT i64 256; %q:_(p0) = G_INDEXED_STORE %a, %p, %n, 1 :: (store (s8)) | G_PTR_ADD G_STORE
          # Hints.
          %h:_(s32) = G_ASSERT_ZEXT %w, 8; %t:_(s8) = G_TRUNC %h; %e:_(s32) = G_ZEXT %t; $w0 = COPY %e | G_ASSERT_ZEXT
          %h:_(s128) = G_ASSERT_ZEXT %xy, 70; $q0 = COPY %h | G_ASSERT_ZEXT G_MERGE_VALUES
          %h:_(s8) = G_ASSERT_ZEXT %a, 1; %e:_(s32) = G_ZEXT %h; $w0 = COPY %e | G_AND
          """)
  void leaves(String instructions, String opcodes) {
    assertThat(
            instructions(legalize(instructions))
                .map(Instruction::opcode)
                .filter(opcode -> !PLUMBING.contains(opcode))
                .map(Opcode::name))
        .containsExactly(opcodes == null ? new String[0] : opcodes.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %n:_(s32) = G_CONSTANT i32 3 | 64
          %n:_(s8) = G_CONSTANT i8 3   | 64
          %n:_(s32) = COPY %v          | 32
          %n:_(s8) = COPY %b           | 32
          %n:_(s64) = COPY %x          | 64
          """)
  void widensTheAmountOfAWordShiftOnlyWhenConstant(String amount, int bits) {
    MachineFunction legal = legalize(amount + "; %r:_(s32) = G_SHL %w, %n; $w0 = COPY %r");
    assertThat(only(legal, G_SHL).type(2)).isEqualTo(Type.scalar(bits));
  }

  static Stream<GenericOpcode> computations() {
    Set<Form> forms =
        EnumSet.of(
            Form.UNARY,
            Form.BINARY,
            Form.COUNT,
            Form.SHIFT,
            Form.FUNNEL_SHIFT,
            Form.OVERFLOW,
            Form.CARRY,
            Form.DIVREM,
            Form.THREE_WAY,
            Form.BIT_FIELD);
    return Stream.of(GenericOpcode.values())
        .filter(opcode -> opcode.domain() == Domain.INTEGER && forms.contains(opcode.form()));
  }

  /** Two reads of an undefined value may differ, so an expansion gets only one. */
  @ParameterizedTest
  @MethodSource("computations")
  void readsAnUndefinedValueOnce(GenericOpcode opcode) {
    for (Type type : List.of(Type.S16, Type.scalar(40), Type.S64)) {
      if (opcode == G_BSWAP && type.bits() % 16 != 0) {
        continue;
      }
      MachineFunction function = onUndefinedOperands(opcode, type);
      new Legalizer(AArch64Legality.TABLE).run(function);
      Set<Operand> undefined = new HashSet<>();
      for (Instruction at : function.blocks().get(0)) {
        boolean spreads = at.opcode() == G_IMPLICIT_DEF;
        for (int i = at.defCount(); i < at.operandCount(); i++) {
          spreads |= undefined.contains(at.operand(i)) && at.opcode() != G_FREEZE;
        }
        for (int i = 0; spreads && i < at.defCount(); i++) {
          if (at.operand(i) instanceof VirtualRegister def) {
            assertThat(def.useCount()).as("uses of %s at %s", at, type).isLessThanOrEqualTo(1);
            undefined.add(def);
          }
        }
      }
    }
  }

  private static MachineFunction onUndefinedOperands(GenericOpcode opcode, Type type) {
    MachineFunction function = new MachineFunction("f", AArch64.MACHINE);
    Builder builder = new Builder(function.addBlock());
    int defs = opcode.form().defCount();
    Operand[] operands = new Operand[opcode.form().operandCount()];
    Arrays.setAll(
        operands, i -> i < defs ? function.newRegister(type) : builder.build(G_IMPLICIT_DEF, type));
    if (opcode.name().matches(".*(DIV|REM)")) {
      operands[defs + 1] = builder.constant(type, 3);
    }
    Instruction instruction = builder.insert(opcode, defs, operands);
    for (int i = 0; i < defs; i++) {
      builder.copy(Registers.X.get(i), builder.resize(G_ZEXT, Type.S64, instruction.register(i)));
    }
    return function;
  }

  @Test
  void dropsPoisonFlagsOnlyWhereTheTypeChanges() {
    MachineFunction legal =
        legalize(
            """
            %r:_(s8) = nuw nsw G_ADD %a, %b; %e:_(s32) = G_ANYEXT %r
            %s:_(s32) = nuw G_SHL %e, %b; $w0 = COPY %s
            """);
    assertThat(only(legal, G_ADD).flags()).isZero();
    assertThat(only(legal, G_SHL).flags()).isEqualTo(Flag.NUW.mask());
  }

  @Test
  void splitsPhisAroundADivisionLoopAndDropsUnreachableBlocks() {
    MachineFunction legal =
        legalize(
            """
            %n:_(s129) = G_ZEXT %xy; G_BR %bb.2
            bb.1:
            G_BR %bb.2
            bb.2:
            %i:_(s129) = G_PHI %n, %bb.0, %n, %bb.1, %d, %bb.2
            %d:_(s129) = G_UDIV %i, %n
            %c:_(s1) = G_ICMP intpred(ugt), %d, %n; G_BRCOND %c, %bb.2
            bb.3:
            """);
    List<Block> blocks = legal.blocks();
    assertThat(blocks).hasSize(5);
    assertThat(blocks.get(1))
        .filteredOn(instruction -> instruction.opcode() == G_PHI)
        .extracting(phi -> phi.operand(4))
        .containsExactly(blocks.get(3), blocks.get(3), blocks.get(3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r:_(s64) = G_READCYCLECOUNTER              | G_READCYCLECOUNTER
          %r:_(s4097) = G_ZEXT %x                     | type s4097 is wider than 4096 bits
          %r:_(<257 x s1>) = G_IMPLICIT_DEF           | type <257 x s1> has more than 256 lanes or 16384 bits
          %r:_(s80) = G_SITOFP %x                     | floating-point type s80
          """)
  void refuses(String instruction, String reason) {
    assertThatThrownBy(() -> legalize(instruction))
        .isInstanceOf(UnsupportedException.class)
        .hasMessage(reason);
  }

  @Test
  void asksForBanksAgainOnceItAddsRegisters() {
    MachineFunction function =
        Mir.function("%n:gpr(s8) = G_CONSTANT i8 1\n$b0 = COPY %n\nRET_ReallyLR implicit $b0");
    function.properties().add(MachineFunction.Property.REG_BANK_SELECTED);
    new Legalizer(AArch64Legality.TABLE).run(function);
    assertThat(function.properties()).containsExactly(MachineFunction.Property.LEGALIZED);
  }

  @Test
  void combinesALongChainWithoutRecursion() {
    MachineFunction function = new MachineFunction("f", AArch64.MACHINE);
    Builder builder = new Builder(function.addBlock());
    VirtualRegister value = builder.build(GenericOpcode.COPY, Type.S64, Registers.X.get(1));
    for (int i = 0; i < 50_000; i++) {
      value = builder.build(G_TRUNC, Type.S64, builder.build(G_ZEXT, Type.scalar(88), value));
    }
    builder.copy(Registers.X.get(0), value);
    new Legalizer(AArch64Legality.TABLE).run(function);
    assertThat(function.instructionCount()).isEqualTo(2);
  }

  private static MachineFunction legalize(String instructions) {
    String body = (instructions + "\nRET_ReallyLR").replace("; ", "\n").indent(2);
    MachineFunction function = Mir.function(ARGUMENTS + body.replace("  bb.", "bb."));
    new Legalizer(AArch64Legality.TABLE).run(function);
    assertThat(Verifier.verify(function)).isEmpty();
    return function;
  }

  private static Stream<Instruction> instructions(MachineFunction function) {
    List<Instruction> all = new ArrayList<>();
    function.blocks().forEach(block -> block.forEach(all::add));
    return all.stream();
  }

  private static Instruction only(MachineFunction function, Opcode opcode) {
    List<Instruction> found = instructions(function).filter(at -> at.opcode() == opcode).toList();
    assertThat(found).hasSize(1);
    return found.get(0);
  }
}
