package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code !tbaa} tags promise. */
record TypeBasedAliasing(IrModule module) {
  /** No honest type nests deeper; a cycle does. */
  private static final int DEEPEST = 64;

  /** An access of the type {@code access}, at an offset in an object of the type {@code base}. */
  private record Tag(IrMetadata base, IrMetadata access, long offset, boolean isConstant) {}

  /** Whether nothing may write what such an access reads. */
  boolean isConstant(@Nullable IrMetadata tag) {
    return tag != null && read(tag).isConstant;
  }

  boolean excludes(@Nullable IrMetadata one, @Nullable IrMetadata other) {
    if (one == null || other == null) {
      return false;
    }
    Tag first = read(one);
    Tag second = read(other);
    List<IrMetadata> above = ancestors(second.access);
    Optional<IrMetadata> common =
        ancestors(first.access).stream().filter(above::contains).findFirst();
    return common.isPresent()
        && !overlapsPart(first, second, common.get())
            .or(() -> overlapsPart(second, first, common.get()))
            .orElse(false);
  }

  /**
   * Empty unless {@code part} can be an access of something inside what {@code whole} is one of.
   */
  private Optional<Boolean> overlapsPart(Tag whole, Tag part, IrMetadata common) {
    if (whole.access.equals(whole.base) && whole.access.equals(common)) {
      return Optional.of(true);
    }
    IrMetadata type = whole.base;
    long offset = whole.offset;
    for (int depth = 0; depth < DEEPEST; depth++) {
      if (type.equals(part.base)) {
        return Optional.of(offset == part.offset);
      }
      List<IrMetadata> fields = operands(type);
      if (fields.size() < 2) {
        break;
      }
      int field = 1;
      while (field + 3 < fields.size() && number(fields, field + 3) <= offset) {
        field += 2;
      }
      offset -= number(fields, field + 1);
      type = module.resolve(fields.get(field));
    }
    return Optional.empty();
  }

  /** In the old form, a tag is a scalar type itself. */
  private Tag read(IrMetadata tag) {
    List<IrMetadata> parts = operands(tag);
    if (parts.size() < 3 || parts.get(0) instanceof IrMetadata.Text) {
      IrMetadata type = module.resolve(tag);
      return new Tag(type, type, 0, number(parts, 2) != 0);
    }
    IrMetadata base = module.resolve(parts.get(0));
    if (operands(base).size() >= 3 && !(operands(base).get(0) instanceof IrMetadata.Text)) {
      throw new UnsupportedException("!tbaa in the form that states sizes");
    }
    return new Tag(base, module.resolve(parts.get(1)), number(parts, 2), number(parts, 3) != 0);
  }

  private List<IrMetadata> ancestors(IrMetadata type) {
    List<IrMetadata> chain = new ArrayList<>(List.of(type));
    for (List<IrMetadata> parts = operands(type);
        parts.size() > 1 && chain.size() < DEEPEST;
        parts = operands(parts.get(1))) {
      chain.add(module.resolve(parts.get(1)));
    }
    return chain;
  }

  private List<IrMetadata> operands(IrMetadata node) {
    return module.resolve(node) instanceof IrMetadata.Node it ? it.operands() : List.of();
  }

  private static long number(List<IrMetadata> parts, int index) {
    return index < parts.size()
            && parts.get(index) instanceof IrMetadata.Wrapped wrapped
            && wrapped.value() instanceof IrValue.Bits it
        ? it.bits().longValue()
        : 0;
  }
}
