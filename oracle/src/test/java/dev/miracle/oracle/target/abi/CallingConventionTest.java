package dev.miracle.oracle.target.abi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.Type;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallingConventionTest {
  private static String names(Optional<CallingConvention.Location> location) {
    return location.stream()
        .flatMap(it -> it.registers().stream())
        .map(PhysicalRegister::name)
        .collect(Collectors.joining(" "));
  }

  @Test
  void aScalarOfTwoWordsStartsAtAnEvenRegister() {
    CallingConvention convention = new CallingConvention(Target.ARM.machine());
    assertThat(names(convention.takeScalar(Type.S32, false))).isEqualTo("r0");
    assertThat(names(convention.takeScalar(Type.S64, false))).isEqualTo("r2 r3");
    assertThat(convention.takeScalar(Type.S32, false)).isEmpty();
  }

  @Test
  void bigEndianPutsTheHighWordFirst() {
    assertThat(names(new CallingConvention(Target.MVE_BE.machine()).takeScalar(Type.S64, false)))
        .isEqualTo("r1 r0");
  }

  @Test
  void aSingleFillsTheGapThatADoubleLeft() {
    CallingConvention convention = new CallingConvention(Target.ARM.machine());
    assertThat(
            Stream.of(Type.S32, Type.S64, Type.S16)
                .map(type -> names(convention.takeScalar(type, true))))
        .containsExactly("s0", "d1", "s1");
  }

  @Test
  void aVectorIsWidenedOrSplitUntilItFits() {
    CallingConvention convention = new CallingConvention(Target.AARCH64.machine());
    assertThat(names(convention.takeAny(Type.vector(4, Type.scalar(1)), false))).isEqualTo("d0");
    assertThat(names(convention.takeAny(Type.vector(8, Type.S32), false))).isEqualTo("q1 q2");
  }
}
