package dev.miracle.fuzz.bench;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrVariable;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.process.Subprocess;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.input.ScratchMemory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs functions without arguments on this machine under {@code lli}, many in one module. */
final class LliRunner {
  /** What a function left in {@code mem} and in its variables, or why it could not be run. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Run(byte[] memory, Map<String, byte[]> variables, @Nullable String obstacle) {
    static Run prevented(String obstacle) {
      return new Run(new byte[0], Map.of(), obstacle);
    }
  }

  private static final String LAYOUT = "-data-layout=e-i64:64-i128:128-n32:64-S128";
  private static final Duration LIMIT = Duration.ofMinutes(1);
  private static final Pattern MISSING = Pattern.compile("Symbols not found: \\[ ([\\w, ]+) \\]");

  /** Maps mem, and writes it out after each function; then it writes all the variables. */
  private static final String DRIVER =
      """
      declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
      declare i64 @write(i32, ptr, i64)
      declare ptr @memmove(ptr, ptr, i64)
      @lacks = global i8 0
      @filler = constant [$SIZE x i8] c"$FILLER"
      @functions = constant [$FUNCTION_COUNT x ptr] [$FUNCTIONS ptr null]
      @variables = constant [$VARIABLE_COUNT x {ptr, i64}] [$VARIABLES {ptr, i64} zeroinitializer]
      define i32 @main() noinline optnone {
      entry:
        ; Readable and writable; private, anonymous, and at this address if that is free.
        %mem = call ptr @mmap(ptr inttoptr (i64 $ADDRESS to ptr), i64 $SIZE, i32 3, i32 1048610, i32 -1, i64 0)
        br label %next
      next:
        %entry.at = phi ptr [@functions, %entry], [%entry.after, %run]
        %function = load ptr, ptr %entry.at
        %all.run = icmp eq ptr %function, null
        br i1 %all.run, label %dump, label %run
      run:
        call ptr @memmove(ptr %mem, ptr @filler, i64 $SIZE)
        store volatile i8 0, ptr @lacks
        call void %function()
        call i64 @write(i32 1, ptr %mem, i64 $SIZE)
        call i64 @write(i32 1, ptr @lacks, i64 1)
        %entry.after = getelementptr ptr, ptr %entry.at, i64 1
        br label %next
      dump:
        %row = phi ptr [@variables, %next], [%row.after, %dump]
        %variable = load ptr, ptr %row
        %size.at = getelementptr ptr, ptr %row, i64 1
        %size = load i64, ptr %size.at
        call i64 @write(i32 1, ptr %variable, i64 %size)
        %row.after = getelementptr ptr, ptr %row, i64 2
        %all.written = icmp eq ptr %variable, null
        br i1 %all.written, label %done, label %dump
      done:
        ret i32 0
      }
      """;

  private final String lli;
  private final String opt;
  private final DataLayout layout;

  /** The routines that lli has asked for and this machine lacks. Each only notes its call. */
  private final Set<String> lacking = new TreeSet<>();

  LliRunner(String lli, String opt, DataLayout layout) {
    this.opt = opt;
    this.lli = lli;
    this.layout = layout;
  }

  /** Has {@code opt -O2} fold what it can first. */
  Run runFolded(IrProgram program) {
    return run(List.of(program), true).get(0);
  }

  /** Compiles each instruction as it stands. One function that stops lli costs only itself. */
  List<Run> run(List<IrProgram> programs) {
    return run(programs, false);
  }

  private List<Run> run(List<IrProgram> programs, boolean folds) {
    byte[] module = text(programs, folds);
    if (folds) {
      Subprocess.Result folded = Subprocess.run(List.of(opt, "-O2", LAYOUT, "-"), module, LIMIT);
      if (!folded.succeeded()) {
        return Collections.nCopies(programs.size(), Run.prevented("opt fails"));
      }
      module = folded.stdout();
    }
    Subprocess.Result result = lli(module);
    if (result.succeeded()) {
      return runs(programs, ByteBuffer.wrap(result.stdout()));
    }
    Matcher missing = MISSING.matcher(result.errors());
    if (missing.find() && lacking.addAll(List.of(missing.group(1).split(", ", -1)))) {
      return run(programs, folds);
    } else if (programs.size() == 1) {
      return List.of(
          Run.prevented(
              "lli fails: "
                  + result
                      .errors()
                      .lines()
                      .findFirst()
                      .filter(line -> !line.startsWith("PLEASE"))
                      .orElse("exit code " + result.exitCode())));
    }
    int culprit = culprit(programs, result);
    List<Run> runs = new ArrayList<>();
    int[] cuts =
        culprit < 0
            ? new int[] {0, programs.size() / 2, programs.size()}
            : new int[] {0, culprit, culprit + 1, programs.size()};
    for (int i = 1; i < cuts.length; i++) {
      if (cuts[i] > cuts[i - 1]) {
        runs.addAll(run(programs.subList(cuts[i - 1], cuts[i]), folds));
      }
    }
    return runs;
  }

  /** Throws {@link BenchmarkException} if lli cannot even run a module without functions. */
  void check() {
    Subprocess.Result result = lli(text(List.of(), false));
    if (!result.succeeded()) {
      throw new BenchmarkException(lli + " does not work: " + result.errors().strip());
    }
  }

  private Subprocess.Result lli(byte[] module) {
    return Subprocess.run(
        List.of(lli, "-regalloc=fast", "-optimize-regalloc=false", "-"), module, LIMIT);
  }

  /** The function that was being compiled or run, or -1. */
  private static int culprit(List<IrProgram> programs, Subprocess.Result result) {
    Matcher named = Pattern.compile("on function '@p(\\d+)_").matcher(result.errors());
    int finished = result.stdout().length / (ScratchMemory.SIZE + 1);
    return named.find()
        ? Integer.parseInt(named.group(1))
        : finished > 0 && finished < programs.size() ? finished : -1;
  }

  private static List<IrVariable> variablesOf(IrProgram program) {
    return program.module().symbols().values().stream()
        .filter(symbol -> symbol instanceof IrVariable variable && !variable.constant())
        .map(IrVariable.class::cast)
        .toList();
  }

  /** lli takes no notice of {@code -O0}, but of this attribute. */
  private static IrSymbol unoptimized(IrSymbol symbol) {
    if (!(symbol instanceof IrFunction function) || function.isDeclaration()) {
      return symbol;
    }
    IrCallAttributes old = function.attributes();
    return function.withAttributes(
        new IrCallAttributes(
            old.convention(),
            old.ofResult(),
            old.ofArguments(),
            Stream.of("nounwind", "noinline", "optnone").map(IrAttribute::of).toList()));
  }

  private byte[] text(List<IrProgram> programs, boolean folds) {
    StringBuilder functions = new StringBuilder();
    List<String> variables = new ArrayList<>();
    for (int i = 0; i < programs.size(); i++) {
      functions
          .append("ptr @")
          .append(JoinedModule.prefix(i))
          .append(programs.get(i).name())
          .append(", ");
      for (IrVariable variable : variablesOf(programs.get(i))) {
        variables.add(
            "{ptr, i64} {ptr @%s%s, i64 %d}, "
                .formatted(
                    JoinedModule.prefix(i), variable.name(), layout.storeSize(variable.type())));
      }
    }
    String driver =
        DRIVER
            .replace("$SIZE", Integer.toString(ScratchMemory.SIZE))
            .replace("$ADDRESS", Long.toString(ScratchMemory.ADDRESS))
            .replace("$FILLER", HexFormat.of().withPrefix("\\").formatHex(ScratchMemory.filler()))
            .replace("$FUNCTION_COUNT", Integer.toString(programs.size() + 1))
            .replace("$FUNCTIONS", functions)
            .replace("$VARIABLE_COUNT", Integer.toString(variables.size() + 1))
            .replace("$VARIABLES", String.join("", variables));
    IrModule module = JoinedModule.of(programs);
    String text =
        IrPrinter.print(
                folds
                    ? module
                    : IrModule.of(
                        module.symbols().values().stream().map(LliRunner::unoptimized).toList()))
            + driver
            + lacking.stream()
                .map(
                    "define void @%s() {\n  store volatile i8 1, ptr @lacks\n  ret void\n}\n"
                        ::formatted)
                .collect(Collectors.joining());
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private List<Run> runs(List<IrProgram> programs, ByteBuffer output) {
    List<Run> runs = new ArrayList<>();
    while (runs.size() < programs.size()) {
      runs.add(
          new Run(
              take(output, ScratchMemory.SIZE),
              new HashMap<>(),
              output.get() == 0 ? null : "this machine lacks a routine that lli calls"));
    }
    for (int i = 0; i < programs.size(); i++) {
      for (IrVariable variable : variablesOf(programs.get(i))) {
        runs.get(i)
            .variables()
            .put(variable.name(), take(output, (int) layout.storeSize(variable.type())));
      }
    }
    return runs;
  }

  private static byte[] take(ByteBuffer output, int count) {
    byte[] bytes = new byte[count];
    output.get(bytes);
    return bytes;
  }
}
