package dev.miracle.fuzz.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.Jazzer;
import com.code_intelligence.jazzer.sanitizers.Constants;
import dev.miracle.selector.testing.Tools;
import java.io.File;
import java.lang.reflect.Method;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fails when a new Jazzer keeps its counters in another way. */
class JazzerEdgeCountersTest {
  /** The one class that Jazzer instruments. */
  public static final class Instrumented {
    static int run(byte[] bytes) {
      return bytes.length > 3 ? 1 : 2;
    }
  }

  /** Jazzer's target: prints the covered edges before and after a reset. */
  public static final class Probe {
    public static void fuzzerTestOneInput(byte[] bytes) throws ReflectiveOperationException {
      Method covered =
          Class.forName("com.code_intelligence.jazzer.runtime.CoverageMap")
              .getMethod("getCoveredIds");
      Instrumented.run(bytes);
      System.out.println("before " + covered.invoke(null));
      new JazzerEdgeCounters().reset();
      System.out.println("after " + covered.invoke(null));
    }
  }

  @Test
  void aResetForgetsTheCoveredEdges(@TempDir Path folder) {
    String output =
        Tools.output(
            "",
            "env",
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Djava.io.tmpdir=" + folder,
            "-Djdk.attach.allowAttachSelf=true",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Jazzer.class.getName(),
            "--target_class=" + Probe.class.getName(),
            "--instrumentation_includes=" + Instrumented.class.getName(),
            "-runs=1",
            "--trace=cov",
            "--disabled_hooks=" + String.join(File.pathSeparator, Constants.SANITIZER_HOOK_NAMES),
            "--custom_hook_excludes=**");

    assertThat(output).containsPattern("before \\[\\d").contains("after []");
  }
}
