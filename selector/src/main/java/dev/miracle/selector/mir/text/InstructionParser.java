package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.ForeignOpcode;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.SubRegister;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one instruction: its defs, flags, opcode, operands and memory accesses. */
final class InstructionParser {
  private static final Map<String, Flag> FLAGS =
      Arrays.stream(Flag.values()).collect(Collectors.toMap(Flag::spelling, flag -> flag));

  /** Facts about liveness and allocation, which follow from the code and so need no keeping. */
  private static final Set<String> DERIVED_REGISTER_FLAGS =
      Set.of("dead", "killed", "renamable", "early-clobber", "internal", "debug-use");

  private static final Set<String> REGISTER_ROLES =
      Set.of("implicit", "implicit-def", "def", "undef");

  /** What may follow the operands without bearing on the result. */
  private static final Set<String> ANNOTATIONS =
      Set.of(
          "debug-location",
          "debug-instr-number",
          "pcsections",
          "mmra",
          "heap-alloc-marker",
          "cfi-type",
          "pre-instr-symbol",
          "post-instr-symbol",
          "deactivation-symbol");

  private static final Pattern NO_CODE = Pattern.compile("DBG_\\w++|LIFETIME_(START|END)");
  private static final Pattern OPCODE = Pattern.compile("[A-Za-z]\\w*+");

  /** The operands of the instruction being read. */
  private static final class Operands {
    final List<Operand> defs = new ArrayList<>();
    final List<Operand> uses = new ArrayList<>();
    final List<Operand> implicitUses = new ArrayList<>();
    final List<PhysicalRegister> implicitDefs = new ArrayList<>();

    /** Indices into {@link #uses}. */
    final List<Integer> undefined = new ArrayList<>();
  }

  private final Scope scope;
  private final OperandParser operandParser;
  private final AccessParser accessParser;

  InstructionParser(Scope scope) {
    this.scope = scope;
    this.operandParser = new OperandParser(scope);
    this.accessParser = new AccessParser(scope);
  }

  /** Null for a marker that makes no code. */
  @Nullable Instruction parse(Cursor line) {
    int column = line.column();
    Operands operands = new Operands();
    if (seesRegister(line)) {
      do {
        Set<String> roles = registerRoles(line);
        addDef(operands, operandParser.register(line), roles.contains("implicit-def"));
      } while (line.accept(","));
      line.expect("=");
    }
    int flags = 0;
    while (FLAGS.containsKey(line.peekWord())) {
      flags |= Objects.requireNonNull(FLAGS.get(line.word("a flag"))).mask();
    }
    if (operands.defs.isEmpty() && NO_CODE.matcher(line.peekWord()).matches()) {
      return null;
    }
    int start = line.position();
    Opcode opcode = opcode(line);
    if (opcode instanceof ForeignOpcode
        && StandardOpcodes.named(opcode.name()) == null
        && isSlip(opcode.name(), operands.defs, line.atEnd())) {
      throw line.errorAt(start, unknown(opcode.name()));
    }
    if (!line.atEnd() && !line.sees("::")) {
      do {
        operand(line, opcode, operands);
      } while (line.accept(","));
    }
    Instruction instruction = assemble(opcode, operands);
    for (int use : operands.undefined) {
      scope.undefinedUses().add(new Scope.UndefinedUse(instruction, operands.defs.size() + use));
    }
    if (line.accept("::")) {
      instruction.setAccesses(accessParser.parseAll(line, instruction));
    }
    if (!line.atEnd()) {
      throw line.expected("',' or the end of the instruction");
    }
    instruction.setFlags(flags);
    instruction.setPosition(line.line(), column);
    return instruction;
  }

  private Opcode opcode(Cursor line) {
    String name = line.peekWord();
    Opcode generic = Dialect.opcode(name);
    if (generic != null) {
      line.accept(name);
      return generic;
    }
    if (!OPCODE.matcher(name).matches()) {
      throw line.expected("a machine instruction");
    }
    if (name.equals("BUNDLE")) {
      throw new UnsupportedException("instruction bundles");
    }
    String omission = StandardOpcodes.omission(name);
    if (omission != null) {
      scope.omit(omission);
    }
    Opcode opcode = scope.machine().opcode(name);
    if (opcode == null) {
      opcode = StandardOpcodes.named(name);
    }
    if (opcode == null) {
      // Every opcode of LLVM has a capital; a word without one is a misspelt flag or key.
      if (name.startsWith("G_") || name.equals(name.toLowerCase(Locale.ROOT))) {
        throw line.error(unknown(name));
      }
      opcode = scope.machine().foreignOpcode(name);
    }
    line.accept(name);
    return opcode;
  }

  private static String unknown(String name) {
    return "unknown machine instruction name '" + name + "'";
  }

  /**
   * Whether an unknown name cannot be one of LLVM's machine instructions: those define no register
   * without a class, and none is a copy or a return that is cut short.
   */
  private boolean isSlip(String name, List<Operand> defs, boolean endsLine) {
    String exit = scope.machine().newReturn(List.of()).opcode().name();
    return (endsLine && (exit.startsWith(name) || "COPY".startsWith(name)))
        || defs.stream()
            .anyMatch(
                def ->
                    def instanceof VirtualRegister register
                        && register.type() != Type.NONE
                        && register.registerClass() == null
                        && register.bank() == null);
  }

  private static boolean seesRegister(Cursor line) {
    String word = line.peekWord();
    return OperandParser.seesRegister(line)
        || REGISTER_ROLES.contains(word)
        || DERIVED_REGISTER_FLAGS.contains(word);
  }

  private static Set<String> registerRoles(Cursor line) {
    Set<String> roles = new HashSet<>();
    while (REGISTER_ROLES.contains(line.peekWord())
        || DERIVED_REGISTER_FLAGS.contains(line.peekWord())) {
      roles.add(line.word("a register flag"));
    }
    return roles;
  }

  private void operand(Cursor line, Opcode opcode, Operands operands) {
    if (ANNOTATIONS.contains(line.peekWord())) {
      line.skipOperand();
      return;
    }
    // The directives of call frame information are a language of their own, with registers in it.
    if (opcode.name().equals("CFI_INSTRUCTION")) {
      operands.uses.add(OperandParser.opaque(line));
      return;
    }
    if (!seesRegister(line)) {
      // So are the constraints of inline assembly.
      boolean isConstraint = opcode.name().startsWith("INLINEASM") && !line.sees("%bb.");
      operands.uses.add(
          isConstraint ? OperandParser.opaque(line) : operandParser.nonRegister(line));
      return;
    }
    Set<String> roles = registerRoles(line);
    Operand register = operandParser.register(line);
    if (roles.contains("def")
        && register instanceof PhysicalRegister written
        && opcode instanceof TargetOpcode target
        && target.isLateDef(operands.defs.size() + operands.uses.size())) {
      operands.uses.add(written);
      operands.implicitDefs.add(written);
      return;
    }
    if (roles.contains("implicit-def") || roles.contains("def")) {
      if (roles.contains("def") && !(operands.uses.isEmpty() && opcode instanceof GenericOpcode)) {
        scope.omit("a def among the uses of " + opcode.name());
      }
      addDef(operands, register, roles.contains("implicit-def"));
      return;
    }
    boolean implicit = roles.contains("implicit");
    if (roles.contains("undef")) {
      if (implicit) {
        return;
      }
      operands.undefined.add(operands.uses.size());
    }
    (implicit ? operands.implicitUses : operands.uses).add(register);
  }

  private void addDef(Operands operands, Operand register, boolean implicit) {
    if (implicit && register instanceof PhysicalRegister physical) {
      addMissing(operands.implicitDefs, List.of(physical));
    } else if (implicit) {
      throw new UnsupportedException("an implicit def of a virtual register");
    } else {
      if (register instanceof SubRegister) {
        scope.omit("a def of part of a virtual register");
      }
      operands.defs.add(register);
    }
  }

  private static Instruction assemble(Opcode opcode, Operands operands) {
    // Which registers an opcode touches implicitly differs between releases of LLVM.
    addMissing(operands.implicitDefs, opcode.implicitDefs());
    addMissing(operands.implicitUses, opcode.implicitUses());
    List<Operand> all = new ArrayList<>(operands.defs);
    all.addAll(operands.uses);
    int explicitCount = all.size();
    all.addAll(operands.implicitUses);
    return new Instruction(
        opcode,
        operands.defs.size(),
        explicitCount,
        all.toArray(Operand[]::new),
        List.copyOf(operands.implicitDefs));
  }

  private static void addMissing(
      List<? super PhysicalRegister> stated, List<PhysicalRegister> required) {
    for (PhysicalRegister register : required) {
      if (!stated.contains(register)) {
        stated.add(register);
      }
    }
  }
}
