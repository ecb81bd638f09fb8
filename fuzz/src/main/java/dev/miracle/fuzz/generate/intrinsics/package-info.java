/** The target intrinsics that generated IR can call, and how they are learnt from llc. */
@NullMarked
package dev.miracle.fuzz.generate.intrinsics;

import org.jspecify.annotations.NullMarked;
