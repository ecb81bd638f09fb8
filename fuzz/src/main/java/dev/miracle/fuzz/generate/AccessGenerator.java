package dev.miracle.fuzz.generate;

import static dev.miracle.fuzz.generate.Chance.*;
import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.generate.AddressGenerator.Address;
import dev.miracle.fuzz.generate.WeightedOutcome.Decision;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.MemoryAccess.Attribute;
import dev.miracle.selector.mir.OpcodeFact;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** Loads and stores. Scratch memory only gets safe values in whole bytes, so loads are safe. */
final class AccessGenerator {
  /** What an indexed access adds to a plain one. */
  private record WriteBack(
      Address accessed, VirtualRegister base, VirtualRegister offset, Immediate pre) {}

  final AddressGenerator addresses;

  private final FunctionWriter writer;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperandGenerator operands;
  private final BoundedOperands bounded;

  AccessGenerator(
      FunctionWriter writer,
      ValuesInScope scope,
      OperandGenerator operands,
      BoundedOperands bounded) {
    this.writer = writer;
    this.scope = scope;
    this.operands = operands;
    this.bounded = bounded;
    choices = writer.choices;
    addresses = new AddressGenerator(writer, scope, operands, bounded);
  }

  VirtualRegister load(GenericOpcode opcode, Type suggested) {
    Type wanted = sometimesRegisterWidth(suggested);
    boolean plain = !opcode.has(OpcodeFact.EXTENDING_LOAD);
    boolean extending = !plain || choices.chance(ANY_EXTENDING_LOAD);
    Type type =
        extending && wanted.bits() <= 8 ? Type.S32 : extending ? wanted : wholeBytes(wanted);
    Type stored = extending ? fewerBytesThan(type) : type;
    VirtualRegister value = writer.function.newRegister(type);
    if (opcode.form() == Form.INDEXED_LOAD) {
      WriteBack mode = writeBack(stored);
      writer
          .append(opcode, 2, value, watchedPointer(), mode.base(), mode.offset(), mode.pre())
          .setAccesses(List.of(MemoryAccess.load(stored, alignment(mode.accessed(), stored))));
    } else {
      boolean invariant = choices.chance(INVARIANT_LOAD);
      Address address =
          invariant ? addresses.readOnly(stored.bytes()) : addresses.any(stored.bytes());
      MemoryAccess access = MemoryAccess.load(stored, alignment(address, stored));
      access =
          invariant
              ? access.with(Attribute.INVARIANT).with(Attribute.DEREFERENCEABLE)
              : sometimesVolatile(access);
      writer.append(opcode, 1, value, address.pointer()).setAccesses(List.of(access));
      addresses.perhapsIncrement(address, stored.bytes(), STEP_AFTER_SCALAR_ACCESS);
    }
    if (plain && extending) {
      return bounded.defineHighBits(value, stored.bits(), choices.flip());
    } else if (plain && choices.chance(LOAD_INTO_FLOAT_REGISTER)) {
      scope.watchInFloatRegister(value);
    }
    return value;
  }

  static boolean canReload(Instruction earlier) {
    return ((GenericOpcode) earlier.opcode()).form() == Form.LOAD
        && earlier.type(0).isScalar()
        && earlier.type(0).bits() > 8
        && earlier.access().type().bits() % 8 == 0
        && !earlier.access().isAtomic();
  }

  /** The same load with another extension, or of fewer bytes. */
  VirtualRegister reloadPart(Instruction earlier) {
    Type type = earlier.type(0);
    int bytes = Math.min(earlier.access().type().bytes(), fewerBytesThan(type).bytes());
    return writer.builder.load(
        choices.flip() ? G_ZEXTLOAD : G_SEXTLOAD,
        type,
        earlier.register(1),
        earlier.access().slice(0, Type.scalar(8 * bytes)));
  }

  /** Returns the value that was stored. */
  VirtualRegister store(GenericOpcode opcode, Type wanted) {
    Type type = wholeBytes(sometimesRegisterWidth(wanted));
    Type stored =
        type.bits() > 8 && choices.chance(TRUNCATING_STORE) && type.isScalar()
            ? fewerBytesThan(type)
            : type;
    VirtualRegister value = valueToStore(type);
    if (opcode.form() == Form.INDEXED_STORE) {
      WriteBack mode = writeBack(stored);
      writer
          .append(opcode, 1, watchedPointer(), value, mode.base(), mode.offset(), mode.pre())
          .setAccesses(List.of(MemoryAccess.store(stored, alignment(mode.accessed(), stored))));
    } else {
      Address address = addresses.any(stored.bytes());
      store(value, stored, address);
      addresses.perhapsIncrement(address, stored.bytes(), STEP_AFTER_SCALAR_ACCESS);
    }
    return value;
  }

  private VirtualRegister valueToStore(Type type) {
    return switch (choices.pick(Decision.STORED_VALUE)) {
      case STORED_ZERO -> writer.convert(writer.constant(Type.scalar(type.bits()), 0), type);
      case STORED_FLOAT_ARGUMENT -> operands.arguments.inFloatRegister(type);
      default -> operands.safe(type);
    };
  }

  private void store(VirtualRegister value, Type stored, Address address) {
    MemoryAccess access = MemoryAccess.store(stored, alignment(address, stored));
    writer.builder.store(value, address.pointer(), sometimesVolatile(access));
  }

  private WriteBack writeBack(Type stored) {
    long offset =
        choices.chance(NEAR_WRITE_BACK)
            ? choices.between(-257, 256)
            : addresses.farOffset(stored.bytes());
    VirtualRegister amount = writer.constant(writer.wordType, offset);
    if (choices.flip(PRE_INDEXED_ACCESS)) {
      VirtualRegister base = addresses.shortOf(offset).pointer();
      return new WriteBack(
          new Address(base, AddressGenerator.BASE_ALIGNMENT), base, amount, Immediate.of(1));
    }
    Address address = addresses.any(stored.bytes());
    return new WriteBack(address, address.pointer(), amount, Immediate.of(0));
  }

  private VirtualRegister watchedPointer() {
    VirtualRegister pointer = writer.function.newRegister(writer.pointerType);
    scope.watch(pointer);
    return pointer;
  }

  /** Stores a value of any width in a new stack object, and reads all or part of it back. */
  VirtualRegister throughStack(Type type) {
    VirtualRegister value = operands.safe(type);
    int alignment = 1 << choices.below(5);
    long offset =
        choices.flip(STACK_ACCESS_AT_START) ? 0 : Math.abs(addresses.farOffset(alignment)) % 40_000;
    StackObject object = writer.function.newStackObject(offset + type.bytes(), alignment);
    Address start = new Address(writer.emit(G_FRAME_INDEX, writer.pointerType, object), alignment);
    Address address = AddressGenerator.plus(writer, start, offset);
    store(value, type, address);
    if (type.bits() % 8 != 0
        || type.bits() == 8
        || type.isVector()
        || choices.flip(STACK_VALUE_RELOADED_WHOLE)) {
      return reload(G_LOAD, type, type, address);
    }
    Type part = fewerBytesThan(type);
    Address inside =
        AddressGenerator.plus(writer, address, choices.between(0, type.bytes() - part.bytes()));
    if (choices.flip(STACK_PART_LOADED)) {
      return reload(choices.flip() ? G_ZEXTLOAD : G_SEXTLOAD, type, part, inside);
    }
    store(operands.safeInPlaceOf(operands.second(type)), part, inside);
    return reload(G_LOAD, type, type, address);
  }

  private VirtualRegister reload(GenericOpcode opcode, Type type, Type stored, Address address) {
    MemoryAccess access = MemoryAccess.load(stored, alignment(address, stored));
    return writer.builder.load(opcode, type, address.pointer(), sometimesVolatile(access));
  }

  /** Each width from 8 to 128 bits has loads and stores of its own. */
  private Type sometimesRegisterWidth(Type type) {
    return choices.chance(ACCESS_OF_REGISTER_WIDTH) && !operands.usesOnlyArguments()
        ? Type.scalar(8 << choices.below(5))
        : type;
  }

  private Type wholeBytes(Type type) {
    return choices.chance(ACCESS_OF_POINTER) && type == writer.wordType
        ? writer.pointerType
        : Type.scalar(8 * type.bytes());
  }

  private Type fewerBytesThan(Type type) {
    int most = type.bytes() - 1;
    int usual = 1 << choices.below(3);
    return Type.scalar(
        8
            * (choices.chance(ACCESS_OF_ODD_SIZE)
                ? choices.between(1, most)
                : Math.min(usual, Integer.highestOneBit(most))));
  }

  private int alignment(Address address, Type stored) {
    int natural = Math.min(address.alignment(), Integer.highestOneBit(stored.bytes()));
    return choices.chance(NATURAL_ALIGNMENT)
        ? natural
        : choices.flip(OTHER_ALIGNMENT_IS_ONE) ? 1 : address.alignment();
  }

  private MemoryAccess sometimesVolatile(MemoryAccess access) {
    return choices.chance(VOLATILE_ACCESS) ? access.with(Attribute.VOLATILE) : access;
  }
}
