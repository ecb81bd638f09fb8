package dev.miracle.selector.mir.text;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.mir.verify.Verifier;
import dev.miracle.selector.testing.Mir;
import dev.miracle.selector.testing.Tools;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MirPrinterTest {
  private static final String GENERIC =
      """
      ---
      name: f
      tracksRegLiveness: true
      body: |
        bb.0:
          liveins: $w0, $x1
          %x:_(s32) = COPY $w0
          %p:_(p0) = COPY $x1
          %n:_(s32) = G_CONSTANT i32 5
          %r:_(s32) = nuw G_SHL %x, %n(s32)
          G_STORE %r(s32), %p(p0) :: (store (s32))
          $w0 = COPY %r(s32)
          RET_ReallyLR implicit $w0
      ...
      """;

  private static final String IR =
      """
      target triple = "aarch64-linux-gnu"
      declare i64 @callee(i64)
      define i64 @f(i64 %address, i8 zeroext %n, double %d) {
      entry:
        %slot = alloca i64
        %p = inttoptr i64 %address to i8*
        %byte = load volatile i8, i8* %p, !range !0
        br label %loop
      loop:
        %i = phi i8 [ %byte, %entry ], [ %next, %loop ]
        %next = add nsw i8 %i, 3
        %more = icmp ult i8 %next, %n
        br i1 %more, label %loop, label %done
      done:
        %wide = sext i8 %next to i64
        store volatile i64 %wide, i64* %slot
        %half = fmul double %d, 0.5
        %whole = fptosi double %half to i64
        %result = call i64 @callee(i64 %whole)
        ret i64 %result
      }
      !0 = !{i8 0, i8 9}
      """;

  @Test
  void printsTidily() {
    assertThat(MirPrinter.print(Mir.parse(GENERIC))).isEqualTo(GENERIC);
  }

  @Property(tries = 200, seed = "1")
  void parsingWhatWasPrintedGivesTheSameFunction(@ForAll long seed, @ForAll String name) {
    MachineFunction original = randomFunction(seed, name.replaceAll("[\\p{Cs}\\x00]", "") + "f");
    MachineFunction parsed = Mir.parse(MirPrinter.print(original));
    assertThat(parsed.name()).isEqualTo(original.name());
    assertThat(contents(parsed)).isEqualTo(contents(original));
    assertThat(MirPrinter.print(parsed)).isEqualTo(MirPrinter.print(original));
  }

  @ParameterizedTest
  @ValueSource(strings = {"llc-14", "llc-19", "llc-22"})
  void llcReadsWhatWePrintAndEchoesItsMeaning(String llc) {
    List<MachineFunction> originals =
        IntStream.range(0, 30).mapToObj(seed -> randomFunction(seed, "f " + seed)).toList();
    String echo =
        Tools.output(
            MirPrinter.print(originals),
            llc,
            "-mtriple=aarch64",
            "-x=mir",
            "-run-pass=none",
            "-verify-machineinstrs",
            "-o",
            "-");
    assertThat(MirParser.parse("echo.mir", echo, AArch64.MACHINE).entries())
        .extracting(entry -> contents(((MirFile.Parsed) entry).function()))
        .isEqualTo(originals.stream().map(MirPrinterTest::contents).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"llc-14", "llc-19", "llc-22"})
  void readsTheDumpsOfLlcAndWritesThemBack(String llc) {
    for (String pass :
        List.of("irtranslator", "regbankselect", "instruction-select", "prologepilog")) {
      MachineFunction function =
          Mir.parse(Tools.output(IR, llc, "-global-isel", "-stop-after=" + pass, "-o", "-"));
      assertThat(Verifier.verify(function)).as(pass).isEmpty();
      // We print the operand lists of current LLVM, and 14 does not model FPCR.
      String unknown = llc.equals("llc-14") ? ", implicit $fpcr" : "";
      assertThat(
              Tools.output(
                  MirPrinter.print(function).replace(unknown, ""),
                  llc,
                  "-mtriple=aarch64",
                  "-x=mir",
                  "-run-pass=none",
                  "-o",
                  "-"))
          .as(pass)
          .contains("BL @callee");
    }
  }

  /** Everything about a function but its names, taken without the printer's help. */
  private static List<Object> contents(MachineFunction function) {
    List<Object> facts = new ArrayList<>(function.stackObjects());
    List<Operand> registers = new ArrayList<>();
    for (Block block : function.blocks()) {
      facts.add(block.successors().stream().map(function.blocks()::indexOf).toList());
      facts.add(block.liveIns());
      for (Instruction instruction : block) {
        facts.addAll(List.of(instruction.opcode(), instruction.flags(), instruction.accesses()));
        for (int i = 0; i < instruction.operandCount(); i++) {
          Operand operand = instruction.operand(i);
          if (operand instanceof VirtualRegister register) {
            registers.add(register);
            facts.add(List.of(registers.indexOf(register), register.type()));
          } else {
            facts.add(
                operand instanceof Block target ? function.blocks().indexOf(target) : operand);
          }
        }
      }
    }
    return facts;
  }

  private static MachineFunction randomFunction(long seed, String name) {
    Random random = new Random(seed);
    MachineFunction function = new MachineFunction(name, AArch64.MACHINE);
    function.properties().add(MachineFunction.Property.TRACKS_REG_LIVENESS);
    Block exit = function.newBlock();
    Builder builder = new Builder(function.addBlock());
    builder.block().liveIns().add(Registers.X.get(0));
    VirtualRegister pointer = builder.build(COPY, AArch64.P0, Registers.X.get(0));
    pointer.setName(random.nextBoolean() ? "2" : "pointer");
    for (int step = random.nextInt(12); step > 0; step--) {
      Type type = Type.scalar(1 + random.nextInt(200));
      VirtualRegister value = builder.constant(type, new BigInteger(type.bits(), random));
      switch (random.nextInt(6)) {
        case 0 ->
            builder
                .insert(G_ADD, 1, function.newRegister(type), value, value)
                .setFlags(random.nextInt() & G_ADD.poisonFlags());
        case 1 -> {
          IntPredicate predicate = IntPredicate.values()[random.nextInt(10)];
          builder.branchIf(builder.compare(Type.S1, predicate, value, value), exit);
          Block next = function.addBlock();
          builder.branch(next);
          builder.atEnd(next);
        }
        case 2 -> {
          List<IntConstant> range =
              List.of(IntConstant.of(32, -1), IntConstant.of(32, 1 + random.nextInt(9)));
          int attributes = MemoryAccess.Attribute.LOAD.mask() | random.nextInt(16);
          builder.load(
              G_LOAD,
              Type.S32,
              pointer,
              new MemoryAccess(Type.S32, 1L << random.nextInt(6), attributes, "", range));
        }
        case 3 -> {
          int bits = 16 << random.nextInt(4);
          IntConstant pattern =
              IntConstant.of(
                  bits,
                  new BigInteger(bits, random)
                      .shiftRight(random.nextInt(2) * random.nextInt(bits)));
          VirtualRegister number =
              builder.build(G_FCONSTANT, Type.scalar(bits), new FloatConstant(pattern));
          builder.build(
              G_FCMP, Type.S1, FloatPredicate.values()[random.nextInt(16)], number, number);
        }
        case 4 -> {
          VirtualRegister pair = builder.build(G_BUILD_VECTOR, Type.vector(2, type), value, value);
          builder.build(
              G_SHUFFLE_VECTOR,
              pair.type(),
              pair,
              pair,
              new ShuffleMask(List.of(random.nextInt(5) - 1, 0)));
        }
        default -> {
          StackObject slot = function.newStackObject(type.bytes(), 1L << random.nextInt(5));
          builder.store(
              value,
              builder.build(G_FRAME_INDEX, AArch64.P0, slot),
              MemoryAccess.store(type, slot.alignment()));
        }
      }
    }
    builder.branch(exit);
    function.blocks().add(exit);
    exit.append(AArch64.MACHINE.newReturn(List.of()));
    return function;
  }
}
