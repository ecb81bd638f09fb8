package dev.miracle.oracle.program.input;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.abi.PassedLeaf;
import dev.miracle.oracle.ir.abi.PassedValue;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;

/** Writes an argument or a result as {@link IrValueParser} reads it. */
final class IrValuePrinter {
  static final String BYTES = "bytes:";
  static final String UNKNOWN = "?";

  private final DataLayout layout;
  private final Iterator<MaskedBits> leaves;
  private final StringBuilder text = new StringBuilder();

  private IrValuePrinter(DataLayout layout, List<MaskedBits> leaves) {
    this.layout = layout;
    this.leaves = leaves.iterator();
  }

  /** A lane is left open only if none of its bits is known. */
  static String print(PassedValue value, List<MaskedBits> leaves, DataLayout layout) {
    if (value.kind() == PassedValue.Kind.BYVAL) {
      int size = value.leaves().get(0).value().bytes();
      return BYTES + HexFormat.of().formatHex(Bytes.of(leaves.get(0).bits(), size, false));
    }
    IrValuePrinter printer = new IrValuePrinter(layout, leaves);
    printer.add(value.type());
    return printer.text.toString();
  }

  static String brackets(IrType aggregate) {
    return aggregate instanceof IrType.Struct ? "{}" : "[]";
  }

  /** An array of what has no bytes is written as empty. */
  static long memberCount(IrType aggregate) {
    return aggregate instanceof IrType.Struct struct
        ? struct.fields().size()
        : isEmpty(aggregate) ? 0 : ((IrType.Array) aggregate).length();
  }

  private static boolean isEmpty(IrType type) {
    return type instanceof IrType.Array array
        ? array.length() == 0 || isEmpty(array.element())
        : type instanceof IrType.Struct struct
            && struct.fields().stream().allMatch(IrValuePrinter::isEmpty);
  }

  private void add(IrType type) {
    if (type.isAggregate()) {
      text.append(brackets(type).charAt(0));
      long count = memberCount(type);
      for (int i = 0; i < count; i++) {
        text.append(i > 0 ? "," : "");
        add(type.member(i));
      }
      text.append(brackets(type).charAt(1));
      return;
    }
    MaskedBits leaf = leaves.next();
    int width = (int) layout.bits(type.scalar());
    StringJoiner lanes =
        type instanceof IrType.Vector ? new StringJoiner(",", "<", ">") : new StringJoiner("");
    for (int i = 0; i < layout.lanes(type); i++) {
      BigInteger bits = leaf.bits().shiftRight(i * width).and(PassedLeaf.ones(width));
      if (leaf.known().shiftRight(i * width).and(PassedLeaf.ones(width)).signum() == 0) {
        lanes.add(UNKNOWN);
      } else {
        lanes.add(
            type.scalar() instanceof IrType.Floating
                ? "0x" + bits.toString(16)
                : InputLine.value(bits));
      }
    }
    text.append(lanes);
  }
}
