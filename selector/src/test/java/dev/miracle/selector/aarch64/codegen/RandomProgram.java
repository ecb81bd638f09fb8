package dev.miracle.selector.aarch64.codegen;

import static dev.miracle.selector.aarch64.isa.AArch64Opcode.*;
import static dev.miracle.selector.aarch64.isa.Registers.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Selected MIR that stresses the allocator, built together with its meaning in Java. */
final class RandomProgram {
  private final Random random;
  private final MachineFunction function = new MachineFunction("f", AArch64.MACHINE);
  private final Builder builder = new Builder(function.addBlock());
  private final VirtualRegister[] variables;
  private final Consumer<long[]> body;

  RandomProgram(long seed, int variableCount, int statements) {
    random = new Random(seed);
    variables = new VirtualRegister[variableCount];
    VirtualRegister argument = emit(COPY, GPR64common, X.get(0));
    for (int i = 0; i < variableCount; i++) {
      variables[i] = emit(ADDXri, GPR64common, argument, Immediate.of(i), Immediate.of(0));
    }
    body = sequence(statements, 0);
    VirtualRegister sum = argument;
    for (VirtualRegister variable : variables) {
      sum = emit(ADDXrs, GPR64common, variable, rotated(sum), Immediate.of(0));
    }
    builder.copy(X.get(0), sum);
    builder.insert(AArch64.MACHINE.newReturn(List.of(X.get(0))));
  }

  MachineFunction function() {
    return function;
  }

  long result(long argument) {
    long[] state = new long[variables.length];
    for (int i = 0; i < state.length; i++) {
      state[i] = argument + i;
    }
    body.accept(state);
    long sum = argument;
    for (long value : state) {
      sum = value + Long.rotateRight(sum, 7);
    }
    return sum;
  }

  private VirtualRegister rotated(VirtualRegister value) {
    return emit(EXTRXrri, GPR64common, value, value, Immediate.of(7));
  }

  private Consumer<long[]> sequence(int length, int depth) {
    List<Consumer<long[]>> steps = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      int choice = depth < 3 ? random.nextInt(12) : 2;
      steps.add(choice == 0 ? loop(depth) : choice == 1 ? conditional(depth) : statement());
    }
    return state -> steps.forEach(step -> step.accept(state));
  }

  private Consumer<long[]> statement() {
    int a = random.nextInt(variables.length);
    int b = random.nextInt(variables.length);
    VirtualRegister left = variables[a];
    VirtualRegister right = variables[b];
    switch (random.nextInt(10)) {
      case 0, 1 -> {
        variables[a] = right;
        variables[b] = left;
        return state -> {
          long old = state[a];
          state[a] = state[b];
          state[b] = old;
        };
      }
      case 2 -> {
        variables[a] = emit(BFMXri, GPR64common, right, left, Immediate.of(8), Immediate.of(23));
        return state -> state[a] = state[b] & ~0xFFFFL | state[a] >> 8 & 0xFFFF;
      }
      case 3 -> {
        variables[a] = zeroExtended(emit(ADDWrr, GPR32, low(left), low(right)));
        return state -> state[a] = state[a] + state[b] & 0xFFFFFFFFL;
      }
      case 4 -> {
        variables[a] = zeroExtended(low(right));
        return state -> state[a] = state[b] & 0xFFFFFFFFL;
      }
      case 5 -> {
        VirtualRegister kept = emit(COPY, FPR64, left);
        builder.copy(X.get(0), right);
        Instruction call = builder.insert(BL, 0, Symbol.external("increment"));
        call.addImplicitUse(X.get(0));
        call.setImplicitDefs(List.of(LR, X.get(0)));
        VirtualRegister result = emit(COPY, GPR64, X.get(0));
        variables[a] = emit(EORXrr, GPR64common, result, emit(COPY, GPR64, kept));
        return state -> state[a] ^= state[b] + 1;
      }
      case 6 -> {
        variables[a] = throughMemory(right);
        return state -> state[a] = state[b];
      }
      default -> {
        variables[a] = emit(MADDXrrr, GPR64common, left, right, rotated(right));
        return state -> state[a] = state[a] * state[b] + Long.rotateRight(state[b], 7);
      }
    }
  }

  /** Stores and loads with write-back, in objects that make some frames large or over-aligned. */
  private VirtualRegister throughMemory(VirtualRegister value) {
    long size = random.nextInt(8) == 0 && function.stackObjects().size() < 8 ? 40_008 : 16;
    StackObject object = function.newStackObject(size, random.nextInt(8) == 0 ? 256 : 8);
    VirtualRegister base = emit(ADDXri, GPR64common, object, Immediate.of(0), Immediate.of(0));
    emit(STRXpre, GPR64common, value, base, Immediate.of(8));
    return emit(LDRXui, GPR64common, object, Immediate.of(1));
  }

  /** One arm only, so that the skipping edge is critical. */
  private Consumer<long[]> conditional(int depth) {
    int tested = random.nextInt(variables.length);
    VirtualRegister[] before = variables.clone();
    Block head = builder.block();
    Block join = function.newBlock();
    builder.insert(TBZX, 0, variables[tested], Immediate.of(33), join);
    head.addSuccessor(join);
    fallInto(function.newBlock());
    Consumer<long[]> arm = sequence(random.nextInt(5), depth + 1);
    Block tail = builder.block();
    fallInto(join);
    for (int i = 0; i < variables.length; i++) {
      if (variables[i] != before[i]) {
        variables[i] = emit(PHI, GPR64common, before[i], head, variables[i], tail);
      }
    }
    return state -> {
      if ((state[tested] >> 33 & 1) != 0) {
        arm.accept(state);
      }
    };
  }

  private Consumer<long[]> loop(int depth) {
    Block entry = builder.block();
    VirtualRegister trips = emit(MOVi32imm, GPR32common, Immediate.of(3));
    Block header = function.newBlock();
    fallInto(header);
    VirtualRegister remaining = emit(PHI, GPR32common, trips, entry);
    for (int i = 0; i < variables.length; i++) {
      variables[i] = emit(PHI, GPR64common, variables[i], entry);
    }
    VirtualRegister[] carried = variables.clone();
    Consumer<long[]> turn = sequence(1 + random.nextInt(6), depth + 1);
    VirtualRegister fewer = emit(SUBWri, GPR32common, remaining, Immediate.of(1), Immediate.of(0));
    builder.insert(CBNZW, 0, fewer, header);
    builder.block().addSuccessor(header);
    addBackEdge(remaining, fewer);
    for (int i = 0; i < variables.length; i++) {
      addBackEdge(carried[i], variables[i]);
    }
    fallInto(function.newBlock());
    return turn.andThen(turn).andThen(turn);
  }

  private void addBackEdge(VirtualRegister phi, VirtualRegister value) {
    phi.definition().addOperand(value);
    phi.definition().addOperand(builder.block());
  }

  private void fallInto(Block next) {
    builder.block().addSuccessor(next);
    function.blocks().add(next);
    builder.atEnd(next);
  }

  private VirtualRegister low(VirtualRegister value) {
    return emit(COPY, GPR32, new SubRegister(value, SUB_32));
  }

  private VirtualRegister zeroExtended(VirtualRegister value) {
    return emit(SUBREG_TO_REG, GPR64common, Immediate.of(0), value, SUB_32);
  }

  private VirtualRegister emit(Opcode opcode, RegisterClass type, Operand... uses) {
    VirtualRegister result = function.newRegister(type);
    builder.insert(
        opcode, 1, Stream.concat(Stream.of(result), Stream.of(uses)).toArray(Operand[]::new));
    return result;
  }
}
