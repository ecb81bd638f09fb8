package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Opcode;
import dev.miracle.selector.mir.OperandSpec;
import dev.miracle.selector.mir.OperandSpec.BlockSpec;
import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.OperandSpec.RegisterSpec;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterBank;
import dev.miracle.selector.mir.SubRegisterIndex;
import dev.miracle.selector.mir.TargetOpcode;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.rules.Expression.Matched;
import dev.miracle.selector.rules.Node.Atom;
import dev.miracle.selector.rules.Node.Group;
import dev.miracle.selector.rules.Production.Computed;
import dev.miracle.selector.rules.Production.Copied;
import dev.miracle.selector.rules.Production.Emit;
import dev.miracle.selector.rules.Production.Fixed;
import dev.miracle.selector.rules.Production.Part;
import dev.miracle.selector.rules.Production.Result;
import dev.miracle.selector.rules.Production.Statement;
import dev.miracle.selector.rules.Production.Temporary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what follows {@code =>} into productions, and has each operand's fit checked. */
final class ResultCompiler {
  private final Library library;
  private final Scope scope;
  private final OperandFit fit;
  private final boolean selecting;
  private final @Nullable Place access;
  private final Map<String, Temporary> temporaries = new HashMap<>();

  ResultCompiler(
      Library library, Scope scope, OperandFit fit, boolean selecting, @Nullable Place access) {
    this.library = library;
    this.scope = scope;
    this.fit = fit;
    this.selecting = selecting;
    this.access = access;
  }

  Result compile(List<Node> forms, Signature root, Place place) {
    List<Statement> statements = new ArrayList<>();
    int effects = root.defCount() == 0 ? forms.size() : forms.size() - 1;
    for (Node form : forms.subList(0, effects)) {
      statements.add(form.isForm("let") ? let((Group) form) : effect(form));
    }
    List<Production> values = new ArrayList<>();
    if (root.defCount() > 0) {
      Node last = forms.get(effects);
      List<Node> nodes =
          last.isForm("values") ? ((Group) last).arguments(root.defCount()) : List.of(last);
      for (Node node : nodes) {
        values.add(register(node, 0));
      }
      boolean definesAll = nodes.size() < root.defCount();
      if (definesAll && defCount(values.get(0)) != root.defCount()) {
        throw last.error(
            "type error: the root has " + root.defCount() + " results; use (values ...)");
      }
      for (int i = 0; i < root.defCount(); i++) {
        int from = definesAll ? 0 : i;
        fit.result(values.get(from), i - from, i == 0 ? place : place.child(i), nodes.get(from));
      }
    }
    return new Result(statements, values, temporaries.size());
  }

  private static int defCount(Production production) {
    return production instanceof Emit emit ? emit.defCount() : 1;
  }

  private Statement effect(Node form) {
    if (production(form, 0) instanceof Emit emit) {
      return new Statement(emit, 0, 0);
    }
    throw form.error("type error: expected an instruction, found '" + Scope.written(form) + "'");
  }

  private Statement let(Group form) {
    Node target = form.arguments(2).get(0);
    List<Node> names = target instanceof Group several ? several.items() : List.of(target);
    Production value = register(form.get(2), 0);
    if (names.size() != defCount(value)) {
      throw target.error("type error: this gives " + defCount(value) + " values");
    }
    int first = temporaries.size();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i).asAtom("a name").text();
      Temporary temporary = new Temporary(first + i);
      if (scope.lookUp(name) != null || temporaries.put(name, temporary) != null) {
        throw names.get(i).error("'" + name + "' is already bound");
      }
      fit.declare(temporary, value, i);
    }
    return new Statement(value, first, names.size());
  }

  /** A production that yields a virtual register. */
  private Production register(Node node, int depth) {
    Production production = production(node, depth);
    if (production instanceof Fixed
        || production instanceof Computed
        || defCount(production) == 0
        || (production instanceof Copied && scope.compile(node).kind() != Kind.REGISTER)) {
      throw node.error("type error: '" + Scope.written(node) + "' is no virtual register");
    }
    return production;
  }

  private Production production(Node written, int depth) {
    scope.checkDepth(written, depth);
    Node node = scope.unfolded(written);
    if (node instanceof Group form) {
      return form(form, depth + 1);
    }
    String word = ((Atom) node).text();
    Temporary temporary = temporaries.get(word);
    if (temporary != null) {
      return temporary;
    }
    if (word.startsWith("$")) {
      PhysicalRegister register = library.machine().register(word.substring(1));
      if (register == null) {
        throw node.error("unknown register '" + word + "'");
      }
      return new Fixed(register);
    }
    Expression value = scope.compile(node);
    return value instanceof Matched matched
            && List.of(Kind.REGISTER, Kind.BLOCK, Kind.ADDRESS).contains(value.kind())
        ? new Copied(matched.place())
        : new Computed(value);
  }

  private Production form(Group form, int depth) {
    String name = form.head().text();
    Vocabulary.Named opcode = library.instruction(name);
    SubRegisterIndex index = library.machine().subRegisterIndex(name);
    Signature signature = library.signature(name.equals("const") ? "G_CONSTANT" : name);
    boolean isSelected =
        opcode != null
            || index != null
            || (signature != null && !signature.opcode().is(Trait.GENERIC));
    if (isSelected && !selecting) {
      throw form.error("type error: a combine can only make generic instructions, not " + name);
    }
    if (opcode != null) {
      return machineInstruction(form, opcode, depth);
    }
    if (index != null) {
      return new Part(register(form.arguments(1).get(0), depth), index);
    }
    if (signature != null) {
      return genericInstruction(form, signature, depth);
    }
    if (Character.isUpperCase(name.charAt(0))) {
      throw form.head().error("unknown instruction '" + name + "'");
    }
    return new Computed(scope.compile(form));
  }

  private Emit machineInstruction(Group form, Vocabulary.Named named, int depth) {
    TargetOpcode opcode = named.opcode();
    List<OperandSpec> specs =
        opcode.operands().subList(opcode.defCount(), opcode.operands().size());
    int required = specs.size() - named.defaults().size();
    List<Node> nodes =
        form.arguments(Math.max(required, Math.min(specs.size(), form.from(1).size())));
    List<Production> uses = new ArrayList<>();
    for (int i = 0; i < specs.size(); i++) {
      uses.add(
          i < nodes.size()
              ? machineOperand(nodes.get(i), specs.get(i), opcode, depth)
              : new Fixed(named.defaults().get(i - required)));
    }
    return new Emit(opcode, opcode.defCount(), uses, null, null, accessFor(form, opcode), null);
  }

  private Production machineOperand(Node node, OperandSpec spec, Opcode opcode, int depth) {
    if (spec instanceof ImmediateSpec immediate) {
      Expression value = scope.compile(node, Kind.NUMBER);
      fit.immediate(value, immediate, opcode, node);
      return new Computed(value);
    }
    if (!(spec instanceof RegisterSpec register)) {
      return copied(node, spec instanceof BlockSpec ? Kind.BLOCK : Kind.ADDRESS);
    }
    Production value = production(node, depth);
    Kind kind =
        value instanceof Copied || value instanceof Computed
            ? scope.compile(node).kind()
            : Kind.REGISTER;
    if (kind == Kind.ADDRESS && register.takesStackObject()) {
      return value;
    }
    if (kind != Kind.REGISTER || defCount(value) == 0) {
      throw node.error(
          "type error: %s of %s must be a register".formatted(spec.name(), opcode.name()));
    }
    fit.operand(value, register, opcode, node);
    return value;
  }

  private Production copied(Node node, Kind kind) {
    return new Copied(((Matched) scope.compile(node, kind)).place());
  }

  private Emit genericInstruction(Group written, Signature declared, int depth) {
    boolean merges = declared.opcode() instanceof GenericOpcode op && op.form() == Form.MERGE;
    Signature signature =
        merges ? declared.counted(1, Math.max(2, written.from(1).size())) : declared;
    Group form = written;
    Expression memoryBits = null;
    int last = form.items().size() - 1;
    if (form.get(last).isForm("mem")) {
      memoryBits = scope.compile(((Group) form.get(last)).arguments(1).get(0), Kind.NUMBER);
      form = Group.of(form.position(), form.items().subList(0, Math.max(last, 1)));
    }
    if (signature.variadic()) {
      throw form.error("a rule cannot make " + form.head().text() + ", whose operand count varies");
    }
    List<Node> nodes = form.arguments(signature.useCount());
    List<Production> uses = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      uses.add(genericOperand(nodes.get(i), signature, signature.defCount() + i, depth));
    }
    Expression type = null;
    RegisterBank bank = null;
    for (Atom annotation : form.head().annotations()) {
      RegisterBank named = library.machine().bank(annotation.text());
      bank = named == null ? bank : named;
      type = named == null ? scope.compile(annotation, Kind.TYPE) : type;
    }
    Opcode opcode = signature.opcode();
    Emit emit =
        new Emit(
            opcode, signature.defCount(), uses, type, bank, accessFor(form, opcode), memoryBits);
    fit.generic(emit, signature, form);
    return emit;
  }

  private Production genericOperand(Node node, Signature signature, int index, int depth) {
    Opcode opcode = signature.opcode();
    if (opcode == GenericOpcode.SUBREG_TO_REG || opcode == GenericOpcode.INSERT_SUBREG) {
      if (index == 3) {
        SubRegisterIndex part = library.machine().subRegisterIndex(node.toString());
        if (part == null) {
          throw node.error("unknown subregister index '" + node + "'");
        }
        return new Fixed(part);
      }
      return index == 1 && opcode == GenericOpcode.SUBREG_TO_REG
          ? new Computed(scope.compile(node, Kind.NUMBER))
          : register(node, depth);
    }
    if (opcode == GenericOpcode.COPY && production(node, depth) instanceof Fixed physical) {
      return physical;
    }
    return switch (signature.slots().charAt(index)) {
      case 'i', 'c', 'f' -> new Computed(scope.compile(node, Kind.NUMBER));
      case 'q' -> new Computed(scope.compile(node, Kind.FLOAT_PREDICATE));
      case 'p' -> new Computed(scope.compile(node, Kind.PREDICATE));
      case 'b' -> copied(node, Kind.BLOCK);
      case '?' -> copied(node, Kind.ADDRESS);
      default -> register(node, depth);
    };
  }

  private @Nullable Place accessFor(Group form, Opcode opcode) {
    if (!opcode.is(Trait.LOADS) && !opcode.is(Trait.STORES)) {
      return null;
    }
    if (access == null) {
      throw form.error(
          "type error: " + opcode.name() + " touches memory, but the pattern does not");
    }
    return access;
  }
}
