package dev.miracle.fuzz.campaign;

import dev.miracle.fuzz.store.StoredCampaign;
import dev.miracle.fuzz.store.Summary;

/** Follows a running campaign. Notes come from any thread. */
public interface CampaignListener {
  CampaignListener SILENT = new CampaignListener() {};

  /** Called a few times a second. */
  default void progress(Summary soFar, Budget budget) {}

  /** Called when the folder has a new summary, and is still locked. */
  default void saved(StoredCampaign campaign) {}

  /** A line for the user, such as a new finding. */
  default void note(String message) {}

  /** Whether the campaign should end soon, with all that is known so far. */
  default boolean wantsStop() {
    return false;
  }
}
