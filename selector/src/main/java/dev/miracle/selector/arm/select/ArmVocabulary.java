package dev.miracle.selector.arm.select;

import static dev.miracle.selector.rules.Kind.CONDITION;
import static dev.miracle.selector.rules.Kind.NUMBER;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.arm.isa.ArmOpcode;
import dev.miracle.selector.arm.isa.ModifiedImmediate;
import dev.miracle.selector.rules.RuleFunction;
import dev.miracle.selector.rules.Vocabulary;
import dev.miracle.selector.select.ConditionCodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The functions and features that the rules of the Arm targets can name. */
public final class ArmVocabulary {
  private ArmVocabulary() {}

  public static Vocabulary create(Arm machine, List<Extension> extensions) {
    boolean thumb = machine.isThumb();
    List<RuleFunction> functions = new ArrayList<>(List.of(ConditionCodes.AFTER_COMPARE));
    functions.add(
        RuleFunction.of(
            "is-modified-imm",
            CONDITION,
            List.of(NUMBER),
            (context, value, unused, alsoUnused) ->
                ModifiedImmediate.isEncodable(value, thumb) ? 1 : 0));
    extensions.forEach(extension -> functions.addAll(extension.functions()));
    return new Vocabulary(
        machine,
        functions,
        Map.of(
            "little-endian",
            !machine.isBigEndian(),
            "two-widths",
            false,
            "thumb",
            thumb,
            "mve",
            machine.hasMve(),
            "single",
            true,
            "double",
            !machine.hasMve()),
        name -> {
          ArmOpcode opcode = machine.instructions().find(name);
          return opcode == null ? null : new Vocabulary.Named(opcode, opcode.defaults());
        });
  }
}
