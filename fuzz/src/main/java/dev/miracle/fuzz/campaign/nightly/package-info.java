/** A night's campaigns: the plan, and its comparison with the night before. */
@NullMarked
package dev.miracle.fuzz.campaign.nightly;

import org.jspecify.annotations.NullMarked;
