package dev.miracle.fuzz.generate;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Domain;
import dev.miracle.selector.mir.GenericOpcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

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
          new Family(10, G_STORE),
          new Family(8, G_FADD, G_FSUB, G_FMUL, G_FNEG),
          new Family(4, G_FMA, G_FNEG, G_FMUL, G_FDIV),
          new Family(3, G_FABS, G_FSUB, G_FSQRT, G_FCOPYSIGN),
          new Family(4, G_FPEXT, G_FPTRUNC, G_FCMP),
          new Family(3, G_SITOFP, G_UITOFP, G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT, G_FPTOUI_SAT),
          new Family(1, G_FPTOSI, G_FPTOUI, G_FCEIL, G_FFLOOR, G_INTRINSIC_ROUND, G_FMUL),
          new Family(1, G_FMINNUM, G_FMAXNUM, G_FMINIMUM, G_FMAXIMUM, G_IS_FPCLASS),
          new Family(1, G_FMINIMUMNUM, G_FMAXIMUMNUM, G_FMINNUM_IEEE, G_FMAXNUM_IEEE),
          new Family(6, G_FCMP),
          new Family(5, G_BUILD_VECTOR, G_EXTRACT_VECTOR_ELT, G_INSERT_VECTOR_ELT),
          new Family(3, G_CONCAT_VECTORS, G_SHUFFLE_VECTOR),
          new Family(14, G_SHUFFLE_VECTOR),
          new Family(2, G_VECREDUCE_ADD),
          new Family(30, G_MASKED_LOAD, G_MASKED_STORE),
          new Family(2, G_ATOMIC_CMPXCHG, G_ATOMIC_CMPXCHG_WITH_SUCCESS, G_FENCE),
          new Family(12, G_GLOBAL_VALUE),
          new Family(3, G_BRJT, G_DYN_STACKALLOC),
          new Family(2, G_MEMCPY, G_MEMMOVE, G_MEMSET));

  final TargetProfile habits;

  private final Domain[] classes;
  private final Map<Domain, GenericOpcode[]> byDomain = new EnumMap<>(Domain.class);
  private final Map<Domain, List<GenericOpcode>> distinct = new EnumMap<>(Domain.class);
  private final List<GenericOpcode> drawn = new ArrayList<>();
  private final GenericOpcode[][] relatives = new GenericOpcode[GenericOpcode.values().length][];

  OpcodeWeights(GeneratorConfig config) {
    habits = TargetProfile.of(config.machine());
    Set<Domain> only = config.only();
    classes =
        only.stream()
            .sorted()
            .flatMap(domain -> Collections.nCopies(habits.weightOf(domain), domain).stream())
            .toArray(Domain[]::new);
    List<GenericOpcode> weighted = new ArrayList<>();
    for (GenericOpcode opcode : GenericOpcode.values()) {
      if (isDrawn(opcode, only)) {
        drawn.add(opcode);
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
    for (Domain domain : Domain.values()) {
      distinct.put(domain, drawn.stream().filter(opcode -> classOf(opcode) == domain).toList());
      byDomain.put(
          domain,
          weighted.stream()
              .filter(opcode -> classOf(opcode) == domain)
              .toArray(GenericOpcode[]::new));
    }
  }

  private boolean isDrawn(GenericOpcode opcode, Set<Domain> only) {
    Domain domain = classOf(opcode);
    boolean masked = opcode == G_MASKED_LOAD || opcode == G_MASKED_STORE;
    return OperationGenerator.builds(opcode)
        && (!masked || habits.hasMasks())
        && (domain == Domain.INTEGER
            || only.contains(domain)
            || (domain == Domain.FLOAT && only.contains(Domain.VECTOR)));
  }

  /** A bitcast needs a vector on one side. */
  static Domain classOf(GenericOpcode opcode) {
    return opcode == G_BITCAST ? Domain.VECTOR : opcode.domain();
  }

  Domain anyClass(ByteChoices choices) {
    return choices.oneOf(classes);
  }

  boolean draws(GenericOpcode opcode) {
    return relatives[opcode.ordinal()] != null;
  }

  List<GenericOpcode> opcodes() {
    return drawn;
  }

  GenericOpcode any(Domain domain, ByteChoices choices) {
    return choices.oneOf(Objects.requireNonNull(byDomain.get(domain)));
  }

  /** Without regard to the weights. */
  GenericOpcode anyAlike(Domain domain, ByteChoices choices) {
    return choices.oneOf(Objects.requireNonNull(distinct.get(domain)));
  }

  GenericOpcode relativeOf(GenericOpcode opcode, ByteChoices choices) {
    return choices.oneOf(relatives[opcode.ordinal()]);
  }
}
