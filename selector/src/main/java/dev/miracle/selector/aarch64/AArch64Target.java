package dev.miracle.selector.aarch64;

import static dev.miracle.selector.aarch64.isa.Registers.*;

import dev.miracle.selector.aarch64.codegen.AArch64CodeGenerator;
import dev.miracle.selector.aarch64.legal.AArch64Legality;
import dev.miracle.selector.aarch64.select.AArch64Banks;
import dev.miracle.selector.aarch64.select.AArch64Selection;
import dev.miracle.selector.aarch64.select.AArch64Vocabulary;
import dev.miracle.selector.combine.Combiner;
import dev.miracle.selector.emit.CodeGenerator;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.rules.RegisterClasses;
import dev.miracle.selector.rules.RuleFile;
import dev.miracle.selector.rules.Vocabulary;
import dev.miracle.selector.select.BankPolicy;
import dev.miracle.selector.select.SelectionHooks;
import dev.miracle.selector.target.TargetDescription;
import java.util.List;
import java.util.stream.Stream;

/** Puts AArch64's tables and rules together. */
public final class AArch64Target implements TargetDescription {

  private final BankPolicy banks = new AArch64Banks();
  private final SelectionHooks selection = new AArch64Selection();
  private final CodeGenerator codeGenerator = new AArch64CodeGenerator();
  private final RegisterClasses classes =
      new RegisterClasses(
          Stream.concat(Stream.of(GPR32, GPR64), CLASSES.stream()).distinct().toList());

  @Override
  public Vocabulary vocabulary() {
    return AArch64Vocabulary.create();
  }

  @Override
  public List<RuleFile> ruleFiles() {
    Stream<RuleFile> own =
        Stream.of("operands", "arithmetic", "bits", "conditions", "memory", "float", "vector")
            .map(name -> RuleFile.resource(AArch64Target.class, name + ".rules"));
    return Stream.concat(Stream.of(Combiner.sharedRules()), own).toList();
  }

  @Override
  public Legality legality() {
    return AArch64Legality.TABLE;
  }

  @Override
  public BankPolicy bankPolicy() {
    return banks;
  }

  @Override
  public RegisterClasses classes() {
    return classes;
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
