package dev.miracle.fuzz.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** One run of the program, in this JVM. */
record Miracle(int exitCode, String out, String err) {
  static Miracle run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
    int code = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Miracle(code, out.toString(), err.toString());
  }

  /** Asserts the exit code, and that no stack trace came with it. */
  Miracle exits(int expected) {
    assertThat(exitCode).as("%s%s", out, err).isEqualTo(expected);
    assertThat(err).doesNotContain("\tat ");
    return this;
  }
}
