package dev.miracle.fuzz.reduce.mir;

/**
 * One change to a copy of the current case. It need not keep the meaning, or even validity: the
 * verifier, the interpreter and the oracle examine every result. Several may be applied to one
 * copy, so an edit does nothing when its place has gone.
 */
@FunctionalInterface
interface Edit {
  void apply(EditedCase edited);

  default Edit andThen(Edit next) {
    return edited -> {
      apply(edited);
      next.apply(edited);
    };
  }
}
