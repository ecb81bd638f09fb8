package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The guest is a user's process, so it cannot give a value to a kernel's thread pointer. */
final class ThreadPointers {
  private static final Pattern PRIVILEGED =
      Pattern.compile("\\+(tpidr-el[123]|tpidrro-el0|read-tp-tpidrprw)");

  private ThreadPointers() {}

  static void requireReadable(@Nullable IrSymbol symbol, IrFunction user, Target target) {
    if (symbol == null
        || symbol.keywords().stream().noneMatch(it -> it.startsWith("thread_local"))) {
      return;
    }
    String own =
        IrAttribute.find(user.attributes().ofFunction(), "target-features")
            .map(IrAttribute::argument)
            .orElse("");
    Matcher feature = PRIVILEGED.matcher(own + target.features());
    if (feature.find()) {
      throw new UnsupportedException("a thread-local variable under " + feature.group());
    }
  }
}
