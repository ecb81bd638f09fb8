package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MirModule;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads from a file's IR what its machine functions refer to, and nothing else. */
final class ModuleReader {
  private static final Pattern DEFINITION =
      Pattern.compile(
          "^[ \\t]*+([@%])(?:([-\\w.$]++)|\"([^\"\\n]*+)\")[ \\t]*+=[ \\t]*+(type\\b)?(.*+)",
          Pattern.MULTILINE);
  private static final Map<String, String> UNMODELLED =
      Map.of(
          "thread_local",
          MirModule.THREAD_LOCAL,
          "alias",
          "alias globals",
          "ifunc",
          "ifunc globals");

  private final Machine machine;
  private final Map<String, String> metadata;
  private final Map<String, String> unreadGlobals = new HashMap<>();
  private final IrTypes types;
  private long bytesLeft = Limits.MODULE_BYTES;

  ModuleReader(IrModule ir, Machine machine) {
    this.machine = machine;
    this.metadata = ir.metadata();
    Map<String, String> namedTypes = new HashMap<>();
    for (Matcher line = DEFINITION.matcher(ir.text()); line.find(); ) {
      String name = line.group(2) == null ? Names.unescape(line.group(3)) : line.group(2);
      if (line.group(1).equals("@")) {
        unreadGlobals.put(name, line.group(5));
      } else if (line.group(4) != null) {
        namedTypes.put(name, line.group(5));
      }
    }
    types = new IrTypes(namedTypes, machine);
  }

  /** What stands between the braces of a numbered metadata tuple. */
  @Nullable String metadata(String number) {
    return metadata.get(number);
  }

  /** A type and a value of it, such as {@code double 1.5}. */
  Data poolConstant(Cursor at, long alignment) {
    IrConstant constant = new IrConstant(at, types, machine.isBigEndian());
    constant.read();
    at.expectEnd();
    Data data = charge(constant.data(alignment));
    if (!data.slots().isEmpty()) {
      throw new UnsupportedException("an address in a constant pool");
    }
    return data;
  }

  /** Joins the functions in one module, with the globals that they reach. */
  void link(List<MirFile.Entry> entries) {
    MirModule module = new MirModule();
    Deque<Symbol> pending = new ArrayDeque<>();
    for (MirFile.Entry entry : entries) {
      if (entry instanceof MirFile.Parsed parsed) {
        module.add(parsed.function());
        pending.addAll(LinkUnit.symbols(parsed.function()));
      } else {
        module.omit(
            entry.name(),
            entry instanceof MirFile.Unsupported other ? other.reason() : "it is malformed");
      }
    }
    for (Symbol symbol = pending.poll(); symbol != null; symbol = pending.poll()) {
      String definition = symbol.external() ? null : unreadGlobals.remove(symbol.name());
      if (definition != null) {
        try {
          Global global = global(symbol.name(), new Cursor("", 1, 0, definition));
          module.add(global);
          global.data().slots().forEach(slot -> pending.add(slot.target()));
        } catch (UnsupportedException e) {
          module.omit(symbol.name(), String.valueOf(e.getMessage()));
        } catch (InputException e) {
          module.omit(symbol.name(), "its definition cannot be read: " + e.reason());
        }
      }
    }
  }

  private Global global(String name, Cursor at) {
    boolean declaredOnly = false;
    String word = at.word("'global'");
    while (!word.equals("global") && !word.equals("constant")) {
      if (UNMODELLED.containsKey(word)) {
        throw new UnsupportedException(UNMODELLED.get(word));
      }
      declaredOnly |= word.equals("external") || word.equals("extern_weak");
      if (at.peek() == '(') {
        at.skipBrackets();
      }
      word = at.word("'global'");
    }
    IrConstant contents = new IrConstant(at, types, machine.isBigEndian());
    if (declaredOnly) {
      contents.invent();
    } else {
      contents.read();
    }
    long alignment = 0;
    while (at.accept(",")) {
      alignment = at.acceptWord("align") ? Literals.alignment(at) : alignment;
      at.skipOperand();
    }
    return new Global(name, word.equals("constant"), charge(contents.data(alignment)));
  }

  private Data charge(Data data) {
    bytesLeft -= data.size();
    if (bytesLeft < 0) {
      throw new UnsupportedException(
          "more data in one file than the limit of " + (Limits.MODULE_BYTES >> 20) + " MiB");
    }
    return data;
  }
}
