package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.text.IrLexer.Kind;
import dev.miracle.oracle.ir.text.IrLexer.Position;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Reads types, and holds those that a module names. */
final class IrTypeParser {
  private static final Map<String, IrType> KEYWORDS = keywords();
  private static final int ADDRESS_SPACES = 1 << 24;

  /** A named type with the names in it resolved, and what that makes of its size and depth. */
  private record Resolved(IrType type, long parts, int depth) {}

  private final IrLexer in;
  private final Map<String, Position> definitions;
  private final boolean hasTypedPointers;
  private final Map<String, IrType> bodies = new HashMap<>();
  private final Map<String, Resolved> resolved = new HashMap<>();
  private final Set<String> resolving = new HashSet<>();
  private final Map<String, IrType> named = new LinkedHashMap<>();

  /** Reads the {@code definitions} at once, since a use may come first. Moves the lexer. */
  IrTypeParser(IrLexer in, Map<String, Position> definitions, boolean hasTypedPointers) {
    this.in = in;
    this.definitions = definitions;
    this.hasTypedPointers = hasTypedPointers;
    definitions.forEach(
        (name, position) -> {
          in.moveTo(position);
          bodies.put(name, in.accept("opaque") ? new IrType.Other(name) : type());
        });
    definitions.forEach((name, position) -> named.put(name, resolve(name, position, 0).type));
  }

  private static Map<String, IrType> keywords() {
    Map<String, IrType> types = new HashMap<>();
    Stream.of(
            Stream.of(IrType.I1, IrType.I8, IrType.I16, IrType.I32, IrType.I64),
            Stream.of(IrType.Floating.values()),
            Stream.of(IrType.Special.values()),
            Stream.of("x86_fp80", "ppc_fp128", "x86_mmx", "x86_amx").map(IrType.Other::new))
        .<IrType>flatMap(group -> group)
        .forEach(type -> types.put(type.toString(), type));
    return types;
  }

  Map<String, IrType> named() {
    return Collections.unmodifiableMap(named);
  }

  /** Without typed pointers, the {@code pointee} is forgotten. */
  IrType.Pointer pointerTo(IrType pointee, int addressSpace) {
    return new IrType.Pointer(addressSpace, hasTypedPointers ? pointee.toString() : null);
  }

  /** That of a value. */
  IrType valueType() {
    Position at = in.position();
    IrType type = type();
    if (type == IrType.Special.VOID || type instanceof IrType.Signature) {
      throw in.error(at, "no value has the type " + type);
    }
    return type;
  }

  IrType type() {
    return in.nested(() -> withSuffixes(base()));
  }

  private IrType withSuffixes(IrType type) {
    if (in.is("*") || in.is("addrspace")) {
      int space = addressSpace();
      in.expect("*");
      return in.nested(() -> withSuffixes(pointerTo(type, space)));
    } else if (in.accept("(")) {
      List<IrType> parameters = new ArrayList<>();
      while (!in.is(")") && !in.is("...")) {
        parameters.add(valueType());
        if (!in.is(")")) {
          in.expect(",");
        }
      }
      IrType signature = new IrType.Signature(type, parameters, in.accept("..."));
      in.expect(")");
      return in.nested(() -> withSuffixes(signature));
    }
    return type;
  }

  /** 0 if none is written. */
  int addressSpace() {
    if (!in.accept("addrspace")) {
      return 0;
    }
    in.expect("(");
    int space = 0;
    if (in.is(Kind.STRING)) {
      // "A", "G" and "P" name those of the data layout, which are all 0 on Arm.
      in.advance();
    } else {
      space = (int) in.takeCount("an address space", 0, ADDRESS_SPACES - 1);
    }
    in.expect(")");
    return space;
  }

  private IrType base() {
    if (in.accept("ptr")) {
      int space = addressSpace();
      return space == 0 ? IrType.PTR : new IrType.Pointer(space, null);
    } else if (in.is(Kind.WORD)) {
      return keyword();
    } else if (in.is(Kind.LOCAL)) {
      String name = "%" + IrNames.spelled(in.name());
      if (!definitions.containsKey(name)) {
        throw in.expected("a type that the module defines");
      }
      in.advance();
      IrType type = named.get(name);
      return type == null ? new IrType.Other(name) : type;
    } else if (in.accept("[")) {
      long length = in.takeCount("the length of an array", 0, Long.MAX_VALUE);
      in.expect("x");
      IrType array = new IrType.Array(length, member());
      in.expect("]");
      return array;
    } else if (in.accept("<")) {
      IrType type = in.accept("{") ? struct(true) : vector();
      in.expect(">");
      return type;
    } else if (in.accept("{")) {
      return struct(false);
    }
    throw in.expected("a type");
  }

  private IrType keyword() {
    Position at = in.position();
    String word = in.text();
    IrType type = KEYWORDS.get(word);
    if (type != null) {
      in.advance();
      return type;
    } else if (in.accept("target")) {
      in.skipGroup("(", ")");
      return new IrType.Other(in.spellingFrom(at));
    } else if ((word.charAt(0) != 'i' && word.charAt(0) != 'b')
        || !IrNames.isNumber(word.substring(1))) {
      throw in.expected("a type");
    }
    BigInteger bits = new BigInteger(word.substring(1));
    if (bits.signum() == 0 || bits.compareTo(BigInteger.valueOf(IrLimits.INTEGER_BITS)) > 0) {
      throw in.error("an integer must have from 1 to " + IrLimits.INTEGER_BITS + " bits");
    }
    in.advance();
    return word.charAt(0) == 'i' ? new IrType.Int(bits.intValue()) : new IrType.Other(word);
  }

  private IrType struct(boolean packed) {
    return new IrType.Struct(in.listUntil("}", this::member), packed, null);
  }

  private IrType member() {
    Position at = in.position();
    IrType type = valueType();
    if (type instanceof IrType.Special) {
      throw in.error(at, "no aggregate holds the type " + type);
    }
    return type;
  }

  private IrType vector() {
    boolean scalable = in.accept("vscale");
    if (scalable) {
      in.expect("x");
    }
    int lanes = (int) in.takeCount("the number of lanes", 1, IrLimits.LANES);
    in.expect("x");
    Position at = in.position();
    return new IrType.Vector(lanes, checkLane(member(), at), scalable);
  }

  private IrType checkLane(IrType lane, Position at) {
    if (lane.isAggregate() || lane instanceof IrType.Vector) {
      throw in.error(at, "no vector holds the type " + lane);
    }
    return lane;
  }

  private Resolved resolve(String name, Position at, int depth) {
    Resolved known = resolved.get(name);
    if (known != null) {
      return known;
    } else if (!resolving.add(name)) {
      throw in.error(at, "the type " + name + " contains itself");
    }
    IrType body = Objects.requireNonNull(bodies.get(name));
    Resolved whole =
        body.equals(new IrType.Other(name))
            ? new Resolved(body, 1, 1)
            : substitute(body, at, depth + 1);
    if (body instanceof IrType.Struct && whole.type instanceof IrType.Struct struct) {
      whole =
          new Resolved(
              new IrType.Struct(struct.fields(), struct.packed(), name), whole.parts, whole.depth);
    }
    resolved.put(name, whole);
    return whole;
  }

  private Resolved substitute(IrType type, Position at, int depth) {
    checkDepth(depth, at);
    if (type instanceof IrType.Other other && bodies.containsKey(other.spelling())) {
      return resolve(other.spelling(), at, depth);
    }
    List<IrType> members = new ArrayList<>();
    long parts = 1;
    int deepest = 0;
    for (IrType member : members(type)) {
      Resolved inner = substitute(member, at, depth + 1);
      members.add(inner.type);
      parts += inner.parts;
      deepest = Math.max(deepest, inner.depth);
    }
    checkDepth(deepest + 1, at);
    if (parts > IrLimits.TYPE_PARTS) {
      throw in.error(at, "the type has more than " + IrLimits.TYPE_PARTS + " parts");
    }
    return new Resolved(withMembers(type, members, at), parts, deepest + 1);
  }

  private void checkDepth(int depth, Position at) {
    if (depth > IrLimits.DEPTH) {
      throw in.error(at, "nested more than " + IrLimits.DEPTH + " deep");
    }
  }

  /** The types that {@code type} is directly made of. */
  static List<IrType> members(IrType type) {
    if (type instanceof IrType.Struct struct) {
      return struct.fields();
    } else if (type instanceof IrType.Signature signature) {
      return Stream.concat(Stream.of(signature.result()), signature.parameters().stream()).toList();
    }
    return type instanceof IrType.Array || type instanceof IrType.Vector
        ? List.of(type.member(0))
        : List.of();
  }

  private IrType withMembers(IrType type, List<IrType> members, Position at) {
    if (type instanceof IrType.Struct struct) {
      return new IrType.Struct(members, struct.packed(), null);
    } else if (type instanceof IrType.Signature signature) {
      return new IrType.Signature(
          members.get(0), members.subList(1, members.size()), signature.variadic());
    } else if (type instanceof IrType.Array array) {
      return new IrType.Array(array.length(), members.get(0));
    }
    return type instanceof IrType.Vector ? type.withScalar(checkLane(members.get(0), at)) : type;
  }
}
