package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.store.StoredCampaign;
import java.nio.file.Path;
import java.util.List;

/**
 * What a new campaign does before it fuzzes.
 *
 * @param corpus files and folders whose cases for the campaign's target are replayed
 * @param previous the campaigns whose findings and inputs are carried over
 */
public record StartupWork(List<Path> corpus, List<StoredCampaign> previous) {
  static final StartupWork NONE = new StartupWork(List.of(), List.of());
}
