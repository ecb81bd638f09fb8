package dev.miracle.selector.mir.verify;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.ConstantPoolIndex;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.MemoryAccess.Attribute;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import java.util.List;

/** The rules of opcodes that make addresses or use them. */
final class MemoryRules {
  private static final String NOT_A_POINTER = "Generic memory instruction must access a pointer";

  private MemoryRules() {}

  static void addTo(RuleTable table) {
    table.add(s -> load(s, 1), Form.LOAD);
    table.add(s -> load(s, 2), Form.INDEXED_LOAD);
    table.add(s -> store(s, 0), G_STORE);
    table.add(s -> store(s, 1), G_INDEXED_STORE);
    table.add(s -> masked(s, 0, 1, 2), Form.MASKED_LOAD, Form.MASKED_STORE);
    table.add(s -> masked(s, 0, 2, 5), Form.INDEXED_MASKED_LOAD);
    table.add(s -> masked(s, 1, 2, 5), Form.INDEXED_MASKED_STORE);
    table.add(s -> hasOneAccess(s, 1), Form.ATOMIC_UPDATE, Form.COMPARE_EXCHANGE);
    table.add(s -> hasOneAccess(s, 2), Form.COMPARE_EXCHANGE_WITH_SUCCESS);
    table.add(MemoryRules::copyMemory, G_MEMCPY, G_MEMCPY_INLINE, G_MEMMOVE);
    table.add(s -> fillMemory(s, "memset"), G_MEMSET);
    table.add(s -> fillMemory(s, "bzero"), G_BZERO);
    table.add(MemoryRules::pointerAdd, G_PTR_ADD);
    table.add(MemoryRules::pointerMask, G_PTRMASK);
    table.add(MemoryRules::allocate, G_DYN_STACKALLOC);
    table.add(MemoryRules::prefetch, G_PREFETCH);
    table.add(MemoryRules::constantPool, G_CONSTANT_POOL);
    table.add(MemoryRules::jumpTable, G_JUMP_TABLE);
    table.add(MemoryRules::tableBranch, G_BRJT);
    table.add(
        s ->
            s.requireOfOpcode(
                s.operand(1) instanceof StackObject, "source operand must be a stack object"),
        G_FRAME_INDEX);
    table.add(
        s -> s.requireOfOpcode(s.operand(1) instanceof Symbol, "source operand must be a symbol"),
        G_GLOBAL_VALUE);
    table.add(
        s -> s.require(s.type(3).isPointer(), "addr operand must be a pointer"),
        G_PTRAUTH_GLOBAL_VALUE);
  }

  private static boolean hasOneAccess(Subject s, int address) {
    s.require(s.type(address).isPointer(), NOT_A_POINTER);
    return s.require(
        s.instruction().accesses().size() == 1,
        "Generic instruction accessing memory must have one mem operand");
  }

  private static void load(Subject s, int address) {
    if (!hasOneAccess(s, address)) {
      return;
    }
    Opcode opcode = s.instruction().opcode();
    MemoryAccess access = s.instruction().access();
    if (opcode == G_ZEXTLOAD || opcode == G_SEXTLOAD) {
      s.require(
          access.type().bits() < s.type(0).bits(),
          "Generic extload must have a narrower memory type");
    } else {
      s.require(
          access.type().bytes() <= s.type(0).bytes(), "load memory size cannot exceed result size");
    }
    if (opcode == G_LOAD && !access.range().isEmpty()) {
      boolean fits =
          access.type().element() == Type.scalar(access.range().get(0).bits())
              && access.type().lanes() == s.type(0).lanes();
      s.require(fits, "range is incompatible with the result type");
    }
    s.forbid(
        access.ordering().endsWith("release") || access.ordering().endsWith("acq_rel"),
        "atomic load cannot use release ordering");
  }

  private static void store(Subject s, int value) {
    if (hasOneAccess(s, value + 1)) {
      MemoryAccess access = s.instruction().access();
      s.require(
          access.type().bytes() <= s.type(value).bytes(),
          "store memory size cannot exceed value size");
      s.forbid(
          access.ordering().endsWith("acquire") || access.ordering().endsWith("acq_rel"),
          "atomic store cannot use acquire ordering");
    }
  }

  private static void masked(Subject s, int value, int address, int mask) {
    Type type = s.type(value);
    s.requireOfOpcode(
        type.isVector() && s.haveSameLanes(value, mask) && s.type(mask).element() == Type.S1,
        "needs a vector, and a mask with an s1 for each lane");
    if (hasOneAccess(s, address)) {
      Type memory = s.instruction().access().type();
      s.requireOfOpcode(
          memory.lanes() == type.lanes() && memory.bits() <= type.bits(),
          "memory type must match its value, or have narrower lanes");
    }
  }

  private static void copyMemory(Subject s) {
    List<MemoryAccess> accesses = s.instruction().accesses();
    if (!s.require(accesses.size() == 2, "memcpy/memmove must have 2 memory operands")) {
      return;
    }
    MemoryAccess store = accesses.get(0);
    MemoryAccess load = accesses.get(1);
    if (!s.forbid(
        store.has(Attribute.LOAD) || load.has(Attribute.STORE), "wrong memory operand types")) {
      return;
    }
    s.require(store.type().bytes() == load.type().bytes(), "inconsistent memory operand sizes");
    if (s.require(
        s.type(0).isPointer() && s.type(1).isPointer(),
        "memory instruction operand must be a pointer")) {
      s.require(
          s.type(0).addressSpace() == store.addressSpace(), "inconsistent store address space");
      s.require(s.type(1).addressSpace() == load.addressSpace(), "inconsistent load address space");
    }
    s.require(
        s.instruction().opcode() == G_MEMCPY_INLINE || s.isImmediateUpTo(3, 1),
        "'tail' flag (operand 3) must be an immediate 0 or 1");
  }

  private static void fillMemory(Subject s, String name) {
    Instruction fill = s.instruction();
    if (s.require(fill.accesses().size() == 1, name + " must have 1 memory operand")
        && s.forbid(fill.access().has(Attribute.LOAD), name + " memory operand must be a store")
        && s.require(s.type(0).isPointer(), name + " operand must be a pointer")) {
      s.require(
          s.type(0).addressSpace() == fill.access().addressSpace(),
          "inconsistent " + name + " address space");
      s.require(
          s.isImmediateUpTo(s.count() - 1, 1),
          "'tail' flag (last operand) must be an immediate 0 or 1");
    }
  }

  private static void pointerAdd(Subject s) {
    Type pointer = s.type(1).element();
    Type offset = s.type(2).element();
    s.forbid(offset.isPointer(), "gep offset operand must not be a pointer");
    if (s.require(pointer.isPointer(), "gep first operand must be a pointer")) {
      s.require(
          offset.bits() == pointer.bits(),
          "gep offset operand must match index size for address space");
    }
  }

  private static void pointerMask(Subject s) {
    s.require(s.type(0).element().isPointer(), "ptrmask result type must be a pointer");
    s.require(s.type(2).element().isScalar(), "ptrmask mask type must be an integer");
    s.requireSameLanes(0, 2);
  }

  private static void allocate(Subject s) {
    s.require(s.type(0).isPointer(), "dst operand 0 must be a pointer type");
    s.require(s.type(1).isScalar(), "src operand 1 must be a scalar reg type");
    s.require(s.isImmediate(2), "src operand 2 must be an immediate type");
    s.forbid(s.isRegister(2), "Expected a non-register operand.");
  }

  private static void prefetch(Subject s) {
    s.require(s.type(0).isPointer(), "addr operand must be a pointer");
    s.require(s.isImmediateUpTo(1, 1), "rw operand must be an immediate 0-1");
    s.require(s.isImmediateUpTo(2, 3), "locality operand must be an immediate 0-3");
    s.require(s.isImmediateUpTo(3, 1), "cache type operand must be an immediate 0-1");
  }

  private static void constantPool(Subject s) {
    s.require(
        s.operand(1) instanceof ConstantPoolIndex, "Src operand 1 must be a constant pool index");
    s.require(s.type(0).isPointer(), "Dst operand 0 must be a pointer");
  }

  private static void jumpTable(Subject s) {
    s.requireOfOpcode(
        s.operand(1) instanceof JumpTableIndex, "source operand must be a jump table index");
    s.requireOfOpcode(s.type(0).isPointer(), "dest operand must have a pointer type");
  }

  private static void tableBranch(Subject s) {
    s.requireOfOpcode(s.type(0).isPointer(), "src operand 0 must be a pointer type");
    s.requireOfOpcode(
        s.operand(1) instanceof JumpTableIndex, "src operand 1 must be a jump table index");
    s.requireOfOpcode(s.type(2).isScalar(), "src operand 2 must be a scalar reg type");
  }
}
