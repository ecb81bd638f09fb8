package dev.miracle.fuzz.generate;

import static dev.miracle.selector.mir.GenericOpcode.COPY;

import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a small function beside the main one, and a call of it. */
final class CallGenerator {

  private final FunctionWriter writer;
  private final Abi abi;
  private final ValuesInScope scope;
  private final OperandGenerator operands;

  CallGenerator(FunctionWriter writer, ValuesInScope scope, OperandGenerator operands) {
    this.writer = writer;
    this.scope = scope;
    this.operands = operands;
    abi = Target.architectureOf(writer.function.machine()).abi();
  }

  VirtualRegister call(Type type) {
    FunctionWriter callee = writer.newCallee();
    Map<PhysicalRegister, VirtualRegister> results = writeBody(callee);
    writer.module().add(callee.function);
    Map<PhysicalRegister, VirtualRegister> arguments = argumentsFor(callee);
    writer.builder.insert(abi.newCallStart());
    arguments.forEach(writer.builder::copy);
    Instruction call = abi.newCall(Symbol.global(callee.function.name()));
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
    writer.builder.insert(abi.newCallEnd());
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
}
