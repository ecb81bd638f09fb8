package dev.miracle.fuzz.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TargetAsJsonTest {
  @Test
  void anyTargetReachesAWorkerUnchanged() throws IOException {
    List<Target> targets = new ArrayList<>(Target.PRESETS);
    targets.add(
        new Target(
            "sve",
            "aarch64",
            "aarch64-linux-gnu",
            "a64fx",
            List.of("+sve"),
            512,
            Target.AARCH64.guest(),
            false));
    for (Target target : targets) {
      assertThat(WorkerProtocol.decode(WorkerProtocol.encode(target), Target.class))
          .isEqualTo(target);
    }
  }
}
