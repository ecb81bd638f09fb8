package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.RegisterClass;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.rules.Expression.TypeLiteral;
import dev.miracle.selector.rules.Production.Copied;
import dev.miracle.selector.rules.Production.Emit;
import dev.miracle.selector.rules.Production.Fixed;
import dev.miracle.selector.rules.Production.Part;
import dev.miracle.selector.rules.Production.Temporary;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a result's operands against what its instructions admit. A matched register that reaches a
 * register class gives the pattern a check for that class's bank and width.
 */
final class OperandFit {
  /** An immediate whose range is checked once the rule's predicates are known. */
  record Ranged(Expression value, ImmediateSpec spec, Opcode opcode, Node source) {}

  /** What is known of a register; 0 bits means an unknown width. */
  private record Shape(int bits, @Nullable RegisterBank bank) {
    static final Shape UNKNOWN = new Shape(0, null);

    static Shape of(RegisterClass type) {
      return new Shape(type.bank().holdsPredicates() ? 0 : type.bits(), type.bank());
    }
  }

  private final PatternCompiler pattern;
  private final PlaceTypes types;
  private final Declaration rule;
  private final Place root;
  private final boolean rootHasResult;
  private final List<Shape> temporaries = new ArrayList<>();
  private final List<Ranged> immediates = new ArrayList<>();

  OperandFit(
      PatternCompiler pattern,
      PlaceTypes types,
      Declaration rule,
      Place root,
      Signature signature) {
    this.pattern = pattern;
    this.types = types;
    this.rule = rule;
    this.root = root;
    this.rootHasResult = signature.defCount() > 0;
  }

  List<Ranged> immediates() {
    return immediates;
  }

  void declare(Temporary temporary, Production value, int def) {
    temporaries.add(temporary.index(), shape(value, def));
  }

  void immediate(Expression value, ImmediateSpec spec, Opcode opcode, Node source) {
    immediates.add(new Ranged(value, spec, opcode, source));
  }

  void operand(Production value, RegisterSpec spec, Opcode opcode, Node source) {
    RegisterClass wanted = spec.registerClass();
    if (value instanceof Copied copied) {
      require(copied.place(), Shape.of(wanted), source);
      return;
    }
    Shape found = shape(value, 0);
    boolean fits =
        value instanceof Fixed fixed
            ? wanted.contains((PhysicalRegister) fixed.operand())
            : (found.bits() == 0 || found.bits() == wanted.bits())
                && (found.bank() == null || found.bank() == wanted.bank());
    if (!fits && !rule.unchecked()) {
      throw source.error(
          "type error: '%s' is not in %s, the class of %s in %s"
              .formatted(Scope.written(source), wanted, spec.name(), opcode.name()));
    }
  }

  /** Def {@code def} of {@code value} replaces the root's result at {@code place}. */
  void result(Production value, int def, Place place, Node source) {
    require(place, shape(value, def), source);
  }

  void generic(Emit emit, Signature signature, Node source) {
    if (emit.defCount() > 0 && !rootHasResult && emit.type() == null) {
      throw source.error("type error: " + emit.opcode().name() + " needs a ':type' here");
    }
    int[] bits = new int[signature.slots().length()];
    for (int i = 0; i < bits.length && !rule.unchecked(); i++) {
      if (signature.isRegister(i)) {
        int use = i - emit.defCount();
        int found = (use < 0 ? shape(emit, i) : shape(emit.uses().get(use), 0)).bits();
        int first = signature.firstOfSameType(i);
        if (found != 0 && bits[first] != 0 && bits[first] != found) {
          throw source.error(
              "type error: %s gets both s%d and s%d for one type"
                  .formatted(emit.opcode().name(), bits[first], found));
        }
        bits[first] = Math.max(bits[first], found);
      }
    }
  }

  private void require(Place place, Shape shape, Node source) {
    int known = types.bitsOf(place);
    if (known != 0 && shape.bits() != 0 && known != shape.bits() && !rule.unchecked()) {
      throw source.error(
          "type error: '%s' puts together %d bits and the pattern's %s"
              .formatted(
                  Scope.written(source),
                  shape.bits(),
                  types.of(place) == null ? "b" + known : types.of(place)));
    }
    if (known == 0 && shape.bits() != 0) {
      pattern.requireType(place, Type.scalar(shape.bits()), source);
    }
    if (shape.bank() != null && rule.isSelection()) {
      pattern.requireBank(place, shape.bank(), source);
    }
  }

  private Shape shape(Production value, int def) {
    if (value instanceof Temporary temporary) {
      return temporaries.get(temporary.index());
    }
    if (value instanceof Copied copied) {
      return shapeAt(copied.place(), null);
    }
    if (value instanceof Part part) {
      return new Shape(part.index().bits(), null);
    }
    if (!(value instanceof Emit emit)) {
      return Shape.UNKNOWN;
    }
    if (emit.opcode() instanceof TargetOpcode opcode) {
      return Shape.of(((RegisterSpec) opcode.operands().get(def)).registerClass());
    }
    if (def > 0) {
      return Shape.UNKNOWN;
    }
    return emit.type() == null
        ? shapeAt(root, emit.bank())
        : new Shape(emit.type() instanceof TypeLiteral type ? type.type().bits() : 0, emit.bank());
  }

  private Shape shapeAt(Place place, @Nullable RegisterBank bank) {
    return new Shape(types.bitsOf(place), bank);
  }
}
