package dev.miracle.selector.mir.text;

import static dev.miracle.selector.mir.Trait.*;

import dev.miracle.selector.mir.ForeignOpcode;
import dev.miracle.selector.mir.Trait;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The opcodes of LLVM's {@code TargetOpcodes.def} that have no row in the opcode table. */
final class StandardOpcodes {
  private static final Map<String, ForeignOpcode> BY_NAME = new HashMap<>();
  private static final Map<String, String> OMISSIONS = new HashMap<>();

  static {
    add("REG_SEQUENCE EXTRACT_SUBREG COPY_TO_REGCLASS COPY_LANEMASK INIT_UNDEF KILL BUNDLE");
    add("CFI_INSTRUCTION GC_LABEL ANNOTATION_LABEL LOCAL_ESCAPE");
    add("DBG_VALUE DBG_VALUE_LIST DBG_INSTR_REF DBG_PHI DBG_LABEL JUMP_TABLE_DEBUG_INFO");
    add("LIFETIME_START LIFETIME_END PSEUDO_PROBE FAKE_USE RELOC_NONE ARITH_FENCE MEMBARRIER");
    add("CONVERGENCECTRL_ENTRY CONVERGENCECTRL_ANCHOR CONVERGENCECTRL_LOOP CONVERGENCECTRL_GLUE");
    add("STACKMAP PATCHPOINT STATEPOINT PATCHABLE_EVENT_CALL PATCHABLE_TYPED_EVENT_CALL", CALL);
    add("PATCHABLE_RET", TERMINATOR, RETURN);
    // A row would have the generator write these, and they have no meaning in the interpreter.
    add("G_CTLS G_CLMUL G_FPEXTLOAD G_FPTRUNCSTORE G_STRICT_FCMP G_STRICT_FCMPS", GENERIC);
    add("G_MEMSET_INLINE G_ATOMICRMW_FMAXIMUMNUM G_ATOMICRMW_FMINIMUMNUM", GENERIC);

    omit("INLINEASM INLINEASM_BR", "inline assembly");
    omit("EH_LABEL", "exception handling");
    // Its meaning lies in the IR value of its memory operand, which is not kept.
    omit("LOAD_STACK_GUARD", "the stack protector");
    // The passes before that would die of these, through no fault of theirs.
    String late = "%s, which llc adds after register allocation";
    omit("PATCHABLE_OP PATCHABLE_FUNCTION_ENTER PATCHABLE_FUNCTION_EXIT PATCHABLE_TAIL_CALL", late);
    omit("FENTRY_CALL", late);
    omit("FAULTING_OP", late, TERMINATOR);
    omit("PREALLOCATED_SETUP PREALLOCATED_ARG ICALL_BRANCH_FUNNEL", "%s, which only x86 compiles");
  }

  private StandardOpcodes() {}

  private static void add(String names, Trait... traits) {
    for (String name : names.split(" ", -1)) {
      BY_NAME.put(name, new ForeignOpcode(name, traits));
    }
  }

  private static void omit(String names, String reason, Trait... traits) {
    add(names, traits);
    for (String name : names.split(" ", -1)) {
      OMISSIONS.put(name, reason.formatted(name));
    }
  }

  static @Nullable ForeignOpcode named(String name) {
    return BY_NAME.get(name);
  }

  /** Why a function with this opcode cannot even be compiled, if that is so. */
  static @Nullable String omission(String name) {
    return OMISSIONS.get(name);
  }
}
