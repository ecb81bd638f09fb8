package dev.miracle.selector.mir;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the symbols of one file stand for. Copies of a function share their original's module. */
public class MirModule {
  /** Why a variable is omitted whose address even differs in how it is computed. */
  public static final String THREAD_LOCAL = "thread_local globals";

  private final Map<String, MachineFunction> functions = new HashMap<>();
  private final Map<String, Global> globals = new HashMap<>();
  private final Map<String, String> omissions = new HashMap<>();

  private final Set<String> referredTo = new HashSet<>();

  private @Nullable AliasClasses aliasClasses;

  /** Null if the module promises nothing of its accesses. */
  public @Nullable AliasClasses aliasClasses() {
    return aliasClasses;
  }

  public void setAliasClasses(AliasClasses classes) {
    aliasClasses = classes;
  }

  private final Map<Intrinsic, MeasuredOperation> measured = new HashMap<>();

  /** Gives the operand by which a {@code G_INTRINSIC} calls it. */
  public Intrinsic add(String name, MeasuredOperation operation) {
    Intrinsic operand = new Intrinsic(name + "." + measured.size());
    measured.put(operand, operation);
    return operand;
  }

  public @Nullable MeasuredOperation measured(Intrinsic operand) {
    return measured.get(operand);
  }

  public Collection<MeasuredOperation> measured() {
    return Collections.unmodifiableCollection(measured.values());
  }

  /** Makes {@code function} a member, under its present name. */
  public void add(MachineFunction function) {
    LinkUnit.symbols(function).forEach(symbol -> referredTo.add(symbol.name()));
    functions.put(function.name(), function);
    function.setModule(this);
  }

  public void add(Global global) {
    global.data().slots().forEach(slot -> referredTo.add(slot.target().name()));
    globals.put(global.name(), global);
  }

  /** Whether any member named {@code name} when it was added. */
  public boolean isReferredTo(String name) {
    return referredTo.contains(name);
  }

  /** Records that the file defines {@code name} in a way that cannot be used. */
  public void omit(String name, String reason) {
    functions.remove(name);
    omissions.put(name, reason);
  }

  @Nullable MachineFunction function(String name) {
    return functions.get(name);
  }

  public @Nullable Global global(String name) {
    return globals.get(name);
  }

  @Nullable String omission(String name) {
    return omissions.get(name);
  }
}
