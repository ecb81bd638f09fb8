package dev.miracle.selector.mir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** LLVM's names are regular enough to show a row that forgets a fact. */
class GenericOpcodeTest {
  private static Set<GenericOpcode> matching(String name) {
    return GenericOpcode.where(opcode -> opcode.name().matches(name));
  }

  private static Set<GenericOpcode> with(OpcodeFact fact) {
    return GenericOpcode.where(opcode -> opcode.has(fact));
  }

  @Test
  void signedAndUnsignedFormsDifferInNoOtherFact() {
    int pairs = 0;
    for (GenericOpcode unsigned : matching(".*(_U|ZEXT|TOUI).*")) {
      String name =
          unsigned.name().replaceFirst("_U", "_S").replace("ZEXT", "SEXT").replace("TOUI", "TOSI");
      GenericOpcode signed = GenericOpcode.named(name);
      if (signed == null || signed == unsigned || unsigned.name().startsWith("G_TRUNC")) {
        continue;
      }
      pairs++;
      assertThat(List.of(signed.has(OpcodeFact.SIGNED), unsigned.has(OpcodeFact.SIGNED)))
          .as(name)
          .containsExactly(true, false);
      for (OpcodeFact fact : OpcodeFact.values()) {
        assertThat(fact == OpcodeFact.SIGNED || signed.has(fact) == unsigned.has(fact))
            .as("%s of %s", fact, name)
            .isTrue();
      }
    }
    assertThat(pairs).isPositive();
  }

  @Test
  void factsAgreeWithNames() {
    assertThat(with(OpcodeFact.EXTENDING_LOAD)).isEqualTo(matching(".*[SZ]EXTLOAD"));
    assertThat(with(OpcodeFact.MINIMUM)).isEqualTo(matching(".*MIN.*"));
    assertThat(with(OpcodeFact.MAXIMUM)).isEqualTo(matching(".*MAX.*"));
    assertThat(with(OpcodeFact.DIVIDES)).isEqualTo(matching("G_[SU](DIV|REM).*"));
    assertThat(with(OpcodeFact.STRICT)).isEqualTo(matching("G_STRICT_.*"));
    assertThat(GenericOpcode.where(GenericOpcode::isIndexed)).isEqualTo(matching("G_INDEXED_.*"));
    assertThat(GenericOpcode.where(GenericOpcode::isMasked)).isEqualTo(matching(".*MASKED.*"));
  }

  @Test
  void indexedStrictAndReducingOpcodesNameTheirBase() {
    for (GenericOpcode opcode : matching("G_(INDEXED|STRICT|VECREDUCE)_.*")) {
      assertThat(opcode.base().name())
          .startsWith(opcode.name().replaceFirst("INDEXED_|STRICT_|VECREDUCE_(SEQ_)?", ""));
    }
  }

  /** The ids of stored findings are made from these names. */
  @Test
  void familiesKeepTheirNames() {
    Pattern variant =
        Pattern.compile(
            "[SZ]EXT(?=LOAD)|(?<=ASSERT_)[SZ]|(?<=G_)[LA](?=SHR)|_ZERO_UNDEF|_WITH_SUCCESS"
                + "|VECREDUCE_(?=FM[IA][NX])|(?<=FM)(IN|AX).*|(?<=G_[SU]M)(IN|AX)"
                + "|(?<=G_)[SU](?=DIVREM|ITOFP)|(?<=G_ABD|G_FPTO)[SU]|(?<=G_FSH|G_ROT)[LR]");
    for (GenericOpcode opcode : GenericOpcode.values()) {
      assertThat(opcode.family()).isEqualTo(variant.matcher(opcode.name()).replaceAll(""));
    }
  }
}
