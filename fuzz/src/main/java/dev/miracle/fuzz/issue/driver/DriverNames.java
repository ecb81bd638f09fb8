package dev.miracle.fuzz.issue.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says in C where the registers, the memory and the symbols of a case are, and notes their use. */
final class DriverNames {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

  private final DriverAssembly assembly;
  private final boolean isBigEndian;
  private final int pointerBytes;
  private final SortedSet<Integer> slots = new TreeSet<>();
  private final Map<String, String> symbols = new LinkedHashMap<>();

  DriverNames(DriverAssembly assembly, Machine machine) {
    this.assembly = assembly;
    isBigEndian = machine.isBigEndian();
    pointerBytes = machine.pointerType().bits() / Byte.SIZE;
  }

  /** The slots that were asked for. */
  SortedSet<Integer> slots() {
    return slots;
  }

  /** The symbols that were asked for, each with its name in C. */
  Map<String, String> symbols() {
    return symbols;
  }

  String slot(int slot) {
    slots.add(slot);
    return "cpu."
        + assembly
            .member(slot)
            .orElseThrow(() -> new UnsupportedException("a register that a driver cannot set"));
  }

  /** What a slot holds of {@code bits}. */
  long fitted(int slot, long bits) {
    return assembly.member(slot).filter(it -> it.matches("[vdzp]\\[.*")).isPresent()
        ? bits
        : bits & Content.mask(pointerBytes);
  }

  static int slotOf(Place.InRegister place) {
    return 2 * place.register().unit() + (place.register().offset() + place.bit()) / Long.SIZE;
  }

  static int shiftOf(Place.InRegister place) {
    return (place.register().offset() + place.bit()) % Long.SIZE;
  }

  /** The prefix keeps it apart from the driver's own names. */
  String symbol(String name) {
    return symbols.computeIfAbsent(
        name, it -> IDENTIFIER.matcher(it).matches() ? "at_" + it : "at" + symbols.size());
  }

  /** As the object file has it. */
  static String inObject(String name) {
    return name.startsWith("\1") ? name.substring(1) : name;
  }

  static String inAssembly(String name) {
    String plain = inObject(name);
    return plain.matches("[A-Za-z_][\\w.]*")
        ? plain
        : '"' + plain.replaceAll("[\"\\\\]", "\\\\$0") + '"';
  }

  static String literal(String text) {
    StringBuilder escaped = new StringBuilder("\"");
    for (byte each : text.getBytes(UTF_8)) {
      boolean isPlain = each >= ' ' && each <= '~' && "\"\\?".indexOf(each) < 0;
      escaped.append(isPlain ? Character.toString(each) : "\\%03o".formatted(each & 0xff));
    }
    return escaped.append('"').toString();
  }

  /** An expression of the type {@code u8 *}. */
  String address(Place place) {
    if (place instanceof Place.InMem in) {
      return plus("mem", in.offset());
    } else if (place instanceof Place.OnStack on) {
      return plus("sp", on.offset());
    } else if (place instanceof Place.InGlobal in) {
      return plus(symbol(in.name()), in.offset());
    }
    Place.Behind behind = (Place.Behind) place;
    return plus("(u8 *)(word)" + read(behind.pointer(), pointerBytes), behind.offset());
  }

  private static String plus(String base, long offset) {
    return offset == 0 ? base : base + (offset < 0 ? " - " : " + ") + Math.abs(offset);
  }

  String read(Place place, int length) {
    if (place instanceof Place.InRegister in) {
      String slot = slot(slotOf(in));
      return shiftOf(in) == 0 ? slot : "(" + slot + " >> " + shiftOf(in) + ")";
    }
    return "load(" + address(place) + ", " + length + ")";
  }

  /** The defined bits that the content's place holds. */
  String actual(Content content) {
    String all = read(content.place(), content.length());
    long whole =
        content.place() instanceof Place.InRegister in
            ? fitted(slotOf(in), -1) >>> shiftOf(in)
            : Content.mask(content.length());
    long mask = asNumber(content, content.defined());
    return mask == whole ? all : all + " & " + hex(mask);
  }

  String value(Content content) {
    String symbol = content.symbol();
    return symbol == null
        ? number(asNumber(content, content.bits()))
        : plus("(word)" + symbol(symbol), content.bits());
  }

  private long asNumber(Content content, long bits) {
    return content.place() instanceof Place.InRegister
        ? bits
        : Content.inByteOrder(bits, content.length(), isBigEndian);
  }

  static String number(long bits) {
    long offset = bits - ScratchMemory.ADDRESS;
    return offset >= 0 && offset <= ScratchMemory.SIZE ? plus("(word)mem", offset) : hex(bits);
  }

  static String hex(long bits) {
    return "0x" + Long.toHexString(bits);
  }

  /** A statement that ends the program unless the content is in its place. */
  String check(String context, Content content) {
    return "check(%s, %s, %s);"
        .formatted(literal(context + describe(content)), actual(content), value(content));
  }

  /** A condition that holds if all are in their places. */
  String condition(List<Content> contents) {
    return contents.isEmpty()
        ? "1"
        : contents.stream()
            .map(each -> "(" + actual(each) + ") == " + value(each))
            .collect(Collectors.joining(" && "));
  }

  private static String describe(Content content) {
    if (content.place() instanceof Place.InRegister in) {
      return in.register().name() + (in.bit() == 0 ? "" : " from bit " + in.bit());
    }
    return (content.length() == 1 ? "the byte at " : content.length() + " bytes at ")
        + describe(content.place());
  }

  private static String describe(Place place) {
    if (place instanceof Place.InRegister in) {
      return in.register().name();
    } else if (place instanceof Place.InMem in) {
      return "mem+" + in.offset();
    } else if (place instanceof Place.OnStack on) {
      return "sp+" + on.offset();
    } else if (place instanceof Place.InGlobal in) {
      return "@" + in.name() + "+" + in.offset();
    }
    Place.Behind behind = (Place.Behind) place;
    return "[" + describe(behind.pointer()) + "]+" + behind.offset();
  }
}
