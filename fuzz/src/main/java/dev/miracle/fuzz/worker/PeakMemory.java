package dev.miracle.fuzz.worker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The most resident memory that processes have had, as Linux records it. */
public final class PeakMemory {
  private PeakMemory() {}

  /** With that of the children which it has now, such as its QEMU. */
  static long ofFamilyMib(ProcessHandle process) {
    return Stream.concat(Stream.of(process), process.descendants())
        .mapToLong(PeakMemory::ofMib)
        .sum();
  }

  /** 0 for a process that has ended. */
  public static long ofMib(ProcessHandle process) {
    try {
      return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }
}
