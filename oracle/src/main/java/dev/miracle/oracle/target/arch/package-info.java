/** What each architecture has to say about itself. */
@NullMarked
package dev.miracle.oracle.target.arch;

import org.jspecify.annotations.NullMarked;
