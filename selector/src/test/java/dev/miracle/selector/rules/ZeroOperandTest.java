package dev.miracle.selector.rules;

import static dev.miracle.selector.mir.OperandSpec.RegisterSpec.UNTIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.selector.Stage;
import dev.miracle.selector.aarch64.AArch64Target;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.aarch64.isa.Registers;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.VirtualRegister;
import dev.miracle.selector.testing.Selection;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every AArch64 operand follows its class, so this adds an instruction with one that does not. */
class ZeroOperandTest {
  private record Row(String name, int traits, int defCount, List<OperandSpec> operands)
      implements TargetOpcode {}

  private static final Row ROW =
      new Row(
          "ROW", 0, 1, List.of(spec(true, null), spec(false, null), spec(false, Registers.WZR)));

  private static RegisterSpec spec(boolean def, PhysicalRegister zero) {
    return new RegisterSpec("R", Registers.GPR32sp, def, UNTIED, false, false, zero);
  }

  @Test
  void singleOperandNominatesAZeroRegisterThatItsClassDoesNot() {
    Machine machine =
        (Machine)
            Proxy.newProxyInstance(
                Machine.class.getClassLoader(),
                new Class<?>[] {Machine.class},
                (self, method, arguments) ->
                    method.getName().equals("opcode") && arguments[0].equals(ROW.name())
                        ? ROW
                        : method.invoke(AArch64.MACHINE, arguments));
    RuleSet rules =
        RuleSet.load(
            new Vocabulary(machine, List.of(), Map.of()),
            List.of(),
            List.of(new RuleFile("test.rules", "(rule r (G_SDIV:s32 _ y) => (ROW y y))")));
    MachineFunction function =
        Selection.after(
            Selection.BUILT_IN,
            Stage.BANK_SELECTION,
            "%zero:_(s32) = G_CONSTANT i32 0\n%r:_(s32) = G_SDIV %a, %zero");
    Executor executor =
        new Executor(
            rules, Phase.SELECTION, new AArch64Target().classes(), function, RuleListener.NONE);
    function.blocks().get(0).forEach(executor::apply);

    Instruction made = function.blocks().get(0).last().previous().register(1).definition();
    assertThat(made.opcode()).isEqualTo(ROW);
    assertThat(made.operand(1)).isInstanceOf(VirtualRegister.class);
    assertThat(made.operand(2)).isEqualTo(Registers.WZR);
  }
}
