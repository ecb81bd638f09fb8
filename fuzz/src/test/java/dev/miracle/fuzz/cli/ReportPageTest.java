package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.report.ReportWriter;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.testing.PlantedFault;
import dev.miracle.oracle.process.ShellCommand;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The page as Chromium lays it out in a narrow window. */
@Timeout(300)
class ReportPageTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String MARKUP = "</pre><img src=x> & \"quotes\" | `code` " + "x".repeat(200);
  private static final String PROBE =
      """
      <script>
      const all = selector => [...document.querySelectorAll(selector)];
      const linked = document.getElementById(location.hash.slice(1));
      const shown = linked?.querySelector(".command")?.checkVisibility() ?? false;
      all("details").slice(0, 3).forEach(each => each.open = true);
      document.body.style.width = "360px";
      all(".map")[0]?.focus();
      const root = document.documentElement;
      root.textContent = encodeURIComponent(JSON.stringify({
        overflow: document.body.scrollWidth - document.body.clientWidth,
        top: all("header")[0].innerText,
        text: document.body.innerText,
        rows: all(".finding > summary").map(each => each.textContent),
        links: all(".finding > summary a").map(each => each.hash),
        shown,
        commands: all(".command code").map(each => each.textContent),
        focused: document.activeElement.className,
        headline: all("h1")[0].innerText,
        rulesOfParts: all(".parts td:nth-child(5)").map(each => each.textContent),
        cards: all(".finding").length,
        first: all(".finding")[0]?.innerText ?? "",
        lines: all("polyline").length,
        cells: all(".map td").filter(each => each.innerText).length,
        foreign: all("[src], link, iframe").length,
      }));
      </script>
      """;

  @TempDir Path folder;

  @Test
  void withoutFindings() throws IOException {
    JsonNode page = show(campaignWith(0));
    assertThat(page.get("headline").asText()).isEqualTo("No findings");
    assertThat(page.get("cards").asInt()).isZero();
    assertThat(page.get("lines").asInt()).isEqualTo(3);
    assertThat(page.get("cells").asInt()).isGreaterThan(50);
    assertThat(page.get("focused").asText()).isEqualTo("map");
    assertThat(page.get("top").asText()).contains("built-in selector", "aarch64", "rules");
  }

  @Test
  void aNightWithOldAndFixedFindingsOpensALinkIntoAFold() throws IOException {
    Path campaign = campaignWith(20);
    edit(
        campaign,
        summary -> {
          ArrayNode findings = (ArrayNode) summary.get("findings");
          ((ObjectNode) findings.get(0)).put("since", "2026-03-01T00:00:00Z");
          summary.putArray("fixed").add(findings.remove(1));
        });

    JsonNode page = show(campaign, "#finding-19");

    assertThat(page.get("headline").asText()).isEqualTo("18 new findings");
    assertThat(page.get("top").asText())
        .containsPattern("1\\s+still there")
        .containsPattern("1\\s+fixed");
    assertThat(page.get("links")).hasSize(20).doesNotHaveDuplicates();
    assertThat(page.get("rows"))
        .allMatch(row -> row.asText().matches(".*(miscompile|crash) from .*"));
    assertThat(page.get("shown").asBoolean()).isTrue();
  }

  @Test
  void theCommandsOfAMovedFolderWorkAsPasted() throws IOException {
    Path written = Shards.copy(1, folder.resolve("written"));
    edit(written, summary -> summary.put("untriaged", 3));
    Path moved = Files.move(written, folder.resolve("it's moved"));

    JsonNode page = show(moved);

    assertThat(page.get("top").asText()).contains("3 failures");
    Shell shell =
        new Shell(
            Shell.launcher(folder.resolve("bin/miracle")).getParent(),
            Map.of("PATH", folder.resolve("bin") + ":" + System.getenv("PATH")));
    assertThat(shell.run(page.get("commands").get(1).asText()).exits(1).out())
        .contains("it's moved");
    shell.run(page.get("commands").get(0).asText()).exits(1);
    assertThat(Shards.summary(moved).untriaged()).isZero();
  }

  @Test
  void aCampaignOnLlcShowsNoFigureOfTheBuiltInSelector() throws IOException {
    Path campaign = campaignWith(0);
    edit(
        campaign,
        summary -> {
          ObjectNode setup = summary.withObject("/setup").put("backend", "LLVM version 22.1.0");
          setup
              .putArray("backendArguments")
              .add("--llc")
              .add("llc-22")
              .add("--opt")
              .add("1")
              .add("--isel")
              .add("dag")
              .add("--llc-arg=-mattr=+lse");
          summary.withObject("/coverage").put("missing", "--coverage is off");
          summary
              .putObject("unsupported")
              .put("llc: unable to legalize instruction G_ADD (s128)", 2)
              .put("llc: unable to legalize instruction G_MUL (<2 x s7>)", 5);
          summary
              .putObject("inconclusive")
              .put("load depends on bits that are fixed but unknown", 1)
              .put("G_BRCOND depends on bits that are fixed but unknown", 1);
        });

    JsonNode page = show(campaign);

    assertThat(page.get("top").asText()).contains("22.1.0", "SelectionDAG", "-O1", "-mattr=+lse");
    assertThat(page.get("text").asText())
        .doesNotContainIgnoringCase("rules")
        .contains("1 reason")
        .doesNotContain("2 reasons");
    assertThat(campaign.resolve("summary.md")).content().doesNotContain("rules");
  }

  @Test
  void aRegressionFromIrIsShownInTheWordsOfIrAlsoInAMerge() throws IOException {
    Path campaign = folder.resolve("regression");
    Disk.write(
        campaign.resolve("pending/divide.ll"),
        """
        ; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s -o -
        define i32 @f(i32 %a, i32 %b) {
          %r = udiv i32 %a, %b
          ret i32 %r
        }
        """);
    Path llc = PlantedFault.named("udiv is sdiv").program(folder);
    Miracle.run(
            "fuzz",
            "--llc",
            llc,
            "--baseline",
            "llc-22",
            "--from",
            "ir",
            "--functions",
            1,
            "--seed",
            1,
            "--out",
            campaign)
        .exits(1);
    Path finding =
        campaign.resolve(Shards.summary(campaign).findings().get(0).casePath()).getParent();

    assertThat(finding.resolve("README.md"))
        .content()
        .contains(
            "%a=", "`optimized-ir`", "appeared between `llc-22` and", "show it without Miracle")
        .doesNotContainPattern("G_[A-Z]|\\b[wx]0=");
    assertThat(finding.resolve("trace.txt")).content().containsPattern("udiv i32 .*; ");
    JsonNode page = show(campaign);
    assertThat(page.get("top").asText())
        .contains("GlobalISel", "-O2", "--baseline llc-22", "No failure is left unsorted");
    assertThat(page.get("rows").get(0).asText())
        .contains("miscompile from optimized IR regression")
        .doesNotContain("LLVM version");
    assertThat(page.get("first").asText()).contains("Minimal IR", "udiv").doesNotContain("`");
    assertThat(page.get("text").asText()).doesNotContainIgnoringCase("rules");

    Path merged = folder.resolve("merged");
    Path builtIn = Shards.copy(1, folder.resolve("built-in"));
    Miracle.run("merge", campaign, builtIn, "--out", merged).exits(1);
    JsonNode joint = show(merged);
    assertThat(joint.get("top").asText()).contains("GlobalISel", "of the built-in rules");
    assertThat(joint.get("rows"))
        .anyMatch(row -> row.asText().matches(".*regression.*LLVM version.*"));
    assertThat(joint.get("rulesOfParts").toString()).matches("\\[\"\\d+ of \\d+\",\"\"]");
  }

  @Test
  void theSecondHalfOfARunTellsWhetherALongerOneWouldFindMore() throws IOException {
    Path campaign = campaignWith(0);
    Map<Integer, String> outlooks = Map.of(100_001, "is unlikely to", 120_000, "is likely to");
    for (Map.Entry<Integer, String> last : outlooks.entrySet()) {
      edit(
          campaign,
          summary -> {
            ArrayNode timeline = summary.putArray("timeline");
            List.of(100_000, last.getKey())
                .forEach(
                    blocks ->
                        timeline
                            .addObject()
                            .put("seconds", timeline.size())
                            .put("functions", 200 * timeline.size())
                            .put("rulesCovered", 0)
                            .put("blocks", blocks)
                            .put("findings", 0));
          });
      assertThat(campaign.resolve("index.html"))
          .content()
          .contains("longer run " + last.getValue());
    }
  }

  private static void edit(Path campaign, Consumer<ObjectNode> change) throws IOException {
    Path file = campaign.resolve("summary.json");
    ObjectNode summary = (ObjectNode) JSON.readTree(file.toFile());
    change.accept(summary);
    JSON.writeValue(file.toFile(), summary);
    ReportWriter.write(StoredCampaign.read(campaign));
  }

  @Test
  void with500FindingsWhoseTextLooksLikeMarkup() throws IOException {
    Path campaign = campaignWith(500);
    JsonNode page = show(campaign);
    assertThat(page.get("headline").asText()).isEqualTo("500 new findings");
    assertThat(page.get("cards").asInt()).isEqualTo(500);
    assertThat(page.get("first").asText())
        .contains("title " + MARKUP, "said " + MARKUP)
        .contains(
            "Expected",
            "Actual",
            "Minimal MIR",
            "Blame",
            "miracle replay " + campaign + "/findings/0/");
    assertThat(campaign.resolve("summary.md"))
        .content()
        .contains("\\<img src=x\\> \\& \"quotes\" \\| \\`code\\`", "The other 450");
  }

  /** A real campaign, with copies of its first finding in place of its own. */
  private Path campaignWith(int findings) throws IOException {
    Path campaign = Shards.copy(1, folder.resolve("campaign"));
    Path file = campaign.resolve("summary.json");
    ObjectNode summary = (ObjectNode) JSON.readTree(file.toFile());
    ObjectNode entry = (ObjectNode) summary.get("findings").get(0);
    Path model = campaign.resolve(entry.get("case").asText()).getParent();
    Files.writeString(model.resolve("crash.txt"), "said " + MARKUP);
    ArrayNode entries = summary.putArray("findings");
    for (int i = 0; i < findings; i++) {
      Path copy = campaign.resolve("findings/" + i);
      Files.createSymbolicLink(copy, model);
      String casePath = campaign.relativize(copy) + "/case.mir";
      entries.add(
          entry
              .deepCopy()
              .put("id", "finding-" + i)
              .put("case", casePath)
              .put("title", "title " + MARKUP));
    }
    JSON.writeValue(file.toFile(), summary);
    ReportWriter.write(StoredCampaign.read(campaign));
    return campaign;
  }

  private JsonNode show(Path campaign) throws IOException {
    return show(campaign, "");
  }

  private JsonNode show(Path campaign, String fragment) throws IOException {
    Tools.require("chromium");
    Disk.write(
        campaign.resolve("page.html"), Files.readString(campaign.resolve("index.html")) + PROBE);
    String chromium =
        """
        chromium --headless --disable-gpu --no-first-run --disable-background-networking \
          --disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' \
          $([ "$(id -u)" = 0 ] && echo --no-sandbox) --user-data-dir=profile \
          --window-size=500,800 --dump-dom \
        """;
    String dom =
        new Shell(folder)
            .run(
                chromium
                    + ShellCommand.of(List.of(campaign.resolve("page.html").toUri() + fragment)))
            .exits(0)
            .out();
    JsonNode page = JSON.readTree(URLDecoder.decode(dom.replaceAll("<[^>]*>", ""), "UTF-8"));
    assertThat(page.get("overflow").asInt()).isZero();
    assertThat(page.get("foreign").asInt()).isZero();
    return page;
  }
}
