package dev.miracle.selector.emit;

import dev.miracle.selector.emit.MachineCode.Relocation;
import dev.miracle.selector.emit.MachineCode.Span;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ConstantPoolIndex;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Symbol;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * One function's code as it is written: its blocks, then its jump tables, then its constant pool.
 * An entry of a jump table is the 32-bit distance from the table to the block.
 */
public final class CodeLayout {
  private static final int ABSENT = -1;

  private final MachineFunction function;
  private final ObjectFormat format;
  private final int[] blocks;
  private final int[] tables;
  private final int[] constants;
  private final int codeSize;
  private final ByteBuffer code;
  private final List<Relocation> relocations = new ArrayList<>();

  public CodeLayout(
      MachineFunction function, ObjectFormat format, ToIntFunction<Instruction> sizeOf) {
    this.function = function;
    this.format = format;
    blocks = new int[function.blockIdLimit()];
    Arrays.fill(blocks, ABSENT);
    int size = 0;
    for (Block block : function.blocks()) {
      blocks[block.id()] = size;
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size += sizeOf.applyAsInt(at);
      }
    }
    codeSize = size;
    tables = new int[function.jumpTables().size()];
    for (int i = 0; i < tables.length; i++) {
      tables[i] = alignUp(size, Integer.BYTES);
      size = tables[i] + Integer.BYTES * function.jumpTables().get(i).size();
    }
    constants = new int[function.constantPool().size()];
    for (int i = 0; i < constants.length; i++) {
      Data constant = function.constantPool().get(i);
      constants[i] = alignUp(size, constant.alignment());
      size = constants[i] + constant.size();
    }
    code = ByteBuffer.allocate(size).order(format.order());
  }

  static int alignUp(int value, long alignment) {
    return Math.toIntExact(value + alignment - 1 & -alignment);
  }

  /** What the address of {@code function} must be a multiple of. */
  static int alignment(MachineFunction function) {
    long alignment = Integer.BYTES;
    for (Data constant : function.constantPool()) {
      alignment = Math.max(alignment, constant.alignment());
    }
    return Math.toIntExact(alignment);
  }

  /** Where the target puts its instructions, in order. */
  public ByteBuffer code() {
    return code;
  }

  /** The bytes from the next instruction to a block, a jump table or a place in the pool. */
  public int distanceTo(Operand place) {
    return offsetOf(place) - code.position();
  }

  private int offsetOf(Operand place) {
    if (place instanceof ConstantPoolIndex constant) {
      return constants[constant.id()] + (int) constant.offset();
    }
    return place instanceof JumpTableIndex table
        ? tables[table.id()]
        : blocks[((Block) place).id()];
  }

  /** Has the linker put a symbol, table or constant, plus {@code bias}, in the next instruction. */
  public void relocate(int type, Operand place, long bias) {
    relocations.add(
        place instanceof Symbol symbol
            ? new Relocation(code.position(), type, symbol.name(), symbol.offset() + bias)
            : new Relocation(code.position(), type, MachineCode.SELF, offsetOf(place) + bias));
  }

  /** Adds the tables and the pool, once all instructions are written. */
  public MachineCode finish() {
    for (int i = 0; i < tables.length; i++) {
      code.position(tables[i]);
      for (Block target : function.jumpTables().get(i)) {
        // The blocks of a table that no reachable branch reads may be gone.
        code.putInt(blocks[target.id()] == ABSENT ? 0 : blocks[target.id()] - tables[i]);
      }
    }
    for (int i = 0; i < constants.length; i++) {
      put(function.constantPool().get(i), code.position(constants[i]), format, relocations);
    }
    return new MachineCode(
        code.array(),
        relocations,
        codeSize == code.capacity() ? List.of() : List.of(new Span(codeSize, code.capacity())),
        Math.max(MachineCode.LEAST_ALIGNMENT, alignment(function)),
        MachineCode.Data.NONE);
  }

  /** Writes {@code data}, and adds a relocation for each address in it. */
  static void put(Data data, ByteBuffer into, ObjectFormat format, List<Relocation> relocations) {
    int start = into.position();
    into.put(data.bytes());
    for (Data.Slot slot : data.slots()) {
      Symbol target = slot.target();
      int at = start + slot.offset();
      relocations.add(
          new Relocation(at, format.pointerRelocation(), target.name(), target.offset()));
      if (!format.isElf64()) {
        into.putInt(at, (int) target.offset());
      }
    }
  }
}
