package dev.miracle.fuzz.generate;

import static dev.miracle.selector.mir.GenericOpcode.COPY;

import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes a small function beside the main one, and a call of it. */
final class CallGenerator {
  /** ARM's condition code for an instruction that always runs. */
  private static final List<Operand> ALWAYS = List.of(Immediate.of(14), PhysicalRegister.NONE);

  private final FunctionWriter writer;
  private final Machine machine;
  private final ValuesInScope scope;
  private final OperandGenerator operands;

  CallGenerator(FunctionWriter writer, ValuesInScope scope, OperandGenerator operands) {
    this.writer = writer;
    this.scope = scope;
    this.operands = operands;
    machine = writer.function.machine();
  }

  VirtualRegister call(Type type) {
    FunctionWriter callee = writer.newCallee();
    Map<PhysicalRegister, VirtualRegister> results = writeBody(callee);
    writer.module().add(callee.function);
    Map<PhysicalRegister, VirtualRegister> arguments = argumentsFor(callee);
    adjustStack("ADJCALLSTACKDOWN");
    arguments.forEach(writer.builder::copy);
    Instruction call = branchAndLink(callee.function.name());
    arguments.keySet().forEach(call::addImplicitUse);
    List<PhysicalRegister> written = new ArrayList<>(call.implicitDefs());
    written.addAll(results.keySet());
    call.setImplicitDefs(written);
    writer.builder.insert(call);
    results.forEach(
        (register, content) -> {
          VirtualRegister value = writer.emit(COPY, content.type(), register);
          scope.watch(callee.isUnsafe(content) ? writer.markUnsafe(value) : value);
        });
    adjustStack("ADJCALLSTACKUP");
    return operands.any(type);
  }

  private Map<PhysicalRegister, VirtualRegister> writeBody(FunctionWriter callee) {
    OperationGenerator operations =
        new OperationGenerator(callee, new ValuesInScope(writer.choices));
    Type type = writer.profile.type();
    operations.scope.addResult(
        operations.build(writer.profile.admitted(writer.profile.opcode(), type), type));
    return new OutputGenerator(callee, operations.operands.arguments)
        .write(operations.scope.watched);
  }

  private Map<PhysicalRegister, VirtualRegister> argumentsFor(FunctionWriter callee) {
    Map<PhysicalRegister, VirtualRegister> arguments = new LinkedHashMap<>();
    for (Instruction at : callee.function.blocks().get(0)) {
      if (at.opcode() == COPY && at.operand(1) instanceof PhysicalRegister register) {
        Type type = at.type(0);
        arguments.put(
            register, type.isPointer() ? operands.arguments.pointer() : operands.safe(type));
      }
    }
    return arguments;
  }

  private Instruction branchAndLink(String name) {
    TargetOpcode opcode = opcode(writer.profile.targetProfile.call());
    List<Operand> uses =
        new ArrayList<>(opcode.operands().size() > ALWAYS.size() ? ALWAYS : List.of());
    uses.add(Symbol.global(name));
    uses.add(new RegisterMask(writer.profile.targetProfile.preserved()));
    return Instruction.of(opcode, 0, uses.toArray(Operand[]::new));
  }

  private void adjustStack(String name) {
    TargetOpcode opcode = opcode(name);
    List<Operand> uses = new ArrayList<>(List.of(Immediate.of(0), Immediate.of(0)));
    if (opcode.operands().size() > uses.size()) {
      uses.addAll(ALWAYS);
    }
    writer.builder.insert(opcode, 0, uses.toArray(Operand[]::new));
  }

  private TargetOpcode opcode(String name) {
    return Objects.requireNonNull(machine.opcode(name), name);
  }
}
