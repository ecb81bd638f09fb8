package dev.miracle.fuzz.replay;

import dev.miracle.oracle.judge.Verdict;
import java.io.ByteArrayOutputStream;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results as JUnit XML. A test is red exactly when its result makes the replay's exit code so. */
public final class JUnitReport {
  private static final String PASSED = "";
  private static final String FAILURE = "failure";
  private static final String ERROR = "error";
  private static final String SKIPPED = "skipped";

  /** No escape lets XML 1.0 hold these. */
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  private final XMLStreamWriter xml;
  private final boolean strict;

  private JUnitReport(XMLStreamWriter xml, boolean strict) {
    this.xml = xml;
    this.strict = strict;
  }

  public static byte[] format(ReplayCounts counts, boolean strict) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
      new JUnitReport(xml, strict).suite(counts);
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException("writing to memory cannot fail", e);
    }
    return bytes.toByteArray();
  }

  private void suite(ReplayCounts counts) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeCharacters("\n");
    xml.writeStartElement("testsuite");
    attribute("name", "miracle replay");
    attribute("tests", counts.results().size());
    attribute("failures", counts.count(result -> status(result).equals(FAILURE)));
    attribute("errors", counts.count(result -> status(result).equals(ERROR)));
    attribute("skipped", counts.count(result -> status(result).equals(SKIPPED)));
    for (Result result : counts.results()) {
      xml.writeCharacters("\n  ");
      test(result);
    }
    xml.writeCharacters("\n");
    xml.writeEndDocument();
    xml.writeCharacters("\n");
  }

  private void test(Result result) throws XMLStreamException {
    xml.writeStartElement("testcase");
    attribute("classname", result.file());
    attribute(
        "name",
        (result.function().isEmpty() ? result.file() : result.function()) + result.configSuffix());
    String status = status(result);
    if (!status.equals(PASSED)) {
      Verdict verdict = result.verdict();
      xml.writeStartElement(status);
      if (!status.equals(SKIPPED)) {
        attribute("type", verdict.kind().label());
      }
      attribute("message", verdict.kind().label() + ": " + verdict.detail());
      String log = verdict instanceof Verdict.Crash crash ? "\n" + crash.log() : "";
      xml.writeCharacters(legal(result + log));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private String status(Result result) {
    if (ReplayCounts.fails(result, strict)) {
      return FAILURE;
    }
    if (result.verdict() instanceof Verdict.OwnFault) {
      return ERROR;
    }
    return switch (result.verdict().kind()) {
      case PASS -> PASSED;
      case INVALID -> ERROR;
      default -> SKIPPED;
    };
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, legal(value.toString()));
  }

  private static String legal(String text) {
    return NOT_XML.matcher(text).replaceAll("\uFFFD");
  }
}
