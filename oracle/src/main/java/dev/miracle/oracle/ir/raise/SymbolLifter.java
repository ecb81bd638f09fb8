package dev.miracle.oracle.ir.raise;

import dev.miracle.selector.mir.ConstantPoolIndex;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The names in IR of what one function reaches, and the definitions of its data. */
final class SymbolLifter {
  /** A global of IR. */
  record Entry(String type, String name) {}

  private record Variable(Entry entry, boolean constant, Data data) {}

  /** A routine is declared once for a whole module, and each call gives it a type. */
  private static final String ROUTINE = "void ()";

  private static final HexFormat ESCAPES = HexFormat.of().withPrefix("\\").withUpperCase();

  private final LinkUnit unit;
  private final String root;
  private final LiftedText ir;
  private final Type word;
  private final Map<String, Entry> defined = new HashMap<>();
  private final IdentityHashMap<Data, Entry> pool = new IdentityHashMap<>();
  private final List<Variable> variables = new ArrayList<>();
  private int count;

  SymbolLifter(LinkUnit unit, String root, LiftedSignature signature, LiftedText ir) {
    this.unit = unit;
    this.root = root;
    this.ir = ir;
    word = Type.scalar(unit.functions().get(0).machine().pointerType().bits());
    for (MachineFunction function : unit.functions()) {
      defined.put(function.name(), next(signature.type(ir)));
    }
    for (Global global : unit.globals()) {
      defined.put(global.name(), variable(global.constant(), global.data()));
    }
    for (MachineFunction function : unit.functions()) {
      function.constantPool().forEach(data -> pool.put(data, variable(true, data)));
    }
  }

  private Entry next(String type) {
    String name = count == 0 ? root : root + "." + count;
    count++;
    return new Entry(type, quote(name));
  }

  private static String quote(String name) {
    return name.matches("[A-Za-z_][\\w.]*")
        ? "@" + name
        : "@\"" + ESCAPES.formatHex(name.getBytes(StandardCharsets.UTF_8)) + "\"";
  }

  private Entry variable(boolean constant, Data data) {
    Entry entry = next(fields(data, false));
    variables.add(new Variable(entry, constant, data));
    return entry;
  }

  /** A packed structure of runs of bytes and of addresses: its type, or its contents. */
  private String fields(Data data, boolean withContents) {
    List<String> fields = new ArrayList<>();
    byte[] bytes = data.bytes();
    int at = 0;
    for (Data.Slot slot : data.slots()) {
      fields.add(run(Arrays.copyOfRange(bytes, at, slot.offset()), withContents));
      fields.add(
          withContents ? constantAddress(slot.target()).toString() : LiftedValue.spell(word));
      at = slot.offset() + word.bytes();
    }
    fields.add(run(Arrays.copyOfRange(bytes, at, bytes.length), withContents));
    return "<{ " + String.join(", ", fields) + " }>";
  }

  private static String run(byte[] bytes, boolean withContents) {
    String type = StackLifter.array(bytes.length);
    if (!withContents) {
      return type;
    }
    boolean zeros = Arrays.equals(bytes, new byte[bytes.length]);
    return type + (zeros ? " zeroinitializer" : " c\"" + ESCAPES.formatHex(bytes) + "\"");
  }

  private LiftedValue constantAddress(Symbol symbol) {
    Entry entry = find(symbol);
    String pointer = ir.pointerTo(entry.type) + " " + entry.name;
    LiftedValue start =
        new LiftedValue(word, "ptrtoint (" + pointer + " to " + LiftedValue.spell(word) + ")");
    return symbol.offset() == 0
        ? start
        : start.named("add (" + start + ", " + LiftedValue.constant(word, symbol.offset()) + ")");
  }

  Entry find(Symbol symbol) {
    Entry entry = symbol.external() ? null : defined.get(symbol.name());
    return entry == null ? new Entry(ROUTINE, quote(symbol.name())) : entry;
  }

  /** The address that a symbol or an index into the constant pool stands for. */
  LiftedValue address(LiftedInstruction op, Operand place) {
    if (place instanceof Symbol symbol) {
      return address(op, find(symbol), symbol.offset());
    }
    if (place instanceof ConstantPoolIndex index) {
      Data constant = op.function().constantPool().get(index.id());
      return address(op, Objects.requireNonNull(pool.get(constant)), index.offset());
    }
    throw op.unsupported("for anything but a symbol or a constant");
  }

  private LiftedValue address(LiftedInstruction op, Entry entry, long offset) {
    return op.ir.shift("add", op.ir.address(entry.type, entry.name, word), offset);
  }

  String data() {
    return variables.stream().map(this::definition).collect(Collectors.joining());
  }

  private String definition(Variable variable) {
    return "%s = dso_local %s %s %s, align %d\n\n"
        .formatted(
            variable.entry.name,
            variable.constant ? "constant" : "global",
            variable.entry.type,
            fields(variable.data, true),
            Math.max(1, variable.data.alignment()));
  }

  List<String> declarations() {
    return unit.undefined().stream()
        .map(symbol -> "declare dso_local void " + quote(symbol.name()) + "()")
        .toList();
  }
}
