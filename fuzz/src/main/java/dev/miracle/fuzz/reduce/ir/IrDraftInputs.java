package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import dev.miracle.oracle.ir.abi.PassedLeaf;
import dev.miracle.oracle.ir.abi.PassedValue;
import dev.miracle.oracle.ir.lower.IrLowering;
import dev.miracle.oracle.ir.text.IrChecker;
import dev.miracle.oracle.program.Case;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.input.GlobalPatch;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.IrInputs;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Goes between a case, whose input names registers, and a draft, whose input names arguments. */
final class IrDraftInputs {
  private IrDraftInputs() {}

  static IrDraft draft(Case subject) {
    IrProgram program = (IrProgram) subject.program();
    IrFunction root = program.definition();
    Input input = subject.inputs().get(0).input();
    DataLayout layout = DataLayout.of(subject.target());
    Map<String, IrValue> arguments = new HashMap<>();
    Input memory = Input.EMPTY;
    Optional<IrInputs> inputs = inputs(program);
    if (inputs.isPresent()) {
      for (int i = 0; i < root.parameterNames().size(); i++) {
        PassedValue passed = inputs.get().layout().arguments().get(i);
        IrType type =
            passed.kind() == PassedValue.Kind.BYVAL ? passed.leaves().get(0).type() : passed.type();
        arguments.put(
            root.parameterNames().get(i),
            IrLiterals.ofLeaves(type, inputs.get().argument(input, i), layout));
      }
      // Variadic arguments have no names, so they stay where they are.
      memory = root.signature().variadic() ? input : inputs.get().withoutArguments(input);
    }
    return IrCanonicalForm.cutToUnit(
        new IrDraft(program.source(), program.name(), arguments, memory, new AtomicInteger()));
  }

  private static Optional<IrInputs> inputs(IrProgram program) {
    try {
      return Optional.of(program.inputs());
    } catch (UnsupportedException cannotBePassed) {
      return Optional.empty();
    }
  }

  /** Without what the input says of globals that are gone, or have become smaller. */
  static IrDraft withoutUnused(IrDraft draft) {
    List<GlobalPatch> kept =
        draft.memory().globals().stream().filter(patch -> fits(patch, draft)).toList();
    return draft.withMemory(draft.memory().withGlobals(kept));
  }

  private static boolean fits(GlobalPatch patch, IrDraft draft) {
    IrSymbol symbol = draft.module().symbols().get(patch.name());
    try {
      return symbol instanceof IrVariable variable
          ? patch.offset() + patch.length() <= draft.layout().allocationSize(variable.type())
          : symbol instanceof IrFunction function && function.isDeclaration();
    } catch (UnsupportedException hasNoSize) {
      return true;
    }
  }

  /**
   * {@code subject} with the program and the input of {@code draft}; empty if LLVM would refuse it.
   */
  static Optional<Case> checked(IrDraft draft, Case subject) {
    if (!IrChecker.problems(draft.module()).isEmpty()) {
      return Optional.empty();
    }
    IrProgram program = new IrProgram(draft.source(), draft.root());
    IrProgram before = (IrProgram) subject.program();
    if (!IrUnverifiedRules.areKept(before, program) || !keepsIntrinsicsValid(before, program)) {
      return Optional.empty();
    }
    Input input = inputs(program).map(inputs -> input(draft, inputs)).orElse(Input.EMPTY);
    return Optional.of(subject.withProgram(program).withInput(input));
  }

  /** The checker does not know how the types of every intrinsic go together; the lowering does. */
  private static boolean keepsIntrinsicsValid(IrProgram before, IrProgram after) {
    return after.module().symbols().keySet().stream().noneMatch(name -> name.startsWith("llvm."))
        || lowered(after)
            .map(function -> IrLowering.firstInvalid(function).isEmpty())
            .orElseGet(() -> lowered(before).isEmpty());
  }

  private static Optional<MachineFunction> lowered(IrProgram program) {
    try {
      return Optional.of(program.function());
    } catch (UnsupportedException e) {
      return Optional.empty();
    }
  }

  private static Input input(IrDraft draft, IrInputs inputs) {
    Input input = inputs.normalize(draft.memory());
    List<String> names = draft.rootFunction().parameterNames();
    for (int i = 0; i < names.size(); i++) {
      PassedValue passed = inputs.layout().arguments().get(i);
      IrValue value = draft.arguments().get(names.get(i));
      if (value == null
          || (passed.type() instanceof IrType.Pointer && !(value instanceof IrValue.Bits))) {
        value =
            IrLiterals.unobserved(
                passed.kind() == PassedValue.Kind.PLAIN ? passed.type() : IrType.I8,
                draft.layout());
      }
      Iterator<IrValue.Bits> scalars = IrLiterals.scalars(value).iterator();
      input =
          inputs.withArgument(
              input,
              i,
              passed.leaves().stream().map(leaf -> packed(leaf.value(), scalars)).toList());
    }
    return input;
  }

  private static BigInteger packed(Type shape, Iterator<IrValue.Bits> scalars) {
    int width = shape.element().bits();
    BigInteger bits = BigInteger.ZERO;
    for (int lane = 0; lane < shape.lanes() && scalars.hasNext(); lane++) {
      bits = bits.or(scalars.next().bits().and(PassedLeaf.ones(width)).shiftLeft(lane * width));
    }
    return bits;
  }
}
