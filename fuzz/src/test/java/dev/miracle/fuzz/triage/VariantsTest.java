package dev.miracle.fuzz.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.fuzz.cause.FailureSignature;
import dev.miracle.fuzz.cause.OpcodeShape;
import dev.miracle.fuzz.cause.blame.Blame;
import dev.miracle.fuzz.files.Disk;
import dev.miracle.oracle.judge.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariantsTest {
  @TempDir Path finding;

  private static FailureSignature of(String... opcodes) {
    Blame blame = new Blame(List.of("legalizer"), null, Blame.Ground.WRONG_BIT);
    OpcodeShape shape = new OpcodeShape(List.of(opcodes), List.of());
    return new FailureSignature(Verdict.Kind.MISCOMPILE, "", null, blame, shape);
  }

  @Test
  void keepsTheFirstCaseOfEachOtherShape() {
    Variants variants = new Variants(finding);

    variants.offer(of("G_SMIN"), of("G_SMAX"), "a sibling");
    variants.offer(of("G_SMIN"), of("G_SMIN", "G_XOR"), "first");
    variants.offer(of("G_SMIN"), of("G_SMAX", "G_XOR"), "second");

    assertThat(Variants.in(finding)).map(Files::readString).containsExactly("first");
  }

  @Test
  void aBetterCaseAndTheShownOneChangePlaces() {
    Variants variants = new Variants(finding);
    Disk.write(finding.resolve(FindingFolder.CASE), "shown");
    variants.offer(of("G_ADD"), of("G_SUB"), "large");

    variants.retire(of("G_ADD"), of("G_SUB"));

    assertThat(Variants.in(finding)).map(Files::readString).containsExactly("shown");
  }
}
