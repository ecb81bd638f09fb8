package dev.miracle.oracle.run;

import dev.miracle.oracle.linkage.Content;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.linkage.Place;
import dev.miracle.selector.emit.MachineCode;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Where the symbols of one job lie in the guest, and what its writable data starts as. */
public final class LoadedSymbols {
  /** That of a symbol which the code should refer to, and does not. */
  private static final long NOWHERE = 0x0bad_0000;

  private final LinkedModule module;
  private final Map<String, MachineCode.Definition> definitions;
  private final long codeAddress;
  private final byte[] data;
  private final boolean bigEndian;
  private final NavigableMap<Long, String> byAddress = new TreeMap<>();

  LoadedSymbols(
      LinkedModule module, MachineCode code, long codeAddress, byte[] data, boolean bigEndian) {
    this.bigEndian = bigEndian;
    this.module = module;
    this.codeAddress = codeAddress;
    this.data = data;
    definitions = code.definitions();
    for (String name : definitions.keySet()) {
      if (module.keepsName(name) || module.variables().containsKey(name)) {
        byAddress.put(address(name).orElseThrow(), name);
      }
    }
    module.standIns().forEach((name, number) -> byAddress.put(module.standInAddress(number), name));
  }

  /** Empty for a private symbol that has left no trace in the object file. */
  public OptionalLong address(String symbol) {
    Integer standIn = module.standIns().get(symbol);
    MachineCode.Definition found = definitions.get(symbol);
    if (standIn != null) {
      return OptionalLong.of(module.standInAddress(standIn));
    } else if (found == null) {
      return module.keepsName(symbol) ? OptionalLong.of(NOWHERE) : OptionalLong.empty();
    }
    return OptionalLong.of(
        (found.area().equals(MachineCode.DATA) ? Linker.GLOBALS : codeAddress) + found.offset());
  }

  /** Where a variable starts in the writable data; -1 if it is not known to lie there. */
  public int dataOffset(String symbol) {
    MachineCode.Definition found = definitions.get(symbol);
    return found != null && found.area().equals(MachineCode.DATA) ? (int) found.offset() : -1;
  }

  int dataSize() {
    return data.length;
  }

  byte initialByte(int offset) {
    return data[offset];
  }

  /** A symbol that {@code address} lies in, or at most {@code slack} bytes behind. */
  public Optional<Place.InGlobal> placeOf(long address, int slack) {
    return Optional.ofNullable(byAddress.floorEntry(address))
        .filter(entry -> address - entry.getKey() < (long) size(entry.getValue()) + slack)
        .map(entry -> new Place.InGlobal(entry.getValue(), (int) (address - entry.getKey())));
  }

  public Optional<Place.InGlobal> placeInData(int offset, int slack) {
    return placeOf(Linker.GLOBALS + offset, slack).filter(place -> dataOffset(place.name()) >= 0);
  }

  private int size(String symbol) {
    LinkedModule.Variable variable = module.variables().get(symbol);
    return variable == null ? 1 : variable.size();
  }

  /** The same with plain bits in place of an address; none are defined where that is not known. */
  public Content resolved(Content content) {
    String symbol = content.symbol();
    if (symbol == null) {
      return content;
    }
    OptionalLong address = address(symbol);
    long value = address.orElse(0) + content.bits();
    boolean isReversed = bigEndian && !(content.place() instanceof Place.InRegister);
    return Content.of(
        content.place(),
        content.length(),
        Content.inByteOrder(value, content.length(), isReversed),
        address.isPresent() ? -1 : 0);
  }

  public boolean isBigEndian() {
    return bigEndian;
  }

  public LinkedModule module() {
    return module;
  }
}
