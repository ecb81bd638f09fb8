package dev.miracle.selector.arm.mve;

import static dev.miracle.selector.arm.mve.MveLegality.BYTES;
import static dev.miracle.selector.arm.mve.MveLegality.DOUBLEWORDS;
import static dev.miracle.selector.arm.mve.MveLegality.HALVES;
import static dev.miracle.selector.arm.mve.MveLegality.WORDS;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_MASKED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_MASKED_SEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_MASKED_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_INDEXED_MASKED_ZEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_LOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_SEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_MASKED_ZEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_SEXTLOAD;
import static dev.miracle.selector.mir.GenericOpcode.G_STORE;
import static dev.miracle.selector.mir.GenericOpcode.G_ZEXTLOAD;
import static dev.miracle.selector.mir.Type.S16;
import static dev.miracle.selector.mir.Type.S8;
import static dev.miracle.selector.mir.Type.vector;

import dev.miracle.selector.legalize.Indexing.Kind;
import dev.miracle.selector.legalize.Indexing.Mode;
import dev.miracle.selector.legalize.Indexing.Reach;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.Type;
import java.util.List;

/** Which vector accesses one instruction makes, and how far each can step its base. */
final class MveAccesses {
  private static final int MOST_ELEMENTS = 127;

  /** A register, and what an access with elements of its own size leaves of it in memory. */
  private record Shape(Type register, Type memory) {}

  private static final List<Shape> SHAPES =
      List.of(
          new Shape(BYTES, BYTES),
          new Shape(HALVES, HALVES),
          new Shape(WORDS, WORDS),
          new Shape(HALVES, vector(8, S8)),
          new Shape(WORDS, vector(4, S8)),
          new Shape(WORDS, vector(4, S16)));

  private MveAccesses() {}

  static void addTo(Legality.Table table, boolean bigEndian) {
    // The legalizer keeps a plain access of a whole register, however it is aligned.
    table.onVectors(G_LOAD, G_ZEXTLOAD, G_SEXTLOAD, G_STORE).legalIf(MveAccesses::isAlignedShape);
    table
        .onVectors(G_MASKED_LOAD, G_MASKED_ZEXTLOAD, G_MASKED_SEXTLOAD, G_MASKED_STORE)
        .legalIf(MveAccesses::isAlignedShape);
    // The combiner's output can be compiled again.
    table
        .onVectors(
            G_INDEXED_MASKED_LOAD,
            G_INDEXED_MASKED_ZEXTLOAD,
            G_INDEXED_MASKED_SEXTLOAD,
            G_INDEXED_MASKED_STORE)
        .legalIf(access -> isAlignedShape(access) && stepsWithinReach(access));
    for (Mode mode : Mode.values()) {
      for (Shape shape : SHAPES) {
        Reach own = inElementsOf(shape.memory().element().bytes());
        Reach plain = shape.register() == shape.memory() ? resized(shape.memory(), bigEndian) : own;
        table.indexed(Kind.LOAD, mode, shape.register(), shape.memory(), plain);
        table.indexed(Kind.STORE, mode, shape.register(), shape.memory(), plain);
        table.indexed(Kind.MASKED_LOAD, mode, shape.register(), shape.memory(), own);
        table.indexed(Kind.MASKED_STORE, mode, shape.register(), shape.memory(), own);
      }
      table.indexed(Kind.LOAD, mode, DOUBLEWORDS, DOUBLEWORDS, resized(DOUBLEWORDS, bigEndian));
      table.indexed(Kind.STORE, mode, DOUBLEWORDS, DOUBLEWORDS, resized(DOUBLEWORDS, bigEndian));
    }
  }

  private static boolean isAlignedShape(Instruction access) {
    Type memory = access.access().type();
    Type register = access.type(access.opcode() == G_INDEXED_MASKED_STORE ? 1 : 0);
    return SHAPES.contains(new Shape(register, memory))
        && access.access().alignment() >= memory.element().bytes();
  }

  private static boolean stepsWithinReach(Instruction indexed) {
    IntConstant offset = Definitions.constant(indexed.register(3));
    MemoryAccess access = indexed.access();
    return offset != null
        && reaches(access.type().element().bytes(), offset.signed(), access.alignment());
  }

  /**
   * The reach of a plain access to a whole register, with every size of element that it may use.
   */
  private static Reach resized(Type type, boolean bigEndian) {
    if (!bigEndian) {
      return (offset, alignment) ->
          reaches(4, offset, alignment)
              || reaches(2, offset, alignment)
              || reaches(1, offset, alignment);
    }
    int own = type == DOUBLEWORDS ? 1 : type.element().bytes();
    return (offset, alignment) -> reaches(alignment >= own ? own : 1, offset, alignment);
  }

  private static Reach inElementsOf(int bytes) {
    return (offset, alignment) -> reaches(bytes, offset, alignment);
  }

  private static boolean reaches(int bytes, long offset, long alignment) {
    long elements = offset / bytes;
    return alignment >= bytes
        && offset % bytes == 0
        && elements >= -MOST_ELEMENTS
        && elements <= MOST_ELEMENTS;
  }
}
