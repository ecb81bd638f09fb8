package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes what a function, a call or a variable says of itself. */
final class IrHeads {
  record Parameter(IrValue.Local value, List<IrAttribute> attributes) {
    Parameter without(Predicate<IrAttribute> unwanted) {
      return new Parameter(value, attributes.stream().filter(unwanted.negate()).toList());
    }
  }

  private IrHeads() {}

  static List<Parameter> parameters(IrFunction function) {
    return IntStream.range(0, function.parameterNames().size())
        .mapToObj(
            i -> new Parameter(function.parameter(i), function.attributes().ofArguments().get(i)))
        .toList();
  }

  static IrFunction withParameters(IrFunction function, List<Parameter> parameters) {
    IrType.Signature old = function.signature();
    IrCallAttributes attributes = function.attributes();
    return withHead(
        function,
        new IrType.Signature(
            old.result(),
            parameters.stream().map(each -> each.value.type()).toList(),
            old.variadic()),
        parameters.stream().map(each -> each.value.name()).toList(),
        new IrCallAttributes(
            attributes.convention(),
            attributes.ofResult(),
            parameters.stream().map(Parameter::attributes).toList(),
            attributes.ofFunction()));
  }

  /** What was promised of the old result goes with it. */
  static IrFunction withResult(IrFunction function, IrType result) {
    IrType.Signature old = function.signature();
    return withHead(
        function,
        new IrType.Signature(result, old.parameters(), old.variadic()),
        function.parameterNames(),
        withoutResult(function.attributes()));
  }

  static IrCallAttributes withoutResult(IrCallAttributes old) {
    IrCallAttributes kept =
        without(old, each -> each.name().equals("returned") || each.name().equals("sret"));
    return new IrCallAttributes(old.convention(), List.of(), kept.ofArguments(), old.ofFunction());
  }

  static IrFunction withHead(
      IrFunction old, IrType.Signature signature, List<String> names, IrCallAttributes attributes) {
    return new IrFunction(
        old.name(),
        old.keywords(),
        signature,
        names,
        attributes,
        old.clauses(),
        old.blocks(),
        old.unread(),
        old.line());
  }

  static IrFunction withWords(IrFunction old, List<String> keywords, List<String> clauses) {
    return new IrFunction(
        old.name(),
        keywords,
        old.signature(),
        old.parameterNames(),
        old.attributes(),
        clauses,
        old.blocks(),
        old.unread(),
        old.line());
  }

  static IrVariable withContent(IrVariable old, IrType type, @Nullable IrValue initializer) {
    return new IrVariable(
        old.name(),
        old.keywords(),
        old.constant(),
        type,
        initializer,
        old.alignment(),
        old.clauses(),
        old.line());
  }

  static IrCallAttributes mapLists(IrCallAttributes old, UnaryOperator<List<IrAttribute>> change) {
    return new IrCallAttributes(
        old.convention(),
        change.apply(old.ofResult()),
        old.ofArguments().stream().map(change).toList(),
        change.apply(old.ofFunction()));
  }

  static IrCallAttributes without(IrCallAttributes old, Predicate<IrAttribute> unwanted) {
    return mapLists(old, list -> list.stream().filter(unwanted.negate()).toList());
  }

  static Stream<IrAttribute> all(IrCallAttributes attributes) {
    return Stream.concat(
            Stream.of(attributes.ofResult(), attributes.ofFunction()),
            attributes.ofArguments().stream())
        .flatMap(List::stream);
  }

  /** Anything but a call stays as it is. */
  static IrInstruction mapAttributes(IrInstruction at, UnaryOperator<IrCallAttributes> change) {
    return at.detail() instanceof IrDetail.Call call
        ? at.withDetail(
            new IrDetail.Call(call.signature(), change.apply(call.attributes()), call.bundles()))
        : at;
  }
}
