package dev.miracle.selector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The passes of the pipeline, in order. */
public enum Stage {
  PRE_LEGALIZER_COMBINER("prelegalizer-combiner"),
  LEGALIZER("legalizer"),
  POST_LEGALIZER_COMBINER("postlegalizer-combiner"),
  BANK_SELECTION("regbankselect"),
  INSTRUCTION_SELECTION("instruction-select"),
  REGISTER_ALLOCATION("regalloc"),
  FRAME("frame");

  private final String passName;

  Stage(String passName) {
    this.passName = passName;
  }

  public static @Nullable Stage named(String passName) {
    return Arrays.stream(values())
        .filter(stage -> stage.passName.equals(passName))
        .findFirst()
        .orElse(null);
  }

  /** The name that {@code --stop-after} takes. */
  public String passName() {
    return passName;
  }

  /** Whether this pass leaves generic MIR, which the interpreter can run. */
  public boolean isGeneric() {
    return compareTo(INSTRUCTION_SELECTION) < 0;
  }
}
