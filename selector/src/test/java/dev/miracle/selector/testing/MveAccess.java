package dev.miracle.selector.testing;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.text.MirFile;
import dev.miracle.selector.mir.text.MirParser;
import java.util.ArrayList;
import java.util.List;

/** One vector access and the addition beside it, as generic MIR and as the equivalent LLVM IR. */
public record MveAccess(Shape shape, boolean masked, Mode mode, int alignment, int offset) {
  /** Whether the access goes through the sum, and whether the sum is a result. */
  public enum Mode {
    OFFSET,
    PRE,
    POST
  }

  /** A load or store of {@code lanes} elements, which {@code cast} resizes unless it is empty. */
  public record Shape(boolean loads, int lanes, String element, String cast) {
    public int elementBytes() {
      return element.equals("i8") ? 1 : element.equals("i16") || element.equals("half") ? 2 : 4;
    }

    public boolean resizes() {
      return !cast.isEmpty();
    }
  }

  /** Each side of every limit, and offsets that are no multiple of an element. */
  private static final int[] DISTANCES = {2, 3, 4, 127, 128, 254, 256, 508, 512};

  public static List<MveAccess> matrix() {
    List<MveAccess> all = new ArrayList<>();
    for (Shape shape : shapes()) {
      for (Mode mode : Mode.values()) {
        for (int alignment = 1; alignment <= 4; alignment *= 2) {
          for (int distance : DISTANCES) {
            for (boolean masked : new boolean[] {false, true}) {
              all.add(new MveAccess(shape, masked, mode, alignment, distance));
              all.add(new MveAccess(shape, masked, mode, alignment, -distance));
            }
          }
        }
      }
    }
    return all;
  }

  private static List<Shape> shapes() {
    List<Shape> shapes = new ArrayList<>();
    for (boolean loads : new boolean[] {true, false}) {
      shapes.add(new Shape(loads, 16, "i8", ""));
      shapes.add(new Shape(loads, 8, "i16", ""));
      shapes.add(new Shape(loads, 8, "half", ""));
      shapes.add(new Shape(loads, 4, "i32", ""));
      shapes.add(new Shape(loads, 4, "float", ""));
      for (String cast : loads ? List.of("zext", "sext") : List.of("trunc")) {
        shapes.add(new Shape(loads, 8, "i8", cast));
        shapes.add(new Shape(loads, 4, "i8", cast));
        shapes.add(new Shape(loads, 4, "i16", cast));
      }
    }
    return shapes;
  }

  /** The value is in Q0, the lanes to test in Q1, and the base in R0. */
  public MachineFunction function(Arm machine, String name) {
    String body =
        """
        %base:_(p0) = COPY $r0
        %given:_(WIDE) = COPY $q0
        %tested:_(WIDE) = COPY $q1
        %mask:_(<LANES x s1>) = G_ICMP intpred(sgt), %tested(WIDE), %given
        %offset:_(s32) = G_CONSTANT i32 OFFSET
        %sum:_(p0) = G_PTR_ADD %base, %offset(s32)
        """
            + (shape.loads() ? mirLoad() : mirStore())
            + (mode == Mode.OFFSET ? "" : "$r0 = COPY %sum(p0)\n")
            + "tBX_RET 14, $noreg, implicit $q0, implicit $r0\n";
    String text =
        Mir.file(
            filled(
                body,
                "<LANES x s" + 128 / shape.lanes() + ">",
                "<LANES x s" + 8 * shape.elementBytes() + ">"));
    MachineFunction function =
        ((MirFile.Parsed) MirParser.parse("access.mir", text, machine).entries().get(0)).function();
    function.setName(name);
    return function;
  }

  private String mirLoad() {
    String load =
        masked
            ? "%none:_(NARROW) = G_IMPLICIT_DEF\n"
                + "%read:_(NARROW) = G_MASKED_LOAD ADDRESS, %mask, %none"
            : "%read:_(NARROW) = G_LOAD ADDRESS";
    return load
        + " :: (load (NARROW), align ALIGN)\n%value:_(WIDE) = "
        + mirCast()
        + " %read\n$q0 = COPY %value\n";
  }

  private String mirStore() {
    return "%value:_(NARROW) = "
        + mirCast()
        + " %given\n"
        + (masked ? "G_MASKED_STORE %value, ADDRESS, %mask" : "G_STORE %value, ADDRESS")
        + " :: (store (NARROW), align ALIGN)\n";
  }

  private String mirCast() {
    return switch (shape.cast()) {
      case "zext" -> "G_ZEXT";
      case "sext" -> "G_SEXT";
      case "trunc" -> "G_TRUNC";
      default -> "COPY";
    };
  }

  /**
   * The value passes through memory. As a big-endian argument or result it would be cast to
   * doublewords, and LLVM would make the access one of those.
   */
  public String ir(String name) {
    String text =
        """
        define ptr @NAME(ptr %base, ptr %other, INTEGERS %tested) {
        %mask = icmp sgt INTEGERS %tested, zeroinitializer
        %sum = getelementptr i8, ptr %base, i32 OFFSET
        """
            + (shape.loads() ? irLoad() : irStore())
            + (mode == Mode.OFFSET ? "ret ptr %base\n}\n" : "ret ptr %sum\n}\n");
    String narrow = "<LANES x " + shape.element() + ">";
    String integers = "<LANES x i" + 128 / shape.lanes() + ">";
    return filled(
        text.replace("NAME", name)
            .replace("INTEGERS", integers)
            .replace("CAST", shape.resizes() ? shape.cast() : "bitcast"),
        shape.resizes() ? integers : narrow,
        narrow);
  }

  private String irLoad() {
    String load =
        masked
            ? "call NARROW @llvm.masked.load(ptr align ALIGN ADDRESS, <LANES x i1> %mask, NARROW"
                + " poison)"
            : "load NARROW, ptr ADDRESS, align ALIGN";
    return "%read = "
        + load
        + "\n%value = CAST NARROW %read to WIDE\nstore WIDE %value, ptr %other\n";
  }

  private String irStore() {
    return "%given = load WIDE, ptr %other\n%value = CAST WIDE %given to NARROW\n"
        + (masked
            ? "call void @llvm.masked.store(NARROW %value, ptr align ALIGN ADDRESS, <LANES x i1>"
                + " %mask)\n"
            : "store NARROW %value, ptr ADDRESS, align ALIGN\n");
  }

  private String filled(String text, String wide, String narrow) {
    return text.replace("WIDE", wide)
        .replace("NARROW", narrow)
        .replace("LANES", Integer.toString(shape.lanes()))
        .replace("ADDRESS", mode == Mode.POST ? "%base" : "%sum")
        .replace("OFFSET", Integer.toString(offset))
        .replace("ALIGN", Integer.toString(alignment));
  }
}
