package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntPredicate;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.OwnIntrinsic;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.function.Consumer;

/** Lowers the blocks of one function, each after those that dominate it. */
final class FunctionLowering {
  private final LoweringScope scope;
  private final IrFunction function;
  private final Builder builder;
  private final AbiLowering abi;
  private final CallLowering calls;
  private final List<IrBlock> order;
  private final Map<String, Block> starts = new HashMap<>();
  private final PhiLowering phis;

  private FunctionLowering(ModuleScope shared, IrFunction function) {
    this.function = function;
    scope = new LoweringScope(shared, function);
    builder = scope.builder();
    abi = new AbiLowering(scope);
    calls = new CallLowering(scope, abi);
    order = reversePostOrder(function);
    order.forEach(
        block -> starts.put(block.name(), starts.isEmpty() ? builder.block() : scope.newBlock()));
    phis = new PhiLowering(scope, order);
  }

  static LoweredFunction lower(ModuleScope shared, IrFunction function) {
    if (function.unread() != null) {
      throw new UnsupportedException(function.unread().reason());
    }
    KnownAnnotations.require(function, shared.layout());
    return new FunctionLowering(shared, function).lower();
  }

  /** Leaves out the blocks that nothing reaches. */
  private static List<IrBlock> reversePostOrder(IrFunction function) {
    Map<String, IrBlock> unvisited = new HashMap<>();
    function.blocks().forEach(block -> unvisited.put(block.name(), block));
    Deque<IrBlock> order = new ArrayDeque<>();
    Deque<IrBlock> path = new ArrayDeque<>();
    Deque<ListIterator<String>> exits = new ArrayDeque<>();
    IrBlock next = unvisited.remove(function.blocks().get(0).name());
    while (next != null || !path.isEmpty()) {
      if (next != null) {
        List<String> labels = next.terminator().labels();
        path.push(next);
        exits.push(labels.listIterator(labels.size()));
        next = null;
      } else if (exits.element().hasPrevious()) {
        next = unvisited.remove(exits.element().previous());
      } else {
        exits.pop();
        order.push(path.pop());
      }
    }
    return List.copyOf(order);
  }

  private LoweredFunction lower() {
    attribute(this::enter, at -> at.setOrigin("define", function.line()));
    for (IrBlock block : order) {
      if (!block.name().equals(order.get(0).name())) {
        scope.leaveEntryBlock();
        builder.atEnd(start(block.name()));
      }
      for (IrInstruction instruction : block.instructions()) {
        KnownAnnotations.require(instruction);
        String origin = OperationTable.nameOf(instruction);
        attribute(
            () -> lower(block, instruction),
            at -> {
              at.setOrigin(origin, instruction.line());
              if (at.is(Trait.LOADS) || at.is(Trait.STORES)) {
                scope.shared().accesses().classify(function, instruction, at);
              }
            });
      }
    }
    order.forEach(block -> phis.insert(block.name(), start(block.name())));
    scope.lowered().properties().add(MachineFunction.Property.TRACKS_REG_LIVENESS);
    return new LoweredFunction(scope.lowered(), scope.values(), starts, Map.of());
  }

  /** Runs {@code step}, and notes on each instruction that it builds where that comes from. */
  private void attribute(Runnable step, Consumer<Instruction> note) {
    Block block = builder.block();
    Instruction before = block.last();
    List<Block> blocks = scope.lowered().blocks();
    int count = blocks.size();
    step.run();
    for (Instruction at = before == null ? block.first() : before.next();
        at != null;
        at = at.next()) {
      note.accept(at);
    }
    for (int i = count; i < blocks.size(); i++) {
      blocks.get(i).forEach(note);
    }
  }

  private void enter() {
    abi.enter();
    for (int i = 0; i < function.parameterNames().size(); i++) {
      IrValue.Local parameter = function.parameter(i);
      scope.define(
          parameter.name(),
          Promises.apply(
              scope,
              parameter.type(),
              scope.parts(parameter),
              function.attributes().ofArguments().get(i)));
    }
  }

  private void lower(IrBlock block, IrInstruction instruction) {
    if (instruction.opcode().kind() == IrOpcode.Kind.TERMINATOR) {
      terminate(block.name(), instruction);
      return;
    }
    List<VirtualRegister> parts =
        switch (instruction.opcode()) {
          case PHI -> phis.value(instruction);
          case CALL -> calls.lower(instruction);
          case VA_ARG -> abi.vaArg(scope.value(instruction.operand(0)), instruction.type());
          default ->
              OperationTable.lower(
                  instruction.opcode().spelling(), OperationSite.of(scope, instruction));
        };
    parts =
        Promises.apply(
            scope, instruction.type(), parts, Promises.ofMetadata(scope.module(), instruction));
    if (instruction.name() != null) {
      scope.define(instruction.name(), parts);
    }
  }

  /** A block that ends without a branch or a return has undefined behaviour. */
  private void terminate(String from, IrInstruction terminator) {
    List<String> labels = terminator.labels();
    switch (terminator.opcode()) {
      case RET -> leave(terminator);
      case BR -> {
        if (labels.size() == 1) {
          jump(from, labels.get(0));
        } else {
          choose(from, scope.value(terminator.operand(0)), labels.get(0), labels.get(1));
        }
      }
      case SWITCH -> {
        VirtualRegister value = scope.value(terminator.operand(0));
        scope.emit().check(OwnIntrinsic.NOUNDEF, value);
        for (int i = 1; i < labels.size(); i++) {
          jumpIfEqual(from, value, terminator.operand(i), labels.get(i));
        }
        jump(from, labels.get(0));
      }
      case INDIRECTBR -> {
        VirtualRegister address = scope.value(terminator.operand(0));
        for (String label : labels) {
          jumpIfEqual(
              from, address, new IrValue.BlockAddress(IrType.PTR, function.name(), label), label);
        }
      }
      default -> {}
    }
  }

  private void leave(IrInstruction exit) {
    IrCallAttributes attributes = function.attributes();
    if (IrAttribute.has(attributes.ofFunction(), "noreturn")) {
      return;
    }
    List<VirtualRegister> result =
        exit.operands().isEmpty() ? List.of() : scope.parts(exit.operand(0));
    for (int i = 0; i < attributes.ofArguments().size(); i++) {
      if (IrAttribute.has(attributes.ofArguments().get(i), "returned")) {
        CallLowering.requireEqual(scope, scope.parts(function.parameter(i)), result);
      }
    }
    abi.leave(Promises.apply(scope, function.signature().result(), result, attributes.ofResult()));
  }

  private void jump(String from, String to) {
    phis.pass(from, to);
    builder.branch(start(to));
  }

  private void choose(String from, VirtualRegister condition, String yes, String no) {
    if (yes.equals(no)) {
      scope.emit().check(OwnIntrinsic.NOUNDEF, condition);
      jump(from, yes);
      return;
    }
    phis.pass(from, yes);
    phis.pass(from, no);
    builder.branchIf(condition, start(yes));
    builder.branch(start(no));
  }

  /** Goes on in a new block where the two differ. */
  private void jumpIfEqual(String from, VirtualRegister value, IrValue constant, String to) {
    phis.pass(from, to);
    builder.branchIf(
        scope.emit().compare(IntPredicate.EQ, value, scope.value(constant)), start(to));
    Block rest = scope.newBlock();
    builder.branch(rest);
    builder.atEnd(rest);
  }

  private Block start(String label) {
    Block block = starts.get(label);
    if (block == null) {
      throw new UnsupportedException("a branch to %" + label + ", which is no block");
    }
    return block;
  }
}
