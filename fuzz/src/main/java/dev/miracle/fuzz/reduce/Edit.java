package dev.miracle.fuzz.reduce;

/**
 * One change to a copy of the current case. It need not keep the meaning, or even validity: the
 * verifier, the interpreter and the oracle examine every result. Several may be applied to one
 * draft, so an edit does nothing when its place has gone.
 */
@FunctionalInterface
interface Edit {
  void apply(EditedCase draft);

  default Edit andThen(Edit next) {
    return draft -> {
      apply(draft);
      next.apply(draft);
    };
  }
}
