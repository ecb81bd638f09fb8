package dev.miracle.oracle.backend.builtin;

import dev.miracle.oracle.backend.Compilation;
import dev.miracle.oracle.run.elf.SectionJoiner;
import dev.miracle.oracle.run.elf.SectionJoiner.Piece;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.Selector;
import dev.miracle.selector.Stage;
import dev.miracle.selector.emit.MachineCode.Relocation;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one function, and then each that its code refers to, through the built-in selector. */
final class BuiltInRun {
  private static final String ENCODING = "emission";
  private static final Stage[] STAGES = Stage.values();

  private final Selector selector;
  private final Target target;
  private final Consumer<String> onPass;
  private String pass = ENCODING;

  BuiltInRun(Selector selector, Target target, Consumer<String> onPass) {
    this.selector = selector;
    this.target = target;
    this.onPass = onPass;
  }

  Compilation compile(MachineFunction root) {
    try {
      return new Compilation.Code(
          SectionJoiner.join(root.name(), code(root), name -> piece(root, name)));
    } catch (UnsupportedException e) {
      return new Compilation.Unsupported(String.valueOf(e.getMessage()));
    } catch (Selector.Crash e) {
      return crash(Objects.requireNonNull(e.getCause()));
    } catch (RuntimeException | StackOverflowError e) {
      return crash(e);
    }
  }

  private @Nullable Piece piece(MachineFunction root, String name) {
    MachineFunction callee = root.function(name);
    if (callee != null) {
      return code(callee);
    }
    Global global = root.global(name);
    return global == null ? null : variable(global);
  }

  private Piece code(MachineFunction original) {
    MachineFunction function = original.copy();
    for (Stage stage : STAGES) {
      enter(stage.passName());
      selector.runOnly(function, stage);
    }
    enter(ENCODING);
    return new Piece(
        selector.codeGenerator().encode(function),
        false,
        target.architecture().encoding(false).addressBias());
  }

  private Piece variable(Global global) {
    Data data = global.data();
    int type = target.architecture().relocations().pointer();
    List<Relocation> slots =
        data.slots().stream()
            .map(
                slot ->
                    new Relocation(
                        slot.offset(), type, slot.target().name(), slot.target().offset()))
            .toList();
    return Piece.data(data.bytes(), slots, data.alignment(), !global.constant());
  }

  private void enter(String next) {
    pass = next;
    onPass.accept(next);
  }

  private Compilation crash(Throwable cause) {
    String place =
        Stream.of(cause.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith(Selector.class.getPackageName()))
            .findFirst()
            .map(frame -> " in " + frame.getFileName() + ", " + frame.getMethodName())
            .orElse("");
    StringBuilder log = new StringBuilder(cause.toString());
    Stream.of(cause.getStackTrace()).forEach(frame -> log.append("\n\tat ").append(frame));
    return new Compilation.Crash(pass, cause.getClass().getSimpleName() + place, log.toString());
  }
}
