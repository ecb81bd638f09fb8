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

/** How often each opcode is drawn. One that no group names is drawn too, with the least weight. */
final class OpcodeWeights {

  final TargetProfile targetProfile;

  private final Domain[] classes;
  private final Map<Domain, GenericOpcode[]> byDomain = new EnumMap<>(Domain.class);
  private final Map<Domain, List<GenericOpcode>> distinct = new EnumMap<>(Domain.class);
  private final List<GenericOpcode> drawn = new ArrayList<>();
  private final GenericOpcode[][] relatives = new GenericOpcode[GenericOpcode.values().length][];

  OpcodeWeights(GeneratorConfig config) {
    targetProfile = TargetProfile.of(config.machine());
    Set<Domain> only = config.only();
    classes =
        only.stream()
            .sorted()
            .flatMap(
                domain ->
                    Collections.nCopies(
                        config.policy().weight(targetProfile.classOf(domain)), domain)
                        .stream())
            .toArray(Domain[]::new);
    if (classes.length == 0) {
      throw new IllegalArgumentException("the policy gives no weight to any of " + only);
    }
    List<GenericOpcode> weighted = new ArrayList<>();
    for (GenericOpcode opcode : GenericOpcode.values()) {
      if (isDrawn(opcode, only)) {
        drawn.add(opcode);
        List<GenericOpcode> related = new ArrayList<>(List.of(opcode));
        weighted.add(opcode);
        for (OpcodeGroup group : OpcodeGroup.values()) {
          if (group.members.contains(opcode)) {
            weighted.addAll(Collections.nCopies(config.policy().weight(group), opcode));
            related.addAll(group.members);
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

    return OperationGenerator.builds(opcode)
        && (!opcode.isMasked() || targetProfile.hasMasks())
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
  GenericOpcode anyUnweighted(Domain domain, ByteChoices choices) {
    return choices.oneOf(Objects.requireNonNull(distinct.get(domain)));
  }

  GenericOpcode relativeOf(GenericOpcode opcode, ByteChoices choices) {
    return choices.oneOf(relatives[opcode.ordinal()]);
  }
}
