package dev.miracle.fuzz.reduce.ir;

import dev.miracle.fuzz.reduce.edit.Ranges;
import dev.miracle.fuzz.reduce.edit.TargetEdits;
import dev.miracle.oracle.backend.SourceFormat;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.text.IrParser;
import dev.miracle.oracle.ir.text.IrPrinter;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Edits of what the candidates of one llc run must have in common: the flags, the target, and the
 * module's named types, metadata and other lines. The level and the selector always stay.
 */
final class IrConfigurationEdits {
  private static final Pattern LEVEL_OR_SELECTOR =
      Pattern.compile("--?(O=?\\d|(aarch64-enable-)?(global|fast)-isel.*)");

  /** The first release that reads {@code ptr} unasked. */
  private static final int OPAQUE_POINTERS = 15;

  private IrConfigurationEdits() {}

  static List<IrEdit> of(IrDraft base, SourceFormat format) {
    List<IrEdit> edits = new ArrayList<>();
    IrEdit literalTypes = IrRetyping.of(type -> literal(type, readsOpaquePointers(format)));
    IrEdit noExtras = draft -> withTables(draft, numbered(draft.module().metadata()), List.of());
    for (IrEdit edit :
        List.of(literalTypes.andThen(noExtras), literalTypes, noExtras, (IrEdit) draft -> draft)) {
      edits.add(edit.andThen(IrConfigurationEdits::withoutUnusedEntries));
    }
    for (List<List<String>> range : Ranges.withSingles(options(base.source().flags()))) {
      edits.add(
          draft ->
              draft.withSource(
                  draft
                      .source()
                      .withFlags(format.flagsFor(flagsWithout(draft.source().flags(), range)))));
    }
    for (UnaryOperator<Target> change : TargetEdits.of(base.source().target())) {
      edits.add(
          draft ->
              draft.withSource(draft.source().withTarget(change.apply(draft.source().target()))));
    }
    return edits;
  }

  static boolean readsOpaquePointers(SourceFormat format) {
    return format.irRelease() >= OPAQUE_POINTERS;
  }

  /** How much these edits have left to drop. */
  static int size(IrDraft draft) {
    IrModule module = draft.module();

    return TargetEdits.complexity(draft.source().target())
        + draft.source().flags().size()
        + module.types().size()
        + module.metadata().size()
        + module.otherLines().size()
        + (module.dataLayout() == null ? 0 : 1)
        + (IrTypeEdits.hasTypedPointers(draft) ? 1 : 0);
  }

  /** Each option with the words that give its value. */
  private static List<List<String>> options(List<String> flags) {
    List<List<String>> options = new ArrayList<>();
    for (String word : flags) {
      if (word.startsWith("-") || options.isEmpty()) {
        options.add(new ArrayList<>());
      }
      options.get(options.size() - 1).add(word);
    }
    return options;
  }

  private static List<String> flagsWithout(List<String> flags, List<List<String>> unwanted) {
    return options(flags).stream()
        .filter(
            option ->
                !unwanted.contains(option) || LEVEL_OR_SELECTOR.matcher(option.get(0)).matches())
        .flatMap(List::stream)
        .toList();
  }

  private static IrType literal(IrType type, boolean hasOpaquePointers) {
    if (type instanceof IrType.Struct struct) {
      return new IrType.Struct(struct.fields(), struct.packed(), null);
    }
    return type instanceof IrType.Pointer pointer && hasOpaquePointers
        ? new IrType.Pointer(pointer.addressSpace(), null)
        : type;
  }

  private static Map<String, IrMetadata> numbered(Map<String, IrMetadata> metadata) {
    Map<String, IrMetadata> kept = new LinkedHashMap<>(metadata);
    kept.keySet().removeIf(id -> !id.chars().allMatch(Character::isDigit));
    return kept;
  }

  private static IrDraft withTables(
      IrDraft draft, Map<String, IrMetadata> metadata, List<String> otherLines) {
    IrModule old = draft.module();
    return draft.withModule(
        new IrModule(old.triple(), null, old.types(), old.symbols(), metadata, otherLines));
  }

  /** The printer leaves out the types, metadata and comdats that nothing uses. */
  private static IrDraft withoutUnusedEntries(IrDraft draft) {
    IrDraft tidy = IrCanonicalForm.tidied(draft, false);
    try {
      IrModule read = IrParser.parse(tidy.root(), IrPrinter.print(tidy.module()));
      return read.symbols().keySet().equals(tidy.module().symbols().keySet())
          ? tidy.withModule(read)
          : tidy;
    } catch (InputException notValid) {
      return tidy;
    }
  }
}
