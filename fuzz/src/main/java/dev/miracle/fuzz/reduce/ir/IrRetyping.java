package dev.miracle.fuzz.reduce.ir;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrAlias;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives every value of some types another type, throughout a module and its input. */
final class IrRetyping {
  private final UnaryOperator<IrType> rule;
  private final int firstLane;
  private final int droppedMember;
  private final Map<String, IrType> bySpelling = new HashMap<>();
  private final Set<String> openPointees = new HashSet<>();
  private final DataLayout layout;
  private boolean breaksIntrinsic;

  private IrRetyping(
      UnaryOperator<IrType> rule, int firstLane, int droppedMember, DataLayout layout) {
    this.layout = layout;
    this.rule = rule;
    this.firstLane = firstLane;
    this.droppedMember = droppedMember;
  }

  /** The {@code rule} is asked of each type, and then of the types within its answer. */
  static IrEdit of(UnaryOperator<IrType> rule) {
    return draft -> new IrRetyping(rule, 0, -1, draft.layout()).apply(draft);
  }

  static IrEdit replacing(IrType old, IrType other) {
    return of(type -> type.equals(old) ? other : type);
  }

  /** Of vectors with {@code lanes}, keeps {@code kept} from {@code first} on. One is a scalar. */
  static IrEdit keepingLanes(int lanes, int first, int kept) {
    UnaryOperator<IrType> rule =
        type -> {
          if (type instanceof IrType.Vector vector && vector.lanes() == lanes) {
            return kept == 1
                ? vector.element()
                : new IrType.Vector(kept, vector.element(), vector.scalable());
          }
          return type;
        };
    return draft -> new IrRetyping(rule, first, -1, draft.layout()).apply(draft);
  }

  static IrEdit withoutMember(IrType.Struct old, int member) {
    IrType other = new IrType.Struct(without(old.fields(), member), old.packed(), old.name());
    return draft ->
        new IrRetyping(type -> type.equals(old) ? other : type, 0, member, draft.layout())
            .apply(draft);
  }

  private static <T> List<T> without(List<T> all, int index) {
    return IntStream.range(0, all.size()).filter(i -> i != index).mapToObj(all::get).toList();
  }

  private IrDraft apply(IrDraft draft) {
    IrTypeEdits.types(draft).forEach(type -> bySpelling.put(type.toString(), type));
    draft.module().types().forEach(bySpelling::putIfAbsent);
    Map<String, IrValue> arguments = new HashMap<>();
    draft.arguments().forEach((name, value) -> arguments.put(name, value(value)));
    for (IrHeads.Parameter parameter : IrHeads.parameters(draft.rootFunction())) {
      // An address is held as an integer, but does not shrink with the integers.
      if (parameter.value().type() instanceof IrType.Pointer) {
        arguments.computeIfPresent(
            parameter.value().name(), (name, unused) -> draft.arguments().get(name));
      }
    }
    IrModule module = draft.editSymbols(this::symbol).module();
    if (breaksIntrinsic) {
      return draft;
    }
    Map<String, IrType> named = new LinkedHashMap<>(module.types());
    named.replaceAll(
        (name, old) ->
            type(old) instanceof IrType.Struct it
                ? new IrType.Struct(it.fields(), it.packed(), name)
                : old);
    return draft
        .withArguments(arguments)
        .withModule(
            new IrModule(
                module.triple(),
                module.dataLayout(),
                named,
                module.symbols(),
                module.metadata(),
                module.otherLines()));
  }

  private IrType type(IrType old) {
    IrType type = rule.apply(old);
    if (type instanceof IrType.Vector it) {
      return it.withScalar(type(it.element()));
    } else if (type instanceof IrType.Array it) {
      return new IrType.Array(it.length(), type(it.element()));
    } else if (type instanceof IrType.Struct it) {
      return new IrType.Struct(
          it.fields().stream().map(this::type).toList(), it.packed(), it.name());
    } else if (type instanceof IrType.Signature it) {
      return new IrType.Signature(
          type(it.result()), it.parameters().stream().map(this::type).toList(), it.variadic());
    } else if (type instanceof IrType.Pointer it && it.pointee() != null) {
      return new IrType.Pointer(it.addressSpace(), pointee(it.pointee()));
    }
    return type;
  }

  private String pointee(String spelled) {
    IrType known = bySpelling.get(spelled);
    if (known == null || !openPointees.add(spelled)) {
      return spelled.endsWith("*")
          ? pointee(spelled.substring(0, spelled.length() - 1)) + "*"
          : spelled;
    }
    String changed = type(known).toString();
    openPointees.remove(spelled);
    return changed;
  }

  private IrSymbol symbol(IrSymbol symbol) {
    if (symbol instanceof IrVariable it) {
      return IrHeads.withContent(
          it, type(it.type()), it.initializer() == null ? null : value(it.initializer()));
    } else if (symbol instanceof IrAlias it) {
      return new IrAlias(
          it.name(), it.keywords(), it.isIfunc(), type(it.type()), value(it.aliasee()), it.line());
    }
    IrFunction old = (IrFunction) symbol;
    if (old.unread() != null) {
      return old;
    }
    Map<String, IrValue> needless = new HashMap<>();
    IrFunction function =
        IrBodies.map(
            IrHeads.withHead(
                old,
                (IrType.Signature) type(old.signature()),
                old.parameterNames(),
                attributes(old.attributes())),
            at -> {
              IrInstruction changed = instruction(at);
              sameAs(at, changed).ifPresent(value -> needless.put(at.name(), value));
              return changed;
            });
    return IrBodies.replace(function, needless);
  }

  private IrCallAttributes attributes(IrCallAttributes old) {
    return IrHeads.mapLists(
        IrHeads.without(
            old,
            each ->
                each.type() != null
                    && each.argument() != null
                    && !type(each.type()).equals(each.type())),
        list ->
            list.stream()
                .map(
                    each ->
                        each.type() == null
                            ? each
                            : new IrAttribute(
                                each.name(), false, type(each.type()), each.argument()))
                .toList());
  }

  private IrValue value(IrValue value) {
    IrType type = type(value.type());
    if (value instanceof IrValue.Local it) {
      return new IrValue.Local(type, it.name());
    } else if (value instanceof IrValue.GlobalName it) {
      return new IrValue.GlobalName(type, it.name());
    } else if (value instanceof IrValue.BlockAddress it) {
      return new IrValue.BlockAddress(type, it.function(), it.block());
    } else if (value instanceof IrValue.InlineAssembly it) {
      return new IrValue.InlineAssembly(type, it.keywords(), it.text(), it.constraints());
    } else if (value instanceof IrValue.Bits it) {
      return IrLiterals.converted(it, type);
    } else if (value instanceof IrValue.Zero) {
      return IrLiterals.zero(type);
    } else if (value instanceof IrValue.Undef) {
      return new IrValue.Undef(type);
    } else if (value instanceof IrValue.Poison) {
      return new IrValue.Poison(type);
    } else if (value instanceof IrValue.Splat it) {
      return type instanceof IrType.Vector
          ? new IrValue.Splat(type, value(it.element()))
          : value(it.element());
    } else if (value instanceof IrValue.Expression it) {
      IrInstruction changed = instruction(it.operation());
      return sameAs(it.operation(), changed).orElse(new IrValue.Expression(changed));
    }
    return value instanceof IrValue.Elements it ? elements(it, type) : value;
  }

  private IrValue elements(IrValue.Elements old, IrType type) {
    List<IrValue> elements = old.elements().stream().map(this::value).toList();
    if (type instanceof IrType.Struct) {
      return new IrValue.Elements(type, without(elements, memberDroppedFrom(old.type())));
    } else if (type instanceof IrType.Array array) {
      return new IrValue.Elements(
          type, elements.subList(0, (int) Math.min(elements.size(), array.length())));
    }
    int first = old.type().laneCount() == type.laneCount() ? 0 : firstLane;
    return type instanceof IrType.Vector
        ? new IrValue.Elements(
            type,
            IntStream.range(0, layout.lanes(type))
                .mapToObj(i -> elements.get((first + i) % elements.size()))
                .toList())
        : elements.get(first);
  }

  private int memberDroppedFrom(IrType type) {
    return rule.apply(type).equals(type) ? -1 : droppedMember;
  }

  private IrInstruction instruction(IrInstruction old) {
    IrInstruction at =
        IrBodies.mapOperands(old, this::value).withResult(old.name(), type(old.type()));
    if (!at.type().equals(old.type()) && !(at.type() instanceof IrType.Pointer)) {
      at = at.withMetadata(Map.of());
    }
    if (old.detail() instanceof IrDetail.Call call) {
      at =
          at.withDetail(
              new IrDetail.Call(
                  (IrType.Signature) type(call.signature()),
                  attributes(call.attributes()),
                  ((IrDetail.Call) at.detail()).bundles()));
      return IrIntrinsicCalls.isOne(old) ? intrinsic(old, at) : at;
    } else if (old.detail() instanceof IrDetail.Allocation it) {
      return at.withDetail(new IrDetail.Allocation(type(it.type()), it.alignment()));
    } else if (old.detail() instanceof IrDetail.Indices it) {
      return at.withDetail(new IrDetail.Indices(path(old.operand(0).type(), it.path())));
    }
    return switch (old.opcode()) {
      case GETELEMENTPTR -> address(old, at);
      case TRUNC, ZEXT, SEXT, FPTRUNC, FPEXT -> resize(at);
      case SHUFFLEVECTOR -> shuffle(old, at);
      case EXTRACTELEMENT, INSERTELEMENT -> {
        int last = old.operands().size() - 1;
        yield old.operand(last) instanceof IrValue.Bits index
            ? IrBodies.withOperand(
                at,
                last,
                new IrValue.Bits(IrType.I32, lane(index.bits().intValue(), old.operand(0).type())))
            : at;
      }
      default -> at;
    };
  }

  /** Where a lane of {@code vector} is now; for one that is gone, some other. */
  private int lane(int index, IrType vector) {
    int lanes = type(vector).laneCount();
    return lanes == vector.laneCount() ? index : Math.floorMod(index - firstLane, lanes);
  }

  /** A member that is gone has the index -1. */
  private List<Integer> path(IrType aggregate, List<Integer> old) {
    List<Integer> path = new ArrayList<>();
    IrType type = aggregate;
    for (int index : old) {
      int dropped = memberDroppedFrom(type);
      path.add(index == dropped ? -1 : dropped >= 0 && index > dropped ? index - 1 : index);
      type = type.member(index);
    }
    return path;
  }

  /** Constant indices keep their types, since those of a struct have no other. */
  private IrInstruction address(IrInstruction old, IrInstruction at) {
    IrType type = ((IrDetail.SourceType) old.detail()).type();
    IrInstruction changed = at.withDetail(new IrDetail.SourceType(type(type)));
    for (int i = 1; i < old.operands().size(); i++) {
      int member = 0;
      if (old.operand(i) instanceof IrValue.Bits index) {
        member = index.bits().intValue();
        int dropped = i > 1 ? memberDroppedFrom(type) : -1;
        changed =
            IrBodies.withOperand(
                changed,
                i,
                dropped >= 0 && member >= dropped
                    ? new IrValue.Bits(index.type(), Math.max(0, member - 1))
                    : index);
      }
      type = i > 1 ? type.member(member) : type;
    }
    return changed;
  }

  private static IrInstruction resize(IrInstruction at) {
    boolean narrows = width(at.type()) < width(at.operand(0).type());
    IrOpcode opcode =
        at.type().scalar() instanceof IrType.Floating
            ? (narrows ? IrOpcode.FPTRUNC : IrOpcode.FPEXT)
            : (narrows
                ? IrOpcode.TRUNC
                : at.opcode() == IrOpcode.SEXT ? IrOpcode.SEXT : IrOpcode.ZEXT);
    return opcode == at.opcode()
        ? at
        : IrBodies.withLine(
            IrInstruction.of(at.name(), opcode, at.type(), at.operands()), at.line());
  }

  private static int width(IrType type) {
    return type.scalar() instanceof IrType.Int it
        ? it.bits()
        : type.scalar() instanceof IrType.Floating it ? it.bits() : 0;
  }

  private IrInstruction shuffle(IrInstruction old, IrInstruction at) {
    IrType source = old.operand(0).type();
    int lanes = at.operand(0).type().laneCount();
    IrType maskType = at.type().withScalar(IrType.I32);
    if (!(old.operand(2) instanceof IrValue.Elements mask)) {
      return IrBodies.withOperand(
          at,
          2,
          old.operand(2) instanceof IrValue.Undef || old.operand(2) instanceof IrValue.Poison
              ? new IrValue.Poison(maskType)
              : IrLiterals.zero(maskType));
    }
    int first = at.type().laneCount() == old.type().laneCount() ? 0 : firstLane;
    List<IrValue> picks = new ArrayList<>();
    for (int i = 0; i < at.type().laneCount(); i++) {
      IrValue pick = mask.elements().get((first + i) % mask.elements().size());
      int index = pick instanceof IrValue.Bits bits ? bits.bits().intValue() : -1;
      picks.add(
          index < 0
              ? pick
              : new IrValue.Bits(
                  IrType.I32,
                  (long) (index / source.laneCount()) * lanes
                      + lane(index % source.laneCount(), source)));
    }
    return IrBodies.withOperand(at, 2, new IrValue.Elements(maskType, picks));
  }

  /** Only the types that its name spells can change, and the name changes with them. */
  private IrInstruction intrinsic(IrInstruction old, IrInstruction at) {
    List<String> parts = new ArrayList<>(List.of(old.callee().orElseThrow().split("\\.", -1)));
    Map<String, String> suffixes = new HashMap<>();
    List<IrType> results =
        old.type().isAggregate() ? IrLiterals.inner(old.type()) : List.of(old.type());
    Stream.concat(results.stream(), old.arguments().stream().map(IrValue::type))
        .forEach(type -> suffixes.put(type.mangled(), type(type).mangled()));
    List<IrValue> operands = new ArrayList<>(at.operands());
    for (int i = 1; i < operands.size(); i++) {
      if (old.operand(i) instanceof IrValue.Bits bits
          && bits.type() instanceof IrType.Int
          && IrIntrinsicCalls.mayBeImmediate(old, i)
          && (!parts.contains(bits.type().toString()) || bits.type().equals(old.type()))) {
        operands.set(i, bits);
      }
    }
    parts.replaceAll(part -> suffixes.getOrDefault(part, part));
    IrDetail.Call call = (IrDetail.Call) at.detail();
    IrType.Signature signature =
        new IrType.Signature(
            at.type(),
            operands.stream()
                .skip(1)
                .limit(call.signature().parameters().size())
                .map(IrValue::type)
                .toList(),
            call.signature().variadic());
    breaksIntrinsic |= !IrIntrinsicCalls.takes(old, signature);
    IrType.Pointer pointer = (IrType.Pointer) at.operand(0).type();
    operands.set(
        0,
        new IrValue.GlobalName(
            pointer.pointee() == null ? pointer : new IrType.Pointer(0, signature.toString()),
            String.join(".", parts)));
    return at.withOperands(operands)
        .withDetail(new IrDetail.Call(signature, call.attributes(), call.bundles()));
  }

  /** The operand that an instruction only passes on, now that its types have changed. */
  private static Optional<IrValue> sameAs(IrInstruction old, IrInstruction at) {
    if (at.operands().isEmpty()) {
      return Optional.empty();
    }
    IrValue last = at.operand(at.operands().size() - 1);
    boolean isScalar = !(at.operand(0).type() instanceof IrType.Vector);
    return Optional.ofNullable(
            switch (at.opcode()) {
              case EXTRACTELEMENT, SHUFFLEVECTOR -> isScalar ? at.operand(0) : null;
              case INSERTELEMENT -> isScalar ? at.operand(1) : null;
              case INSERTVALUE ->
                  ((IrDetail.Indices) at.detail()).path().contains(-1)
                      ? at.operand(0)
                      : at.type().isAggregate() ? null : last;
              case EXTRACTVALUE ->
                  ((IrDetail.Indices) at.detail()).path().contains(-1)
                      ? IrLiterals.zero(at.type())
                      : last;
              case CALL ->
                  old.callee().filter(name -> name.contains(".vector.reduce.")).isPresent()
                      ? last
                      : null;
              default ->
                  at.opcode().kind() == IrOpcode.Kind.CAST
                          && !old.type().equals(old.operand(0).type())
                      ? last
                      : null;
            })
        .filter(value -> value.type().equals(at.type()));
  }
}
