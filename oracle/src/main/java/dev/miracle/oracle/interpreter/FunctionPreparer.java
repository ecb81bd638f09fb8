package dev.miracle.oracle.interpreter;

import static dev.miracle.selector.mir.GenericOpcode.COPY;
import static dev.miracle.selector.mir.GenericOpcode.G_ADD_LOW;
import static dev.miracle.selector.mir.GenericOpcode.G_BRJT;
import static dev.miracle.selector.mir.GenericOpcode.G_CONSTANT_POOL;
import static dev.miracle.selector.mir.GenericOpcode.G_GLOBAL_VALUE;
import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_INTRINSIC;
import static dev.miracle.selector.mir.GenericOpcode.G_JUMP_TABLE;
import static dev.miracle.selector.mir.GenericOpcode.G_PHI;
import static dev.miracle.selector.mir.GenericOpcode.G_PREFETCH;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_STACKRESTORE;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ConstantPoolIndex;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.SubRegisterIndex;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns one function into operations, splitting compound instructions on the way. */
final class FunctionPreparer {
  private final MachineFunction function;
  private final OperationWriter writer;
  private final PreparedBlock[] blocks;
  private long steps;
  private boolean makesTailCalls;
  private boolean reassociates;

  /** Adds the function's pool constants to {@code globals}. */
  FunctionPreparer(MachineFunction function, OperationWriter writer, List<Global> globals) {
    this.function = function;
    this.writer = writer;
    blocks = new PreparedBlock[function.blockIdLimit()];
    for (int id = 0; id < function.constantPool().size(); id++) {
      globals.add(new Global(poolName(id), true, function.constantPool().get(id)));
    }
  }

  /** Whether the opcode gets its meaning here, from its operands, and so has none in the table. */
  static boolean takesApart(GenericOpcode opcode) {
    return switch (opcode) {
      case G_PHI, PHI, G_BRJT, G_GLOBAL_VALUE, G_CONSTANT_POOL, G_ADD_LOW, G_PREFETCH -> true;
      default -> opcode.isIndexed();
    };
  }

  private String poolName(int id) {
    return function.name() + "%const." + id;
  }

  PreparedFunction build(int firstSlot) {
    for (Block block : ControlFlow.reversePostOrder(function)) {
      blocks[block.id()] = new PreparedBlock(block.id());
      block.forEach(at -> reassociates |= at.has(Flag.REASSOC));
    }
    List<Block> layout = function.blocks();
    for (int i = 0; i < layout.size(); i++) {
      Block block = layout.get(i);
      if (blocks[block.id()] != null) {
        PreparedBlock last = fill(block);
        if (i + 1 < layout.size() && block.successors().contains(layout.get(i + 1))) {
          last.fallThrough = blocks[layout.get(i + 1).id()];
        }
      }
    }
    return new PreparedFunction(
        function.name(),
        blocks[layout.get(0).id()],
        firstSlot,
        function.registerCount(),
        List.copyOf(function.stackObjects()),
        makesTailCalls);
  }

  /** What one pass through every block counts as. */
  long steps() {
    return steps;
  }

  /** A call ends a prepared block, so this gives the last of several. */
  private PreparedBlock fill(Block block) {
    PreparedBlock prepared = blocks[block.id()];
    int bodyStart = writer.operations().size();
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.isPhi()) {
        prepared.phis.add(phi(at));
        bodyStart = writer.operations().size();
      } else if (at.opcode() instanceof GenericOpcode opcode) {
        generic(at, opcode);
      } else if (at.is(Trait.CALL)) {
        makesTailCalls |= at.is(Trait.RETURN);
        PreparedBlock rest = new PreparedBlock(block.id());
        new CallBuilder(writer, at).build(rest);
        prepared.fallThrough = rest;
        close(prepared, bodyStart);
        prepared = rest;
        bodyStart = writer.operations().size();
      } else {
        foreign(at);
      }
    }
    close(prepared, bodyStart);
    return prepared;
  }

  private void close(PreparedBlock prepared, int bodyStart) {
    List<Operation> operations = writer.operations();
    prepared.body = operations.subList(bodyStart, operations.size()).toArray(new Operation[0]);
    prepared.steps += prepared.phis.size();
    for (Operation operation : prepared.body) {
      int sized = operation.defs.length == 0 ? operation.a : operation.defs[0];
      prepared.steps +=
          operation.narrow == null ? InterpreterLimits.steps(operation, writer.type(sized)) : 1;
    }
    steps += prepared.steps;
  }

  private PreparedBlock.Phi phi(Instruction instruction) {
    int[] uses = new int[instruction.explicitCount() / 2];
    List<Block> predecessors = new ArrayList<>(uses.length);
    for (int i = 0; i < uses.length; i++) {
      if (!(instruction.operand(1 + 2 * i) instanceof VirtualRegister incoming)) {
        throw new UnsupportedException("a phi of anything but whole virtual registers");
      }
      uses[i] = writer.slot(incoming);
      predecessors.add((Block) instruction.operand(2 + 2 * i));
    }
    int[] defs = {writer.def(instruction.operand(0))};
    Operation operation =
        writer.add(new Operation(G_PHI, Meanings.of(COPY), defs, uses, instruction));
    operation.shown = defs;
    return new PreparedBlock.Phi(operation, predecessors, writer.temporary(writer.type(defs[0])));
  }

  /** The few machine instructions that generic code holds, besides calls. */
  private void foreign(Instruction instruction) {
    String name = instruction.opcode().name();
    if (instruction.is(Trait.RETURN)) {
      int[] results = writer.implicitUses(instruction);
      writer.emit(BranchesAndReturns::exit, instruction, results).shown = results;
    } else if (name.equals("ADJCALLSTACKDOWN")
        && instruction.explicitCount() > 0
        && instruction.operand(0) instanceof Immediate bytes) {
      writer.emit(CallStack::openArguments, instruction).immediate = bytes.value();
    } else if (name.equals("ADJCALLSTACKUP")) {
      writer.emit(CallStack::closeArguments, instruction);
    } else if (name.equals("ADRP") && instruction.defCount() == 1) {
      // Only the G_ADD_LOW that follows gives it a meaning.
      writer.emit(G_IMPLICIT_DEF, instruction, writer.def(instruction.operand(0)));
    } else if (!name.startsWith("DBG_")) {
      throw Meanings.missing(name);
    }
  }

  private void generic(Instruction instruction, GenericOpcode written) {
    if (written == COPY
        && instruction.operand(0) instanceof PhysicalRegister register
        && register.role() == PhysicalRegister.Role.STACK_POINTER) {
      writer.emit(G_STACKRESTORE, instruction, OperationWriter.NO_SLOTS, writer.uses(instruction));
      return;
    }
    OwnIntrinsic own = OwnIntrinsic.of(instruction);
    MeasuredMeaning measured = MeasuredMeaning.of(function, instruction);
    GenericOpcode opcode =
        own == null && measured == null ? Intrinsics.resolve(instruction, written) : G_INTRINSIC;
    int[] defs = new int[instruction.defCount()];
    for (int i = 0; i < defs.length; i++) {
      defs[i] = writer.def(instruction.operand(i));
    }
    int[] uses = writer.uses(instruction);
    Operation operation =
        switch (opcode.form()) {
          case INDEXED_LOAD, INDEXED_MASKED_LOAD -> indexed(instruction, defs, uses, 0);
          case INDEXED_STORE, INDEXED_MASKED_STORE -> indexed(instruction, defs, uses, 1);
          default ->
              writer.add(
                  own == null
                      ? new Operation(
                          opcode,
                          measured == null ? meaning(instruction, opcode) : measured,
                          defs,
                          uses,
                          instruction)
                      : OwnMeanings.operation(own, instruction, defs, uses));
        };
    operation.flags = instruction.flags();
    operation.shown = defs;
    for (int i = defs.length; i < instruction.explicitCount(); i++) {
      attach(operation, instruction.operand(i));
    }
    if ((operation.flags & FloatArithmetic.FAST_MATH) != 0) {
      operation.narrow = null;
    }
    if ((operation.flags & Rewrites.FLAGS) != 0
        || own == OwnIntrinsic.EITHER
        || (reassociates && Associations.involves(opcode))) {
      operation.mark = writer.newMark();
    }
    operation.flushesDenormals =
        writer.type(operation.a).isVector() && Denormals.mayBeFlushed(opcode, writer.machine);
    if (opcode.is(Trait.LOADS) || opcode.is(Trait.STORES)) {
      int value = operation.defs.length > 0 ? operation.defs[0] : operation.a;
      LoadsAndStores.describe(operation, writer.type(value));
    }
    for (int def : defs) {
      if (writer.physical.holds(def)) {
        writer.updateAliases(def, instruction);
      }
    }
  }

  private Meaning meaning(Instruction instruction, GenericOpcode opcode) {
    if (opcode == G_BRJT) {
      return BranchesAndReturns.tableBranch(targets(instruction));
    }
    if (opcode != G_GLOBAL_VALUE && opcode != G_CONSTANT_POOL && opcode != G_ADD_LOW) {
      return Meanings.of(opcode);
    }
    if (opcode == G_ADD_LOW && !isPage(instruction.virtualAt(1))) {
      throw Meanings.missing("G_ADD_LOW of anything but an ADRP");
    }
    Operand place = instruction.operand(instruction.explicitCount() - 1);
    if (place instanceof ConstantPoolIndex constant) {
      return Pointers.addressOf(poolName(constant.id()), constant.offset());
    }
    if (!(place instanceof Symbol symbol)) {
      throw Meanings.missing(opcode.name() + " of anything but a symbol or a constant");
    }
    ProgramPreparer.requireDefined(function, symbol);
    return Pointers.addressOf(symbol.name(), symbol.offset());
  }

  private static boolean isPage(@Nullable VirtualRegister base) {
    Instruction definition = base == null ? null : base.definition();
    while (definition != null && definition.opcode() == COPY) {
      VirtualRegister source = definition.virtualAt(1);
      definition = source == null ? null : source.definition();
    }
    return definition != null && definition.opcode().name().equals("ADRP");
  }

  /** Null stands for an entry that is no successor, and so must not be taken. */
  private @Nullable PreparedBlock[] targets(Instruction branch) {
    Instruction table = Definitions.of(branch.register(0), G_JUMP_TABLE);
    if (table == null || !table.operand(1).equals(branch.operand(1))) {
      throw new UnsupportedException("a G_BRJT whose address is not that of its table");
    }
    List<Block> entries = function.jumpTables().get(((JumpTableIndex) branch.operand(1)).id());
    Set<Block> successors = new HashSet<>(branch.block().successors());
    @Nullable PreparedBlock[] targets = new PreparedBlock[entries.size()];
    for (int i = 0; i < targets.length; i++) {
      targets[i] = successors.contains(entries.get(i)) ? blocks[entries.get(i).id()] : null;
    }
    return targets;
  }

  private void attach(Operation operation, Operand operand) {
    if (operand instanceof Immediate number) {
      operation.immediate = number.value();
    } else if (operand instanceof SubRegisterIndex index) {
      operation.immediate = index.offset();
    } else if (operand instanceof JumpTableIndex table) {
      operation.immediate = function.jumpTables().get(table.id()).size();
    } else if (operand instanceof Block block) {
      operation.target = blocks[block.id()];
    } else if (!OperationWriter.isRegister(operand)) {
      operation.attribute = operand;
      operation.immediate = operand instanceof IntConstant constant ? constant.signed() : 0;
    }
  }

  /**
   * Splits into the write-back and a plain access, which is returned. Use {@code at} is the base.
   */
  private Operation indexed(Instruction instruction, int[] defs, int[] uses, int at) {
    int moved = defs[defs.length - 1];
    writer.emit(G_PTR_ADD, instruction, moved, uses[at], uses[at + 1]);
    int[] plain = Arrays.copyOf(uses, uses.length - 1);
    System.arraycopy(uses, at + 2, plain, at + 1, plain.length - at - 1);
    plain[at] = instruction.immediate(defs.length + at + 2) != 0 ? moved : uses[at];
    return writer.emit(
        ((GenericOpcode) instruction.opcode()).base(),
        instruction,
        Arrays.copyOf(defs, defs.length - 1),
        plain);
  }
}
