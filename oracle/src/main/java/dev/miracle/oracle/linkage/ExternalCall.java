package dev.miracle.oracle.linkage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of a stand-in, and its answer.
 *
 * @param memory what the callee must find there
 * @param answer what it leaves in registers and memory
 * @param echo an address that it returns as it got it, since only the run can tell its value
 */
public record ExternalCall(
    String callee,
    CallSite site,
    List<Passed> arguments,
    List<Content> memory,
    List<Content> answer,
    @Nullable Echo echo) {

  /** The value of one argument. */
  public record Passed(List<Content> contents, boolean isStackAddress) {}

  public record Echo(Place from, Place to, int length) {}

  public boolean isOptional() {
    return site.is(CallSite.Property.OPTIONAL);
  }

  public List<Content> argumentContents() {
    return arguments.stream().flatMap(argument -> argument.contents.stream()).toList();
  }

  /** All that the callee must find: its arguments first. */
  public List<Content> checks() {
    return Stream.concat(argumentContents().stream(), memory.stream()).toList();
  }

  /** The call that stands for both, if they get the same answer. */
  Optional<ExternalCall> shared(ExternalCall other) {
    if (!callee.equals(other.callee) || !site.equals(other.site) || !answer.equals(other.answer)) {
      return Optional.empty();
    }
    List<Passed> both = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Passed own = arguments.get(i);
      both.add(
          new Passed(
              Content.shared(own.contents, other.arguments.get(i).contents), own.isStackAddress));
    }
    return Optional.of(
        new ExternalCall(callee, site, both, Content.shared(memory, other.memory), answer, echo));
  }
}
