package dev.miracle.fuzz.issue.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.fuzz.reduce.mir.FunctionViews;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.linkage.ExternalCall;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.LinkUnit;
import dev.miracle.selector.mir.Trait;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts the parts of one {@link Driver} together. */
final class DriverWriter {
  private static final CDefinitionList HELPERS = new CDefinitionList(resource("helpers.c"));
  private static final long PAGE = 4096;
  private static final String STACK_GUARD = "__stack_chk_guard";

  private final Failure failure;
  private final Target processor;
  private final DriverRun run;
  private final Fidelity fidelity;
  private final DriverAssembly assembly;
  private final DriverNames names;
  private final DriverSymbols symbols;
  private final List<DriverAssembly.StandIn> standIns = new ArrayList<>();
  private final List<String> linkerFlags = new ArrayList<>();

  DriverWriter(Failure failure, Target processor, byte[] object, DriverRun run, Fidelity fidelity) {
    this.failure = failure;
    this.processor = processor;
    this.run = run;
    this.fidelity = fidelity;
    assembly = DriverAssembly.of(processor, failure.program());
    names = new DriverNames(assembly, processor.machine());
    symbols = new DriverSymbols(failure.program(), object);
    linkerFlags.addAll(assembly.linkerFlags());
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(DriverWriter.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Driver write(String function) {
    if (fidelity != Fidelity.STATED) {
      use(IntStream.range(0, DriverAssembly.SLOT_LIMIT));
    }
    ResultChecks checks = new ResultChecks(names, symbols, assembly, failure, run);
    Verdict.Miscompile wrong = (Verdict.Miscompile) failure.verdict();
    checks.write(wrong);
    String handlers = handlers();
    String after = function("driver_after(u8 *sp)", checks.after);
    boolean usesMem = accessesMemory() || (handlers + after).contains("mem");
    List<String> before =
        new CallSetUp(names, symbols, assembly, failure, run.input()).statements(fidelity, usesMem);
    before.addAll(checks.before);
    String own = function("driver_before(void)", before) + handlers + after;

    List<String> undeclared = new ArrayList<>(symbols.undeclared());
    String main = head(checks.declarations, undeclared, own) + own;
    undeclared.removeIf(HELPERS::defines);
    RuntimeSource runtime = new RuntimeSource(undeclared, assembly, processor.seemsHardFloat());
    return new Driver(
        assembly.code(DriverNames.inAssembly(function), names.slots(), standIns)
            + runtime.entries()
            + (symbols.hasThreadLocals()
                ? assembly.threadPointerRoutine(CallSetUp.THREAD_POINTER)
                : "")
            + symbols.storage(),
        main,
        runtime.isNeeded() ? Optional.of(runtime.text()) : Optional.empty(),
        symbols.linkerScript().filter(unused -> wrong.symptom() == Verdict.Symptom.WRONG_MEMORY),
        assembly.triple(),
        linkerFlags,
        Stream.concat(Stream.of(function), names.symbols().keySet().stream())
            .filter(symbols::isLocal)
            .map(DriverNames::inObject)
            .distinct()
            .toList());
  }

  private void use(IntStream slots) {
    slots.filter(slot -> assembly.member(slot).isPresent()).forEach(names::slot);
  }

  private boolean accessesMemory() {
    return Failure.interpreter(failure.program()).isEmpty()
        || LinkUnit.of(failure.function()).functions().stream()
            .flatMap(each -> FunctionViews.instructions(each).stream())
            .anyMatch(at -> at.is(Trait.LOADS) || at.is(Trait.STORES) || at.is(Trait.CALL));
  }

  private String head(List<String> declarations, List<String> undeclared, String users) {
    List<String> lines = new ArrayList<>();
    lines.add("typedef unsigned char u8;");
    lines.add("typedef unsigned long word;");
    lines.add("typedef unsigned long long u64;");
    lines.add("enum { " + assembly.systemCalls() + " };");
    lines.add("void driver_syscall(word, word, word, word, word number);");
    lines.add("");
    lines.add("// call.s loads the registers from here, makes the call, and stores them again.");
    lines.add("struct { " + assembly.registerFile() + " } cpu __asm__(\"driver_cpu\");");
    lines.add("#define SP ((u8 *)%s)".formatted(DriverNames.hex(CallSetUp.stackPointer(failure))));
    if (users.contains("mem")) {
      lines.add("#define mem ((u8 *)%s)".formatted(DriverNames.hex(ScratchMemory.ADDRESS)));
    }
    names
        .symbols()
        .forEach(
            (symbol, name) ->
                lines.add(
                    "extern %su8 %s[] __asm__(%s);"
                        .formatted(
                            symbols.isThreadLocal(symbol) ? "__thread " : "",
                            name,
                            DriverNames.literal(DriverNames.inObject(symbol)))));
    if (undeclared.contains(STACK_GUARD)) {
      lines.add("u64 " + STACK_GUARD + " = 0x6b1d93e5c7a2f458;");
    }
    if (!run.effects().orderedCalls().isEmpty()) {
      lines.add("static int calls;");
    }
    lines.addAll(declarations);
    String helpers = HELPERS.neededBy(users + String.join(" ", undeclared));
    return String.join("\n", lines) + "\n\n" + helpers.stripTrailing() + "\n";
  }

  /** Also lists the stand-ins. Where an address may matter, they lie where the guest has them. */
  private String handlers() {
    LinkedModule module = symbols.module();
    if (module == null) {
      return "";
    }
    StandInSource source =
        new StandInSource(names, symbols, assembly, run.effects(), fidelity != Fidelity.STATED);
    if (source.keepsMoreThanC()) {
      use(assembly.volatileSlots());
    }
    List<String> callees =
        module.standIns().keySet().stream()
            .filter(name -> !name.startsWith(LinkedModule.OWN_PREFIX) || callOf(name).isPresent())
            .toList();
    boolean isPlaced = callees.stream().anyMatch(symbols::takesAddressOf);
    long page = module.standInAddress(0) & -PAGE;
    if (isPlaced) {
      linkerFlags.add("-Ttext=" + DriverNames.hex(page));
    }
    StringBuilder text = new StringBuilder();
    for (String callee : callees) {
      String handler = "driver_" + (callee.matches("\\w+") ? "in_" + callee : standIns.size());
      long address = module.standInAddress(Objects.requireNonNull(module.standIns().get(callee)));
      standIns.add(
          new DriverAssembly.StandIn(
              DriverNames.inAssembly(callee),
              handler,
              callOf(callee).map(call -> call.site().poppedBytes()).orElse(0),
              isPlaced ? address - page : -1));
      text.append(
          function(
              handler + "(u8 *sp)", source.body(callee, module.speculatable().contains(callee))));
    }
    return text.toString();
  }

  private Optional<ExternalCall> callOf(String callee) {
    return run.effects().calls().stream().filter(call -> call.callee().equals(callee)).findFirst();
  }

  private static String function(String head, List<String> body) {
    return body.stream()
        .map(line -> "  " + line + "\n")
        .collect(Collectors.joining("", "\nvoid " + head + " {\n", "}\n"));
  }
}
