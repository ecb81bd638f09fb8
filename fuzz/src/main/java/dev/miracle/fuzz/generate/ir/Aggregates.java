package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.memberCount;

import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Structs and arrays as values. They are taken apart where they arrive. */
final class Aggregates {
  private Aggregates() {}

  /** Builds or loads one, perhaps chooses between two, and stores it or takes it apart. */
  static void write(FunctionDraft f) {
    IrType type = f.types.aggregate();
    IrValue value = f.choices.flip() ? Accesses.load(f, type) : build(f, type);
    value =
        switch (f.choices.below(4)) {
          case 0 -> f.arithmetic.select(f.condition(), value, f.operand(type));
          case 1 -> f.body.add(IrOpcode.FREEZE, type, value);
          case 2 -> insert(f, value, f.choices.oneOf(paths(type)));
          default -> value;
        };
    if (f.choices.flip()) {
      Outputs.show(f, value);
    } else {
      takeApart(f, value);
    }
  }

  static IrValue build(FunctionDraft f, IrType type) {
    boolean isWhole = f.choices.flip();
    IrValue value =
        isWhole
            ? f.constants.undefined(type)
            : f.choices.flip() ? new IrValue.Zero(type) : f.constants.any(type);
    for (List<Integer> path : paths(type)) {
      if (isWhole || f.choices.flip()) {
        value = insert(f, value, path);
      }
    }
    return value;
  }

  /** Brings every member into scope. */
  static void takeApart(FunctionDraft f, IrValue value) {
    if (value.type().isAggregate()) {
      paths(value.type()).forEach(path -> extract(f, value, path));
    }
  }

  static IrValue extract(FunctionDraft f, IrValue aggregate, List<Integer> path) {
    return f.body.add(
        IrOpcode.EXTRACTVALUE,
        typeAt(aggregate.type(), path),
        Set.of(),
        new IrDetail.Indices(path),
        List.of(aggregate));
  }

  private static IrValue insert(FunctionDraft f, IrValue aggregate, List<Integer> path) {
    IrValue member = f.operand(typeAt(aggregate.type(), path));
    return f.body.add(
        IrOpcode.INSERTVALUE,
        aggregate.type(),
        Set.of(),
        new IrDetail.Indices(path),
        List.of(aggregate, member));
  }

  private static IrType typeAt(IrType aggregate, List<Integer> path) {
    IrType type = aggregate;
    for (int index : path) {
      type = type.member(index);
    }
    return type;
  }

  /** The indices of each member that is no aggregate. */
  private static List<List<Integer>> paths(IrType type) {
    if (!type.isAggregate()) {
      return List.of(List.of());
    }
    List<List<Integer>> paths = new ArrayList<>();
    for (int i = 0; i < memberCount(type); i++) {
      for (List<Integer> rest : paths(type.member(i))) {
        paths.add(Stream.concat(Stream.of(i), rest.stream()).toList());
      }
    }
    return paths;
  }
}
