package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.generator.Generator;
import dev.miracle.fuzz.generator.Repertoire;
import dev.miracle.fuzz.generator.Survey;
import dev.miracle.oracle.backend.BuiltInBackend;
import dev.miracle.oracle.backend.llc.LlcBackend;
import dev.miracle.oracle.judge.Case;
import dev.miracle.oracle.judge.Oracle;
import dev.miracle.oracle.judge.Verdict;
import dev.miracle.selector.Selector;
import dev.miracle.selector.rules.Rule;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/**
 * What a campaign finds out about its backend before any worker starts.
 *
 * @param leftOut what is not generated, as {@link Survey.Result#leftOut}
 * @param crashes those that the survey met
 */
record Briefing(
    Wire.Task task,
    Generator generator,
    Summary.Setup setup,
    List<Rule> rules,
    Map<String, List<String>> leftOut,
    Map<Case, Verdict> crashes) {
  static Briefing of(CampaignOptions options) {
    String qemu = Oracle.qemuVersion(options.platform());
    LlcBackend llc = options.backend() instanceof LlcBackend it ? it : null;
    LlcSurvey survey = llc == null ? null : new LlcSurvey(llc, options);
    List<String> ruleFiles = options.ruleFiles().stream().map(Path::toString).toList();
    Wire.Task task =
        new Wire.Task(
            options.platform(),
            ruleFiles,
            llc == null ? null : Wire.Llc.of(llc.options()),
            options.only(),
            survey == null ? Repertoire.EVERYTHING : survey.result().repertoire(),
            options.seeds().stream().map(Path::toString).toList(),
            options.budget().isBrief(options.jobs()),
            options.keepsFunctions());
    Summary.Setup setup =
        new Summary.Setup(
            options.platform().id(),
            options.backend().version(),
            options.backend().arguments(),
            qemu,
            options.seed(),
            options.jobs(),
            options.shard(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    Selector selector =
        options.backend() instanceof BuiltInBackend builtIn
            ? builtIn.selector(options.platform())
            : Selector.of(options.platform().machine(), List.of());

    return new Briefing(
        task,
        task.generator(selector.rules()),
        setup,
        selector.rules().rules(),
        survey == null ? Map.of() : survey.result().leftOut(),
        survey == null ? Map.of() : survey.crashes());
  }
}
