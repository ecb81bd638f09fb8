package dev.miracle.oracle.ir;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A type of LLVM IR. Its {@code toString} is its spelling, but for a name's quotes. */
public sealed interface IrType extends CommonIrTypes {

  record Int(int bits) implements IrType {
    @Override
    public String toString() {
      return "i" + bits;
    }
  }

  enum Floating implements IrType {
    HALF(16, 10),
    BFLOAT(16, 7),
    FLOAT(32, 23),
    DOUBLE(64, 52),
    FP128(128, 112);

    private final int bits;
    private final int fractionBits;

    Floating(int bits, int fractionBits) {
      this.bits = bits;
      this.fractionBits = fractionBits;
    }

    public int bits() {
      return bits;
    }

    public int fractionBits() {
      return fractionBits;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The {@code pointee} of a typed pointer is kept as spelled, since it has no meaning. */
  record Pointer(int addressSpace, @Nullable String pointee) implements IrType {
    @Override
    public String toString() {
      String space = addressSpace == 0 ? "" : " addrspace(" + addressSpace + ")";
      return pointee == null ? "ptr" + space : pointee + space + "*";
    }
  }

  /** A scalable one has {@code vscale} times so many lanes. */
  record Vector(int lanes, IrType element, boolean scalable) implements IrType {
    public Vector(int lanes, IrType element) {
      this(lanes, element, false);
    }

    @Override
    public String toString() {
      return (scalable ? "<vscale x " : "<") + lanes + " x " + element + ">";
    }
  }

  record Array(long length, IrType element) implements IrType {
    @Override
    public String toString() {
      return "[" + length + " x " + element + "]";
    }
  }

  /** A named one has its {@code name} as spelled, with the percent sign. */
  record Struct(List<IrType> fields, boolean packed, @Nullable String name) implements IrType {
    public Struct {
      fields = List.copyOf(fields);
    }

    public Struct(List<IrType> fields) {
      this(fields, false, null);
    }

    /** The spelling of the fields, whether or not it has a name. */
    public String body() {
      String inner = fields.isEmpty() ? "{}" : "{ " + joined(fields) + " }";
      return packed ? "<" + inner + ">" : inner;
    }

    @Override
    public String toString() {
      return name == null ? body() : name;
    }
  }

  record Signature(IrType result, List<IrType> parameters, boolean variadic) implements IrType {
    public Signature {
      parameters = List.copyOf(parameters);
    }

    @Override
    public String toString() {
      String rest = parameters.isEmpty() ? "..." : ", ...";
      return result + " (" + joined(parameters) + (variadic ? rest : "") + ")";
    }
  }

  enum Special implements IrType {
    VOID,
    LABEL,
    METADATA,
    TOKEN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One without a meaning here, such as {@code x86_fp80} or a struct without a body. */
  record Other(String spelling) implements IrType {
    @Override
    public String toString() {
      return spelling;
    }
  }

  /** The type of a lane; itself if it is no vector. */
  default IrType scalar() {
    return this instanceof Vector vector ? vector.element() : this;
  }

  /** The same shape with other lanes. */
  default IrType withScalar(IrType lane) {
    return this instanceof Vector vector
        ? new Vector(vector.lanes(), lane, vector.scalable())
        : lane;
  }

  /** One if it is no vector. */
  default int laneCount() {
    return this instanceof Vector vector ? vector.lanes() : 1;
  }

  default boolean isAggregate() {
    return this instanceof Struct || this instanceof Array;
  }

  /** A field of a struct, or the element of an array or a vector. */
  default IrType member(int index) {
    if (this instanceof Struct struct) {
      return struct.fields().get(index);
    }
    return this instanceof Array array ? array.element() : scalar();
  }

  /** The part of an overloaded intrinsic's name that stands for it. */
  default String mangled() {
    if (this instanceof Vector vector) {
      return (vector.scalable() ? "nxv" : "v") + vector.lanes() + vector.element().mangled();
    } else if (this instanceof Floating format) {
      return (format == Floating.BFLOAT ? "bf" : "f") + format.bits();
    }
    return this instanceof Pointer pointer ? "p" + pointer.addressSpace() : toString();
  }

  private static String joined(List<IrType> types) {
    return types.stream().map(IrType::toString).collect(Collectors.joining(", "));
  }
}
