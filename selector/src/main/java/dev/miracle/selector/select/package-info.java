/** Bank selection and instruction selection, for any target. */
@NullMarked
package dev.miracle.selector.select;

import org.jspecify.annotations.NullMarked;
