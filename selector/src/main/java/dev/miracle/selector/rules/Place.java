package dev.miracle.selector.rules;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A way from the root instruction to an operand, and to the instruction that defines that operand.
 * Places are shared by all rules, so that the executor looks each up once.
 */
final class Place {
  private final int id;
  private final Place parent;
  private final int index;
  private final List<Place> all;
  private final List<Place> children = new ArrayList<>();

  private Place(@Nullable Place parent, int index, List<Place> all) {
    this.id = all.size();
    this.parent = parent == null ? this : parent;
    this.index = index;
    this.all = all;
    all.add(this);
  }

  /** As an operand, the root is the root instruction's first def. */
  static Place newRoot() {
    return new Place(null, 0, new ArrayList<>());
  }

  /** Operand {@code operand} of the instruction here, counting defs. */
  Place child(int operand) {
    while (children.size() <= operand) {
      children.add(new Place(this, children.size(), all));
    }
    return children.get(operand);
  }

  int id() {
    return id;
  }

  boolean isRoot() {
    return id == 0;
  }

  Place parent() {
    return parent;
  }

  int index() {
    return index;
  }

  @Override
  public String toString() {
    return isRoot() ? "root" : parent + "." + index;
  }
}
