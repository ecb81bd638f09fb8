package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.rules.Check.CanFold;
import dev.miracle.selector.rules.Check.HasOpcode;
import dev.miracle.selector.rules.Check.HasType;
import dev.miracle.selector.rules.Check.HasValue;
import dev.miracle.selector.rules.Check.InBank;
import dev.miracle.selector.rules.Check.IsConstant;
import dev.miracle.selector.rules.Check.IsNarrow;
import dev.miracle.selector.rules.Check.Same;
import dev.miracle.selector.rules.Expression.Literal;
import dev.miracle.selector.rules.Expression.Matched;
import dev.miracle.selector.rules.Expression.Reading;
import dev.miracle.selector.rules.Node.Atom;
import dev.miracle.selector.rules.Node.Group;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a pattern without fragments into checks, and binds its names to places. */
final class PatternCompiler {
  private record Resize(Group source, Place wide, Place narrow) {}

  private final Library library;
  private final Scope scope;
  private final PlaceTypes types;
  private final boolean selecting;
  private final List<Check> checks = new ArrayList<>();
  private final List<Resize> resizes = new ArrayList<>();
  private @Nullable Place access;

  PatternCompiler(Library library, Scope scope, PlaceTypes types, boolean selecting) {
    this.library = library;
    this.scope = scope;
    this.types = types;
    this.selecting = selecting;
  }

  /** Returns the root's signature. */
  Signature compile(Node pattern, Place root) {
    Signature signature = instruction(pattern.asGroup("an instruction pattern"), root);
    for (int i = 0; i < signature.slots().length() && !selecting; i++) {
      Type type = types.of(root.child(i));
      if (type != null && type.isVector()) {
        throw pattern.error("can never match: combines are tried only on scalar instructions");
      }
    }
    for (Resize resize : resizes) {
      Type wide = types.of(resize.wide());
      Type narrow = types.of(resize.narrow());
      if (wide != null && narrow != null && wide.bits() <= narrow.bits()) {
        throw resize.source().error("can never match: " + wide + " is no wider than " + narrow);
      }
    }
    checks.removeIf(
        check -> check instanceof IsNarrow narrow && (selecting || isKnownNarrow(narrow.place())));
    return signature;
  }

  private boolean isKnownNarrow(Place place) {
    Type type = types.of(place);
    return type != null && type.bits() <= Long.SIZE;
  }

  /** Parents come before their operands. Changes write through. */
  List<Check> checks() {
    return checks;
  }

  /** The matched instruction that reads or writes memory; the root, if it does. */
  @Nullable Place access() {
    return access;
  }

  void requireType(Place place, Type type, Node source) {
    Type matched = selecting && type.isPointer() ? Type.scalar(type.bits()) : type;
    if (types.set(place, matched, source)) {
      checks.add(new HasType(place, matched, selecting));
    }
  }

  void requireBank(Place place, RegisterBank bank, Node source) {
    InBank wanted = new InBank(place, bank);
    for (Check check : checks) {
      if (check instanceof InBank other && other.place() == place) {
        if (other.bank() == bank) {
          return;
        }
        throw source.error(
            "type error: '%s' would have to be in both %s and %s"
                .formatted(Scope.written(source), other.bank(), bank));
      }
    }
    checks.add(wanted);
  }

  private Signature instruction(Group pattern, Place place) {
    Atom head = pattern.head();
    if (head.isWord("as")) {
      Signature signature =
          instruction(pattern.arguments(2).get(1).asGroup("an instruction pattern"), place);
      requireResult(signature, pattern);
      annotations(head, place);
      register(pattern.get(1).asAtom("a name"), place);
      return signature;
    }
    boolean isConstant = head.isWord("const") || head.isWord("sconst");
    Signature signature = matchable(head, isConstant ? "G_CONSTANT" : head.text());
    checks.add(new HasOpcode(place, signature.opcode()));
    if (signature.variadic()) {
      return variadic(pattern, signature, place);
    }
    return fixed(pattern, signature, place, isConstant);
  }

  /** Takes the operand count from the pattern, unless {@code (all x)} stands for any count. */
  private Signature variadic(Group pattern, Signature open, Place place) {
    List<Node> items = pattern.from(1);
    if (items.size() == 1 && items.get(0).isForm("all")) {
      if (((GenericOpcode) open.opcode()).form() != Form.MERGE) {
        throw pattern.error("type error: " + open.opcode().name() + " has one use");
      }
      checks.add(new Check.IsUniform(place));
      Node each = ((Group) items.get(0)).arguments(1).get(0);
      return fixed(pattern.with(1, each), open.counted(1, 1), place, false);
    }
    boolean namesDefs = !items.isEmpty() && items.get(0).isForm("defs");
    int defs = namesDefs ? ((Group) items.get(0)).from(1).size() : 1;
    int uses = items.size() - (namesDefs ? 1 : 0);
    boolean merges = ((GenericOpcode) open.opcode()).form() == Form.MERGE;
    if ((merges ? defs : uses) != 1 || (merges ? uses : defs) < 2) {
      throw pattern.error(
          "type error: a merge has several uses, and an unmerge several (defs ...)");
    }
    checks.add(new Check.HasOperands(place, defs + uses));
    return fixed(pattern, open.counted(defs, uses), place, false);
  }

  private Signature fixed(Group pattern, Signature signature, Place place, boolean isConstant) {
    Atom head = pattern.head();
    if (!place.isRoot() || !head.annotations().isEmpty()) {
      requireResult(signature, pattern);
    }
    for (int i = 0; i < signature.slots().length(); i++) {
      int first = signature.firstOfSameType(i);
      types.share(operand(signature, place, first), operand(signature, place, i), pattern);
    }
    annotations(head, place);
    if (isConstant || signature.opcode() == GenericOpcode.G_CONSTANT) {
      constant(pattern.arguments(1).get(0), place, head.isWord("sconst"));
    } else {
      operands(pattern, signature, place);
    }
    return signature;
  }

  private static Place operand(Signature signature, Place place, int index) {
    return index == 0 && signature.defCount() > 0 ? place : place.child(index);
  }

  private static void requireResult(Signature signature, Node pattern) {
    if (signature.defCount() == 0) {
      throw pattern.error("type error: " + signature.opcode().name() + " gives no value");
    }
  }

  private Signature matchable(Atom head, String name) {
    Signature signature = library.signature(name);
    if (signature == null) {
      throw head.error("unknown generic opcode or fragment '" + name + "'");
    }
    if (!signature.opcode().is(Trait.GENERIC) || signature.opcode().is(Trait.HINT)) {
      throw head.error("can never match: matching looks through copies and hints, such as " + name);
    }
    if (signature.variadic() && !signature.isCountable()) {
      throw head.error("a pattern cannot match " + name + ", whose operand count varies");
    }
    return signature;
  }

  private void operands(Group pattern, Signature signature, Place place) {
    List<Node> uses = new ArrayList<>(pattern.from(1));
    if (!uses.isEmpty() && uses.get(0).isForm("defs")) {
      List<Node> defs = ((Group) uses.remove(0)).arguments(signature.defCount());
      for (int i = 0; i < defs.size(); i++) {
        register(defs.get(i).asAtom("a name"), operand(signature, place, i));
      }
    }
    boolean touchesMemory =
        signature.opcode().is(Trait.LOADS) || signature.opcode().is(Trait.STORES);
    if (touchesMemory && !uses.isEmpty() && uses.get(uses.size() - 1).isForm("mem")) {
      Group described = (Group) uses.remove(uses.size() - 1);
      boolean hasAlignment = described.from(1).size() == 2;
      value(
          described.arguments(hasAlignment ? 2 : 1).get(0),
          new Matched(Reading.MEMORY_BITS, place));
      if (hasAlignment) {
        value(described.get(2), new Matched(Reading.ALIGNMENT, place));
      }
    }
    if (uses.size() != signature.useCount()) {
      throw pattern.error(
          "%s takes %d operands, not %d"
              .formatted(signature.opcode().name(), signature.useCount(), uses.size()));
    }
    if (touchesMemory && access == null) {
      access = place;
    }
    for (int i = signature.defCount(); i < signature.slots().length(); i++) {
      use(uses.get(i - signature.defCount()), signature, i, place.child(i));
    }
    if (!place.isRoot() && touchesMemory) {
      nestedLoad(pattern, signature, place);
    }
    if (signature.opcode() instanceof GenericOpcode opcode && opcode.form() == Form.EXTEND) {
      resizes.add(new Resize(pattern, place, place.child(1)));
    } else if (signature.opcode() == GenericOpcode.G_TRUNC) {
      resizes.add(new Resize(pattern, place.child(1), place));
    }
  }

  private void nestedLoad(Group pattern, Signature signature, Place place) {
    if (signature.opcode().is(Trait.STORES) || signature.defCount() > 1) {
      throw pattern.error("can never match: only a plain load folds into another instruction");
    }
    checks.add(new CanFold(place));
  }

  private void use(Node pattern, Signature signature, int index, Place place) {
    if (signature.isRegister(index)) {
      if (pattern instanceof Group nested) {
        instruction(nested, place);
      } else {
        register((Atom) pattern, place);
      }
      return;
    }
    Reading reading =
        switch (signature.slots().charAt(index)) {
          case 'i' -> Reading.IMMEDIATE;
          case 'p' -> Reading.PREDICATE;
          case 'q' -> Reading.FLOAT_PREDICATE;
          case 'f' -> Reading.FLOAT_BITS;
          case 'b' -> Reading.BLOCK;
          default -> Reading.ADDRESS;
        };
    value(pattern, new Matched(reading, place));
  }

  private void register(Atom name, Place place) {
    if (!name.isWord("_") && !library.isName(name.text())) {
      throw name.error(
          "type error: expected a register's name or a pattern such as (const %s), found '%s'"
              .formatted(name.text(), name.text()));
    }
    annotations(name, place);
    name(name, new Matched(Reading.REGISTER, place));
  }

  private void annotations(Atom owner, Place place) {
    for (Atom annotation : owner.annotations()) {
      Type type = library.type(annotation.text());
      RegisterBank bank = library.machine().bank(annotation.text());
      if (type != null) {
        requireType(place, type, owner);
      } else if (bank != null) {
        requireBank(place, bank, owner);
      } else if (Library.width(annotation.text()) > 0) {
        types.setWidth(place, Library.width(annotation.text()));
        checks.add(new Check.HasWidth(place, Library.width(annotation.text())));
      } else if (annotation.text().matches("[spvif]\\d.*")) {
        throw annotation.error("unknown type '" + Scope.written(annotation) + "'");
      } else {
        name(annotation, new Matched(Reading.TYPE, place));
      }
    }
  }

  private void constant(Node pattern, Place place, boolean signed) {
    if (isName(pattern)) {
      checks.add(new IsNarrow(place));
      name((Atom) pattern, new Matched(signed ? Reading.SIGNED_CONSTANT : Reading.CONSTANT, place));
    } else if (!pattern.isWord("_")) {
      long value = literal(pattern, Kind.NUMBER);
      Type type = types.of(place);
      if (type != null
          && type.bits() < 64
          && value >> type.bits() != 0
          && value >> (type.bits() - 1) != -1) {
        throw pattern.error("can never match: " + value + " does not fit " + type);
      }
      checks.add(new IsConstant(place, value));
    }
  }

  private void value(Node pattern, Matched matched) {
    if (isName(pattern)) {
      name((Atom) pattern, matched);
    } else if (!pattern.isWord("_")) {
      checks.add(new HasValue(matched, literal(pattern, matched.kind())));
    }
  }

  private boolean isName(Node node) {
    return node instanceof Atom word && library.isName(word.text());
  }

  private long literal(Node node, Kind kind) {
    if (scope.compile(node, kind) instanceof Literal literal) {
      return literal.value();
    }
    throw node.error("expected a name or a fixed value; compare matched values in (when ...)");
  }

  private void name(Atom name, Matched matched) {
    if (!(scope.lookUp(name.text()) instanceof Matched earlier)) {
      scope.bind(name, matched);
      return;
    }
    if (earlier.kind() != matched.kind()) {
      throw name.error(
          "type error: '%s' is both %s and %s"
              .formatted(Scope.written(name), earlier.kind(), matched.kind()));
    }
    if (matched.kind() != Kind.TYPE || !types.areShared(earlier.place(), matched.place())) {
      checks.add(new Same(earlier, matched));
    }
    if (matched.kind() == Kind.TYPE || matched.kind() == Kind.REGISTER) {
      types.share(earlier.place(), matched.place(), name);
    }
  }
}
