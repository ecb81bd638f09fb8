package dev.miracle.selector.arm.isa;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The opcodes of one machine. Each is made from its row when it is first asked for. */
public final class InstructionSet {
  private static final List<String> COMMON_TABLES = List.of("integer", "memory", "control", "vfp");
  private static final List<String> M_PROFILE_TABLES = List.of("mve", "armv8m");

  /** A row's columns for one encoding. */
  private record Row(String name, String operands, String syntax, String pattern) {}

  private final boolean thumb;
  private final Map<String, OperandKind> kinds;
  private final Map<String, Row> rows = new LinkedHashMap<>();
  private final Map<String, String> twins = new LinkedHashMap<>();
  private final Map<String, ArmOpcode> made = new ConcurrentHashMap<>();

  InstructionSet(Arm machine) {
    thumb = machine.isThumb();
    kinds = OperandKinds.forEncoding(thumb);
    List<String> tables = new ArrayList<>(COMMON_TABLES);
    if (machine.hasMve()) {
      tables.addAll(M_PROFILE_TABLES);
    }
    tables.forEach(table -> TableText.rows(table).forEach(this::add));
  }

  private void add(List<String> columns) {
    String[] names = columns.get(0).split("/", 2);
    String inArm = columns.get(3);
    String pattern = thumb ? columns.get(4) : inArm;
    String name = names[0];
    if (pattern.equals("-")) {
      return;
    } else if (pattern.equals("=")) {
      pattern = inArm.replace("pppp", "1110");
    } else if (thumb && !inArm.equals("-")) {
      name = names.length == 2 ? names[1] : "t2" + name;
      twins.put(names[0], name);
    }
    String syntax = columns.get(2).replace(".W", thumb ? ".w" : "");
    rows.put(name, new Row(name, columns.get(1), syntax, pattern.replace("pseudo", "")));
  }

  private ArmOpcode make(Row row) {
    BitPattern pattern = new BitPattern(row.pattern());
    // In Thumb an IT instruction holds the condition.
    boolean predicated = thumb ? row.syntax().contains("$p") : pattern.has('p');
    return RowReader.read(row.name(), row.operands(), row.syntax(), pattern, predicated, kinds);
  }

  /** The opcode that LLVM calls {@code name}. */
  @Nullable ArmOpcode named(String name) {
    Row row = rows.get(name);
    return row == null ? null : made.computeIfAbsent(name, unused -> make(row));
  }

  /**
   * The opcode for a name in rules and code. On Thumb, the name of an ARM instruction means its
   * twin. An {@code S} after the operation, as in {@code ADDSri}, makes it set the flags.
   */
  public @Nullable ArmOpcode find(String name) {
    ArmOpcode exact = named(twins.getOrDefault(name, name));
    if (exact != null || !name.startsWith("S", 3)) {
      return exact;
    }
    ArmOpcode plain = find(name.substring(0, 3) + name.substring(4));
    return plain == null || !plain.canSetFlags()
        ? null
        : made.computeIfAbsent(name, unused -> plain.settingFlags());
  }

  /** As {@link #find}, for a name that is known to exist. */
  public ArmOpcode get(String name) {
    return Objects.requireNonNull(find(name), name);
  }

  /** The first of two names in ARM, and the second in Thumb. */
  public ArmOpcode get(String inArm, String inThumb) {
    return get(thumb ? inThumb : inArm);
  }

  public List<ArmOpcode> all() {
    return rows.keySet().stream().map(this::get).toList();
  }
}
