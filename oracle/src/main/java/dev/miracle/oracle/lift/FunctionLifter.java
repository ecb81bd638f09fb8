package dev.miracle.oracle.lift;

import dev.miracle.oracle.lift.Signature.Slot;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.ControlFlow;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Lifts one function's control flow and physical registers, and has the rest looked up. */
final class FunctionLifter {
  private final MachineFunction function;
  private final Ir ir;
  private final Signature signature;
  private final ControlFlow flow;
  private final @Nullable Value[] values;
  private final LiftedBlock[] blocks;
  private final @Nullable Block[] following;
  private final Deque<Runnable> unwrittenPhis = new ArrayDeque<>();

  /** Allocates the stack and unpacks the parameters. */
  private final LiftedBlock entry = new LiftedBlock("entry");

  FunctionLifter(MachineFunction function, Ir ir) {
    if (function.blocks().isEmpty()) {
      throw new UnsupportedException("a function without blocks cannot be lifted to IR");
    }
    this.function = function;
    this.ir = ir;
    signature = new Signature(function);
    flow = new ControlFlow(function);
    values = new Value[function.registerCount()];
    blocks = new LiftedBlock[function.blockIdLimit()];
    following = new Block[blocks.length];
    List<Block> layout = function.blocks();
    for (int i = 0; i < layout.size(); i++) {
      boolean isEntry = i == 0 && flow.predecessors(layout.get(0)).isEmpty();
      blocks[layout.get(i).id()] = isEntry ? entry : new LiftedBlock("bb" + i);
      following[layout.get(i).id()] = i + 1 < layout.size() ? layout.get(i + 1) : null;
    }
  }

  String lift(String symbol) {
    function.stackObjects().forEach(object -> Accesses.allocate(ir, object));
    Block first = function.blocks().get(0);
    if (blocks[first.id()] != entry) {
      ir.line("br " + edge(entry, first));
    }
    entry.body.append(ir.take());
    for (Block block : flow.order()) {
      liftBody(block);
      blocks[block.id()].body.append(ir.take());
    }
    while (!unwrittenPhis.isEmpty()) {
      unwrittenPhis.remove().run();
    }
    // Parameters that only later blocks asked for have been unpacked just now.
    entry.body.insert(0, ir.take());

    StringJoiner parameters = new StringJoiner(", ", symbol + "(", ")");
    signature.parameters().forEach(slot -> parameters.add(slot.carrier() + " " + slot.name()));
    StringBuilder text = new StringBuilder("define ");
    text.append(signature.resultType()).append(' ').append(parameters).append(" nounwind {\n");
    text.append(entry);
    for (Block block : function.blocks()) {
      if (flow.isReachable(block) && blocks[block.id()] != entry) {
        text.append(blocks[block.id()]);
      }
    }
    return text.append("}\n").toString();
  }

  private void liftBody(Block block) {
    LiftedBlock lifted = blocks[block.id()];
    Step conditional = null;
    Block next = following[block.id()];
    for (Instruction instruction : block) {
      Step step = new Step(ir, instruction, values);
      Opcode opcode = instruction.opcode();
      if (opcode == GenericOpcode.G_BR) {
        next = (Block) instruction.operand(0);
        break;
      } else if (conditional != null) {
        throw step.unsupported("after a conditional branch");
      } else if (opcode == GenericOpcode.G_BRCOND) {
        conditional = step;
      } else if (instruction.is(Trait.RETURN) && !instruction.is(Trait.CALL)) {
        leave(lifted, instruction);
        return;
      } else if (opcode == GenericOpcode.G_PHI) {
        phi(lifted, step);
      } else if (opcode == GenericOpcode.COPY) {
        copy(lifted, step);
      } else {
        Operations.lift(step);
      }
    }
    branch(lifted, conditional, block.successors().contains(next) ? next : null);
  }

  private void branch(LiftedBlock from, @Nullable Step conditional, @Nullable Block otherwise) {
    if (conditional == null) {
      ir.line(otherwise == null ? "unreachable" : "br " + edge(from, otherwise));
      return;
    }
    Block taken = (Block) conditional.instruction.operand(1);
    if (otherwise == null || otherwise == taken) {
      ir.line("br " + edge(from, taken));
    } else {
      Value condition = conditional.condition(0);
      ir.line("br " + condition + ", " + edge(from, taken) + ", " + edge(from, otherwise));
    }
  }

  private String edge(LiftedBlock from, Block to) {
    blocks[to.id()].predecessors.add(from);
    return "label %" + blocks[to.id()].label;
  }

  private void phi(LiftedBlock block, Step step) {
    Instruction phi = step.instruction;
    Value result = new Value(phi.type(0), ir.newName());
    step.define(0, result);
    Map<LiftedBlock, Integer> useByEdge = new HashMap<>();
    for (int i = 2; i < phi.explicitCount(); i += 2) {
      useByEdge.put(blocks[((Block) phi.operand(i)).id()], i - 2);
    }
    Value missing = Value.constant(result.type(), 0);
    unwrittenPhis.add(
        () ->
            block.addPhi(
                result,
                from -> {
                  Integer use = useByEdge.get(from);
                  return use == null ? missing : step.use(use);
                }));
  }

  private void copy(LiftedBlock block, Step step) {
    Value source =
        step.instruction.operand(1) instanceof PhysicalRegister register
            ? read(block, register)
            : step.use(0);
    if (!(step.instruction.operand(0) instanceof Register target) || target.bits() == 0) {
      throw step.unsupported("into a register of unknown size");
    }
    if (target.type().isVector() && source.type().isVector()) {
      step.define(0, ir.reinterpret(source, target.type()));
      return;
    }
    Value bits = ir.reinterpret(source, Type.scalar(source.type().bits()));
    Value fitted = ir.resize("zext", bits, target.bits());
    if (!(target instanceof PhysicalRegister register)) {
      step.define(0, target.type().isVector() ? ir.reinterpret(fitted, target.type()) : fitted);
    } else if (register.role() != PhysicalRegister.Role.ZERO) {
      Slot slot = signature.slot(register);
      block.registers.put(slot, ir.resize("zext", fitted, slot.type().bits()));
    }
  }

  private Value read(LiftedBlock block, PhysicalRegister register) {
    if (register.role() == PhysicalRegister.Role.ZERO) {
      return Value.constant(Type.scalar(register.bits()), 0);
    }
    return ir.resize("zext", held(block, signature.slot(register)), register.bits());
  }

  private Value held(LiftedBlock block, Slot slot) {
    return block.registers.computeIfAbsent(slot, unused -> arriving(block, slot));
  }

  private Value arriving(LiftedBlock block, Slot slot) {
    if (block == entry) {
      signature.receive(slot);
      return slot.unpack(ir);
    }
    Value result = new Value(slot.type(), ir.newName());
    unwrittenPhis.add(() -> block.addPhi(result, from -> held(from, slot)));
    return result;
  }

  private void leave(LiftedBlock block, Instruction exit) {
    Map<Slot, Value> returned = new HashMap<>();
    for (int i = exit.explicitCount(); i < exit.operandCount(); i++) {
      if (exit.operand(i) instanceof PhysicalRegister register
          && function.machine().isResultRegister(register)) {
        Slot slot = signature.slot(register);
        returned.put(slot, held(block, slot));
      }
    }
    List<Slot> results = signature.results();
    String type = signature.resultType();
    if (results.size() > 1) {
      // FastISel gives up a whole block when it cannot select its end, as with several results.
      ir.line("br label %" + block.label + ".return\n" + block.label + ".return:");
    }
    String result = results.isEmpty() ? "" : " undef";
    for (Slot slot : results) {
      if (returned.containsKey(slot)) {
        String part = slot.pack(ir, Objects.requireNonNull(returned.get(slot)));
        String field = slot.carrier() + " " + part + ", " + results.indexOf(slot);
        result =
            " "
                + (results.size() == 1
                    ? part
                    : ir.define("insertvalue " + type + result + ", " + field));
      }
    }
    ir.line("ret " + type + result);
  }
}
