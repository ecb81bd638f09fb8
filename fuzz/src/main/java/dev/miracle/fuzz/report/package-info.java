/** What people read of a campaign: its page, and its outcome as Markdown and as plain text. */
@NullMarked
package dev.miracle.fuzz.report;

import org.jspecify.annotations.NullMarked;
