package dev.miracle.fuzz.generate.intrinsics;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.process.Subprocess;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Learns the types of intrinsics from LLVM's verifier, which since release 23 says what it expected
 * of a wrong declaration. Each guess is corrected until the verifier is content.
 */
final class SignatureLearner {
  /** A type that no intrinsic asks for. */
  private static final IrType UNKNOWN = new IrType.Array(0, IrType.I1);

  private static final int MOST_ROUNDS = 40;
  private static final Pattern COMPLAINT =
      Pattern.compile("(?m)^(intrinsic .*)\\n(?:declare .*|ptr )@(llvm\\.[\\w.]+)");
  private static final Pattern NUMERIC =
      Pattern.compile("(<(vscale x )?[1-9]\\d* x )?(i[1-9]\\d*|half|b?float|double|ptr)>?");
  private static final Pattern LANES = Pattern.compile("(vscale )?vector with (\\d+) elements");
  private static final Pattern COUNT =
      Pattern.compile("(number of args\\. Expected|struct with) (\\d+)");
  private static final Pattern TYPE =
      Pattern.compile(
          "intrinsic (?:argument (\\d+)|return(?: struct element (\\d+))?)( vector element)?"
              + " type(?: \\(.*?\\))? expected (.*?)(?: \\(overload type \\d+ is (.*)\\))?, but got"
              + " .*");

  /** The results and then the operands, and which of them complete the name. */
  private record Guess(String name, int results, List<IrType> types, Set<Integer> overloaded) {
    Guess with(int slot, IrType type) {
      List<IrType> changed = new ArrayList<>(types);
      changed.set(slot, type);
      return new Guess(name, results, changed, overloaded);
    }

    Guess withCounts(int ofResults, int ofOperands) {
      return new Guess(
          name, ofResults, Collections.nCopies(ofResults + ofOperands, UNKNOWN), Set.of());
    }

    /** One guess for each type of the unit, since the verifier names the unsuitable ones next. */
    Stream<Guess> overloading(int slot, List<IrType> choices) {
      Set<Integer> more = new TreeSet<>(overloaded);
      more.add(slot);
      Guess open = new Guess(name, results, types, more);
      return overloaded.contains(slot)
          ? Stream.empty()
          : choices.stream()
              .map(type -> open.with(slot, type))
              .filter(it -> IntrinsicShapes.isPlausible(it.form()));
    }

    IntrinsicForm form() {
      return new IntrinsicForm(
          name,
          overloaded.stream().map(types::get).toList(),
          IntrinsicCatalog.signature(
              types.subList(0, results), types.subList(results, types.size())));
    }
  }

  private final String llc;
  private final Map<String, IrType> spelled = new HashMap<>();

  SignatureLearner(String llc) {
    this.llc = llc;
  }

  /** The signatures that the verifier accepts. Most cannot be compiled. */
  List<IntrinsicForm> learn(List<String> names) {
    List<IntrinsicForm> learnt = new ArrayList<>();
    List<Guess> open =
        names.stream().map(it -> new Guess(it, 1, List.of(UNKNOWN), Set.of())).toList();
    for (int round = 0; round < MOST_ROUNDS && !open.isEmpty(); round++) {
      List<Guess> next = new ArrayList<>();
      ask(open, next, learnt);
      open = next;
    }
    return learnt;
  }

  private void ask(List<Guess> guesses, List<Guess> next, List<IntrinsicForm> learnt) {
    StringBuilder module = new StringBuilder();
    for (int i = 0; i < guesses.size(); i++) {
      IrType.Signature signature = guesses.get(i).form().signature();
      module
          .append("declare ")
          .append(signature.toString().replaceFirst(" \\(", " @" + callee(guesses, i) + "("))
          .append('\n');
    }
    Subprocess.Result answer =
        Subprocess.run(
            List.of(llc, "-mtriple=aarch64", "-filetype=null"),
            module.toString().getBytes(StandardCharsets.UTF_8),
            Duration.ofMinutes(1));
    if (!answer.succeeded() && !answer.errors().contains("cannot be verified")) {
      // The code that upgrades old intrinsics dies on some wrong declarations.
      if (guesses.size() > 1) {
        ask(guesses.subList(0, guesses.size() / 2), next, learnt);
        ask(guesses.subList(guesses.size() / 2, guesses.size()), next, learnt);
      }
      return;
    }
    Map<String, String> complaints = new HashMap<>();
    COMPLAINT
        .matcher(answer.errors())
        .results()
        .forEach(it -> complaints.put(it.group(2), it.group(1)));
    for (int i = 0; i < guesses.size(); i++) {
      Guess guess = guesses.get(i);
      String complaint = complaints.get(callee(guesses, i));
      if (complaint != null) {
        corrected(guess, complaint).filter(it -> !it.equals(guess)).forEach(next::add);
      } else if (guess.types.contains(UNKNOWN)) {
        guess
            .overloading(guess.types.indexOf(UNKNOWN), IntrinsicUnit.of(guess.name).types)
            .forEach(next::add);
      } else {
        learnt.add(guess.form());
      }
    }
  }

  /** An overloaded name may end in anything, which keeps the guesses for it apart. */
  private static String callee(List<Guess> guesses, int index) {
    Guess guess = guesses.get(index);
    return "llvm." + guess.name + (guess.overloaded.isEmpty() ? "" : ".guess" + index);
  }

  private Stream<Guess> corrected(Guess guess, String complaint) {
    int operands = guess.types.size() - guess.results;
    Matcher count = COUNT.matcher(complaint);
    if (count.find()) {
      int expected = Integer.parseInt(count.group(2));
      if (count.group(1).startsWith("struct")) {
        return Stream.of(guess.withCounts(expected, operands));
      }
      List<IrType> types = new ArrayList<>(guess.types.subList(0, guess.results));
      types.addAll(Collections.nCopies(expected, UNKNOWN));
      return Stream.of(new Guess(guess.name, guess.results, types, guess.overloaded));
    }
    Matcher parts = TYPE.matcher(complaint);
    if (!parts.matches()) {
      return Stream.empty();
    }
    int slot =
        parts.group(1) != null
            ? guess.results + Integer.parseInt(parts.group(1))
            : parts.group(2) != null ? Integer.parseInt(parts.group(2)) : 0;
    String expected = parts.group(4);
    Matcher lanes = LANES.matcher(expected);
    if (lanes.matches()) {
      return Stream.of(
          guess.with(
              slot,
              new IrType.Vector(
                  Integer.parseInt(lanes.group(2)), IrType.I1, lanes.group(1) != null)));
    } else if (expected.equals("void")) {
      return Stream.of(guess.withCounts(0, operands));
    } else if (expected.startsWith("any")) {
      return guess.overloading(
          slot,
          expected.contains("pointer") ? List.of(IrType.PTR) : IntrinsicUnit.of(guess.name).types);
    } else if (expected.startsWith("vector") && parts.group(5) != null) {
      return Stream.of(guess.with(slot, type(parts.group(5)).withScalar(IrType.I1)));
    }
    return NUMERIC.matcher(expected).matches()
        ? Stream.of(
            guess.with(
                slot,
                parts.group(3) == null
                    ? type(expected)
                    : guess.types.get(slot).withScalar(type(expected))))
        : Stream.empty();
  }

  private IrType type(String spelling) {
    return spelled.computeIfAbsent(
        spelling,
        it ->
            IrParser.parse(llc, "declare " + it + " @f()")
                .function("f")
                .orElseThrow()
                .signature()
                .result());
  }
}
