package dev.miracle.fuzz.search;

import org.jspecify.annotations.Nullable;

/**
 * The files of the {@link CorpusFolder} that a function is an edit of.
 *
 * @param sibling one with the same flags, from which instructions may be spliced in
 * @param stranger any other, likewise
 * @param seed the user's file that the parent itself stems from
 */
public record Lineage(String parent, String sibling, String stranger, @Nullable String seed) {}
