package dev.miracle.oracle.program.input;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.Processors;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.oracle.ir.abi.PassedValue;
import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.aarch64.ScalableRegisters;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The inputs of one function of IR, by the names of its arguments, as in {@code %n=0x3 %v=<1,2,3,4>
 * %p=mem+8 mem+8=11111111 -> ret=0x60}.
 */
public final class IrInputs implements InputNotation {
  private static final String VARIADIC = "...";
  private static final String SCALE = "vscale";
  private static final Pattern STATED_SCALE =
      Pattern.compile("(?:^|\\s)vscale=(1|2|4|8|16)(?:\\s|$)");

  /** Enough for the widest integer in decimal. */
  private static final int LONGEST_NUMBER = 5000;

  private final IrFunction function;
  private final Target target;
  private final List<String> flags;
  private final DataLayout data;
  private final List<String> names;
  private final ArgumentLayout layout;

  /** Past the fixed arguments it has a word for each place where a variadic one could be. */
  private final ArgumentLayout full;

  private final ArgumentPlaces places;
  private final IrResults results;

  /**
   * Takes the {@code flags} of llc.
   *
   * @throws UnsupportedException if the function's arguments or its result cannot be passed
   */
  public IrInputs(IrFunction function, Target target, List<String> flags) {
    this.function = function;
    this.target = target;
    this.flags = flags;
    data = DataLayout.of(target);
    names =
        function.parameterNames().stream().map(name -> "%" + InputScanner.quoted(name)).toList();
    layout = ArgumentLayout.of(function, target, flags);
    full = function.signature().variadic() ? layoutWith(everyPlace()) : layout;
    results = new IrResults(layout, names, data);
    places = placesOf(full);
  }

  private List<IrType> everyPlace() {
    IrType word = new IrType.Int(data.pointerBits());
    int onStack = ArgumentLayout.VARIADIC_BYTES * Byte.SIZE / data.pointerBits();
    List<IrType> types =
        new ArrayList<>(Collections.nCopies(layout.unusedFloats().size(), IrType.Floating.FP128));
    types.addAll(Collections.nCopies(layout.unusedGeneral().size() + onStack, word));
    return types;
  }

  private ArgumentLayout layoutWith(List<IrType> variadic) {
    IrType.Signature signature = function.signature();
    List<IrType> types = Stream.concat(signature.parameters().stream(), variadic.stream()).toList();
    return ArgumentLayout.of(signature, function.attributes(), types, function, target, flags);
  }

  private ArgumentPlaces placesOf(ArgumentLayout passed) {
    return new ArgumentPlaces(passed, data.isBigEndian(), results.address());
  }

  /** The length of SVE's vectors, if the text of an input states one. */
  public static OptionalInt statedVectorBits(String text) {
    Matcher scale = STATED_SCALE.matcher(text);
    return scale.find()
        ? OptionalInt.of(ScalableRegisters.GRANULE * Integer.parseInt(scale.group(1)))
        : OptionalInt.empty();
  }

  public ArgumentLayout layout() {
    return layout;
  }

  /** All that the function may find at its stack pointer. */
  public int stackBytes() {
    return (int) DataLayout.alignUp(full.bytesWithCopies(), target.abi().stackAlignment());
  }

  public IrResults results() {
    return results;
  }

  @Override
  public Input normalize(Input input) {
    return places.normalize(input);
  }

  /**
   * The bits of each scalar and vector in a parameter, with the first lane lowest. A {@code byval}
   * is one vector of bytes.
   */
  public List<BigInteger> argument(Input input, int index) {
    return places.read(input).get(index).stream().map(MaskedBits::bits).toList();
  }

  /** Takes {@code leaves} as {@link #argument} gives them. */
  public Input withArgument(Input input, int index, List<BigInteger> leaves) {
    List<MaskedBits> known =
        leaves.stream().map(bits -> new MaskedBits(bits, BigInteger.ONE.negate())).toList();
    return places.write(input, Map.of(index, known));
  }

  /** What {@code input} states of {@code mem} and of globals, without any argument. */
  public Input withoutArguments(Input input) {
    return new Input(List.of(), ArgumentPlaces.memoryOf(input), input.globals());
  }

  @Override
  public StatedInput parse(String text, String file, int line, int column) {
    InputScanner scanner = new InputScanner(text, file, line, column, "%n=1", LONGEST_NUMBER);
    return scanner.read(side -> input(side, scanner), side -> result(side, scanner));
  }

  private Input input(InputScanner.Side side, InputScanner scanner) {
    Map<Integer, List<MaskedBits>> arguments = new HashMap<>();
    List<IrType> variadic = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (InputScanner.Assignment stated : side.values()) {
      String name = name(stated, seen, scanner);
      IrValueParser parser = new IrValueParser(scanner, data, stated, false);
      int index = names.indexOf(name);
      if (index >= 0) {
        arguments.put(index, parser.whole(layout.arguments().get(index)));
      } else if (name.equals(SCALE)) {
        if (!stated.value().equals(Integer.toString(data.vscale()))) {
          throw scanner.error(
              stated.valueAt(),
              "vscale is 1, 2, 4, 8 or 16, within what vscale_range and the flags allow, and the"
                  + " same in all inputs of a function");
        }
      } else if (name.equals(VARIADIC) && function.signature().variadic()) {
        List<MaskedBits> values = parser.variadic(variadic);
        IntStream.range(0, values.size())
            .forEach(i -> arguments.put(names.size() + i, List.of(values.get(i))));
        requireRoom(variadic, stated, scanner);
      } else {
        throw scanner.error(
            stated.at(),
            "'%s' is neither mem, a global nor an argument of @%s, which has %s"
                .formatted(
                    stated.place(),
                    function.name(),
                    names.isEmpty() ? "none" : String.join(", ", names)));
      }
    }
    Input base = normalize(new Input(List.of(), side.patches(), side.globals()));
    return normalize(
        (variadic.isEmpty() ? places : placesOf(layoutWith(variadic))).write(base, arguments));
  }

  private void requireRoom(
      List<IrType> variadic, InputScanner.Assignment stated, InputScanner scanner) {
    try {
      if (layoutWith(variadic).stackBytes() > full.stackBytes()) {
        throw scanner.error(
            stated.at(),
            "variadic arguments take at most "
                + ArgumentLayout.VARIADIC_BYTES
                + " bytes of the stack");
      }
    } catch (UnsupportedException e) {
      throw scanner.error(stated.at(), "cannot pass " + e.getMessage());
    }
  }

  private StatedResult result(InputScanner.Side side, InputScanner scanner) {
    List<RegisterValue> registers = new ArrayList<>();
    List<MemoryPatch> memory = new ArrayList<>(side.patches());
    Set<String> seen = new HashSet<>();
    for (InputScanner.Assignment stated : side.values()) {
      String name = name(stated, seen, scanner);
      PassedValue value = results.named(name);
      if (value == null) {
        throw scanner.error(
            stated.at(),
            name.equals(IrResults.RESULT)
                ? "@" + function.name() + " returns nothing"
                : "'" + stated.place() + "' is neither ret, mem nor a global");
      }
      results.state(
          value, new IrValueParser(scanner, data, stated, true).whole(value), registers, memory);
    }
    return new StatedResult(registers, memory, side.globals());
  }

  private static String name(
      InputScanner.Assignment stated, Set<String> seen, InputScanner scanner) {
    String place = stated.place();
    String name =
        place.startsWith("%")
            ? "%" + InputScanner.quoted(InputScanner.unquoted(place.substring(1)))
            : place;
    if (!seen.add(name)) {
      throw scanner.error(stated.at(), place + " is stated twice");
    }
    return name;
  }

  @Override
  public String print(Input input) {
    List<List<MaskedBits>> values = places.read(input);
    List<String> assignments = new ArrayList<>();
    if (data.vscale() > 1 || Processors.of(function.attributes().ofFunction(), target).hasSve()) {
      assignments.add(SCALE + "=" + data.vscale());
    }
    for (int i = 0; i < names.size(); i++) {
      assignments.add(
          names.get(i) + "=" + IrValuePrinter.print(full.arguments().get(i), values.get(i), data));
    }
    Input memory = withoutArguments(input);
    String variadic =
        values.size() == names.size() ? "" : printVariadic(values, places.read(memory));
    if (!variadic.isEmpty()) {
      assignments.add(VARIADIC + "=(" + variadic + ")");
    }
    return InputLine.join(assignments, memory.patches(), memory.globals());
  }

  /** Each kind of register up to the last that does not hold {@code filler}. */
  private String printVariadic(List<List<MaskedBits>> values, List<List<MaskedBits>> filler) {
    Deque<String> words = new ArrayDeque<>();
    Set<IrType> started = new HashSet<>();
    for (int i = values.size() - 1; i >= names.size(); i--) {
      PassedValue value = full.arguments().get(i);
      if (started.contains(value.type()) || !values.get(i).equals(filler.get(i))) {
        started.add(value.type());
        words.push(value.type() + ":" + IrValuePrinter.print(value, values.get(i), data));
      }
    }
    return String.join(",", words);
  }

  @Override
  public String print(StatedResult result) {
    List<MemoryPatch> memory =
        result.memory().stream().filter(patch -> !results.holds(patch.offset())).toList();
    return InputLine.join(results.print(FinalState.of(result)), memory, result.globals());
  }
}
