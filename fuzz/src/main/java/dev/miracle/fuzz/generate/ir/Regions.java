package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.Chance.IR_NEWEST_REGION;
import static dev.miracle.fuzz.generate.Chance.IR_SECOND_POINTER;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The memory that is in scope, and the place where a function leaves its outputs. */
final class Regions {
  /** What one access may span. The outputs follow these bytes of the first pointer. */
  static final int WORKING_BYTES = 256;

  static final int ALIGNMENT = 16;

  private static final int OUTPUT_BYTES = 256;
  private static final int SECOND_BYTES = 128;

  private final ModuleDraft module;
  private final Prototype prototype;
  private final List<Region> inScope = new ArrayList<>();
  private @Nullable Region first;
  private @Nullable Region second;
  private int outputEnd;

  Regions(ModuleDraft module, Prototype prototype) {
    this.module = module;
    this.prototype = prototype;
  }

  /** A pointer argument, or a global for a function whose parameters are set. */
  Region first() {
    if (first == null) {
      int size = WORKING_BYTES + OUTPUT_BYTES;
      first =
          prototype.isOpen()
              ? new Region(
                  prototype.addPointer(size), WORKING_BYTES, ALIGNMENT, Region.Kind.ARGUMENT)
              : new Region(
                  module.variable(
                      List.of(),
                      false,
                      new IrValue.Zero(new IrType.Array(size, IrType.I8)),
                      ALIGNMENT),
                  WORKING_BYTES,
                  ALIGNMENT,
                  Region.Kind.GLOBAL);
    }
    return first;
  }

  /** One that has {@code bytes}, which are at most {@link #WORKING_BYTES}. */
  Region any(int bytes, boolean isWritten) {
    for (int i = inScope.size() - 1; i >= 0; i--) {
      Region region = inScope.get(i);
      if (region.size() >= bytes
          && (region.isWritable() || !isWritten)
          && module.choices.chance(IR_NEWEST_REGION)) {
        return region;
      }
    }
    if (bytes > SECOND_BYTES || !prototype.isOpen() || !module.choices.chance(IR_SECOND_POINTER)) {
      return first();
    } else if (second == null) {
      second =
          new Region(
              prototype.addPointer(SECOND_BYTES), SECOND_BYTES, ALIGNMENT, Region.Kind.ARGUMENT);
    }
    return second;
  }

  /** The pointers that have been asked for so far, the first one first. */
  List<IrValue> arguments() {
    return Stream.of(first, second).filter(Objects::nonNull).map(Region::base).toList();
  }

  void add(Region region) {
    inScope.add(region);
  }

  /** A mark for {@link #leave}. */
  int scope() {
    return inScope.size();
  }

  void leave(int scope) {
    inScope.subList(scope, inScope.size()).clear();
  }

  /** The offset from {@link #first} of bytes that no other output has, until they run out. */
  int nextOutput(int bytes) {
    int start =
        (int) DataLayout.alignUp(outputEnd, Math.min(ALIGNMENT, Integer.highestOneBit(bytes)));
    if (start + bytes > OUTPUT_BYTES) {
      start = 0;
    }
    outputEnd = start + bytes;
    return WORKING_BYTES + start;
  }
}
