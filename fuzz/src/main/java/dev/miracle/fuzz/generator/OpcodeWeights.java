package dev.miracle.fuzz.generator;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** How often each opcode is drawn. One that no family names is drawn too, with the least weight. */
final class OpcodeWeights {
  /** Opcodes that rules often match together. */
  private record Family(int weight, List<GenericOpcode> members) {
    Family(int weight, GenericOpcode... members) {
      this(weight, List.of(members));
    }
  }

  private static final List<Family> FAMILIES =
      List.of(
          new Family(9, G_ADD, G_SUB),
          new Family(4, G_ADD, G_SUB, G_MUL, G_SHL),
          new Family(6, G_AND, G_OR, G_XOR),
          new Family(5, G_SHL, G_LSHR, G_ASHR, G_AND, G_OR),
          new Family(2, G_SHL, G_LSHR, G_ASHR, G_SEXT_INREG, G_SBFX, G_UBFX),
          new Family(4, G_ZEXT, G_SEXT, G_TRUNC, G_SEXT_INREG),
          new Family(2, G_ZEXT, G_SEXT, G_ANYEXT, G_MUL, G_ADD),
          new Family(11, G_ICMP, G_SELECT),
          new Family(2, G_ICMP, G_AND, G_OR, G_XOR, G_SUB),
          new Family(2, G_SDIV, G_UDIV, G_SREM, G_UREM, G_MUL),
          new Family(1, G_ROTL, G_ROTR, G_FSHL, G_FSHR, G_BSWAP),
          new Family(1, G_SMIN, G_SMAX, G_UMIN, G_UMAX, G_ABS),
          new Family(1, G_UADDO, G_SADDO, G_USUBO, G_SSUBO, G_UMULO, G_SMULO),
          new Family(1, G_UADDE, G_SADDE, G_USUBE, G_SSUBE),
          new Family(1, G_ASSERT_ZEXT, G_ASSERT_SEXT, G_FREEZE),
          new Family(3, G_LOAD, G_ZEXTLOAD, G_SEXTLOAD, G_STORE),
          new Family(5, G_LOAD, G_STORE, G_FRAME_INDEX),
          new Family(10, G_STORE));

  private final GenericOpcode[] all;
  private final GenericOpcode[][] relatives = new GenericOpcode[GenericOpcode.values().length][];

  OpcodeWeights(Set<Domain> only) {
    List<GenericOpcode> weighted = new ArrayList<>();
    for (GenericOpcode opcode : GenericOpcode.values()) {
      if (only.contains(opcode.domain()) && Operations.FORMS.contains(opcode.form())) {
        List<GenericOpcode> related = new ArrayList<>(List.of(opcode));
        weighted.add(opcode);
        for (Family family : FAMILIES) {
          if (family.members().contains(opcode)) {
            weighted.addAll(Collections.nCopies(family.weight(), opcode));
            related.addAll(family.members());
          }
        }
        relatives[opcode.ordinal()] = related.toArray(GenericOpcode[]::new);
      }
    }
    all = weighted.toArray(GenericOpcode[]::new);
  }

  List<GenericOpcode> opcodes() {
    return Stream.of(all).distinct().toList();
  }

  GenericOpcode any(Choices choices) {
    return choices.oneOf(all);
  }

  GenericOpcode relativeOf(GenericOpcode opcode, Choices choices) {
    return choices.oneOf(relatives[opcode.ordinal()]);
  }
}
