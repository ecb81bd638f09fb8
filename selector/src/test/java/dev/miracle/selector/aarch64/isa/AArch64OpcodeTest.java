package dev.miracle.selector.aarch64.isa;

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
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.text.MirPrinter;
import dev.miracle.selector.testing.Tools;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AArch64OpcodeTest {
  private static final List<InstructionRow> ALL =
      Stream.concat(Stream.of(AArch64Opcode.values()), SimdTable.rows().stream()).toList();
  private static final List<InstructionRow> REAL =
      ALL.stream().filter(opcode -> !opcode.isPseudo()).toList();
  private static final Symbol DESTINATION = Symbol.external("callee");

  @Test
  void everyEncodingEqualsTheAssemblersForOurText() {
    Random random = new Random(1);
    List<String> texts = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (InstructionRow opcode : REAL) {
      List<List<? extends Operand>> choices = choices(opcode);
      IntUnaryOperator edge = size -> random.nextBoolean() ? 0 : size - 1;
      for (int sample = 0; sample < 60; sample++) {
        IntUnaryOperator index = sample < 20 ? edge : random::nextInt;
        Instruction instruction = pick(opcode, choices, index);
        int distance = index.applyAsInt(2 * reach(opcode)) - reach(opcode);
        // Only the linker fills in a page.
        int displacement = opcode == AArch64Opcode.ADRP ? 0 : 4 * distance;
        if (isPredictable(instruction)) {
          texts.add(opcode.assembly(instruction, label -> "#" + displacement));
          words.add(bytes(opcode.encode(instruction, displacement)));
        }
      }
    }
    List<String> assembled =
        Tools.output(String.join("\n", texts), "llvm-mc-22", "-triple=aarch64", "-show-encoding")
            .lines()
            .filter(line -> line.contains("encoding: "))
            .map(line -> line.substring(line.lastIndexOf('[')))
            .toList();
    assertThat(assembled).hasSameSizeAs(words).hasSizeGreaterThan(40 * REAL.size());
    for (int i = 0; i < words.size(); i++) {
      assertThat(words.get(i)).as(texts.get(i)).isEqualTo(assembled.get(i));
    }
  }

  @Test
  void llvmsVerifierAcceptsEveryOperandList() {
    List<MachineFunction> functions = ALL.stream().map(AArch64OpcodeTest::functionAround).toList();
    Tools.output(
        MirPrinter.print(functions),
        "llc-22",
        "-mtriple=aarch64",
        "-x=mir",
        "-run-pass=none",
        "-verify-machineinstrs",
        "-filetype=null");
  }

  @Test
  void aZeroRegisterIsNominatedOnlyWhereRegister31MeansZero() {
    record Place(InstructionRow opcode, RegisterSpec spec) {}
    List<Place> places = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (InstructionRow opcode : REAL) {
      for (int i = 0; i < opcode.operands().size(); i++) {
        if (opcode.operands().get(i) instanceof RegisterSpec spec
            && spec.registerClass().bank() == Registers.GPR) {
          if (spec.def() || spec.tiedTo() != RegisterSpec.UNTIED) {
            assertThat(spec.zeroRegister()).as("%s %s", opcode, spec.name()).isNull();
          } else {
            places.add(new Place(opcode, spec));
            words.add(bytes(opcode.encode(withZeroAt(opcode, i), 0)));
          }
        }
      }
    }
    List<String> lines =
        Tools.output(
                String.join("\n", words),
                "llvm-mc-22",
                "-triple=aarch64",
                "-disassemble",
                "-M=no-aliases")
            .lines()
            .filter(line -> !line.contains(".text"))
            .toList();
    assertThat(lines).hasSameSizeAs(places);
    for (int i = 0; i < lines.size(); i++) {
      boolean nominated = places.get(i).spec().zeroRegister() != null;
      boolean meansStackPointer = lines.get(i).matches(".*\\bw?sp\\b.*");
      // The class of a tail call's target has no register 31 at all.
      boolean meansZero = !meansStackPointer && places.get(i).opcode() != AArch64Opcode.TCRETURNri;
      assertThat(nominated).as("%s: %s", places.get(i), lines.get(i)).isEqualTo(meansZero);
    }
  }

  @Test
  void theEncoderCutsAValueToItsFieldAndIgnoresTheNameOfRegister31() {
    AArch64Opcode add = AArch64Opcode.ADDXri;
    Operand x0 = Registers.X.get(0);
    Operand zero = Immediate.of(0);
    assertThat(add.encode(Instruction.of(add, 1, x0, Registers.XZR, Immediate.of(4097), zero), 0))
        .isEqualTo(add.encode(Instruction.of(add, 1, x0, Registers.SP, Immediate.of(1), zero), 0));
  }

  @Test
  void logicalImmediatesRoundTripAndNumberAsTheArchitectureSays() {
    assertThat(logicalImmediates(32)).isEqualTo(1302);
    assertThat(logicalImmediates(64)).isEqualTo(5334);
    assertThat(LongStream.of(0, -1, 5, 0x1234, 0xFF00FF))
        .noneMatch(value -> LogicalImmediate.isEncodable(value, 64));
  }

  private static long logicalImmediates(int bits) {
    return LongStream.range(0, 1 << 13).filter(n -> LogicalImmediate.isEncoding(n, bits)).count();
  }

  private static int reach(InstructionRow opcode) {
    if (opcode == AArch64Opcode.B || opcode == AArch64Opcode.BL) {
      return 1 << 25;
    }
    return opcode.name().startsWith("TB") ? 1 << 13 : 1 << 18;
  }

  private static String bytes(int word) {
    return IntStream.range(0, 4)
        .mapToObj(i -> "0x%02x".formatted(word >> 8 * i & 255))
        .collect(Collectors.joining(",", "[", "]"));
  }

  private static List<List<? extends Operand>> choices(InstructionRow opcode) {
    List<List<? extends Operand>> choices = new ArrayList<>();
    for (OperandSpec spec : opcode.operands()) {
      if (spec instanceof RegisterSpec register) {
        choices.add(register.registerClass().members());
      } else if (spec instanceof ImmediateSpec number) {
        choices.add(numbers(number).mapToObj(Immediate::of).toList());
      } else {
        choices.add(List.of(DESTINATION));
      }
    }
    return choices;
  }

  private static LongStream numbers(ImmediateSpec spec) {
    return LongStream.concat(LongStream.range(-600, 8300), LongStream.of(0xABCD, 0xFFFF, 0x10000))
        .filter(spec.accepts());
  }

  private static Instruction pick(
      InstructionRow opcode, List<List<? extends Operand>> choices, IntUnaryOperator index) {
    Operand[] operands = new Operand[choices.size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] =
          opcode.operands().get(i) instanceof RegisterSpec use && !use.def() && use.tiedTo() >= 0
              ? operands[use.tiedTo()]
              : choices.get(i).get(index.applyAsInt(choices.get(i).size()));
    }
    return Instruction.of(opcode, opcode.defCount(), operands);
  }

  /** The assembler refuses a write-back to a transferred register, and one loaded twice. */
  private static boolean isPredictable(Instruction instruction) {
    List<Integer> units =
        IntStream.range(1, instruction.explicitCount())
            .filter(i -> instruction.operand(i) instanceof PhysicalRegister)
            .mapToObj(i -> ((PhysicalRegister) instruction.operand(i)).unit())
            .toList();
    return !instruction.opcode().name().matches(".*(pre|post)")
        || units.stream().distinct().count() == units.size();
  }

  private static Instruction withZeroAt(InstructionRow opcode, int operand) {
    int[] next = {0};
    Instruction instruction = pick(opcode, choices(opcode), size -> ++next[0] % size);
    instruction.setOperand(operand, Registers.XZR);
    return instruction;
  }

  private static MachineFunction functionAround(InstructionRow opcode) {
    MachineFunction function = new MachineFunction(opcode.name(), AArch64.MACHINE);
    Block entry = function.addBlock();
    Block exit = function.addBlock();
    exit.append(AArch64.MACHINE.newReturn(List.of()));
    if (!opcode.is(Trait.RETURN)) {
      entry.addSuccessor(exit);
    }
    Builder builder = new Builder(entry);
    Operand[] operands =
        opcode.operands().stream()
            .map(spec -> operand(spec, builder, exit))
            .toArray(Operand[]::new);
    if (opcode.name().startsWith("ADJCALLSTACK")) {
      builder.insert(AArch64Opcode.ADJCALLSTACKDOWN, 0, operands);
      builder.insert(AArch64Opcode.ADJCALLSTACKUP, 0, operands);
    } else {
      builder.insert(opcode, opcode.defCount(), operands);
    }
    return function;
  }

  private static Operand operand(OperandSpec spec, Builder builder, Block exit) {
    if (spec instanceof RegisterSpec register) {
      Operand value = builder.function().newRegister(register.registerClass());
      if (!register.def()) {
        builder.insert(GenericOpcode.IMPLICIT_DEF, 1, value);
      }
      return value;
    }
    if (spec instanceof ImmediateSpec number) {
      return Immediate.of(numbers(number).findFirst().orElseThrow());
    }
    return spec instanceof BlockSpec ? exit : DESTINATION;
  }
}
