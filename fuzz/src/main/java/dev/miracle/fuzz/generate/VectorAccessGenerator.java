package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.fuzz.generate.TypeArithmetic.widthOf;
import static dev.miracle.fuzz.generate.TypeArithmetic.withWidth;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_ANYEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_BUILD_VECTOR;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXTLOAD;

import dev.miracle.fuzz.generate.AddressGenerator.Address;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.Objects;

/** Plain and masked accesses to vectors, with the casts and steps that one instruction absorbs. */
final class VectorAccessGenerator {
  /** Where an access goes, what it promises of that, and which of its lanes lie inside memory. */
  private record Site(Address address, int unit, int alignment, int firstLane, int endLane) {}

  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final OperandGenerator operands;
  private final BoundedOperands bounded;
  private final AddressGenerator addresses;

  VectorAccessGenerator(
      FunctionWriter writer,
      OperandGenerator operands,
      BoundedOperands bounded,
      AddressGenerator addresses) {
    this.writer = writer;
    this.operands = operands;
    this.bounded = bounded;
    this.addresses = addresses;
    choices = writer.choices;
  }

  VirtualRegister load(GenericOpcode opcode, Type wanted) {
    boolean masked = opcode == G_MASKED_LOAD;
    Type type = inWholeBytes(wanted, masked);
    Type stored = perhapsNarrower(type, opcode == G_ZEXTLOAD || opcode == G_SEXTLOAD);
    Site site = site(stored, masked);
    VirtualRegister pointer = site.address().pointer();
    VirtualRegister value =
        masked
            ? writer.emit(G_MASKED_LOAD, stored, pointer, mask(stored, site), passThrough(stored))
            : writer.emit(G_LOAD, stored, pointer);
    Objects.requireNonNull(value.definition())
        .setAccesses(List.of(MemoryAccess.load(stored, site.alignment())));
    addresses.perhapsIncrement(site.address(), site.unit(), STEP_AFTER_VECTOR_ACCESS);
    if (stored == type) {
      return value;
    } else if (choices.chance(ANY_EXTENDING_VECTOR_LOAD)) {
      return bounded.defineHighBits(
          writer.emit(G_ANYEXT, type, value), widthOf(stored), choices.flip());
    }
    return writer.emit(opcode == G_SEXTLOAD || choices.flip() ? G_SEXT : G_ZEXT, type, value);
  }

  /** Returns the value that was stored. */
  VirtualRegister store(GenericOpcode opcode, Type wanted) {
    boolean masked = opcode == G_MASKED_STORE;
    Type type = inWholeBytes(wanted, masked);
    Type stored = perhapsNarrower(type, false);
    VirtualRegister value =
        choices.chance(VECTOR_STORE_OF_ZERO) ? writer.constant(type, 0) : operands.safe(type);
    VirtualRegister part = writer.convert(value, stored);
    Site site = site(stored, masked);
    VirtualRegister pointer = site.address().pointer();
    Instruction store =
        masked
            ? writer.append(G_MASKED_STORE, 0, part, pointer, mask(stored, site))
            : writer.append(G_STORE, 0, part, pointer);
    store.setAccesses(List.of(MemoryAccess.store(stored, site.alignment())));
    addresses.perhapsIncrement(site.address(), site.unit(), STEP_AFTER_VECTOR_ACCESS);
    return value;
  }

  /** Narrow lanes may lie packed in memory, unless they are masked or would leave padding. */
  private static Type inWholeBytes(Type type, boolean masked) {
    boolean fits = !masked && type.bits() % 8 == 0;
    return fits ? type : withWidth(type, Math.max(8, Integer.highestOneBit(widthOf(type))));
  }

  private Type perhapsNarrower(Type type, boolean always) {
    int width = widthOf(type);
    boolean narrows =
        (always || choices.chance(NARROWER_LANES_IN_MEMORY)) && !operands.usesOnlyArguments();
    return narrows && width % 16 == 0
        ? withWidth(type, choices.flip(NARROWER_LANES_ARE_BYTES) ? 8 : width / 2)
        : type;
  }

  private Site site(Type stored, boolean masked) {
    int laneBytes =
        Math.min(Integer.highestOneBit(stored.element().bytes()), AddressGenerator.BASE_ALIGNMENT);
    int unit = choices.chance(VECTOR_STEP_IN_LANES) ? laneBytes : 1 << choices.below(5);
    int lanes = stored.lanes();
    if (masked && choices.chance(MASKED_LANES_OUTSIDE_MEMORY)) {
      int outside = choices.between(1, lanes);
      boolean atEnd = choices.chance(MASKED_LANES_PAST_THE_END);
      int start = atEnd ? ScratchMemory.SIZE - (lanes - outside) * laneBytes : -outside * laneBytes;
      Address edge = new Address(addresses.absolute(ScratchMemory.ADDRESS + start), laneBytes);
      return new Site(edge, unit, laneBytes, atEnd ? 0 : outside, atEnd ? lanes - outside : lanes);
    }
    Address address =
        choices.chance(
                writer.profile.targetProfile.hasMasks()
                    ? STEP_BEFORE_MASKABLE_ACCESS
                    : STEP_BEFORE_VECTOR_ACCESS)
            ? addresses.stepped(unit)
            : addresses.any(stored.bytes());
    int promised = choices.chance(VECTOR_ALIGNED_AS_LANE) ? laneBytes : 1 << choices.below(5);
    return new Site(address, unit, Math.min(promised, address.alignment()), 0, lanes);
  }

  private VirtualRegister mask(Type stored, Site site) {
    VirtualRegister mask = operands.safeCondition(stored);
    if (site.endLane() - site.firstLane() == stored.lanes()) {
      return mask;
    }
    VirtualRegister[] truths = {writer.constant(Type.S1, 0), writer.constant(Type.S1, 1)};
    Operand[] inside = new Operand[stored.lanes()];
    for (int i = 0; i < inside.length; i++) {
      inside[i] = truths[i >= site.firstLane() && i < site.endLane() ? 1 : 0];
    }
    return writer.binary(G_AND, mask, writer.emit(G_BUILD_VECTOR, mask.type(), inside));
  }

  private VirtualRegister passThrough(Type type) {
    if (writer.profile.skipsGuard(UNDEFINED_PASS_THROUGH)) {
      return writer.markUnsafe(writer.emit(G_IMPLICIT_DEF, type));
    }
    return choices.chance(ZERO_PASS_THROUGH) ? writer.constant(type, 0) : operands.second(type);
  }
}
