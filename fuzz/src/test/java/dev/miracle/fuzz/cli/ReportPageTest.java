package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.report.ReportWriter;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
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
      all("details").slice(0, 3).forEach(each => each.open = true);
      const root = document.documentElement;
      root.textContent = encodeURIComponent(JSON.stringify({
        overflow: root.scrollWidth - root.clientWidth,
        headline: all("h1")[0].innerText,
        cards: all(".finding").length,
        first: all(".finding")[0]?.innerText ?? "",
        lines: all("polyline").length,
        cells: all(".map td[title]").length,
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
  }

  @Test
  void with500FindingsWhoseTextLooksLikeMarkup() throws IOException {
    Path campaign = campaignWith(500);
    JsonNode page = show(campaign);
    assertThat(page.get("headline").asText()).isEqualTo("500 new findings");
    assertThat(page.get("cards").asInt()).isEqualTo(500);
    assertThat(page.get("first").asText())
        .contains("title " + MARKUP, "said " + MARKUP)
        .contains("Expected", "Actual", "Minimal MIR", "Blame", "miracle replay findings/0/");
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
      entries.add(entry.deepCopy().put("case", casePath).put("title", "title " + MARKUP));
    }
    JSON.writeValue(file.toFile(), summary);
    ReportWriter.write(StoredCampaign.read(campaign));
    return campaign;
  }

  private JsonNode show(Path campaign) throws IOException {
    Tools.require("chromium");
    Disk.write(
        folder.resolve("page.html"), Files.readString(campaign.resolve("index.html")) + PROBE);
    String chromium =
        """
        chromium --headless --disable-gpu --no-first-run --disable-background-networking \
          --disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' \
          $([ "$(id -u)" = 0 ] && echo --no-sandbox) --user-data-dir=profile \
          --window-size=500,800 --dump-dom page.html
        """;
    String dom = new Shell(folder).run(chromium).exits(0).out();
    JsonNode page = JSON.readTree(URLDecoder.decode(dom.replaceAll("<[^>]*>", ""), "UTF-8"));
    assertThat(page.get("overflow").asInt()).isZero();
    assertThat(page.get("foreign").asInt()).isZero();
    return page;
  }
}
