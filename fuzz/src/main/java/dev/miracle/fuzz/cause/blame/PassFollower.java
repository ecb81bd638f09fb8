package dev.miracle.fuzz.cause.blame;

import dev.miracle.fuzz.cause.blame.Blame.Ground;
import dev.miracle.fuzz.reduce.Failure;
import dev.miracle.oracle.backend.Pipeline;
import dev.miracle.oracle.interpreter.Outcome;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.MirProgram;
import dev.miracle.oracle.program.Program;
import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;
import dev.miracle.selector.mir.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Interprets the IR or the generic MIR after each pass, to find where a result goes wrong. */
final class PassFollower {
  private final Oracle oracle;
  private final Pipeline pipeline;
  private final Failure failure;
  private final Program source;
  private final List<String> suspects = new ArrayList<>();
  private Ground doubt = Ground.LATE;

  PassFollower(Oracle oracle, Pipeline pipeline, Failure failure) {
    this.oracle = oracle;
    this.pipeline = pipeline;
    this.failure = failure;
    source = PoisonFlags.named(failure.program());
  }

  Blame follow() {
    return outcome(failure.program())
        .flatMap(expected -> followIr(expected).or(() -> followMir(expected)))
        .orElseGet(
            () -> {
              suspects.addAll(List.of(pipeline.selection(source), Pipeline.EMISSION));
              return new Blame(suspects, doubt);
            });
  }

  private Optional<Outcome.Returned> outcome(Program program) {
    return Failure.interpreter(program)
        .map(each -> each.run(failure.input()))
        .filter(Outcome.Returned.class::isInstance)
        .map(Outcome.Returned.class::cast);
  }

  /** MIR that was lifted for the compiler returns its results in another way than it did. */
  private Optional<Blame> followIr(Outcome.Returned ofSource) {
    List<Pipeline.Dump> outer = pipeline.outerIrDumps(source);
    if (outer.size() < 2) {
      return Optional.empty();
    }
    Outcome.Returned expected =
        source instanceof IrProgram
            ? ofSource
            : readIr(outer.get(0)).flatMap(this::outcome).orElse(null);
    if (expected == null
        || agreement(expected, outer.get(outer.size() - 1)) == PassAgreement.RIGHT) {
      return Optional.empty();
    }
    for (Pipeline.Dump dump : pipeline.irDumps(source).stream().skip(1).toList()) {
      Optional<Blame> blame = note(dump.pass(), agreement(expected, dump));
      if (blame.isPresent()) {
        return blame;
      } else if (doubt == Ground.LESS_DEFINED) {
        // IR tells poison exactly, so no later pass has to confirm it.
        return Optional.of(new Blame(suspects, doubt));
      }
    }
    return Optional.empty();
  }

  private PassAgreement agreement(Outcome.Returned expected, Pipeline.Dump ir) {
    return readIr(ir)
        .filter(after -> !callsNewRoutine(after.module()))
        .map(after -> PassAgreement.of(expected, after, failure.input()))
        .orElse(PassAgreement.UNKNOWN);
  }

  /** A pass can call the run-time library, for which the interpreter would put in a stand-in. */
  private boolean callsNewRoutine(IrModule dump) {
    return dump.symbols().values().stream()
        .anyMatch(
            symbol ->
                symbol instanceof IrFunction function
                    && function.isDeclaration()
                    && !function.isIntrinsic()
                    && source instanceof IrProgram ir
                    && ir.module().function(function.name()).isEmpty());
  }

  private Optional<IrProgram> readIr(Pipeline.Dump dump) {
    try {
      IrModule module = IrParser.parse(dump.pass(), dump.text());
      IrSource read =
          source instanceof IrProgram ir
              ? ir.source().withModule(module)
              : new IrSource(module, null, failure.subject().target(), List.of());
      String name = source instanceof IrProgram ? source.name() : "f0";
      return module.function(name).map(unused -> new IrProgram(read, name));
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  private Optional<Blame> followMir(Outcome.Returned expected) {
    List<String> passes = pipeline.genericPasses(source);
    if (passes.isEmpty()) {
      return Optional.empty();
    }
    String last = passes.get(passes.size() - 1);
    Optional<MachineFunction> end = mirAfter(last);
    // What is right after the last pass needs no run of the compiler for each of the others.
    if (end.isPresent() && agreement(expected, end.get()) == PassAgreement.RIGHT) {
      return note(last, PassAgreement.RIGHT);
    }
    MachineFunction before = source instanceof MirProgram mir ? mir.function() : null;
    for (String pass : passes) {
      MachineFunction after = (pass.equals(last) ? end : mirAfter(pass)).orElse(null);
      PassAgreement agreement = after == null ? PassAgreement.UNKNOWN : agreement(expected, after);
      if (after != null && agreement == PassAgreement.LESS_DEFINED) {
        if (before != null && isCuredByFlags(pass, before, after)) {
          return Optional.of(new Blame(List.of(pass), Ground.FLAG));
        }
        agreement = agreement(expected, PoisonFlags.withoutAny(after));
      }
      before = after == null ? before : after;
      Optional<Blame> blame = note(pass, agreement);
      if (blame.isPresent()) {
        return blame;
      }
    }
    return Optional.empty();
  }

  private PassAgreement agreement(Outcome.Returned expected, MachineFunction dump) {
    return PassAgreement.of(expected, new MirProgram(dump), failure.input());
  }

  /** Present once a defined bit is wrong. */
  private Optional<Blame> note(String pass, PassAgreement agreement) {
    suspects.add(pass);
    if (agreement == PassAgreement.WRONG) {
      return Optional.of(new Blame(suspects, suspects.size() == 1 ? Ground.WRONG_BIT : doubt));
    } else if (agreement == PassAgreement.RIGHT) {
      suspects.clear();
      doubt = Ground.LATE;
    } else if (suspects.size() == 1) {
      doubt = agreement == PassAgreement.LESS_DEFINED ? Ground.LESS_DEFINED : Ground.UNCONFIRMED;
    }
    return Optional.empty();
  }

  private boolean isCuredByFlags(String pass, MachineFunction before, MachineFunction after) {
    Oracle rest =
        oracle.with(
            oracle
                .backend()
                .forProgram(source)
                .pipeline(failure.subject().target())
                .resumedAfter(pass));
    return PoisonFlags.withoutAdded(before, after)
        .filter(plain -> rest.judge(failure.subject().withFunction(plain)) instanceof Verdict.Pass)
        .isPresent();
  }

  /** Empty where the MIR cannot be read, or is not valid. */
  Optional<MachineFunction> mirAfter(String pass) {
    try {
      return pipeline.dumpAfter(pass, source).stream()
          .flatMap(
              text ->
                  MirParser.parse(pass, text, failure.subject().target().machine())
                      .entries()
                      .stream())
          .filter(entry -> source instanceof MirProgram || entry.name().equals(source.name()))
          .limit(1)
          .filter(MirFile.Parsed.class::isInstance)
          .map(entry -> ((MirFile.Parsed) entry).function())
          .filter(function -> Verifier.verify(function).isEmpty())
          .findFirst();
    } catch (InputException e) {
      return Optional.empty();
    }
  }
}
