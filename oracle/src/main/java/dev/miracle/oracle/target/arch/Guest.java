package dev.miracle.oracle.target.arch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The program that calls the code under test, and the QEMU that runs it. Arguments stand between
 * the QEMU program and the guest's path, and may hold {@link #VECTOR_BYTES}.
 *
 * @param image its name in guest/build.sh
 * @param qemu the usual name of the QEMU program
 * @param plainCpu the arguments for a processor with next to nothing beyond the target's own
 *     instructions
 * @param widestCpu those for one with all that QEMU emulates
 * @param obstacle why no QEMU runs it, if that is so
 */
public record Guest(
    String image,
    String qemu,
    List<String> plainCpu,
    List<String> widestCpu,
    @Nullable String obstacle) {
  /** Stands for the length of a vector register. */
  public static final String VECTOR_BYTES = "{vector-bytes}";

  public Guest {
    plainCpu = List.copyOf(plainCpu);
    widestCpu = List.copyOf(widestCpu);
  }

  /** A Linux program for QEMU's user mode. The processors are values of {@code -cpu}. */
  public static Guest onLinux(String image, String qemu, String plainCpu, String widestCpu) {
    return new Guest(image, qemu, List.of("-cpu", plainCpu), List.of("-cpu", widestCpu), null);
  }
}
