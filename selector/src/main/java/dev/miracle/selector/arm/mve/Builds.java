package dev.miracle.selector.arm.mve;

import static dev.miracle.selector.arm.isa.Registers.FPRB;
import static dev.miracle.selector.arm.isa.Registers.GPRB;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR_TRUNC;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_INSERT_VECTOR_ELT;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a vector of unequal lanes into what rules select: a splat, and an insertion for the rest.
 */
record Builds(Builder builder) {
  private static final int WORDS = 4;

  /** A bit for each byte of the lanes that are not zero; -1 unless every lane is a constant. */
  static long nonzeroBytes(VirtualRegister vector) {
    Instruction build = Definitions.source(vector).definition();
    if (build == null
        || (build.opcode() != G_BUILD_VECTOR && build.opcode() != G_BUILD_VECTOR_TRUNC)) {
      return -1;
    }
    Type lane = vector.type().element();
    long bytes = 0;
    for (int i = 0; i < vector.type().lanes(); i++) {
      IntConstant constant = Definitions.constant(build.register(i + 1));
      if (constant == null) {
        return -1;
      } else if (lowBits(constant, lane.bits()) != 0) {
        bytes |= (1L << lane.bytes()) - 1 << i * lane.bytes();
      }
    }
    return bytes;
  }

  private static long lowBits(IntConstant constant, int bits) {
    return constant.unsigned() & (1L << bits) - 1;
  }

  void expand(Instruction build) {
    Type type = build.type(0);
    int bits = type.element().bits();
    int[] words = new int[WORDS];
    boolean hasConstants = false;
    List<@Nullable VirtualRegister> variables = new ArrayList<>();
    for (int i = 0; i < type.lanes(); i++) {
      VirtualRegister lane = build.register(i + 1);
      IntConstant constant = Definitions.constant(lane);
      if (constant != null) {
        words[i * bits / Integer.SIZE] |= (int) lowBits(constant, bits) << i * bits % Integer.SIZE;
        hasConstants = true;
      }
      variables.add(constant == null && Definitions.of(lane, G_IMPLICIT_DEF) == null ? lane : null);
    }
    VirtualRegister vector =
        hasConstants ? inserted(copied(type, constant(words)), variables) : filled(type, variables);
    builder.copy(build.register(0), vector);
  }

  /** Constants go in a word at a time, whatever the lanes. */
  private VirtualRegister constant(int[] words) {
    Map<Integer, VirtualRegister> known = new HashMap<>();
    List<@Nullable VirtualRegister> lanes = new ArrayList<>();
    for (int word : words) {
      lanes.add(known.computeIfAbsent(word, this::word));
    }
    return filled(MveLegality.WORDS, lanes);
  }

  /** A null lane is undefined. */
  private VirtualRegister filled(Type type, List<@Nullable VirtualRegister> lanes) {
    VirtualRegister commonest =
        lanes.stream()
            .filter(lane -> lane != null)
            .max(Comparator.comparingInt(lane -> Collections.frequency(lanes, lane)))
            .orElse(null);
    if (commonest == null) {
      return vector(G_IMPLICIT_DEF, type);
    }
    Operand[] splat = new Operand[type.lanes()];
    Arrays.fill(splat, commonest);
    lanes.replaceAll(lane -> lane == commonest ? null : lane);
    return inserted(
        vector(type == MveLegality.WORDS ? G_BUILD_VECTOR : G_BUILD_VECTOR_TRUNC, type, splat),
        lanes);
  }

  private VirtualRegister inserted(VirtualRegister start, List<@Nullable VirtualRegister> lanes) {
    VirtualRegister vector = start;
    for (int i = 0; i < lanes.size(); i++) {
      VirtualRegister lane = lanes.get(i);
      if (lane != null) {
        vector = vector(G_INSERT_VECTOR_ELT, start.type(), vector, lane, word(i));
      }
    }
    return vector;
  }

  /** Unlike a cast, a copy moves no byte in either byte order. */
  private VirtualRegister copied(Type type, VirtualRegister vector) {
    return vector(GenericOpcode.COPY, type, vector);
  }

  private VirtualRegister vector(GenericOpcode opcode, Type type, Operand... uses) {
    VirtualRegister result = builder.build(opcode, type, uses);
    result.setBank(FPRB);
    return result;
  }

  private VirtualRegister word(int value) {
    VirtualRegister result = builder.constant(Type.S32, value);
    result.setBank(GPRB);
    return result;
  }
}
