package dev.miracle.fuzz.campaign;

/** Follows a running campaign. Notes come from any thread. */
public interface CampaignListener {
  CampaignListener SILENT = new CampaignListener() {};

  /** Called a few times a second. */
  default void progress(Summary soFar) {}

  /** A line for the user, such as a new finding. */
  default void note(String message) {}
}
