package dev.miracle.fuzz.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.target.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TargetAsJsonTest {
  @Test
  void anyTargetReachesAWorkerUnchanged() throws IOException {
    List<Target> targets = new ArrayList<>(Target.PRESETS);
    targets.add(
        Target.configured("armv7-eabi", "cortex-a9", List.of("-neon"), "hard")
            .withVectorBits(512)
            .withAlsoImplied(Map.of("armv7-a", List.of("neon"))));
    for (Target target : targets) {
      assertThat(WorkerProtocol.decode(WorkerProtocol.encode(target), Target.class))
          .isEqualTo(target);
    }
  }
}
