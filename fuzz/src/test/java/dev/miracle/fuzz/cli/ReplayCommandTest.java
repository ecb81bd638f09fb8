package dev.miracle.fuzz.cli;

import static dev.miracle.fuzz.cli.SampleCases.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Element;

class ReplayCommandTest {
  private static final String IR =
      """
      define i32 @twice(i32 %x) {
        %r = add i32 %x, %x
        ret i32 %r
      }
      """;

  @TempDir Path folder;

  static List<JsonNode> objects(Miracle run) throws IOException {
    return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(run.out()).readAll();
  }

  static Stream<Arguments> exitCodes() {
    return Stream.of(
        arguments(PASSES, 0, 0),
        arguments(PASSES + INCONCLUSIVE, 0, 1),
        arguments(PASSES + UNSUPPORTED, 0, 1),
        arguments(PASSES + INVALID, 2, 1),
        arguments(PASSES + MALFORMED, 2, 2),
        arguments(BAD_EXPECTATION + INVALID + MALFORMED, 1, 1),
        arguments(INCONCLUSIVE + UNSUPPORTED, 3, 1),
        arguments("# RUN: llc -mtriple=riscv64\n" + PASSES, 3, 1),
        arguments("", 2, 2));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource
  void exitCodes(String text, int plain, int strict) throws IOException {
    Path file = write(folder, "a.mir", text);
    Miracle.run("replay", file).exits(plain);
    Miracle.run("replay", file, "--strict").exits(strict);
  }

  @Test
  void nonResultsAreCountedEvenAtZero() throws IOException {
    assertThat(Miracle.run("replay", write(folder, "a.mir", PASSES)).out())
        .contains("a.mir:3: good: pass")
        .endsWith("1 pass, 0 unsupported, 0 inconclusive, 0 invalid\n");
  }

  @Test
  void theReportNeverReplacesACase() throws IOException {
    Path file = write(folder, "a.mir", PASSES);
    Miracle.run("replay", "--junit", file, folder).exits(2);
    assertThat(file).content().contains("name: good");
  }

  @Test
  void anEmptyFolderIsNoSuccess() {
    assertThat(Miracle.run("replay", folder).exits(3).err()).contains("no function was executed");
  }

  @Test
  void anEmptyFolderBesideCasesIsBadInput() throws IOException {
    Path empty = Files.createDirectory(folder.resolve("empty"));
    write(empty, "notes.txt", "no case");
    Path file = write(folder, "a.mir", PASSES);

    assertThat(Miracle.run("replay", file, empty).exits(2).err())
        .contains(empty + ": there are no cases here");
    Miracle.run("verify", file, empty).exits(2);
    Miracle.run("replay", folder).exits(0);
  }

  @Test
  void badFilesHideNothingAndResultsKeepTheirOrder() throws IOException {
    write(folder, "a.mir", "\0\1");
    write(folder, "b.mir", UNSUPPORTED, MALFORMED, PASSES);
    write(Files.createDirectory(folder.resolve("c")), "d.mir", INVALID, BAD_EXPECTATION);
    write(folder, "notes.txt", "no case");
    Miracle run = Miracle.run("replay", "--json", "absent.mir", folder).exits(1);
    assertThat(objects(run))
        .allSatisfy(
            o -> assertThat(o.fieldNames()).toIterable().contains("file", "function", "detail"))
        .extracting(o -> o.get("function").asText() + " " + o.get("verdict").asText())
        .containsExactly(
            " invalid",
            " invalid",
            "exotic unsupported",
            "malformed invalid",
            "good pass",
            "invalid invalid",
            "wrong bad-expectation");
    assertThat(run.err()).contains("absent.mir: cannot be read: no such file", "b.mir:21:");
  }

  @Test
  void junitXmlKeepsTextAsText() throws Exception {
    String name = "<a>&\"]]>\u0001.mir";
    Path file = write(folder, name, PASSES, BAD_EXPECTATION, INCONCLUSIVE, INVALID);
    Path report = folder.resolve("new/report.xml");
    Miracle.run("replay", file, "--junit", report).exits(1);
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(report.toFile())
            .getDocumentElement();
    assertThat(Stream.of("tests", "failures", "skipped", "errors").map(suite::getAttribute))
        .containsExactly("4", "1", "1", "1");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
        .contains(name.replace('\u0001', '\uFFFD'), "wrong: bad-expectation");
  }

  @Test
  void aKnownFailureKeepsItsVerdictButNotItsExitCode() throws IOException {
    String llc = Tools.require("llc-14");
    Path bug = Files.copy(LLVM_BUGS.resolve("umulo-sub-imm.mir"), folder.resolve("bug.mir"));
    Path known =
        write(folder, "known.yaml", "- {case: bug.mir, versions: '14', link: 'about:blank'}\n");
    Miracle.run("replay", bug, "--llc", llc).exits(1);
    Miracle run = Miracle.run("replay", bug, "--llc", llc, "--known", known, "--json").exits(0);
    assertThat(objects(run).get(0).toString()).contains("\"miscompile\"", "\"known\":true");
    Miracle cured = Miracle.run("replay", bug, "--llc", llc, "--opt", 0, "--known", known);
    assertThat(cured.exits(0).err()).contains("a known bug now passes");
  }

  @Test
  void irAndItsDumpsRunWithAndWithoutAnLlc() throws IOException {
    String llc = Tools.require("llc-22");
    Path ir = write(folder, "a.ll", IR);
    assertThat(Miracle.run("replay", ir).exits(0).out()).contains("twice: pass");
    assertThat(Miracle.run("replay", folder, "--llc", llc).exits(0).out()).contains("twice: pass");
    String dump =
        Tools.output(IR, "llc-22", "-mtriple=aarch64", "-global-isel", "-stop-after=legalizer");
    assertThat(Miracle.run("replay", write(folder, "b.mir", dump)).exits(0).out())
        .contains("twice: pass");
  }

  @Test
  void eachConfigurationOfIrHasItsOwnRowAndTest() throws IOException {
    Path ir =
        write(
            folder,
            "a.ll",
            "; RUN: llc -mtriple=aarch64 -O0 %s\n; RUN: llc -mtriple=x86_64 %s\n" + IR);
    Path junit = folder.resolve("junit.xml");
    Miracle run =
        Miracle.run("replay", ir, "--llc", Tools.require("llc-22"), "--json", "--junit", junit)
            .exits(0);
    assertThat(objects(run))
        .extracting(row -> row.get("config").asText() + ": " + row.get("verdict").asText())
        .containsExactly("-mtriple=aarch64 -O0: pass", "-mtriple=x86_64: unsupported");
    assertThat(junit).content().contains("twice [-mtriple=aarch64 -O0]", "twice [-mtriple=x86_64]");
  }

  @Test
  void everyCommandThatReadsCasesTakesC() throws IOException {
    Path c = write(folder, "a.c", "int scaled(int n) { return n << BY; }\n");
    String clang = "--clang=" + Tools.require("clang-22");
    assertThat(Miracle.run("replay", folder, clang, "--clang-arg", "-DBY=2").exits(0).out())
        .contains("a.c:1: scaled: pass");
    assertThat(
            Miracle.run("interpret", c, clang, "--clang-arg=-DBY=2", "--input", "%n=3", "--trace")
                .exits(0)
                .out())
        .contains("shl i32 %n, 2  ; 0xc", "scaled: %n=0x3 -> ret=0xc");
    assertThat(
            Miracle.run("select", c, clang, "--clang-arg=-DBY=2", "--emit", "asm").exits(0).out())
        .contains("scaled:");
    assertThat(Miracle.run("verify", c, clang).exits(2).err())
        .contains("a.c:1:33: use of undeclared identifier 'BY'");
  }

  @Test
  void aMissingLlcIsABrokenEnvironment() throws IOException {
    Miracle run = Miracle.run("replay", write(folder, "a.mir", PASSES), "--llc", "/absent/llc");
    assertThat(run.exits(3).err()).contains("/absent/llc");
  }
}
