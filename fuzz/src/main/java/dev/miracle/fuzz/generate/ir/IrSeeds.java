package dev.miracle.fuzz.generate.ir;

import dev.miracle.fuzz.generate.ByteChoices;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.program.IrProgram;
import dev.miracle.oracle.program.IrSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Functions of IR to start from. Each is edited under its own target and flags. */
public final class IrSeeds {
  /** The usable functions of the file at {@code path}, under each of its configurations. */
  public record SeedFile(String path, List<IrText> functions) {}

  /** An edited function of the file at {@code path}. */
  public record Edited(String path, IrProgram program) {}

  /** Each configuration in a batch takes a run of the compiler, so a batch has few. */
  private static final int FILES_PER_BATCH = 4;

  private final List<SeedFile> files;
  private final Map<IrText, IrProgram> parsed = new ConcurrentHashMap<>();

  public IrSeeds(List<SeedFile> files) {
    this.files = files;
  }

  public boolean isEmpty() {
    return files.isEmpty();
  }

  /** Successive numbers of {@code batch} go through all the files. */
  public Edited edit(ByteChoices choices, int batch, IrGeneratorConfig config) {
    choices.nextRecord();
    SeedFile file =
        files.get(
            (batch * FILES_PER_BATCH + choices.below(Math.min(FILES_PER_BATCH, files.size())))
                % files.size());
    IrProgram seed = anyOf(file, choices);
    return new Edited(
        file.path(),
        edit(
            choices,
            config,
            seed,
            () -> anyOf(file, choices),
            () -> anyOf(choices.oneOf(files), choices)));
  }

  /**
   * Instructions may be spliced in from a {@code sibling} with the same flags, and from any other.
   */
  public static IrProgram edit(
      ByteChoices choices,
      IrGeneratorConfig config,
      IrProgram seed,
      Supplier<IrProgram> sibling,
      Supplier<IrProgram> stranger) {
    IrSource source = seed.source();
    ModuleDraft draft =
        new ModuleDraft(config.with(source.target(), source.flags()), choices, seed.name());
    IrModule edited = new IrMutator(draft, seed, sibling, stranger).edited();
    return new IrProgram(source.withModule(edited), seed.name());
  }

  private IrProgram anyOf(SeedFile file, ByteChoices choices) {
    return parsed.computeIfAbsent(choices.oneOf(file.functions()), IrText::program);
  }
}
