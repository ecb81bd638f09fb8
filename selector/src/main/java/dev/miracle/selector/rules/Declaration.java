package dev.miracle.selector.rules;

import dev.miracle.selector.rules.Node.Group;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A {@code rule} or {@code combine} as written.
 *
 * @param loops the {@code for} clauses
 * @param body the pattern, its clauses, {@code =>} and the result
 * @param builtIn whether it ships with the target
 */
record Declaration(
    Group source,
    String name,
    Set<Phase> phases,
    boolean unchecked,
    List<Group> loops,
    List<Node> requirements,
    List<Node> body,
    boolean builtIn) {

  static Declaration parse(Group form, boolean builtIn) {
    String name = form.get(1).asAtom("the rule's name").text();
    boolean isCombine = form.isForm("combine");
    Set<Phase> phases =
        isCombine
            ? EnumSet.of(Phase.PRE_LEGALIZER, Phase.POST_LEGALIZER)
            : EnumSet.of(Phase.SELECTION);
    boolean unchecked = false;
    List<Group> loops = new ArrayList<>();
    List<Node> requirements = new ArrayList<>();
    List<Node> body = new ArrayList<>();
    for (Node item : form.from(2)) {
      if (item.isWord("unchecked")) {
        unchecked = true;
      } else if (isCombine && item.isWord("pre-legalizer")) {
        phases = EnumSet.of(Phase.PRE_LEGALIZER);
      } else if (isCombine && item.isWord("post-legalizer")) {
        phases = EnumSet.of(Phase.POST_LEGALIZER);
      } else if (item.isForm("for")) {
        loops.add((Group) item);
      } else if (item.isForm("requires")) {
        requirements.addAll(((Group) item).from(1));
      } else {
        body.add(item);
      }
    }
    return new Declaration(form, name, phases, unchecked, loops, requirements, body, builtIn);
  }

  boolean isSelection() {
    return phases.contains(Phase.SELECTION);
  }
}
