package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.selector.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The archive as a user who is not root meets it, with no compiler on the PATH. */
class ReleaseIT {
  private static final List<String> PROGRAMS =
      List.of("sh", "dirname", "readlink", "setsid", "setpriv", "prlimit", "qemu-aarch64");

  @TempDir static Path folder;

  @BeforeAll
  static void unpack() throws IOException {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    for (String program : PROGRAMS) {
      // A link could lead into the home of the user who runs the tests.
      Files.copy(Path.of(Tools.require(program)), bin.resolve(program));
    }
    new Shell(folder, Map.of("ARCHIVE", System.getProperty("miracle.archive")))
        .run(
            """
            set -e
            mkdir 'an ärchive' work
            tar -xf "$ARCHIVE" -C 'an ärchive' --strip-components=1
            ln -s '../an ärchive/bin/miracle' bin/miracle
            ln -s 'an ärchive' release
            chmod 755 . bin 'an ärchive' && chmod 777 work
            """)
        .exits(0);
  }

  /** This one, and the others from 17 on that the system has. */
  static Set<Path> jdks() throws IOException {
    Set<Path> homes = new HashSet<>(Set.of(Path.of(System.getProperty("java.home")).toRealPath()));
    for (Path home : Disk.list(Path.of("/usr/lib/jvm"))) {
      if (Files.exists(home.resolve("bin/java"))
          && home.getFileName().toString().matches("[a-z-]+(1[7-9]|[2-9]\\d)\\b.*")) {
        homes.add(home.toRealPath());
      }
    }
    return homes;
  }

  private static Miracle miracle(Path jdk, String arguments) {
    String user =
        System.getProperty("user.name").equals("root")
            ? "setpriv --reuid=65534 --regid=65534 --clear-groups "
            : "";
    return new Shell(
            folder.resolve("work"),
            Map.of(
                "PATH",
                folder.resolve("bin").toString(),
                "JAVA_HOME",
                jdk.toString(),
                "MIRACLE_PLAN",
                ""))
        .run(user + "miracle " + arguments);
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void fuzzesWithOnlyJavaAndQemu(Path jdk) {
    Path out = folder.resolve("work").resolve(jdk.getFileName());
    Miracle run = miracle(jdk, "fuzz --seed 1 --functions 200 --out " + out.getFileName());
    assertThat(run.exits(0).err()).doesNotContainIgnoringCase("warning");
    assertThat(Shards.summary(out).verdicts().get("pass")).isGreaterThan(180);
    assertThat(Shards.summary(out).rules().covered()).isPositive();
    assertThat(out.resolve("index.html")).exists();
  }

  @Test
  void aJvmThatCannotStartIsABrokenEnvironment() {
    Miracle run = new Shell(folder).run("JAVA_TOOL_OPTIONS=-XX:+Misspelt bin/miracle --version");
    assertThat(run.exits(3).err()).contains("cannot start Miracle", "Misspelt");
  }

  @Test
  void bringsItsPlanAndCompletion() {
    Miracle list = miracle(Path.of(System.getProperty("java.home")), "nightly --list").exits(3);
    assertThat(list.out()).contains("aarch64-builtin");
    assertThat(list.err()).contains("cannot run llc-23").doesNotContain("Permission denied");
    String complete =
        "bash -c '. release/share/bash-completion/completions/miracle; COMP_LINE=\"miracle fuzz"
            + " --sha\"; COMP_WORDS=($COMP_LINE); COMP_CWORD=2; _complete_miracle; echo"
            + " $COMPREPLY'";
    assertThat(new Shell(folder).run(complete).out()).isEqualTo("--shard\n");
  }
}
