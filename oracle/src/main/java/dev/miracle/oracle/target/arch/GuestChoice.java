package dev.miracle.oracle.target.arch;

import java.util.List;

/**
 * The guests for one configuration. Of each list, the first that this QEMU runs is taken. Both are
 * empty if no processor could have that configuration.
 *
 * @param plain on processors with few instructions beyond the configuration's base
 * @param widest on those with all that QEMU emulates
 */
public record GuestChoice(List<Guest> plain, List<Guest> widest) {}
