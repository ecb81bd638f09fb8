package dev.miracle.fuzz.cli;

import static dev.miracle.fuzz.cli.SampleCases.PASSES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher as a user meets it: in a fresh copy of the sources, through a symbolic link. */
class ScriptsTest {
  private static final String BUILDING = "miracle: building";
  private static final String NO_QEMU = "MIRACLE_QEMU_AARCH64=/absent/qemu";

  @TempDir static Path folder;
  private static Path checkout;
  private static List<Miracle> firstRuns;

  @BeforeAll
  static void startTwiceAtOnce() throws IOException {
    Tools.require("mvn");
    checkout = copy("a checkout");
    SampleCases.write(folder, "a case.mir", PASSES);
    Files.createSymbolicLink(folder.resolve("miracle"), checkout.resolve("scripts/miracle"));
    CompletableFuture<Miracle> other =
        CompletableFuture.supplyAsync(() -> shell("./miracle verify 'a case.mir'"));
    firstRuns = List.of(shell("./miracle verify 'a case.mir'"), other.join());
  }

  private static Path copy(String name) throws IOException {
    Path copy = Files.createDirectory(folder.resolve(name));
    String script =
        "cd .. && cp -r --parents .mvn pom.xml scripts corpus */pom.xml */src/main \"$0\"";
    Tools.output("", "sh", "-c", script, copy.toString());
    return copy;
  }

  private static Miracle shell(String line) {
    return new Shell(folder).run(line);
  }

  @Test
  void oneOfTwoStartsBuildsAndBothAnswer() {
    assertThat(firstRuns).allSatisfy(run -> assertThat(run.exits(0).out()).startsWith("1 valid"));
    assertThat(firstRuns).filteredOn(run -> run.err().contains(BUILDING)).hasSize(1);
    assertThat(firstRuns).allSatisfy(run -> assertThat(run.err()).doesNotContain("\033"));
  }

  @Test
  void aLaterStartIsSilent() {
    Miracle run = shell("./miracle replay 'a case.mir'").exits(0);
    assertThat(run.out()).startsWith("a case.mir:3: good: pass");
    assertThat(run.err()).isEmpty();
    assertThat(shell("./miracle --version").out()).matches("miracle \\d.*\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"JAVA_TOOL_OPTIONS=-XX:+Misspelt", "JDK_JAVA_OPTIONS=-Xmx1k", "ulimit -v 200000;"})
  void aJvmThatCannotStartIsABrokenEnvironment(String setting) {
    Miracle run = shell(setting + " ./miracle replay 'a case.mir'").exits(3);
    assertThat(run.err()).contains("cannot start Miracle");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void theUnpackedToolsComeBetweenTheUsersAndTheSystems() throws IOException {
    String line = "XDG_CACHE_HOME=.; PATH=%s; . './a checkout/scripts/tools.sh'; echo \"$PATH\"";
    assertThat(shell(line.formatted("/mine")).out()).isEqualTo("/mine\n");

    Path cache = Files.createDirectories(folder.resolve("unpacked/miracle/tools/bin"));
    String unpacked = line.replace("=.;", "='" + folder.resolve("unpacked") + "';");
    assertThat(shell(unpacked.formatted("/mine:/usr/bin:/bin")).out())
        .isEqualTo("/mine:" + cache + ":/usr/bin:/bin\n");
    assertThat(shell(unpacked.formatted("/usr/bin")).out()).isEqualTo(cache + ":/usr/bin\n");
    assertThat(shell(unpacked.formatted("/mine")).out()).isEqualTo("/mine:" + cache + "\n");
  }

  @Test
  void aFailedDownloadLeavesNoTools() throws IOException {
    Tools.require("apt-get");
    Path archive = Files.createDirectory(folder.resolve("empty-archive"));
    Path sources =
        Files.writeString(folder.resolve("sources.list"), "deb file:" + archive + " sid main\n");
    Files.writeString(
        folder.resolve("apt.conf"),
        "Dir::Etc::SourceList \"" + sources + "\"; Dir::Etc::SourceParts \"/dev/null\";\n");

    Miracle run =
        shell(
            "APT_CONFIG=$PWD/apt.conf XDG_CACHE_HOME=$PWD/cache 'a checkout/scripts/unpack-tools'");

    assertThat(run.exits(3).err()).contains("the download failed", "were not unpacked");
    assertThat(folder.resolve("cache/miracle/tools").toFile().list()).containsExactly("lock");
  }

  @Test
  void aMissingQemuStopsOnlyWhatRunsCode() {
    shell(NO_QEMU + " ./miracle select 'a case.mir'").exits(0);
    assertThat(shell(NO_QEMU + " ./miracle replay 'a case.mir'").exits(3).err())
        .contains("/absent/qemu");
    assertThat(shell(NO_QEMU + " ./miracle doctor --target aarch64").exits(3).out())
        .contains("broken  qemu");
  }

  @Test
  void doctorUsesEachTool() {
    Tools.require("llc-22");
    assertThat(shell("./miracle doctor").exits(0).out())
        .contains(
            "ok      qemu for aarch64",
            "ok      qemu for arm",
            "ok      qemu for thumb2",
            "ok      qemu for mve",
            "ok      qemu for aarch64-be",
            "ok      qemu for thumb1",
            "aarch64: fullfp16 bf16 dotprod i8mm lse",
            "ok      jazzer",
            "ok      clang",
            "ok      llc-22");
  }

  @Test
  void doctorNamesAnLlcThatCannotBeForked() throws IOException {
    Path tools = Files.createDirectory(folder.resolve("wrappers"));
    String text = "#!/bin/sh\nexec %s \"$@\"\n".formatted(Tools.require("llc-22"));
    assertThat(Files.writeString(tools.resolve("llc-40"), text).toFile().setExecutable(true))
        .isTrue();

    assertThat(shell("PATH=$PATH:'" + tools + "' ./miracle doctor --target aarch64").out().lines())
        .filteredOn(line -> line.contains("cannot be forked"))
        .singleElement(STRING)
        .contains("ok      llc-40");
  }

  @Test
  void changedSourcesAreBuiltAgainAndAFailedBuildExits3() throws IOException {
    Path changed = folder.resolve("changed");
    Tools.output("", "cp", "-r", checkout.toString(), changed.toString());
    assertThat(shell("changed/scripts/miracle --version").exits(0).err()).isEmpty();
    Files.writeString(changed.resolve("pom.xml"), "no XML");
    Miracle run = shell("changed/scripts/miracle --version").exits(3);
    assertThat(run.err()).contains(BUILDING, "the build failed");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void setupNamesThePackagesWhereThereIsNoApt() {
    Miracle run = shell("JAVA_HOME= PATH=/absent /bin/bash 'a checkout/scripts/setup'").exits(3);
    assertThat(run.err()).contains("maven clang lld qemu-user").doesNotContain("llvm-22");
  }
}
