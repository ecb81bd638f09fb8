package dev.miracle.fuzz.generate;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.fuzz.generate.AddressGenerator.Address;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.MemoryAccess.Attribute;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;

/** Loads and stores. Scratch memory only gets sound values in whole bytes, so loads are sound. */
final class AccessGenerator {
  /** What an indexed access adds to a plain one. */
  private record WriteBack(
      Address accessed, VirtualRegister base, VirtualRegister offset, Immediate pre) {}

  final AddressGenerator addresses;

  private final FunctionDraft draft;
  private final ByteChoices choices;
  private final ValuesInScope scope;
  private final OperandGenerator operands;
  private final BoundedOperands ranges;

  AccessGenerator(
      FunctionDraft draft, ValuesInScope scope, OperandGenerator operands, BoundedOperands ranges) {
    this.draft = draft;
    this.scope = scope;
    this.operands = operands;
    this.ranges = ranges;
    choices = draft.choices;
    addresses = new AddressGenerator(draft, scope, operands, ranges);
  }

  VirtualRegister load(GenericOpcode opcode, Type suggested) {
    Type wanted = sometimesRegisterWidth(suggested);
    boolean plain = opcode == G_LOAD || opcode == G_INDEXED_LOAD;
    boolean extending = !plain || choices.percent(12);
    Type type =
        extending && wanted.bits() <= 8 ? Type.S32 : extending ? wanted : wholeBytes(wanted);
    Type stored = extending ? fewerBytesThan(type) : type;
    VirtualRegister value = draft.function.newRegister(type);
    if (opcode.form() == Form.INDEXED_LOAD) {
      WriteBack mode = writeBack(stored);
      draft
          .append(opcode, 2, value, watchedPointer(), mode.base(), mode.offset(), mode.pre())
          .setAccesses(List.of(MemoryAccess.load(stored, alignment(mode.accessed(), stored))));
    } else {
      boolean invariant = choices.percent(choices.isExotic() ? 30 : 6);
      Address address =
          invariant ? addresses.readOnly(stored.bytes()) : addresses.any(stored.bytes());
      MemoryAccess access = MemoryAccess.load(stored, alignment(address, stored));
      access =
          invariant
              ? access.with(Attribute.INVARIANT).with(Attribute.DEREFERENCEABLE)
              : sometimesVolatile(access);
      draft.append(opcode, 1, value, address.pointer()).setAccesses(List.of(access));
      addresses.perhapsStepOn(address, stored.bytes(), 8);
    }
    if (plain && extending) {
      return ranges.defineHighBits(value, stored.bits(), choices.flip());
    } else if (plain && choices.percent(25)) {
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
    return draft.builder.load(
        choices.flip() ? G_ZEXTLOAD : G_SEXTLOAD,
        type,
        earlier.register(1),
        earlier.access().slice(0, Type.scalar(8 * bytes)));
  }

  /** Returns the value that was stored. */
  VirtualRegister store(GenericOpcode opcode, Type wanted) {
    Type type = wholeBytes(sometimesRegisterWidth(wanted));
    Type stored =
        type.bits() > 8 && choices.percent(35) && type.isScalar() ? fewerBytesThan(type) : type;
    VirtualRegister value = valueToStore(type);
    if (opcode.form() == Form.INDEXED_STORE) {
      WriteBack mode = writeBack(stored);
      draft
          .append(opcode, 1, watchedPointer(), value, mode.base(), mode.offset(), mode.pre())
          .setAccesses(List.of(MemoryAccess.store(stored, alignment(mode.accessed(), stored))));
    } else {
      Address address = addresses.any(stored.bytes());
      store(value, stored, address);
      addresses.perhapsStepOn(address, stored.bytes(), 8);
    }
    return value;
  }

  private VirtualRegister valueToStore(Type type) {
    return switch (choices.below(7)) {
      case 0 -> draft.convert(draft.constant(Type.scalar(type.bits()), 0), type);
      case 1 -> operands.arguments.inFloatRegister(type);
      default -> operands.sound(type);
    };
  }

  private void store(VirtualRegister value, Type stored, Address address) {
    MemoryAccess access = MemoryAccess.store(stored, alignment(address, stored));
    draft.builder.store(value, address.pointer(), sometimesVolatile(access));
  }

  private WriteBack writeBack(Type stored) {
    long offset =
        choices.percent(60) ? choices.between(-257, 256) : addresses.farOffset(stored.bytes());
    VirtualRegister amount = draft.constant(draft.wordType, offset);
    if (choices.flip()) {
      VirtualRegister base = addresses.shortOf(offset).pointer();
      return new WriteBack(
          new Address(base, AddressGenerator.BASE_ALIGNMENT), base, amount, Immediate.of(1));
    }
    Address address = addresses.any(stored.bytes());
    return new WriteBack(address, address.pointer(), amount, Immediate.of(0));
  }

  private VirtualRegister watchedPointer() {
    VirtualRegister pointer = draft.function.newRegister(draft.pointerType);
    scope.watch(pointer);
    return pointer;
  }

  /** Stores a value of any width in a new stack object, and reads all or part of it back. */
  VirtualRegister throughStack(Type type) {
    VirtualRegister value = operands.sound(type);
    int alignment = 1 << choices.below(5);
    long offset = choices.flip() ? 0 : Math.abs(addresses.farOffset(alignment)) % 40_000;
    StackObject object = draft.function.newStackObject(offset + type.bytes(), alignment);
    Address start = new Address(draft.emit(G_FRAME_INDEX, draft.pointerType, object), alignment);
    Address address = AddressGenerator.plus(draft, start, offset);
    store(value, type, address);
    if (type.bits() % 8 != 0 || type.bits() == 8 || type.isVector() || choices.flip()) {
      return reload(G_LOAD, type, type, address);
    }
    Type part = fewerBytesThan(type);
    Address inside =
        AddressGenerator.plus(draft, address, choices.between(0, type.bytes() - part.bytes()));
    if (choices.flip()) {
      return reload(choices.flip() ? G_ZEXTLOAD : G_SEXTLOAD, type, part, inside);
    }
    store(operands.soundInPlaceOf(operands.second(type)), part, inside);
    return reload(G_LOAD, type, type, address);
  }

  private VirtualRegister reload(GenericOpcode opcode, Type type, Type stored, Address address) {
    MemoryAccess access = MemoryAccess.load(stored, alignment(address, stored));
    return draft.builder.load(opcode, type, address.pointer(), sometimesVolatile(access));
  }

  /** Each width from 8 to 128 bits has loads and stores of its own. */
  private Type sometimesRegisterWidth(Type type) {
    return choices.percent(20) && !operands.usesOnlyArguments()
        ? Type.scalar(8 << choices.below(5))
        : type;
  }

  private Type wholeBytes(Type type) {
    return choices.percent(5) && type == draft.wordType
        ? draft.pointerType
        : Type.scalar(8 * type.bytes());
  }

  private Type fewerBytesThan(Type type) {
    int most = type.bytes() - 1;
    int usual = 1 << choices.below(3);
    return Type.scalar(
        8
            * (choices.percent(6)
                ? choices.between(1, most)
                : Math.min(usual, Integer.highestOneBit(most))));
  }

  private int alignment(Address address, Type stored) {
    int natural = Math.min(address.alignment(), Integer.highestOneBit(stored.bytes()));
    return choices.percent(85) ? natural : choices.flip() ? 1 : address.alignment();
  }

  private MemoryAccess sometimesVolatile(MemoryAccess access) {
    return choices.percent(6) ? access.with(Attribute.VOLATILE) : access;
  }
}
