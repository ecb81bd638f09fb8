package dev.miracle.oracle.run;

import org.jspecify.annotations.Nullable;

/**
 * A job that is on its way to the guest.
 *
 * @param address where its code lies
 * @param symbols null unless it has a script
 */
record LoadedJob(GuestJob job, long address, @Nullable LoadedSymbols symbols) {}
