/** Reading and writing the files that outlive a run. */
@NullMarked
package dev.miracle.fuzz.files;

import org.jspecify.annotations.NullMarked;
