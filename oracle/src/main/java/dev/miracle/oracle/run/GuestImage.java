package dev.miracle.oracle.run;

import dev.miracle.oracle.process.EnvironmentException;
import dev.miracle.oracle.run.elf.ElfFile;
import dev.miracle.oracle.run.elf.GuestLinker;
import dev.miracle.oracle.target.arch.Guest;
import dev.miracle.selector.mir.UnsupportedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The guest program that the build left on the class path. */
final class GuestImage {

  private static final Map<String, GuestImage> BY_NAME = new ConcurrentHashMap<>();

  private final byte[] content;
  private final ByteOrder order;
  private final Map<String, Long> routines = new HashMap<>();

  private GuestImage(String name) {
    List<ElfFile> objects =
        Stream.iterate(0, i -> i + 1)
            .map(i -> resource(name + "-" + i + ".o"))
            .takeWhile(Optional::isPresent)
            .map(bytes -> new ElfFile(bytes.orElseThrow()))
            .toList();
    List<ElfFile.Symbol> symbols;
    if (objects.isEmpty()) {
      content =
          resource(name)
              .orElseThrow(
                  () ->
                      new EnvironmentException(
                          "this build lacks " + name + "; build Miracle again"));
      symbols = new ElfFile(content).symbols();
    } else {
      GuestLinker linked = new GuestLinker(objects);
      content = linked.executable();
      symbols = linked.symbols();
    }
    order = ElfFile.byteOrder(content);
    symbols.stream()
        .filter(ElfFile.Symbol::isExported)
        .forEach(symbol -> routines.put(symbol.name(), symbol.value()));
  }

  static GuestImage of(Guest guest) {
    return BY_NAME.computeIfAbsent("guest-" + guest.image(), GuestImage::new);
  }

  static Optional<byte[]> resource(String name) {
    try (InputStream in = GuestImage.class.getResourceAsStream(name)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new EnvironmentException("cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  /** A buffer in the guest's byte order. */
  ByteBuffer allocate(int size) {
    return ByteBuffer.allocate(size).order(order);
  }

  /**
   * The address of a runtime routine, for a caller with one of the two float ABIs.
   *
   * @throws UnsupportedException if the guest lacks it
   */
  long routine(String name, BooleanSupplier isHardFloat) {
    Long address = routines.get(name);
    if (address == null && routines.containsKey(name + ".soft")) {
      address = routines.get(name + (isHardFloat.getAsBoolean() ? ".hard" : ".soft"));
    }
    if (address == null) {
      throw new UnsupportedException("the code refers to " + name + ", which the guest lacks");
    }
    return address;
  }

  boolean hasRoutine(String name) {
    return routines.containsKey(name) || routines.containsKey(name + ".soft");
  }

  /** Writes a temporary file, with the execute bit without which QEMU exits in silence. */
  Path unpack() throws IOException {
    Path file =
        Files.createTempFile(
            "miracle-guest",
            "",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    return Files.write(file, content);
  }
}
