package dev.miracle.selector.target;

import dev.miracle.selector.emit.CodeGenerator;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.rules.RegisterClasses;
import dev.miracle.selector.rules.RuleFile;
import dev.miracle.selector.rules.Vocabulary;
import dev.miracle.selector.select.BankPolicy;
import dev.miracle.selector.select.SelectionHooks;
import java.util.List;

/** One architecture's tables and rules. Implementations keep no state between functions. */
public interface TargetDescription {
  Vocabulary vocabulary();

  /** The shared combines, then the target's own combines and selection rules. */
  List<RuleFile> ruleFiles();

  Legality legality();

  BankPolicy bankPolicy();

  RegisterClasses classes();

  SelectionHooks selection();

  CodeGenerator codeGenerator();
}
