package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.JumpTableIndex;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Lifts one function's control flow, and hands each other instruction to its place. */
final class FunctionLifter {
  /** A conditional branch. */
  private record Fork(LiftedValue condition, Block target) {}

  private final MachineFunction function;
  private final LiftedSignature signature;
  private final SymbolLifter symbols;
  private final LiftedText ir;
  private final ControlFlow flow;
  private final @Nullable LiftedValue[] values;
  private final LiftedBlock[] blocks;
  private final @Nullable Block[] following;
  private final Queue<Runnable> unwrittenPhis = new ArrayDeque<>();
  private final RegisterTracker registers;
  private final CallLifter calls;

  /** Allocates the stack. It is the first block too, unless a branch leads there. */
  private final LiftedBlock entry = new LiftedBlock("entry");

  FunctionLifter(
      MachineFunction function, LiftedSignature signature, SymbolLifter symbols, LiftedText ir) {
    if (function.blocks().isEmpty()) {
      throw new UnsupportedException("a function without blocks cannot be lifted to IR");
    }
    this.function = function;
    this.signature = signature;
    this.symbols = symbols;
    this.ir = ir;
    registers = new RegisterTracker(ir, signature, entry, unwrittenPhis);
    calls = new CallLifter(ir, signature, registers);
    flow = new ControlFlow(function);
    values = new LiftedValue[function.registerCount()];
    blocks = new LiftedBlock[function.blockIdLimit()];
    following = new Block[blocks.length];
    List<Block> layout = function.blocks();
    for (int i = 0; i < layout.size(); i++) {
      boolean isEntry = i == 0 && flow.predecessors(layout.get(0)).isEmpty();
      blocks[layout.get(i).id()] = isEntry ? entry : new LiftedBlock("bb" + i);
      following[layout.get(i).id()] = i + 1 < layout.size() ? layout.get(i + 1) : null;
    }
  }

  String lift() {
    StackLifter.allocate(ir, function, signature);
    entry.body.append(ir.take());
    Block first = function.blocks().get(0);
    if (blocks[first.id()] != entry) {
      branch(entry, List.of(), first);
    }
    flow.order().forEach(this::liftBlock);
    while (!unwrittenPhis.isEmpty()) {
      unwrittenPhis.remove().run();
    }

    List<LiftedValue> parameters =
        signature.parameters().stream().map(slot -> slot.incoming).toList();
    StringBuilder text = new StringBuilder("define ");
    text.append(signature.resultType()).append(' ');
    text.append(symbols.find(Symbol.global(function.name())).name());
    text.append(signature.list(ir, parameters, StackLifter.INCOMING)).append(" nounwind {\n");
    text.append(entry);
    for (Block block : function.blocks()) {
      if (flow.isReachable(block) && blocks[block.id()] != entry) {
        text.append(blocks[block.id()]);
      }
    }
    return text.append("}\n").toString();
  }

  private void liftBlock(Block block) {
    LiftedBlock lifted = blocks[block.id()];
    List<Fork> forks = new ArrayList<>();
    Block next = following[block.id()];
    for (Instruction instruction : block) {
      LiftedInstruction op = new LiftedInstruction(ir, symbols, instruction, values);
      Opcode opcode = instruction.opcode();
      if (opcode == GenericOpcode.G_BR) {
        next = (Block) instruction.operand(0);
        break;
      } else if (opcode == GenericOpcode.G_BRCOND) {
        forks.add(new Fork(op.condition(0), (Block) instruction.operand(1)));
      } else if (!forks.isEmpty()) {
        throw op.unsupported("after a conditional branch");
      } else if (opcode == GenericOpcode.G_BRJT) {
        branchByTable(lifted, op);
        return;
      } else {
        liftInstruction(lifted, op);
        if (instruction.is(Trait.RETURN)) {
          lifted.body.append(ir.take());
          return;
        }
      }
    }
    branch(lifted, forks, block.successors().contains(next) ? next : null);
  }

  private void liftInstruction(LiftedBlock block, LiftedInstruction op) {
    Instruction instruction = op.instruction;
    Opcode opcode = instruction.opcode();
    if (instruction.is(Trait.CALL)) {
      calls.call(block, op);
    } else if (instruction.is(Trait.RETURN)) {
      calls.liftReturn(block, instruction);
    } else if (opcode == GenericOpcode.G_PHI) {
      phi(block, op);
    } else if (opcode == GenericOpcode.COPY) {
      registers.copy(block, op);
    } else if (opcode == GenericOpcode.G_FRAME_INDEX) {
      op.define(0, StackLifter.address(op, signature));
    } else if (opcode.isCallFrame()) {
      registers.gathersArguments = StackLifter.reservedBy(instruction) > 0;
    } else {
      OpcodeLifter.lift(op);
    }
  }

  /** Leaving a block without a successor is undefined, so its last branch may as well be taken. */
  private void branch(LiftedBlock from, List<Fork> forks, @Nullable Block otherwise) {
    from.body.append(ir.take());
    int count = otherwise == null ? forks.size() - 1 : forks.size();
    String label = from.label;
    if (count < 0) {
      ir.line("unreachable");
    } else {
      Block last = otherwise == null ? forks.get(count).target : otherwise;
      for (int i = 0; i < count; i++) {
        String test =
            "br " + forks.get(i).condition + ", " + edge(from, label, forks.get(i).target);
        if (i + 1 == count) {
          ir.line(test + ", " + edge(from, label, last));
        } else {
          label = from.label + "." + i;
          ir.line(test + ", label %" + label);
          ir.label(label);
        }
      }
      if (count == 0) {
        ir.line("br " + edge(from, label, last));
      }
    }
    from.exit.append(ir.take());
  }

  private void branchByTable(LiftedBlock from, LiftedInstruction op) {
    LiftedValue index = ir.resize("zext", op.use(2), op.word().bits());
    from.body.append(ir.take());
    List<Block> table =
        function.jumpTables().get(((JumpTableIndex) op.instruction.operand(1)).id());
    String outside = from.label + ".outside";
    StringJoiner text = new StringJoiner("\n    ", "", "\n  ]");
    text.add("switch " + index + ", label %" + outside + " [");
    for (int i = 0; i < table.size(); i++) {
      if (op.instruction.block().successors().contains(table.get(i))) {
        text.add(
            LiftedValue.constant(index.type(), i) + ", " + edge(from, from.label, table.get(i)));
      }
    }
    ir.line(text.toString());
    ir.label(outside);
    ir.line("unreachable");
    from.exit.append(ir.take());
  }

  private String edge(LiftedBlock from, String label, Block to) {
    blocks[to.id()].edges.add(new LiftedBlock.Edge(from, label));
    return "label %" + blocks[to.id()].label;
  }

  private void phi(LiftedBlock block, LiftedInstruction op) {
    Instruction phi = op.instruction;
    Map<LiftedBlock, Integer> useByEdge = new HashMap<>();
    boolean floats = false;
    for (int use = 0; use < op.useCount(); use += 2) {
      useByEdge.put(blocks[((Block) phi.operand(use + 2)).id()], use);
      LiftedValue earlier = op.useIfDefined(use);
      floats |= earlier != null && earlier.isFloat();
    }
    LiftedValue result = new LiftedValue(op.type(), floats, ir.newName());
    op.define(0, result);
    unwrittenPhis.add(
        () ->
            block.addPhi(
                ir,
                result,
                from -> {
                  Integer use = useByEdge.get(from);
                  return use == null
                      ? result.named("zeroinitializer")
                      : ir.reinterpret(op.asDefined(use), result);
                }));
  }
}
