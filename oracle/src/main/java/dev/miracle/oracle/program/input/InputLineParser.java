package dev.miracle.oracle.program.input;

import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one input line. */
final class InputLineParser {
  private static final String ARROW = "->";
  private static final String MEM = "mem";
  private static final int LONGEST_NUMBER = 80;
  private static final Pattern TOKEN = Pattern.compile("->|\\S+?(?=\\s|->|\\z)");
  private static final Pattern NUMBER = Pattern.compile("([+-]?)(?:0[xX](\\p{XDigit}+)|(\\d+))");
  private static final Pattern ADDRESS = Pattern.compile("mem([+-].*)?");
  private static final Pattern HEX_DIGITS = Pattern.compile("\\p{XDigit}+");

  private final Machine machine;
  private final String file;
  private final int line;
  private final int firstColumn;
  private final List<RegisterValue> registers = new ArrayList<>();
  private final List<MemoryPatch> patches = new ArrayList<>();

  InputLineParser(Machine machine, String file, int line, int firstColumn) {
    this.machine = machine;
    this.file = file;
    this.line = line;
    this.firstColumn = firstColumn;
  }

  StatedInput parse(String text) {
    Matcher tokens = TOKEN.matcher(text);
    boolean statesResult = readUpToArrow(tokens);
    Input input = new Input(registers, patches);
    if (!statesResult) {
      return new StatedInput(input, null, line);
    }
    int arrow = tokens.start();
    registers.clear();
    patches.clear();
    if (readUpToArrow(tokens)) {
      throw error(tokens.start(), "a line has at most one '->'");
    }
    if (registers.isEmpty() && patches.isEmpty()) {
      throw error(arrow, "expected a result after '->'");
    }
    return new StatedInput(input, new StatedResult(registers, patches), line);
  }

  private boolean readUpToArrow(Matcher tokens) {
    while (tokens.find()) {
      if (tokens.group().equals(ARROW)) {
        return true;
      }
      assignment(tokens.group(), tokens.start());
    }
    return false;
  }

  private void assignment(String token, int at) {
    int equals = token.indexOf('=');
    if (equals <= 0) {
      throw error(at, "expected PLACE=VALUE with no spaces, as in x0=1 or mem+8=ff");
    }
    String place = token.substring(0, equals);
    String value = token.substring(equals + 1);
    if (ADDRESS.matcher(place).matches()) {
      patch(offset(place, at), at, bytes(value, at + equals + 1));
    } else {
      registers.add(value(register(place, at), value, at + equals + 1));
    }
  }

  private void patch(BigInteger offset, int at, byte[] bytes) {
    BigInteger lastStart = BigInteger.valueOf(ScratchMemory.SIZE - bytes.length);
    if (offset.signum() < 0 || offset.compareTo(lastStart) > 0) {
      throw error(at, "these bytes lie outside mem, which has " + ScratchMemory.SIZE + " bytes");
    }
    patches.addAll(MemoryPatch.of(offset.intValue(), bytes));
  }

  private byte[] bytes(String text, int at) {
    if (!HEX_DIGITS.matcher(text).matches() || text.length() % 2 != 0) {
      throw error(at, "expected bytes in address order, two hex digits each and no 0x");
    }
    return HexFormat.of().parseHex(text);
  }

  private PhysicalRegister register(String name, int at) {
    PhysicalRegister register = machine.register(name);
    if (register == null) {
      throw error(at, "'" + name + "' is neither mem nor a register of " + machine.name());
    }
    if (register.role() != PhysicalRegister.Role.VALUE) {
      throw error(at, name + " cannot be given a value");
    }
    for (RegisterValue stated : registers) {
      PhysicalRegister other = stated.register();
      if (other.overlaps(register)) {
        throw error(at, name + " is already stated by " + other.name() + "=");
      }
    }
    return register;
  }

  private RegisterValue value(PhysicalRegister register, String text, int at) {
    BigInteger value =
        ADDRESS.matcher(text).matches()
            ? offset(text, at).add(BigInteger.valueOf(ScratchMemory.ADDRESS))
            : number(text, at);
    if (value.bitLength() + (value.signum() < 0 ? 1 : 0) > register.bits()) {
      throw error(at, "%s does not fit in %s".formatted(text, register.name()));
    }
    return RegisterValue.of(register, value);
  }

  private BigInteger offset(String address, int at) {
    return address.equals(MEM)
        ? BigInteger.ZERO
        : number(address.substring(MEM.length()), at + MEM.length());
  }

  private BigInteger number(String text, int at) {
    Matcher number = NUMBER.matcher(text);
    if (!number.matches()) {
      throw error(at, "expected a decimal or 0x number, or an address such as mem+8");
    }
    if (text.length() > LONGEST_NUMBER) {
      throw error(at, "a number has at most " + LONGEST_NUMBER + " characters");
    }
    String hex = number.group(2);
    return hex == null
        ? new BigInteger(number.group(1) + number.group(3))
        : new BigInteger(number.group(1) + hex, 16);
  }

  private InputException error(int at, String reason) {
    return new InputException(file, line, firstColumn + at, reason);
  }
}
