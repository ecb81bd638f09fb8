package dev.miracle.oracle.linkage;

import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MirModule;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A module lowered from LLVM IR, with what lies between it and the rest of a program. */
public final class LinkedModule extends MirModule {
  /** Where the guest has its stand-ins; see stand_ins.h. */
  private static final long FIRST_STAND_IN = 0x6d3f_f000;

  private static final int STAND_IN_BYTES = 16;

  /** Where the entry for code that is not Thumb lies in a stand-in. */
  private static final int SECOND_ENTRY = 8;

  private static final int MOST_STAND_INS = 254;

  /** So many stand-ins come first and have no declaration, so that an input can point at one. */
  public static final int UNDECLARED = 4;

  /** The names of what Miracle adds to a program start with this. */
  public static final String OWN_PREFIX = "miracle.";

  /**
   * A variable.
   *
   * @param isInput whether it may hold anything on entry
   * @param isShared whether other modules can name it
   */
  public record Variable(Global global, boolean isConstant, boolean isInput, boolean isShared) {
    public int size() {
      return global.data().size();
    }

    /** Whether an input can state these bytes. */
    public boolean takes(int offset, int length) {
      return isInput && offset <= size() - length;
    }
  }

  /** What a function of the module promises or does, and all stand-ins have to allow for. */
  public enum Restriction {
    /** A function or a call pops arguments, or uses or keeps other registers than those of C. */
    OWN_CONVENTION,

    /** A pointer argument may be the only way to its memory, or no way to write it. */
    GUARDS_MEMORY,
    /** Its {@code va_list} points at stack objects that compiled code lays out otherwise. */
    VARIADIC,
    /** On AArch64, it keeps its return address where X18 points. */
    SHADOW_STACK
  }

  private final int functionAddressBias;
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Map<String, Integer> standIns = new LinkedHashMap<>();
  private final Set<String> speculatable = new LinkedHashSet<>();
  private final Set<String> named = new HashSet<>();
  private final Set<Restriction> restrictions = EnumSet.noneOf(Restriction.class);
  private final IdentityHashMap<Instruction, CallSite> sites = new IdentityHashMap<>();
  private final Set<Instruction> tailMarked = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Global> allocations = new ArrayList<>(0);

  public LinkedModule(int functionAddressBias) {
    this.functionAddressBias = functionAddressBias;
    for (int i = 0; i < UNDECLARED; i++) {
      standIns.put(undeclared(i), i);
    }
  }

  /** Null for a function that was written in MIR. */
  public static @Nullable LinkedModule of(MachineFunction function) {
    return function.module() instanceof LinkedModule linked ? linked : null;
  }

  private static String undeclared(int index) {
    return OWN_PREFIX + "callee." + index;
  }

  public void addVariable(Variable variable) {
    variables.put(variable.global().name(), variable);
  }

  /** An object for stand-ins to hand out. */
  public void addAllocation(Global object) {
    add(object);
    addVariable(new Variable(object, false, true, false));
    addName(object.name());
    allocations.add(object);
  }

  /** Notes that an object file which has the symbol also has its name. */
  public void addName(String name) {
    named.add(name);
  }

  public void addStandIn(String name, boolean isSpeculatable) {
    if (standIns.size() == MOST_STAND_INS) {
      throw new UnsupportedException(
          "more than " + (MOST_STAND_INS - UNDECLARED) + " declared functions");
    }
    standIns.putIfAbsent(name, standIns.size());
    if (isSpeculatable) {
      speculatable.add(name);
    }
  }

  public void addSite(Instruction call, CallSite site) {
    sites.put(call, site);
  }

  /** Notes a call that promises to leave its caller's stack objects alone. */
  public void markAsTail(Instruction call) {
    tailMarked.add(call);
  }

  public boolean isMarkedAsTail(Instruction call) {
    return tailMarked.contains(call);
  }

  public void addRestriction(Restriction restriction) {
    restrictions.add(restriction);
  }

  public Map<String, Variable> variables() {
    return Collections.unmodifiableMap(variables);
  }

  public List<Global> allocations() {
    return Collections.unmodifiableList(allocations);
  }

  public boolean keepsName(String symbol) {
    return named.contains(symbol);
  }

  /** The number of each stand-in, in rising order. */
  public Map<String, Integer> standIns() {
    return Collections.unmodifiableMap(standIns);
  }

  /** The stand-ins that code may call where the IR does not. */
  public Set<String> speculatable() {
    return Collections.unmodifiableSet(speculatable);
  }

  public long standInAddress(int number) {
    return FIRST_STAND_IN
        + (long) number * STAND_IN_BYTES
        + (functionAddressBias == 0 ? SECOND_ENTRY : functionAddressBias);
  }

  /** The name of the stand-in without a declaration that lies at {@code address}, if one does. */
  public @Nullable String undeclaredAt(long address) {
    long number = (address - standInAddress(0)) / STAND_IN_BYTES;
    return number >= 0 && number < UNDECLARED && standInAddress((int) number) == address
        ? undeclared((int) number)
        : null;
  }

  public @Nullable CallSite site(Instruction call) {
    return sites.get(call);
  }

  public boolean mayCallStandIns() {
    return !sites.isEmpty();
  }

  public boolean has(Restriction restriction) {
    return restrictions.contains(restriction);
  }
}
