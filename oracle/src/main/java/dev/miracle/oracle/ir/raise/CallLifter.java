package dev.miracle.oracle.ir.raise;

import dev.miracle.oracle.target.abi.CallingConvention;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.OpaqueOperand;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Trait;
import java.util.List;

/** The calls and returns of one function. */
final class CallLifter {

  private final LiftedText ir;
  private final LiftedSignature signature;
  private final RegisterTracker registers;

  CallLifter(LiftedText ir, LiftedSignature signature, RegisterTracker registers) {
    this.ir = ir;
    this.signature = signature;
    this.registers = registers;
  }

  /** A tail call is followed by its return. */
  void call(LiftedBlock block, LiftedInstruction op) {
    Instruction call = op.instruction;
    requirePlain(op);
    boolean isTail = call.is(Trait.RETURN);
    List<LiftedValue> arguments =
        registers.outgoingValues(block, call, signature.parameters(), slot -> slot.incoming);
    // IR's marker promises that the callee reaches nothing on the caller's stack.
    boolean marked =
        isTail && signature.stackBytes() == 0 && op.function().stackObjects().isEmpty();
    if (isTail && signature.stackBytes() > 0) {
      StackLifter.forwardStackArguments(op, signature);
    }
    String type = signature.resultType();
    String text =
        (marked ? "tail call " : "call ")
            + (type + " " + callee(block, op))
            + signature.list(ir, arguments, StackLifter.OUTGOING)
            + " nobuiltin";
    List<ArgumentSlot> results = signature.results();
    String result = results.isEmpty() ? "" : ir.define(text);
    if (results.isEmpty()) {
      ir.line(text);
    }
    if (isTail) {
      ir.line(("ret " + type + " " + result).strip());
      return;
    }
    for (PhysicalRegister register : call.implicitDefs()) {
      if (signature.carries(register)) {
        ArgumentSlot slot = signature.slot(register);
        String field = "extractvalue " + type + " " + result + ", " + results.indexOf(slot);
        block.registers.put(
            slot, slot.outgoing.named(results.size() == 1 ? result : ir.define(field)));
      }
    }
  }

  private void requirePlain(LiftedInstruction op) {
    Instruction call = op.instruction;
    boolean plain = CallingConvention.isPlainCall(call);
    for (int i = 0; i < call.operandCount(); i++) {
      Operand operand = call.operand(i);
      plain &= !(operand instanceof OpaqueOperand);
      plain &= !(operand instanceof RegisterMask mask && !mask.name().matches(".*(aapcs|ios).*"));
      plain &= !(call.is(Trait.RETURN) && operand instanceof Immediate moved && moved.value() != 0);
      if (i >= call.explicitCount()
          && operand instanceof PhysicalRegister register
          && register.role() == PhysicalRegister.Role.VALUE) {
        plain &= signature.carries(register);
      }
    }
    if (!plain) {
      throw op.unsupported("unless it passes only argument registers under AAPCS");
    }
  }

  private String callee(LiftedBlock block, LiftedInstruction op) {
    String type = signature.type(ir);
    String pointer = ir.pointerTo(type);
    for (int i = 0; i < op.instruction.explicitCount(); i++) {
      Operand operand = op.instruction.operand(i);
      if (operand instanceof Symbol symbol && symbol.offset() == 0) {
        SymbolLifter.Entry entry = op.symbols.find(symbol);
        String declared = ir.pointerTo(entry.type());
        return declared.equals(pointer)
            ? entry.name()
            : "bitcast (" + declared + " " + entry.name() + " to " + pointer + ")";
      } else if (operand instanceof Register && operand != PhysicalRegister.NONE) {
        return ir.define("inttoptr " + registers.target(block, op, i) + " to " + pointer);
      }
    }
    throw op.unsupported("with this callee");
  }

  void liftReturn(LiftedBlock block, Instruction exit) {
    List<LiftedValue> results =
        registers.outgoingValues(block, exit, signature.results(), slot -> slot.outgoing);
    if (results.size() <= 1) {
      ir.line("ret " + (results.isEmpty() ? "void" : results.get(0)));
      return;
    }
    // FastISel gives up a whole block when it cannot select its end, as with several results.
    ir.line("br label %" + block.label + ".return");
    ir.label(block.label + ".return");
    String type = signature.resultType();
    String all = "undef";
    for (int i = 0; i < results.size(); i++) {
      if (!results.get(i).text().equals("undef")) {
        all = ir.define("insertvalue " + type + " " + all + ", " + results.get(i) + ", " + i);
      }
    }
    ir.line("ret " + type + " " + all);
  }
}
