package dev.miracle.selector.arm;

import static dev.miracle.selector.arm.isa.Registers.*;

import dev.miracle.selector.arm.codegen.ArmCodeGenerator;
import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.arm.isa.Registers;
import dev.miracle.selector.arm.mve.Mve;
import dev.miracle.selector.arm.select.ArmBanks;
import dev.miracle.selector.arm.select.ArmSelection;
import dev.miracle.selector.arm.select.ArmVocabulary;
import dev.miracle.selector.arm.select.Extension;
import dev.miracle.selector.arm.vfp.Vfp;
import dev.miracle.selector.combine.Combiner;
import dev.miracle.selector.emit.CodeGenerator;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.rules.RegisterClasses;
import dev.miracle.selector.rules.RuleFile;
import dev.miracle.selector.rules.Vocabulary;
import dev.miracle.selector.select.BankPolicy;
import dev.miracle.selector.select.SelectionHooks;
import dev.miracle.selector.target.TargetDescription;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts the tables and rules of one 32-bit Arm machine together. */
public final class ArmTarget implements TargetDescription {
  private static final RegisterClasses CLASSES =
      new RegisterClasses(
          Stream.concat(ArmSelection.SAFE_CLASSES.stream(), Registers.classes())
              .distinct()
              .toList());

  private final Arm machine;
  private final List<Extension> extensions;
  private final Legality legality;
  private final BankPolicy banks = new ArmBanks();
  private final SelectionHooks selection;
  private final CodeGenerator codeGenerator;

  public ArmTarget(Arm machine) {
    this.machine = machine;
    extensions = extensionsOf(machine);
    legality = ArmLegality.create(machine, extensions);
    selection = new ArmSelection(machine, extensions);
    codeGenerator =
        new ArmCodeGenerator(
            machine, function -> extensions.forEach(extension -> extension.afterFrame(function)));
  }

  private static List<Extension> extensionsOf(Arm machine) {
    List<Extension> extensions = new ArrayList<>(List.of(new Vfp(machine)));
    if (machine.hasMve()) {
      extensions.addAll(List.of(new Mve(machine)));
    }
    return extensions;
  }

  @Override
  public Vocabulary vocabulary() {
    return ArmVocabulary.create(machine, extensions);
  }

  @Override
  public List<RuleFile> ruleFiles() {
    List<RuleFile> files = new ArrayList<>(List.of(Combiner.sharedRules()));
    for (String name : List.of("operands", "arithmetic", "bits", "conditions", "memory")) {
      files.add(RuleFile.resource(ArmTarget.class, name + ".rules"));
    }
    extensions.forEach(extension -> files.addAll(extension.ruleFiles()));
    return files;
  }

  @Override
  public Legality legality() {
    return legality;
  }

  @Override
  public BankPolicy bankPolicy() {
    return banks;
  }

  @Override
  public RegisterClasses classes() {
    return CLASSES;
  }

  @Override
  public SelectionHooks selection() {
    return selection;
  }

  @Override
  public CodeGenerator codeGenerator() {
    return codeGenerator;
  }
}
