/** The Arm targets: ARM, Thumb-2 and MVE. */
@NullMarked
package dev.miracle.selector.arm;

import org.jspecify.annotations.NullMarked;
