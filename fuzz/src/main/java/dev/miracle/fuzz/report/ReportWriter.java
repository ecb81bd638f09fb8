package dev.miracle.fuzz.report;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.store.StoredCampaign;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;

/** Writes {@code index.html} and {@code summary.md}, from nothing but the campaign's folder. */
public final class ReportWriter {
  /** The build turns {@code src/main/jte} into classes of this package. */
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(
          null,
          ContentType.Html,
          ReportWriter.class.getClassLoader(),
          ReportWriter.class.getPackageName());

  private ReportWriter() {}

  public static void write(StoredCampaign campaign) {
    StringOutput html = new StringOutput();
    TEMPLATES.render("page.jte", new PageModel(campaign), html);
    Disk.write(campaign.folder().resolve("index.html"), html.toString().strip() + "\n");
    Disk.write(campaign.folder().resolve("summary.md"), TextSummary.markdown(campaign));
  }
}
