package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.FloatConstant;
import dev.miracle.selector.mir.FloatPredicate;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.rules.Production.Computed;
import dev.miracle.selector.rules.Production.Copied;
import dev.miracle.selector.rules.Production.Emit;
import dev.miracle.selector.rules.Production.Fixed;
import dev.miracle.selector.rules.Production.Part;
import dev.miracle.selector.rules.Production.Result;
import dev.miracle.selector.rules.Production.Statement;
import dev.miracle.selector.rules.Production.Temporary;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds a matched rule's result in the root's place. */
final class Rewriter {
  /** For {@link #emit}: the defs are new registers. */
  private static final int FRESH = -1;

  /** For {@link #emit}: nothing reads the defs. */
  private static final int DISCARDED = -2;

  private final MachineFunction function;
  private final Match match;
  private final RegisterClasses classes;
  private final boolean selecting;
  private final Builder builder;
  private Operand[] temporaries = new Operand[0];
  private @Nullable Rule rule;

  Rewriter(MachineFunction function, Match match, RegisterClasses classes, boolean selecting) {
    this.function = function;
    this.match = match;
    this.classes = classes;
    this.selecting = selecting;
    this.builder = new Builder(function.blocks().get(0));
  }

  void rewrite(Variant variant) {
    Instruction root = match.root();
    Result result = variant.result();
    rule = variant.rule();
    builder.before(root);
    if (temporaries.length < result.temporaryCount()) {
      temporaries = new Operand[result.temporaryCount()];
    }
    for (int i = 0; i < result.statements().size(); i++) {
      run(result.statements().get(i));
    }
    List<Production> values = result.values();
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) instanceof Emit emit
          && emit.defCount() * values.size() == root.defCount()) {
        emit(emit, i);
      } else {
        builder.copy(root.register(i), produce(values.get(i)));
      }
    }
    root.remove();
  }

  private void run(Statement statement) {
    if (statement.production() instanceof Emit emit) {
      Instruction made = emit(emit, statement.count() == 0 ? DISCARDED : FRESH);
      for (int i = 0; i < statement.count(); i++) {
        temporaries[statement.first() + i] = made.operand(i);
      }
    } else {
      temporaries[statement.first()] = produce(statement.production());
    }
  }

  private Operand produce(Production production) {
    if (production instanceof Copied copied) {
      return match.operand(copied.place());
    } else if (production instanceof Computed computed) {
      long value = computed.value().evaluate(match);
      return switch (computed.value().kind()) {
        case PREDICATE -> Builtin.predicate(value);
        case FLOAT_PREDICATE -> FloatPredicate.values()[(int) value];
        default -> Immediate.of(value);
      };
    } else if (production instanceof Fixed fixed) {
      return fixed.operand();
    } else if (production instanceof Temporary temporary) {
      return temporaries[temporary.index()];
    } else if (production instanceof Part part) {
      return part(part);
    }
    return emit((Emit) production, FRESH).operand(0);
  }

  private Operand part(Part part) {
    VirtualRegister whole = (VirtualRegister) produce(part.whole());
    if (whole.bits() == part.index().bits()) {
      return whole;
    }
    VirtualRegister result =
        function.newRegister(classes.defaultClass(whole.bank(), part.index().bits()));
    builder.copy(result, new SubRegister(whole, part.index()));
    return result;
  }

  /** Inserts an instruction whose defs are the root's from {@code firstDef} on, or as that says. */
  private Instruction emit(Emit emit, int firstDef) {
    Operand[] operands = new Operand[emit.defCount() + emit.uses().size()];
    for (int i = emit.defCount(); i < operands.length; i++) {
      operands[i] = produce(emit.uses().get(i - emit.defCount()));
    }
    Instruction made =
        emit.opcode() instanceof TargetOpcode opcode
            ? machineInstruction(opcode, operands, firstDef)
            : genericInstruction(emit, operands, firstDef);
    if (emit.access() != null) {
      made.setAccesses(accesses(match.instruction(emit.access()), emit.memoryBits()));
      checkAlignment(made);
    }
    return made;
  }

  private void checkAlignment(Instruction made) {
    if (made.opcode() instanceof TargetOpcode opcode
        && !made.accesses().isEmpty()
        && made.access().alignment() < opcode.leastAlignment()
        && !rule().unchecked()) {
      throw new IllegalStateException(
          "rule %s gives an access with an alignment of %d to %s, which needs %d"
              .formatted(
                  rule().name(),
                  made.access().alignment(),
                  opcode.name(),
                  opcode.leastAlignment()));
    }
  }

  private List<MemoryAccess> accesses(Instruction matched, @Nullable Expression bits) {
    return bits == null
        ? matched.accesses()
        : List.of(matched.access().slice(0, Type.scalar((int) bits.evaluate(match))));
  }

  private Instruction genericInstruction(Emit emit, Operand[] operands, int firstDef) {
    Instruction root = match.root();
    for (int i = 0; i < emit.defCount(); i++) {
      if (firstDef >= 0) {
        operands[i] = root.operand(firstDef + i);
        continue;
      }
      Type type =
          i == 0 && emit.type() != null
              ? emit.type().type(match)
              : root.type(Math.min(i, root.defCount() - 1));
      VirtualRegister fresh = function.newRegister(type);
      if (selecting) {
        fresh.setBank(emit.bank() == null ? rootBank(i) : emit.bank());
      }
      operands[i] = fresh;
    }
    boolean isFloat = emit.opcode() == GenericOpcode.G_FCONSTANT;
    if (isFloat || emit.opcode() == GenericOpcode.G_CONSTANT) {
      IntConstant bits =
          IntConstant.of(((Register) operands[0]).bits(), ((Immediate) operands[1]).value());
      operands[1] = isFloat ? new FloatConstant(bits) : bits;
    }
    return builder.insert(emit.opcode(), emit.defCount(), operands);
  }

  private @Nullable RegisterBank rootBank(int def) {
    Instruction root = match.root();
    return root.defCount() == 0
        ? classes.defaultBank()
        : root.register(Math.min(def, root.defCount() - 1)).bank();
  }

  private Instruction machineInstruction(TargetOpcode opcode, Operand[] operands, int firstDef) {
    List<OperandSpec> specs = opcode.operands();
    for (int i = opcode.defCount(); i < operands.length; i++) {
      operands[i] = use(operands[i], specs.get(i), opcode);
    }
    Instruction root = match.root();
    for (int i = 0; i < opcode.defCount(); i++) {
      RegisterSpec spec = (RegisterSpec) specs.get(i);
      PhysicalRegister sink = spec.registerClass().zeroRegister();
      if (firstDef >= 0 && fits(root.register(firstDef + i), spec)) {
        operands[i] = root.operand(firstDef + i);
      } else if (firstDef == DISCARDED && sink != null && spec.tiedTo() == RegisterSpec.UNTIED) {
        operands[i] = sink;
      } else {
        operands[i] = function.newRegister(spec.registerClass());
      }
    }
    Instruction made = builder.insert(opcode, opcode.defCount(), operands);
    for (int i = 0; firstDef >= 0 && i < opcode.defCount(); i++) {
      if (made.operand(i) != root.operand(firstDef + i)) {
        builder.copy(root.register(firstDef + i), made.operand(i));
      }
    }
    return made;
  }

  private Operand use(Operand operand, OperandSpec spec, TargetOpcode opcode) {
    if (spec instanceof ImmediateSpec immediate) {
      long value = ((Immediate) operand).value();
      if (!immediate.accepts().test(value) && !rule().unchecked()) {
        throw new IllegalStateException(
            "rule %s gives %d for %s of %s, which must be %s"
                .formatted(rule().name(), value, spec.name(), opcode.name(), immediate.range()));
      }
    }
    if (!(spec instanceof RegisterSpec wanted && operand instanceof VirtualRegister register)) {
      return operand;
    }
    PhysicalRegister zero = wanted.zeroRegister();
    if (zero != null && isZero(register)) {
      return zero;
    }
    if (fits(register, wanted)) {
      return register;
    }
    VirtualRegister copy = function.newRegister(wanted.registerClass());
    builder.copy(copy, register);
    return copy;
  }

  private boolean fits(VirtualRegister register, RegisterSpec spec) {
    return classes.constrain(register, spec.registerClass()) || rule().unchecked();
  }

  private static boolean isZero(VirtualRegister register) {
    IntConstant constant = Definitions.constant(register);
    return constant != null && constant.fitsLong() && constant.signed() == 0;
  }

  private Rule rule() {
    return Objects.requireNonNull(rule);
  }
}
