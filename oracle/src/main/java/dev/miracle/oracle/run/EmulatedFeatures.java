package dev.miracle.oracle.run;

import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.InputLine;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.emit.MachineCode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Asks QEMU's widest processor which extensions it has, by running an instruction of each. */
public final class EmulatedFeatures {
  private record Sample(String feature, int instruction) {}

  private record Samples(int returns, String input, List<Sample> all) {}

  private static final Map<Target, Samples> SAMPLES =
      Map.of(
          Target.AARCH64,
              new Samples(
                  0xd65f_03c0,
                  "x1=mem x2=0",
                  List.of(
                      new Sample("fullfp16", 0x1ee0_2800) /* fadd */,
                      new Sample("bf16", 0x1e63_4000) /* bfcvt */,
                      new Sample("dotprod", 0x6e80_9400) /* udot */,
                      new Sample("i8mm", 0x6e80_a400) /* ummla */,
                      new Sample("lse", 0xf83f_0020) /* ldadd */,
                      new Sample("lse128", 0x1923_3022) /* ldsetp */,
                      new Sample("rcpc", 0xf8bf_c020) /* ldapr */,
                      new Sample("rcpc3", 0xd943_1822) /* ldiapp */,
                      new Sample("pauth", 0xdac1_43e0) /* xpaci */,
                      new Sample("cssc", 0xdac0_1c00) /* cnt */,
                      new Sample("mops", 0x19df_0441) /* setp */,
                      new Sample("sve", 0x04bf_5020) /* rdvl */,
                      new Sample("sve2", 0x0420_3c00) /* bsl */,
                      new Sample("sve2p1", 0x4402_c020) /* sclamp */,
                      new Sample("faminmax", 0x4ea0_dc00) /* famax */,
                      new Sample("cmpbr", 0xf5c0_0020) /* cbeq */)),
          Target.ARM,
              new Samples(
                  0xe12f_ff1e,
                  "",
                  List.of(
                      new Sample("neon", 0xf220_0800) /* vadd.i32 */,
                      new Sample("fp-armv8", 0xeeb6_0ac0) /* vrintz.f32 */,
                      new Sample("crc", 0xe140_0040) /* crc32w */,
                      new Sample("fullfp16", 0xee30_0900) /* vadd.f16 */,
                      new Sample("dotprod", 0xfc20_0d10) /* vudot.u8 */,
                      new Sample("bf16", 0xeeb3_0940) /* vcvtb.bf16.f32 */,
                      new Sample("i8mm", 0xfc20_0c50) /* vummla.u8 */)));

  private EmulatedFeatures() {}

  /** LLVM's names for the extensions of {@code aarch64} or {@code arm}, by whether they run. */
  public static Map<Boolean, List<String>> of(Target target) {
    Samples samples = Objects.requireNonNull(SAMPLES.get(target));
    try (Emulator emulator = new Emulator(InstalledGuests.widest(target))) {
      return samples.all.stream()
          .collect(
              Collectors.partitioningBy(
                  sample ->
                      emulator.run(target, List.of(job(target, samples, sample))).get(0).get(0)
                          instanceof CallResult.Returned,
                  Collectors.mapping(Sample::feature, Collectors.toList())));
    }
  }

  private static GuestJob job(Target target, Samples samples, Sample sample) {
    ByteBuffer code = ByteBuffer.allocate(2 * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    code.putInt(sample.instruction).putInt(samples.returns);
    Input input = InputLine.parse(samples.input, target.machine(), sample.feature, 1, 1).input();
    return new GuestJob(
        new MachineCode(code.array(), List.of()),
        List.of(input),
        List.of(),
        EntryConvention.PLAIN,
        () -> Duration.ofSeconds(1));
  }
}
