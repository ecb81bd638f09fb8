package dev.miracle.fuzz.campaign.nightly;

import dev.miracle.fuzz.files.Disk;
import dev.miracle.fuzz.store.Shard;
import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;
import dev.miracle.selector.mir.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** The nights that tonight is compared with, newest first. */
record EarlierNights(List<StoredCampaign> nights) {
  private static final String EARLIER = "earlier";

  /** The nights of the same shard in the folders next to {@code out}, and those it has retired. */
  static EarlierNights beside(Path out, Shard shard, Consumer<String> notes) {
    Path self = out.toAbsolutePath().normalize();
    List<StoredCampaign> nights = new ArrayList<>();
    List<Path> folders = new ArrayList<>(Disk.list(self.resolveSibling(".")));
    folders.addAll(Disk.list(self.resolve(EARLIER)));
    for (Path folder : folders) {
      if (!folder.normalize().equals(self)
          && Files.isDirectory(folder.resolve(StoredCampaign.PARTS))) {
        try {
          StoredCampaign.find(folder).filter(it -> isNightOf(shard, it)).ifPresent(nights::add);
        } catch (InputException e) {
          notes.accept("not comparing with " + e.getMessage());
        }
      }
    }
    nights.sort(
        Comparator.comparing((StoredCampaign it) -> it.summary().setup().started()).reversed());
    return new EarlierNights(nights);
  }

  /** Makes room for the next night. One rename takes the campaigns, and the rest is derived. */
  static Path retire(StoredCampaign night) throws IOException {
    Path folder = night.folder();
    String name = night.summary().setup().started().replaceAll("\\W", "");
    Path place = folder.resolve(EARLIER).resolve(name);
    StoredCampaign.DERIVED.forEach(file -> Disk.copy(folder.resolve(file), place.resolve(file)));
    Files.move(folder.resolve(StoredCampaign.PARTS), place.resolve(StoredCampaign.PARTS));
    return place;
  }

  private static boolean isNightOf(Shard shard, StoredCampaign folder) {
    return folder.summary().kind() == Summary.Kind.NIGHTLY
        && folder.summary().setup().shard().equals(shard);
  }

  /**
   * The campaigns that {@code cell} goes on from: its own in the last night that got to it. A cell
   * that is new to the plan succeeds those that have left it, as when {@code llc} was upgraded.
   */
  List<StoredCampaign> before(PlannedCampaign planned, List<PlannedCampaign> plan) {
    for (StoredCampaign night : nights) {
      List<StoredCampaign> parts = night.parts();
      List<StoredCampaign> own = parts.stream().filter(part -> ran(planned, part)).toList();
      if (!own.isEmpty()) {
        return own;
      }
      List<StoredCampaign> orphans =
          parts.stream()
              .filter(part -> isAkin(planned, part.summary().setup()))
              .filter(part -> plan.stream().noneMatch(other -> ran(other, part)))
              .toList();
      if (!orphans.isEmpty()) {
        return orphans;
      }
    }
    return List.of();
  }

  private static boolean ran(PlannedCampaign planned, StoredCampaign part) {
    Summary.Setup setup = part.summary().setup();
    return isAkin(planned, setup) && setup.backendArguments().equals(planned.arguments());
  }

  private static boolean isAkin(PlannedCampaign planned, Summary.Setup setup) {
    return setup.target().equals(planned.target().id())
        && setup.backendArguments().contains("--llc") == planned.program().isPresent();
  }
}
