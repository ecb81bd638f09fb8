package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_AND;
import static dev.miracle.selector.mir.GenericOpcode.G_MUL;
import static dev.miracle.selector.mir.GenericOpcode.G_PTR_ADD;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXT;
import static dev.miracle.selector.mir.GenericOpcode.G_TRUNC;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.Flag;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code getelementptr}: one addition for each index, since its flags promise something of each.
 */
final class ElementAddresses {
  /** An index, and the bytes that it counts. A field is the index 1 of its offset. */
  record Term(IrValue index, long stride) {}

  private ElementAddresses() {}

  static List<Term> terms(IrInstruction address, DataLayout layout) {
    IrType type = ((IrDetail.SourceType) address.detail()).type();
    List<Term> terms = new ArrayList<>();
    for (int i = 1; i < address.operands().size(); i++) {
      IrValue index = address.operand(i);
      if (i > 1 && type instanceof IrType.Struct struct) {
        BigInteger field =
            ConstantLowering.integer(
                index.type() instanceof IrType.Vector ? ConstantLowering.member(index, 0) : index);
        if (field == null) {
          throw new UnsupportedException("getelementptr of a field that is no constant");
        }
        terms.add(
            new Term(new IrValue.Bits(IrType.I32, 1), layout.offsets(struct)[field.intValue()]));
        type = struct.member(field.intValue());
      } else {
        boolean packed = i > 1 && type instanceof IrType.Vector;
        type = i == 1 ? type : type.member(0);
        if (packed && layout.bits(type) != Byte.SIZE * layout.allocationSize(type)) {
          throw new UnsupportedException("getelementptr into a vector of " + type);
        }
        terms.add(new Term(index, layout.allocationSize(type)));
      }
    }
    return terms;
  }

  static VirtualRegister lower(OperationSite site) {
    Emitter emit = site.emit();
    IrInstruction source = site.source();
    int wraps =
        (source.has(IrFlag.INBOUNDS) || source.has(IrFlag.NUSW) ? Flag.NSW.mask() : 0)
            | (site.flags() & Flag.NUW.mask());
    VirtualRegister address = emit.splat(site.type().lanes(), site.value(0));
    List<VirtualRegister> offsets = new ArrayList<>();
    for (Term term : terms(source, site.scope().layout())) {
      VirtualRegister offset = offset(site, term, wraps);
      if (offset != null) {
        offsets.add(offset);
        address = emit.build(G_PTR_ADD, site.flags(), site.type(), address, offset);
      }
    }
    if (source.has(IrFlag.NUSW) && !source.has(IrFlag.INBOUNDS) && offsets.size() > 1) {
      // The offsets alone must not wrap either. This adds zero, or else poison.
      VirtualRegister total =
          offsets.stream().reduce((a, b) -> emit.build(G_ADD, wraps, a.type(), a, b)).orElseThrow();
      return emit.binary(G_PTR_ADD, address, emit.binary(G_AND, total, 0));
    }
    return address;
  }

  /** Null for a constant zero. */
  private static @Nullable VirtualRegister offset(OperationSite site, Term term, int wraps) {
    Emitter emit = site.emit();
    int bits = site.scope().layout().pointerBits();
    Type type = Emitter.integers(site.type(), bits);
    BigInteger constant = ConstantLowering.integer(term.index());
    if (constant != null) {
      BigInteger bytes = constant.multiply(BigInteger.valueOf(term.stride()));
      if (bytes.bitLength() < bits && (bytes.signum() >= 0 || (wraps & Flag.NUW.mask()) == 0)) {
        return bytes.signum() == 0 ? null : emit.constant(type, bytes);
      }
    }
    VirtualRegister index = emit.splat(type.lanes(), site.scope().value(term.index()));
    index =
        index.bits() > type.bits()
            ? emit.build(G_TRUNC, wraps, type, index)
            : emit.resize(G_SEXT, bits, index);
    return term.stride() == 1
        ? index
        : emit.build(G_MUL, wraps, type, index, emit.constant(type, term.stride()));
  }
}
