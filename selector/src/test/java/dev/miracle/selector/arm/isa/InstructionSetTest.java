package dev.miracle.selector.arm.isa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.BlockSpec;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.testing.ArmTools;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class InstructionSetTest {
  static final List<Arm> ENCODINGS = List.of(Arm.ARM, Arm.THUMB2, Arm.MVE);
  private static final int SAMPLES = 60;

  private final Map<LongPredicate, List<Immediate>> numbers = new HashMap<>();
  private final Random random = new Random(1);
  private final List<String> texts = new ArrayList<>();
  private final List<String> encodings = new ArrayList<>();

  /** The M profile shares the rows of Thumb-2, so it answers only for its own. */
  private static List<ArmOpcode> opcodes(Arm machine) {
    return machine.instructions().all().stream()
        .filter(opcode -> machine != Arm.MVE || Arm.THUMB2.opcode(opcode.name()) == null)
        .toList();
  }

  @ParameterizedTest
  @FieldSource("ENCODINGS")
  void everyEncodingEqualsTheAssemblersForOurText(Arm machine) {
    for (ArmOpcode opcode : opcodes(machine)) {
      int before = texts.size();
      for (int sample = 0; sample < SAMPLES && opcode.size() > 0; sample++) {
        IntUnaryOperator edge = size -> random.nextBoolean() ? 0 : size - 1;
        addSample(machine, opcode, sample < SAMPLES / 3 ? edge : random::nextInt);
      }
      assertThat(opcode.size() == 0 || texts.size() - before >= SAMPLES / 4)
          .as("%s", opcode)
          .isTrue();
    }
    List<String> assembled =
        ArmTools.llvm("llvm-mc-22", machine, String.join("\n", texts), "-show-encoding")
            .lines()
            .filter(line -> line.contains("encoding: "))
            .map(line -> line.substring(line.lastIndexOf('[')))
            .toList();
    assertThat(assembled).hasSameSizeAs(encodings);
    Map<String, String> wrong = new HashMap<>();
    for (int i = 0; i < encodings.size(); i++) {
      if (!encodings.get(i).equals(assembled.get(i))) {
        String text = texts.get(i);
        wrong.put(text.substring(text.indexOf('@')), text + encodings.get(i) + assembled.get(i));
      }
    }
    assertThat(wrong.values()).isEmpty();
  }

  private void addSample(Arm machine, ArmOpcode opcode, IntUnaryOperator index) {
    Instruction instruction = pick(machine, opcode, index);
    if (!isPredictable(instruction) || !canBeSpelled(instruction)) {
      return;
    }
    int step = machine.isThumb() ? 2 : 4;
    int reach = !machine.isThumb() || !opcode.name().equals("t2Bcc") ? 1 << 23 : 1 << 19;
    int offset = step * (index.applyAsInt(2 * reach) - reach);
    if (opcode.name().matches("t?BL")) {
      instruction.setOperand(
          opcode.operands().size() - 1, new Symbol("f", true, offset + 2L * step));
    }
    int condition = Conditions.of(instruction);
    if (machine.isThumb() && condition != Conditions.ALWAYS && reach == 1 << 23) {
      add(machine.instructions().get("t2IT").with(Immediate.of(condition), Immediate.of(8)), 0, 0);
    }
    if (opcode.assembly(instruction, label -> "").matches("v(ldr.|str.|cmp)t\\..*")) {
      add(machine.instructions().get("MVE_VPST").with(Immediate.of(8)), 0, 0);
    }
    add(instruction, offset, offset + 2 * step);
    if (opcode.name().matches("MVE_VPS?T.*")) {
      fillVptBlock(machine, instruction.immediate(0));
    }
    if (opcode.name().equals("t2IT")) {
      fillBlock(machine, (int) instruction.immediate(0), (int) instruction.immediate(1));
    }
  }

  private void fillBlock(Arm machine, int first, int mask) {
    for (int bit = 4; bit > Integer.numberOfTrailingZeros(mask); bit--) {
      Instruction move = machine.instructions().get("tMOVr").with(Registers.IP, Registers.LR);
      Conditions.set(move, first ^ mask >> bit & 1);
      add(move, 0, 0);
    }
  }

  private void fillVptBlock(Arm machine, long mask) {
    Operand[] masked = {Registers.Q.get(0), Registers.IP, Immediate.of(0), Immediate.of(1)};
    for (long bit = 8; bit >= mask; bit /= 2) {
      add(machine.instructions().get("MVE_VLDRBU8").with(masked), 0, 0);
    }
  }

  private void add(Instruction instruction, int offset, int displacement) {
    ArmOpcode opcode = (ArmOpcode) instruction.opcode();
    texts.add(opcode.assembly(instruction, label -> "#" + offset) + " @" + opcode);
    int word = opcode.encode(instruction, displacement);
    boolean swapped = opcode.size() == 4 && Arm.ARM.opcode(opcode.name()) != opcode;
    int stored = swapped ? Integer.rotateLeft(word, 16) : word;
    encodings.add(
        IntStream.range(0, opcode.size())
            .mapToObj(i -> "0x%02x".formatted(stored >> 8 * i & 255))
            .collect(Collectors.joining(",", "[", "]")));
  }

  private Instruction pick(Arm machine, ArmOpcode opcode, IntUnaryOperator index) {
    List<Operand> operands = new ArrayList<>();
    for (OperandSpec spec : opcode.operands()) {
      List<? extends Operand> choices = choices(machine, spec);
      operands.add(
          spec instanceof RegisterSpec use && !use.def() && use.tiedTo() >= 0
              ? operands.get(use.tiedTo())
              : choices.get(index.applyAsInt(choices.size())));
    }
    if (opcode.isVariadic()) {
      boolean general = !opcode.name().startsWith("V");
      int first = index.applyAsInt(general ? 9 : 29);
      operands.set(0, Registers.SP);
      operands.set(1, Registers.SP);
      operands.remove(operands.size() - 1);
      operands.addAll(
          (general ? Registers.R : Registers.D).subList(first, first + 2 + index.applyAsInt(2)));
    }
    return opcode.with(operands.toArray(Operand[]::new));
  }

  private List<? extends Operand> choices(Arm machine, OperandSpec spec) {
    if (spec instanceof RegisterSpec register) {
      List<PhysicalRegister> members = register.registerClass().members();
      return members.stream()
          .filter(
              member -> members.size() == 1 || (member != Registers.SP && member != Registers.PC))
          .filter(member -> !machine.hasMve() || member.unit() < 24 || member.unit() > 31)
          .toList();
    }
    if (spec instanceof ImmediateSpec number) {
      return numbers.computeIfAbsent(number.accepts(), InstructionSetTest::numbers);
    }
    return List.of(new MachineFunction("f", machine).newBlock());
  }

  private static List<Immediate> numbers(LongPredicate accepts) {
    LongStream rotated =
        LongStream.range(0, 256 * 32)
            .map(n -> Integer.rotateLeft((int) n >> 5, (int) n))
            .flatMap(n -> LongStream.of(n, ~n, n * 0x10001, n * 0x1010101))
            .map(n -> n & 0xFFFFFFFFL);
    return LongStream.concat(LongStream.range(-4100, 0x10001), rotated)
        .filter(accepts)
        .sorted()
        .distinct()
        .mapToObj(Immediate::of)
        .toList();
  }

  /** No text names these: they assemble to {@code t2B}, and to the 16-bit {@code tMUL}. */
  private static boolean canBeSpelled(Instruction instruction) {
    return switch (instruction.opcode().name()) {
      case "t2Bcc" -> Conditions.of(instruction) != Conditions.ALWAYS;
      case "t2MUL" ->
          Conditions.of(instruction) == Conditions.ALWAYS
              || (instruction.operand(0) != instruction.operand(1)
                  && instruction.operand(0) != instruction.operand(2));
      default -> true;
    };
  }

  /** The assembler refuses two defs in one register, a written-back Rt and too wide a field. */
  private static boolean isPredictable(Instruction instruction) {
    String name = instruction.opcode().name();
    if (name.startsWith("MVE_")) {
      return !name.startsWith("MVE_VREV64") || instruction.operand(0) != instruction.operand(1);
    }
    if (name.endsWith("BFX")) {
      return instruction.immediate(2) + instruction.immediate(3) < 32;
    }
    boolean writesBack = name.matches(".*_(PRE|POST).*");
    if (writesBack
        && name.matches("...S?[BH]_[A-Z]+")
        && instruction.operand(3) == instruction.operand(0)) {
      return false;
    }
    return (!writesBack && instruction.defCount() < 2)
        || instruction.operand(0) != instruction.operand(1);
  }

  @ParameterizedTest
  @FieldSource("ENCODINGS")
  void llvmsVerifierAcceptsEveryOperandList(Arm machine) {
    List<MachineFunction> functions =
        opcodes(machine).stream().map(opcode -> functionAround(machine, opcode)).toList();
    assertThat(ArmTools.verify(machine, MirPrinter.print(functions)).lines())
        .filteredOn(line -> line.startsWith("name:"))
        .hasSameSizeAs(functions);
  }

  private MachineFunction functionAround(Arm machine, ArmOpcode opcode) {
    MachineFunction function = new MachineFunction(opcode.name(), machine);
    Block entry = function.addBlock();
    Block exit = function.addBlock();
    exit.append(machine.newReturn(List.of()));
    if (!opcode.is(Trait.RETURN)) {
      entry.addSuccessor(exit);
    }
    Builder builder = new Builder(entry);
    Operand[] operands =
        opcode.operands().stream()
            .limit((long) opcode.operands().size() - opcode.defaults().size())
            .map(spec -> operand(machine, spec, builder, exit))
            .toArray(Operand[]::new);
    if (opcode.name().startsWith("ADJCALLSTACK")) {
      builder.insert(
          machine.instructions().get("ADJCALLSTACKDOWN").with(Immediate.of(8), Immediate.of(0)));
      builder.insert(
          machine.instructions().get("ADJCALLSTACKUP").with(Immediate.of(8), Immediate.of(0)));
    } else {
      Instruction instruction = builder.insert(opcode.with(operands));
      if (opcode.name().matches("V?(t2)?LDM.*UPD")) {
        PhysicalRegister loaded = opcode.name().startsWith("V") ? Registers.D.get(8) : Registers.LR;
        instruction.setOperand(4, loaded);
        instruction.setImplicitDefs(List.of(loaded));
      }
    }
    return function;
  }

  private Operand operand(Arm machine, OperandSpec spec, Builder builder, Block exit) {
    if (spec instanceof RegisterSpec register) {
      RegisterClass type = register.registerClass();
      if (type.contains(PhysicalRegister.NONE) || type.members().equals(List.of(Registers.SP))) {
        return type.members().get(type.members().size() - 1);
      }
      // Selection narrows every general register like this.
      Operand value = builder.function().newRegister(type == Registers.GPR ? Registers.rGPR : type);
      if (!register.def()) {
        builder.insert(GenericOpcode.IMPLICIT_DEF, 1, value);
      }
      return value;
    }
    if (spec instanceof ImmediateSpec) {
      return choices(machine, spec).get(0);
    }
    return spec instanceof BlockSpec ? exit : Symbol.external("callee");
  }

  @Test
  void modifiedImmediatesAreAsManyAsTheArchitectureSays() {
    SoftAssertions.assertSoftly(
        softly -> {
          softly.assertThat(distinctWords(false)).isEqualTo(3073);
          softly.assertThat(distinctWords(true)).isEqualTo(4093);
          softly.assertThat(ModifiedImmediate.isEncodable(0xF000000FL, false)).isTrue();
          softly.assertThat(ModifiedImmediate.isEncodable(0xF000000FL, true)).isFalse();
          softly.assertThat(ModifiedImmediate.isEncodable(0x1FE, false)).isFalse();
          softly.assertThat(ModifiedImmediate.isEncodable(1L << 32, false)).isFalse();
        });
  }

  private static long distinctWords(boolean thumb) {
    return numbers(n -> n >= 0 && ModifiedImmediate.isEncodable(n, thumb)).size();
  }
}
