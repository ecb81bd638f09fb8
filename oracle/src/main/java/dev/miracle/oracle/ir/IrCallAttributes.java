package dev.miracle.oracle.ir;

import java.util.Collections;
import java.util.List;

/**
 * What a function and a call both say beyond their types. Attribute groups are resolved.
 *
 * @param convention as spelled, such as {@code fastcc} or {@code cc 10}; empty for that of C
 */
public record IrCallAttributes(
    String convention,
    List<IrAttribute> ofResult,
    List<List<IrAttribute>> ofArguments,
    List<IrAttribute> ofFunction) {
  public IrCallAttributes {
    ofResult = List.copyOf(ofResult);
    ofArguments = ofArguments.stream().map(List::copyOf).toList();
    ofFunction = List.copyOf(ofFunction);
  }

  public static IrCallAttributes none(int arguments) {
    return new IrCallAttributes(
        "", List.of(), Collections.nCopies(arguments, List.of()), List.of());
  }
}
