package dev.miracle.fuzz.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sole right to write a campaign's folder. The system takes it from a process that dies. */
public final class FolderLock implements AutoCloseable {
  private static final String FILE_NAME = ".lock";

  /** A second channel to a lock's file would release the lock when it is closed. */
  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final Path file;
  private final FileChannel channel;

  private FolderLock(Path folder, Path file) throws IOException {
    this.folder = folder;
    this.file = file;
    channel = FileChannel.open(file, CREATE, WRITE);
  }

  /** Makes the folder if need be. Throws {@link InputException} if it is in use or not ours. */
  public static FolderLock acquire(Path folder) throws IOException {
    return acquire(folder, StoredCampaign.DERIVED);
  }

  /** As {@link #acquire(Path)}, for a run that writes or deletes the {@code claimed} names. */
  public static FolderLock acquire(Path folder, List<String> claimed) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new InputException(folder.toString(), "is not a folder");
    }
    Path file = Files.createDirectories(folder.toAbsolutePath()).toRealPath().resolve(FILE_NAME);
    if (!Files.exists(file) && StoredCampaign.find(folder).isEmpty()) {
      for (String name : claimed) {
        if (Files.exists(folder.resolve(name))) {
          throw new InputException(
              folder.toString(), "holds no campaign, and one would overwrite its " + name);
        }
      }
    }
    if (!HELD_HERE.contains(file)) {
      FolderLock lock = new FolderLock(folder, file);
      if (lock.channel.tryLock() != null) {
        HELD_HERE.add(file);
        return lock;
      }
      lock.channel.close();
    }
    throw new InputException(folder.toString(), "is in use by another run");
  }

  /** What earlier runs left. Throws {@link InputException} if that is of another kind. */
  public Optional<StoredCampaign> content(Summary.Kind kind) {
    Optional<StoredCampaign> stored = StoredCampaign.find(folder);
    Summary.Kind found = stored.map(it -> it.summary().kind()).orElse(kind);
    if (found != kind) {
      String command =
          switch (found) {
            case CAMPAIGN -> "fuzz";
            case MERGED -> "merge";
            case NIGHTLY -> "nightly";
          };
      throw new InputException(
          folder.toString(), "was written by 'miracle " + command + "'; give another --out");
    }
    return stored;
  }

  Path folder() {
    return folder;
  }

  @Override
  public void close() throws IOException {
    channel.close();
    HELD_HERE.remove(file);
  }
}
