package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The lowering of one function so far. A value of IR is a list of registers, its parts: one for
 * each {@link Leaf} of its type.
 */
final class LoweringScope {
  private final ModuleScope shared;
  private final IrFunction function;
  private final MachineFunction lowered;
  private final Builder builder;
  private final Emitter emitter;
  private final FloatMode floatMode;
  private @Nullable ValueUses uses;
  private int temporaries;
  private boolean inEntryBlock = true;
  private final Map<String, List<VirtualRegister>> values = new HashMap<>();
  private final Set<String> names = new HashSet<>();

  LoweringScope(ModuleScope shared, IrFunction function) {
    this.shared = shared;
    this.function = function;
    lowered = new MachineFunction(function.name(), shared.target().machine());
    builder = new Builder(lowered.addBlock());
    emitter = new Emitter(builder);
    floatMode = FloatMode.of(function, shared.target(), shared.flags());
  }

  ModuleScope shared() {
    return shared;
  }

  IrModule module() {
    return shared.module();
  }

  IrFunction function() {
    return function;
  }

  Target target() {
    return shared.target();
  }

  DataLayout layout() {
    return shared.layout();
  }

  MachineFunction lowered() {
    return lowered;
  }

  /** At the current place. Code that adds blocks leaves it in the one where control goes on. */
  Builder builder() {
    return builder;
  }

  Emitter emit() {
    return emitter;
  }

  FloatMode floatMode() {
    return floatMode;
  }

  ValueUses uses() {
    if (uses == null) {
      uses = new ValueUses(function);
    }
    return uses;
  }

  Type type(IrType type) {
    return shared.type(type);
  }

  List<Leaf> leaves(IrType type) {
    return shared.leaves(type);
  }

  Type pointerType() {
    return lowered.machine().pointerType();
  }

  /** The integer as wide as a pointer. */
  Type indexType() {
    return Type.scalar(layout().pointerBits());
  }

  /** A constant is built at the current place. */
  List<VirtualRegister> parts(IrValue value) {
    if (!(value instanceof IrValue.Local local)) {
      return ConstantLowering.parts(this, value);
    }
    List<VirtualRegister> parts = values.get(local.name());
    if (parts == null) {
      throw new UnsupportedException("%" + local.name() + " is used before it is defined");
    }
    return parts;
  }

  Map<String, List<VirtualRegister>> values() {
    return values;
  }

  /** For what is no aggregate. */
  VirtualRegister value(IrValue value) {
    return parts(value).get(0);
  }

  /** Gives {@code %name} its value, or another one from here on. */
  void define(String name, List<VirtualRegister> parts) {
    values.put(name, parts);
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i).name() == null) {
        parts.get(i).setName(uniqueName(parts.size() == 1 ? name : name + "." + i));
      }
    }
  }

  private String uniqueName(String name) {
    return names.add(name) ? name : uniqueName(name + "." + names.size());
  }

  /** An operand that stands for {@code parts}, so that one operation can be made of others. */
  IrValue operand(IrType type, List<VirtualRegister> parts) {
    // No name of IR holds a null character.
    String name = "\0" + temporaries++;
    values.put(name, parts);
    return new IrValue.Local(type, name);
  }

  IrValue operand(IrType type, VirtualRegister value) {
    return operand(type, List.of(value));
  }

  /** Names a function or a variable, which is then lowered too. */
  Symbol symbol(String name) {
    ThreadPointers.requireReadable(module().symbols().get(name), function, target());
    return shared.symbol(name);
  }

  /** Whether the instruction that is being lowered stands in the function's first block. */
  boolean isInEntryBlock() {
    return inEntryBlock;
  }

  void leaveEntryBlock() {
    inEntryBlock = false;
  }

  /** A new block at the end of the layout. The builder stays where it is. */
  Block newBlock() {
    return lowered.addBlock();
  }

  /** The address of a new object in the frame. */
  VirtualRegister stackObject(long size, long alignment) {
    return builder.build(G_FRAME_INDEX, pointerType(), lowered.newStackObject(size, alignment));
  }

  VirtualRegister offset(VirtualRegister address, long bytes) {
    return bytes == 0
        ? address
        : builder.binary(G_PTR_ADD, address, builder.constant(indexType(), bytes));
  }

  /** A load that the ABI makes, and that no instruction of IR spells. */
  List<VirtualRegister> load(IrType type, VirtualRegister address, long alignment) {
    List<VirtualRegister> parts = new ArrayList<>();
    for (Leaf leaf : leaves(type)) {
      MemoryAccess access =
          MemoryAccess.load(leaf.type(), Long.lowestOneBit(alignment | leaf.offset()));
      parts.add(builder.load(G_LOAD, leaf.type(), offset(address, leaf.offset()), access));
    }
    return parts;
  }

  /** The same for a store. */
  void store(IrType type, List<VirtualRegister> parts, VirtualRegister address, long alignment) {
    List<Leaf> leaves = leaves(type);
    for (int i = 0; i < leaves.size(); i++) {
      Leaf leaf = leaves.get(i);
      MemoryAccess access =
          MemoryAccess.store(leaf.type(), Long.lowestOneBit(alignment | leaf.offset()));
      builder.store(parts.get(i), offset(address, leaf.offset()), access);
    }
  }
}
