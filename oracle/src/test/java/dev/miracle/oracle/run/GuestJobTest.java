package dev.miracle.oracle.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.selector.emit.MachineCode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuestJobTest {
  @Test
  void aPartOfInputsThatStateEachByteOfMemoryFitsTheGuest() {
    Input full = new Input(List.of(), Collections.nCopies(1024, new MemoryPatch(0, 1, 7)));
    GuestJob job =
        new GuestJob(
            new MachineCode(new byte[4], List.of()),
            Collections.nCopies(1000, full),
            List.of(),
            EntryConvention.PLAIN,
            () -> Duration.ZERO);

    assertThat(job.part(0).inputs()).hasSize(256);
    assertThat(job.part(768).inputs()).hasSize(232);
  }
}
