package dev.miracle.oracle.run.elf;

import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.emit.MachineCode.Relocation;
import dev.miracle.selector.emit.MachineCode.Span;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins a function with all that its relocations reach. Only routines are left to be linked. */
public final class SectionJoiner {
  /**
   * A function or a variable.
   *
   * @param bias what its name stands for beyond its first byte: 1 for a Thumb function
   * @param labels the further names of places in it
   */
  public record Piece(MachineCode content, boolean writable, int bias, Map<String, Long> labels) {
    public Piece(MachineCode content, boolean writable, int bias) {
      this(content, writable, bias, Map.of());
    }

    Piece withLabels(Map<String, Long> others) {
      return new Piece(content, writable, bias, others);
    }

    public static Piece data(
        byte[] bytes, List<Relocation> relocations, long alignment, boolean writable) {
      if (alignment > ALIGNMENT_LIMIT) {
        throw new UnsupportedException("a variable with an alignment of " + alignment);
      }
      List<Span> all = List.of(new Span(0, bytes.length));
      return new Piece(
          new MachineCode(bytes, relocations, all, (int) alignment, MachineCode.Data.NONE),
          writable,
          0);
    }
  }

  /** Lies between variables. A stray store of zero changes it. */
  public static final byte GAP = (byte) 0xa5;

  public static final int ALIGNMENT_LIMIT = 1 << 20;

  private record Area(String symbol, ByteArrayOutputStream bytes, List<Relocation> relocations) {
    Area(String symbol) {
      this(symbol, new ByteArrayOutputStream(), new ArrayList<>());
    }
  }

  private record Placed(Piece piece, Area area, int start) {}

  private final Area code = new Area(MachineCode.SELF);
  private final Area data = new Area(MachineCode.DATA);
  private final List<Span> constants = new ArrayList<>();
  private final List<Span> switched = new ArrayList<>();
  private final Map<String, Placed> placed = new HashMap<>();
  private final Map<String, MachineCode.Definition> definitions = new HashMap<>();
  private final Deque<Placed> unlinked = new ArrayDeque<>();
  private final Function<String, @Nullable Piece> pieces;
  private int alignment = MachineCode.LEAST_ALIGNMENT;

  private SectionJoiner(Function<String, @Nullable Piece> pieces) {
    this.pieces = pieces;
  }

  /** Starts with {@code root}, called {@code name}. {@code pieces} gives null for a routine. */
  public static MachineCode join(
      String name, Piece root, Function<String, @Nullable Piece> pieces) {
    if (root.content.relocations().isEmpty()) {
      // The assembler resolves a function's reference to its own address.
      Map<String, MachineCode.Definition> own = new HashMap<>();
      root.labels.forEach(
          (label, offset) -> own.put(label, new MachineCode.Definition(MachineCode.SELF, offset)));
      return root.content.withDefinitions(own);
    }
    SectionJoiner joiner = new SectionJoiner(pieces);
    joiner.place(name, root);
    while (!joiner.unlinked.isEmpty()) {
      joiner.link(joiner.unlinked.remove());
    }
    return new MachineCode(
            joiner.code.bytes.toByteArray(),
            joiner.code.relocations,
            joiner.constants,
            joiner.alignment,
            new MachineCode.Data(joiner.data.bytes.toByteArray(), joiner.data.relocations))
        .withSwitched(joiner.switched)
        .withDefinitions(joiner.definitions);
  }

  private Placed place(String name, Piece piece) {
    Area area = piece.writable ? data : code;
    int own = Math.max(MachineCode.LEAST_ALIGNMENT, piece.content.alignment());
    alignment = Math.max(alignment, own);
    // The gap keeps the addresses of empty variables apart.
    int end = area.bytes.size();
    int start = !piece.writable && end == 0 ? 0 : end + own & -own;
    byte[] gap = new byte[start - end];
    Arrays.fill(gap, piece.writable ? GAP : 0);
    area.bytes.writeBytes(gap);
    area.bytes.writeBytes(piece.content.bytes());
    if (!piece.writable) {
      // A gap of two bytes must not put the Arm code after it out of step.
      if (end < start) {
        constants.add(new Span(end, start));
      }
      for (Span span : piece.content.constants()) {
        constants.add(new Span(start + span.from(), start + span.to()));
      }
      for (Span span : piece.content.switched()) {
        switched.add(new Span(start + span.from(), start + span.to()));
      }
    }
    Placed result = new Placed(piece, area, start);
    placed.put(name, result);
    definitions.put(name, new MachineCode.Definition(area.symbol, (long) start + piece.bias));
    piece.labels.forEach(
        (label, offset) ->
            definitions.putIfAbsent(
                label, new MachineCode.Definition(area.symbol, start + offset)));
    unlinked.add(result);
    return result;
  }

  private void link(Placed from) {
    for (Relocation relocation : from.piece.content.relocations()) {
      boolean isOwn = relocation.symbol().equals(MachineCode.SELF);
      Placed target = isOwn ? from : find(relocation.symbol());
      long moved = target == null ? 0 : target.start + (isOwn ? 0 : target.piece.bias);
      from.area.relocations.add(
          new Relocation(
              from.start + relocation.offset(),
              relocation.type(),
              target == null ? relocation.symbol() : target.area.symbol,
              relocation.addend() + moved));
    }
  }

  private @Nullable Placed find(String name) {
    Placed known = placed.get(name);
    Piece piece = known == null ? pieces.apply(name) : null;
    return piece == null ? known : place(name, piece);
  }
}
