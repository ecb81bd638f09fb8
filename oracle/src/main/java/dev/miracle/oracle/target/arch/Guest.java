package dev.miracle.oracle.target.arch;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The program that calls the code under test, and the QEMU that runs it.
 *
 * @param image its name in guest/build.sh
 * @param qemu the usual name of the QEMU program
 * @param arguments what stands between QEMU and the guest's path; may hold {@link #VECTOR_BYTES}
 * @param tick the period of its timer, as the image sets it
 * @param lack what to say of a QEMU that does not run it; null if every QEMU has to
 */
public record Guest(
    String image, String qemu, List<String> arguments, Duration tick, @Nullable String lack) {
  /** No timer has a longer period. */
  public static final Duration LINUX_TICK = Duration.ofMillis(20);

  /** Stands for the length of a vector register. */
  public static final String VECTOR_BYTES = "{vector-bytes}";

  public Guest {
    arguments = List.copyOf(arguments);
  }

  /** A Linux program for QEMU's user mode. The processor is a value of {@code -cpu}. */
  public static Guest onLinux(String image, String qemu, String cpu) {
    return new Guest(image, qemu, List.of("-cpu", cpu), LINUX_TICK, null);
  }

  public Guest orElse(String otherLack) {
    return new Guest(image, qemu, arguments, tick, otherLack);
  }

  public Guest withVectorBits(int bits) {
    String bytes = Integer.toString(bits / Byte.SIZE);
    return new Guest(
        image,
        qemu,
        arguments.stream().map(it -> it.replace(VECTOR_BYTES, bytes)).toList(),
        tick,
        lack);
  }
}
