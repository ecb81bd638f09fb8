package dev.miracle.selector.rules;

import dev.miracle.selector.mir.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Type inference for one pattern: which places share a type, and which types are known. */
final class PlaceTypes {
  private final Map<Place, Place> sameAs = new HashMap<>();
  private final Map<Place, Type> known = new HashMap<>();

  private final Map<Place, Integer> widths = new HashMap<>();

  private Place representative(Place place) {
    Place at = place;
    for (Place next = sameAs.get(at); next != null; next = sameAs.get(at)) {
      at = next;
    }
    return at;
  }

  @Nullable Type of(Place place) {
    return known.get(representative(place));
  }

  void setWidth(Place place, int bits) {
    widths.put(place, bits);
  }

  /** 0 where the pattern leaves the width open. */
  int bitsOf(Place place) {
    Type type = of(place);
    if (type != null) {
      return type.bits();
    }
    for (Map.Entry<Place, Integer> width : widths.entrySet()) {
      if (areShared(place, width.getKey())) {
        return width.getValue();
      }
    }
    return 0;
  }

  boolean areShared(Place first, Place second) {
    return representative(first) == representative(second);
  }

  void share(Place first, Place second, Node source) {
    Place kept = representative(first);
    Place merged = representative(second);
    if (kept != merged) {
      Type type = known.remove(merged);
      sameAs.put(merged, kept);
      if (type != null) {
        set(kept, type, source);
      }
    }
  }

  /** Whether this is news. */
  boolean set(Place place, Type type, Node source) {
    Type earlier = known.putIfAbsent(representative(place), type);
    if (earlier != null && earlier != type) {
      throw source.error(
          "type error: '%s' would have to be both %s and %s"
              .formatted(Scope.written(source), earlier, type));
    }
    return earlier == null;
  }

  void addFacts(Set<Check> facts, boolean byWidth) {
    for (Place place : sameAs.keySet()) {
      Type type = of(place);
      if (type != null) {
        facts.add(new Check.HasType(place, type, byWidth));
      }
    }
    known.forEach((place, type) -> facts.add(new Check.HasType(place, type, byWidth)));
  }
}
