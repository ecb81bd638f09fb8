package dev.miracle.oracle.backend;

import dev.miracle.selector.emit.MachineCode;
import java.time.Duration;

/** What a backend made of one function. */
public sealed interface Compilation {
  record Code(MachineCode code) implements Compilation {}

  /** The backend declined in an orderly way. */
  record Unsupported(String reason) implements Compilation {}

  /**
   * The backend died in {@code pass}. The {@code signature} is one line that is alike for all
   * functions that meet the same fault; the {@code log} is everything that the backend said.
   */
  record Crash(String pass, String signature, String log) implements Compilation {}

  /** The backend went past its limit of time or memory. */
  record Hang(String pass, String limit) implements Compilation {
    public static Hang after(String pass, Duration cpuTime) {
      return new Hang(pass, "no end within " + Math.max(1, cpuTime.toSeconds()) + " s");
    }
  }
}
