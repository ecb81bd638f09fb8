package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.SubRegisterIndex;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the names in one function stand for, and the first thing that the model had to omit. */
final class Scope {
  /** Where a register was first named, and the class, bank or {@code _} that it was given. */
  private static final class Mention {
    final Cursor line;
    final int position;
    @Nullable String constraint;

    Mention(Cursor line, int position) {
      this.line = line;
      this.position = position;
    }
  }

  /** An operand that is marked {@code undef}. */
  record UndefinedUse(Instruction user, int index) {}

  private static final Map<String, String> OBJECTS =
      Map.of(
          "%stack.", "stack object",
          "%fixed-stack.", "fixed stack object",
          "%const.", "constant",
          "%jump-table.", "jump table");

  private final MachineFunction function;
  private final Machine machine;
  private final ModuleReader module;
  private final List<UndefinedUse> undefinedUses = new ArrayList<>();
  private final Map<String, VirtualRegister> registers = new HashMap<>();
  private final List<Mention> mentions = new ArrayList<>();
  private final Map<Long, Block> blocks = new HashMap<>();
  private final Map<String, Map<Long, Operand>> objects = new HashMap<>();
  private final StatedKinds kinds = new StatedKinds();
  private @Nullable String omission;

  Scope(MachineFunction function, ModuleReader module) {
    this.function = function;
    this.machine = function.machine();
    this.module = module;
  }

  MachineFunction function() {
    return function;
  }

  Machine machine() {
    return machine;
  }

  ModuleReader module() {
    return module;
  }

  /** Changes write through. */
  List<UndefinedUse> undefinedUses() {
    return undefinedUses;
  }

  /** Makes the function unsupported, while reading goes on for the verifier's sake. */
  void omit(String reason) {
    if (omission == null) {
      omission = reason;
    }
  }

  StatedKinds kinds() {
    return kinds;
  }

  @Nullable String omission() {
    return omission;
  }

  VirtualRegister virtual(String name, Cursor at, int position) {
    VirtualRegister register = registers.get(name);
    if (register == null) {
      register = function.newRegister(Type.NONE);
      register.setName(name);
      registers.put(name, register);
      mentions.add(new Mention(at, position));
    }
    return register;
  }

  /** Reads a class, a bank or {@code _}. */
  void constrain(VirtualRegister register, Cursor at) {
    int start = at.position();
    String name = at.word("a register class, a register bank or '_'");
    Mention mention = mentions.get(register.id());
    if (mention.constraint != null && !mention.constraint.equals(name)) {
      throw at.errorAt(
          start,
          "conflicting class or bank for "
              + register
              + ", previously '"
              + mention.constraint
              + "'");
    }
    mention.constraint = name;
    RegisterClass registerClass = machine.registerClass(name);
    RegisterBank bank = machine.bank(name);
    if (registerClass != null) {
      register.setRegisterClass(registerClass);
    } else if (bank != null || name.equals("_")) {
      register.setBank(bank);
    } else {
      unmodelled("register class or register bank", name, at, start);
      register.setRegisterClass(new RegisterClass(name, List.of(PhysicalRegister.NONE), null));
    }
  }

  /** A register that has a class but no definition is left to the verifier, as LLVM leaves it. */
  void checkRegistersAreDefined() {
    for (int id = 0; id < mentions.size(); id++) {
      Mention mention = mentions.get(id);
      if (mention.constraint == null && function.register(id).definition() == null) {
        throw mention.line.errorAt(
            mention.position, "use of undefined register " + function.register(id));
      }
    }
  }

  /** Reads {@code $name} or {@code _}. */
  PhysicalRegister physical(Cursor at) {
    int start = at.position();
    if (at.acceptWord("_") || at.acceptWord("$noreg")) {
      return PhysicalRegister.NONE;
    }
    at.expect("$");
    String name = at.word("a register name");
    PhysicalRegister register = machine.register(name);
    if (register == null) {
      unmodelled("register", name, at, start);
      return new PhysicalRegister(
          name, PhysicalRegister.Role.ABSENT, PhysicalRegister.NONE.bank(), -1, 0, 0, 0);
    }
    return register;
  }

  SubRegisterIndex subRegisterIndex(String name, Cursor at, int start) {
    SubRegisterIndex index = machine.subRegisterIndex(name);
    if (index == null) {
      unmodelled("subregister index", name, at, start);
      return new SubRegisterIndex(name, 0, 0);
    }
    return index;
  }

  private void unmodelled(String kind, String name, Cursor at, int start) {
    if (!machine.isUnmodelled(name)) {
      throw at.errorAt(start, "unknown " + kind + " '" + name + "' for " + machine.name());
    }
    omit("the " + kind + " '" + name + "'");
  }

  /** Reads {@code bb.N}. */
  Block defineBlock(Cursor at) {
    int start = at.position();
    long number = numberAfter("bb.", at);
    Block block = function.addBlock();
    if (blocks.put(number, block) != null) {
      throw at.errorAt(start, "redefinition of machine basic block with id #" + number);
    }
    return block;
  }

  Block block(Cursor at) {
    return lookUp(blocks, "%bb.", "machine basic block", at);
  }

  /**
   * Gives {@code object} the number at {@code id} among those whose names start with {@code
   * prefix}.
   */
  void define(String prefix, Cursor id, Operand object) {
    long number = id.number("an id", 0, Integer.MAX_VALUE);
    if (objects.computeIfAbsent(prefix, key -> new HashMap<>()).put(number, object) != null) {
      throw id.errorAt(0, "redefinition of " + OBJECTS.get(prefix) + " '" + prefix + number + "'");
    }
  }

  /** Reads the name of a stack object, pool constant or jump table, if one is ahead. */
  @Nullable Operand object(Cursor at) {
    for (Map.Entry<String, String> kind : OBJECTS.entrySet()) {
      if (at.sees(kind.getKey())) {
        Map<Long, Operand> defined = objects.getOrDefault(kind.getKey(), Map.of());
        return lookUp(defined, kind.getKey(), kind.getValue(), at);
      }
    }
    return null;
  }

  private static <T> T lookUp(Map<Long, T> defined, String prefix, String kind, Cursor at) {
    int start = at.position();
    long number = numberAfter(prefix, at);
    T found = defined.get(number);
    if (found == null) {
      throw at.errorAt(start, "use of undefined " + kind + " '" + prefix + number + "'");
    }
    return found;
  }

  /** Reads {@code prefix}, a number, and the name from the IR that may follow it. */
  private static long numberAfter(String prefix, Cursor at) {
    at.expect(prefix);
    String word = at.peekWord();
    int dot = word.indexOf('.');
    long number =
        at.on(dot < 0 ? word : word.substring(0, dot)).number("a number", 0, Integer.MAX_VALUE);
    at.accept(word);
    return number;
  }
}
