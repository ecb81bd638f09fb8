package dev.miracle.oracle.judge;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.lower.IntrinsicMeanings;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import dev.miracle.oracle.program.input.Input;
import dev.miracle.oracle.program.input.MemoryPatch;
import dev.miracle.oracle.program.input.RegisterValue;
import dev.miracle.oracle.program.input.ScratchMemory;
import dev.miracle.oracle.run.CallResult;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A function that loads the operands of one intrinsic from {@code mem}, calls it, and stores the
 * results over them. Memory has the same layout for every type, where registers do not.
 */
final class IntrinsicCaller {
  static final String NAME = "caller";

  private static final int GRANULE = 16;

  /** The least bytes for a scalable vector, so that one function serves the shorter lengths. */
  private static final int SCALABLE_ROOM = 64;

  /** Unoptimized, and through the selector that knows every intrinsic. */
  private static final List<String> FLAGS =
      List.of("-O0", "-global-isel=false", "-fast-isel=false");

  /** Where a value lies, with the lanes of a predicate as wide as those that it selects. */
  private record Place(IrType type, int offset, int lanes, int laneBits, int laneBytes) {
    int bits() {
      return lanes * laneBits;
    }

    /** So many bits lie side by side, both in the number and in memory. */
    int step() {
      return laneBits % Byte.SIZE == 0 ? Byte.SIZE : 1;
    }

    int end() {
      return offset + (int) DataLayout.alignUp((long) lanes * laneBytes, GRANULE);
    }

    IrType stored() {
      return laneBits == 1 ? type.withScalar(new IrType.Int(laneBytes * Byte.SIZE)) : type;
    }
  }

  private final IntrinsicMeanings.Call call;
  private final Set<Integer> fixed;
  private final List<Place> operandPlaces;
  private final List<Place> resultPlaces;

  /** The {@code fixed} operands stay the constants that they were. */
  IntrinsicCaller(IntrinsicMeanings.Call call, Set<Integer> fixed) {
    this.call = call;
    this.fixed = fixed;
    operandPlaces = places(call.signature().parameters());
    resultPlaces = places(results());
  }

  IntrinsicMeanings.Call call() {
    return call;
  }

  List<IrType> results() {
    IrType result = call.signature().result();
    return result instanceof IrType.Struct struct ? struct.fields() : List.of(result);
  }

  int operandCount() {
    return call.signature().parameters().size();
  }

  int bits(int operand) {
    return operandPlaces.get(operand).bits();
  }

  private List<Place> places(List<IrType> types) {
    DataLayout layout = DataLayout.of(call.target());
    List<Place> places = new ArrayList<>();
    int offset = 0;
    for (IrType type : types) {
      int bits = (int) layout.bits(type.scalar());
      int bytes =
          bits > 1
              ? (int) layout.storeSize(type.scalar())
              : type instanceof IrType.Vector
                  ? Math.max(1, Math.min(Long.BYTES, GRANULE / type.laneCount()))
                  : 1;
      places.add(new Place(type, offset, layout.lanes(type), bits, bytes));
      boolean isScalable = type instanceof IrType.Vector vector && vector.scalable();
      offset =
          Math.max(places.get(places.size() - 1).end(), isScalable ? offset + SCALABLE_ROOM : 0);
    }
    if (offset > ScratchMemory.SIZE) {
      throw new UnsupportedException(
          call.name() + " on more than " + ScratchMemory.SIZE + " bytes");
    }
    return places;
  }

  IrProgram program() {
    List<IrInstruction> body = new ArrayList<>();
    List<IrValue> operands =
        new ArrayList<>(List.of(new IrValue.GlobalName(IrType.PTR, call.name())));
    for (int i = 0; i < operandCount(); i++) {
      operands.add(
          fixed.contains(i)
              ? call.constants().get(i).orElseThrow()
              : load(operandPlaces.get(i), body));
    }
    IrCallAttributes plain = IrCallAttributes.none(operandCount());
    IrValue result =
        add(
            body,
            IrOpcode.CALL,
            call.signature().result(),
            new IrDetail.Call(call.signature(), plain, List.of()),
            operands);
    for (int i = 0; i < results().size(); i++) {
      Place place = resultPlaces.get(i);
      IrValue value =
          result.type().isAggregate()
              ? add(
                  body,
                  IrOpcode.EXTRACTVALUE,
                  place.type,
                  new IrDetail.Indices(List.of(i)),
                  List.of(result))
              : result;
      if (place.laneBits == 1) {
        value = add(body, IrOpcode.ZEXT, place.stored(), IrDetail.NONE, List.of(value));
      }
      IrValue address = address(place, body);
      body.add(
          IrInstruction.of(null, IrOpcode.STORE, IrType.Special.VOID, List.of(value, address))
              .withDetail(new IrDetail.Access(GRANULE)));
    }
    body.add(IrInstruction.of(null, IrOpcode.RET, IrType.Special.VOID, List.of()));
    IrFunction caller =
        new IrFunction(
            NAME,
            List.of(),
            new IrType.Signature(IrType.Special.VOID, List.of(IrType.PTR), false),
            List.of("mem"),
            new IrCallAttributes("", List.of(), List.of(List.of()), call.processor()),
            List.of(),
            List.of(new IrBlock("entry", body)),
            null,
            0);
    List<String> names = IntStream.range(0, operandCount()).mapToObj(Integer::toString).toList();
    IrFunction callee =
        new IrFunction(
            call.name(), List.of(), call.signature(), names, plain, List.of(), List.of(), null, 0);
    return new IrProgram(
        new IrSource(IrModule.of(List.of(callee, caller)), null, call.target(), FLAGS), NAME);
  }

  private static IrValue load(Place place, List<IrInstruction> body) {
    IrValue loaded =
        add(
            body,
            IrOpcode.LOAD,
            place.stored(),
            new IrDetail.Access(GRANULE),
            List.of(address(place, body)));
    return place.laneBits > 1
        ? loaded
        : add(
            body,
            IrOpcode.ICMP,
            place.type,
            new IrDetail.Predicate("ne"),
            List.of(loaded, new IrValue.Zero(loaded.type())));
  }

  private static IrValue address(Place place, List<IrInstruction> body) {
    List<IrValue> operands =
        List.of(new IrValue.Local(IrType.PTR, "mem"), new IrValue.Bits(IrType.I32, place.offset));
    return add(
        body, IrOpcode.GETELEMENTPTR, IrType.PTR, new IrDetail.SourceType(IrType.I8), operands);
  }

  private static IrValue add(
      List<IrInstruction> body,
      IrOpcode opcode,
      IrType type,
      IrDetail detail,
      List<IrValue> operands) {
    IrInstruction added =
        IrInstruction.of("v" + body.size(), opcode, type, operands).withDetail(detail);
    body.add(added);
    return added.result();
  }

  Input input(List<BigInteger> operands) {
    byte[] bytes =
        new byte[operandPlaces.isEmpty() ? 0 : operandPlaces.get(operandCount() - 1).end()];
    for (int i = 0; i < operandCount(); i++) {
      Place place = operandPlaces.get(i);
      byte[] magnitude = operands.get(i).toByteArray();
      int end = Math.min(place.bits(), magnitude.length * Byte.SIZE);
      for (int bit = 0; bit < end; bit += place.step()) {
        int part =
            magnitude[magnitude.length - 1 - bit / Byte.SIZE] >> bit % Byte.SIZE
                & (1 << place.step()) - 1;
        bytes[byteOf(place, bit)] |= (byte) (part << bit % place.laneBits % Byte.SIZE);
      }
    }
    Machine machine = call.target().machine();
    PhysicalRegister first = machine.argumentRegisters(machine.pointerType().bits()).get(0);
    return new Input(
        List.of(new RegisterValue(first, ScratchMemory.ADDRESS, 0)), MemoryPatch.of(0, bytes));
  }

  List<BigInteger> read(CallResult.Returned returned) {
    List<BigInteger> values = new ArrayList<>();
    for (Place place : resultPlaces) {
      byte[] magnitude = new byte[place.bits() / Byte.SIZE + 1];
      long word = 0;
      for (int bit = 0, loaded = -1; bit < place.bits(); bit += place.step()) {
        int at = byteOf(place, bit);
        word = (at & -Long.BYTES) == loaded ? word : returned.memoryWord(at & -Long.BYTES);
        loaded = at & -Long.BYTES;
        long part =
            word >>> (at % Long.BYTES * Byte.SIZE + bit % place.laneBits % Byte.SIZE)
                & (1 << place.step()) - 1;
        magnitude[magnitude.length - 1 - bit / Byte.SIZE] |= (byte) (part << bit % Byte.SIZE);
      }
      values.add(new BigInteger(1, magnitude));
    }
    return values;
  }

  private int byteOf(Place place, int bit) {
    int inLane = bit % place.laneBits / Byte.SIZE;
    return place.offset
        + bit / place.laneBits * place.laneBytes
        + (call.target().machine().isBigEndian() ? place.laneBytes - 1 - inLane : inLane);
  }
}
