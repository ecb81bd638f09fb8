package dev.miracle.fuzz.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One small function for each way that a command can end. */
final class SampleCases {
  static final Path LLVM_BUGS = Path.of("../corpus/aarch64/llvm-bugs");

  static final String PASSES = "# input: w0=3 -> w0=0x60\n" + shift("good", "G_SHL %x, %n", 5);
  static final String BAD_EXPECTATION =
      "# input: w0=3 -> w0=0x61\n" + shift("wrong", "G_SHL %x, %n", 5);
  static final String INCONCLUSIVE = shift("poison", "G_SHL %x, %n", 32);
  static final String UNSUPPORTED =
      shift("exotic", "G_INTRINSIC intrinsic(@llvm.aarch64.crc32w), %x, %n", 5);
  static final String INVALID = shift("invalid", "G_ZEXT %x", 5);
  static final String MALFORMED = shift("malformed", "G_SHL %x, $w99", 5);

  private SampleCases() {}

  static Path write(Path folder, String name, String... functions) throws IOException {
    return Files.writeString(folder.resolve(name), String.join("", functions));
  }

  static String shift(String name, String operation, int amount) {
    return """
    ---
    name: %s
    tracksRegLiveness: true
    body: |
      bb.0:
        liveins: $w0
        %%x:_(s32) = COPY $w0
        %%n:_(s32) = G_CONSTANT i32 %d
        %%r:_(s32) = %s
        $w0 = COPY %%r(s32)
        RET_ReallyLR implicit $w0
    ...
    """
        .formatted(name, amount, operation);
  }
}
