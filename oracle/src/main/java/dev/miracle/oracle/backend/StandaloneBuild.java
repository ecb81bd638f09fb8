package dev.miracle.oracle.backend;

import java.nio.file.Path;
import java.util.Optional;

/** One case as a file and one command, for somebody who has only the compiler. */
public interface StandaloneBuild {
  /** The name of the files, without their suffixes. */
  String STEM = "bug";

  String OBJECT = STEM + ".o";

  String file();

  String source();

  /** What {@link #source} calls the function. */
  String symbol();

  /** A line for a shell, which compiles {@link #file} to {@link #OBJECT}. */
  String command();

  /** Does what the command does, in a folder that has the file. Gives the log of a crash. */
  Optional<String> runIn(Path folder);
}
