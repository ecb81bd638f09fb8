package dev.miracle.selector;

import dev.miracle.selector.aarch64.AArch64Target;
import dev.miracle.selector.aarch64.isa.AArch64;
import dev.miracle.selector.arm.ArmTarget;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.combine.BranchChains;
import dev.miracle.selector.combine.Combiner;
import dev.miracle.selector.combine.FlowCleanup;
import dev.miracle.selector.combine.OwnIntrinsicRemoval;
import dev.miracle.selector.combine.WriteBack;
import dev.miracle.selector.emit.CodeGenerator;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.legalize.Legalizer;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.rules.Executor;
import dev.miracle.selector.rules.Phase;
import dev.miracle.selector.rules.Rule;
import dev.miracle.selector.rules.RuleFile;
import dev.miracle.selector.rules.RuleListener;
import dev.miracle.selector.rules.RuleSet;
import dev.miracle.selector.select.BankSelector;
import dev.miracle.selector.select.InstructionSelector;
import dev.miracle.selector.target.TargetDescription;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** The pipeline for one target and one set of rules. Immutable; functions change in place. */
public final class Selector {
  /** A fault of the selector itself, or of a rule. */
  public static final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Stage stage;

    Crash(Stage stage, RuntimeException cause) {
      super(stage.passName() + ": " + cause, cause);
      this.stage = stage;
    }

    public Stage stage() {
      return stage;
    }
  }

  private static final Stage[] STAGES = Stage.values();

  private final TargetDescription target;
  private final RuleSet rules;
  private final RuleListener listener;

  private Selector(TargetDescription target, RuleSet rules, RuleListener listener) {
    this.target = target;
    this.rules = rules;
    this.listener = listener;
  }

  /**
   * The selector for {@code machine}, with {@code ruleFiles} on top of its own rules.
   *
   * @throws dev.miracle.selector.mir.InputException at the first fault in a rules file
   * @throws UnsupportedException if there is none for the machine
   */
  public static Selector of(Machine machine, List<Path> ruleFiles) {
    return of(descriptionOf(machine), ruleFiles.stream().map(RuleFile::read).toList());
  }

  public static Selector of(TargetDescription target, List<RuleFile> added) {
    return new Selector(
        target, RuleSet.load(target.vocabulary(), target.ruleFiles(), added), RuleListener.NONE);
  }

  private static TargetDescription descriptionOf(Machine machine) {
    if (machine instanceof Arm arm && arm != Arm.THUMB1) {
      return new ArmTarget(arm);
    } else if (machine == AArch64.MACHINE) {
      return new AArch64Target();
    }
    throw new UnsupportedException(machine.name() + " has no built-in selector");
  }

  public RuleSet rules() {
    return rules;
  }

  public CodeGenerator codeGenerator() {
    return target.codeGenerator();
  }

  public Selector withListener(RuleListener other) {
    return new Selector(target, rules, other);
  }

  public Selector withRules(RuleSet other) {
    return new Selector(target, other, listener);
  }

  public Selector without(Predicate<Rule> isOff) {
    return new Selector(target, rules.without(isOff), listener);
  }

  /** Runs the whole pipeline, and encodes. Fails as {@link #runOnly} does. */
  public MachineCode compile(MachineFunction function) {
    run(function, Stage.FRAME);
    return codeGenerator().encode(function);
  }

  /** Runs every stage up to and including {@code last}. Fails as {@link #runOnly} does. */
  public void run(MachineFunction function, Stage last) {
    for (int i = 0; i <= last.ordinal(); i++) {
      runOnly(function, STAGES[i]);
    }
  }

  /**
   * Runs one stage on a valid function that has been through those before it.
   *
   * @throws UnsupportedException when the function needs something that is not built
   * @throws Crash when the stage fails in any other way
   */
  public void runOnly(MachineFunction function, Stage stage) {
    try {
      dispatch(function, stage);
    } catch (UnsupportedException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new Crash(stage, e);
    }
  }

  private void dispatch(MachineFunction function, Stage stage) {
    switch (stage) {
      case PRE_LEGALIZER_COMBINER -> {
        OwnIntrinsicRemoval.run(function);
        FlowCleanup.run(function);
        BranchChains.split(function);
        Combiner.run(function, executor(Phase.PRE_LEGALIZER, function));
      }
      case LEGALIZER -> new Legalizer(target.legality()).run(function);
      case POST_LEGALIZER_COMBINER -> {
        Combiner.run(function, executor(Phase.POST_LEGALIZER, function));
        WriteBack.run(function, target.legality());
      }
      case BANK_SELECTION -> BankSelector.run(function, target.bankPolicy());
      case INSTRUCTION_SELECTION ->
          InstructionSelector.run(
              function, executor(Phase.SELECTION, function), target.selection(), target.classes());
      case REGISTER_ALLOCATION -> codeGenerator().allocateRegisters(function);
      case FRAME -> codeGenerator().layOutFrame(function);
    }
  }

  private Executor executor(Phase phase, MachineFunction function) {
    return new Executor(rules, phase, target.classes(), function, listener);
  }
}
