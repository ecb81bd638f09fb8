package dev.miracle.oracle.backend.llc;

import dev.miracle.oracle.program.Program;
import dev.miracle.selector.mir.MachineFunction.Property;
import java.util.List;
import java.util.Set;

/** Where a function enters llc's pipeline. One run of llc has one entry. */
enum PipelineStart {
  LLVM_IR("-x=ir"),
  GENERIC("-x=mir", "-start-after=irtranslator"),
  LEGALIZED("-x=mir", "-start-after=legalizer"),
  BANKS_SELECTED("-x=mir", "-start-after=regbankselect"),
  SELECTED("-x=mir", "-start-after=instruction-select");

  private static final String START = "--?start-(after|before)\\b.*";

  private final List<String> flags;

  PipelineStart(String... flags) {
    this.flags = List.of(flags);
  }

  static PipelineStart of(Program function, LlcOptions options) {
    Set<Property> properties = function.function().properties();
    if (options.isel() != LlcOptions.Isel.GLOBAL) {
      return LLVM_IR;
    } else if (properties.contains(Property.SELECTED)) {
      return SELECTED;
    } else if (!properties.contains(Property.LEGALIZED)) {
      return GENERIC;
    }
    return properties.contains(Property.REG_BANK_SELECTED) ? BANKS_SELECTED : LEGALIZED;
  }

  /** Gives way to a start that the user chose, since llc refuses two. */
  List<String> flags(LlcOptions options) {
    boolean chosen = options.extraArguments().stream().anyMatch(word -> word.matches(START));
    return flags.stream().filter(flag -> !(chosen && flag.matches(START))).toList();
  }
}
