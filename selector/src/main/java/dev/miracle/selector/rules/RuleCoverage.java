package dev.miracle.selector.rules;

/** How often each rule fired, by {@link Rule#id}. */
public final class RuleCoverage implements RuleListener {
  private final long[] hits;
  private final int[] fired;
  private final boolean[] isFired;
  private int firedCount;

  public RuleCoverage(RuleSet rules) {
    hits = new long[rules.rules().size()];
    fired = new int[hits.length];
    isFired = new boolean[hits.length];
  }

  @Override
  public void fired(Rule rule) {
    int id = rule.id();
    hits[id]++;
    if (!isFired[id]) {
      isFired[id] = true;
      fired[firedCount++] = id;
    }
  }

  /** Counts since this object was made. */
  public long hits(int id) {
    return hits[id];
  }

  /** How many different rules fired since {@link #startFunction}. */
  public int firedCount() {
    return firedCount;
  }

  /** The id of one of those rules, in the order in which they first fired. */
  public int firedId(int index) {
    return fired[index];
  }

  public void startFunction() {
    while (firedCount > 0) {
      isFired[fired[--firedCount]] = false;
    }
  }
}
