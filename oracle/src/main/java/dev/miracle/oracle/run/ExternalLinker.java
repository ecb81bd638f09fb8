package dev.miracle.oracle.run;

import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.run.elf.SectionJoiner;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.emit.MachineCode;
import dev.miracle.selector.emit.MachineCode.Definition;
import dev.miracle.selector.emit.MachineCode.Relocation;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Links the code of a function in LLVM IR with storage and stand-ins for what it only declares. */
public final class ExternalLinker {
  /** In a relocation, address zero. */
  static final String ABSOLUTE = "\0";

  /** The guest compares globals in blocks of this size. */
  private static final int BLOCK = 256;

  /** LLVM takes this off the start of a name. */
  private static final String VERBATIM = "\1";

  private static final int LEAST_GAP = 16;

  private final LinkedModule module;
  private final int pointerRelocation;
  private final ByteArrayOutputStream data = new ByteArrayOutputStream();
  private final Map<String, Definition> definitions;
  private final Deque<Relocation> openInData;

  private ExternalLinker(MachineCode code, LinkedModule module, int pointerRelocation) {
    this.module = module;
    this.pointerRelocation = pointerRelocation;
    data.writeBytes(code.data().bytes());
    definitions = new HashMap<>(code.definitions());
    openInData = new ArrayDeque<>(code.data().relocations());
  }

  public static MachineCode link(MachineCode code, LinkedModule module, Target target) {
    return new ExternalLinker(code, module, target.architecture().relocations().pointer())
        .link(code);
  }

  private MachineCode link(MachineCode code) {
    List<Relocation> inCode = new ArrayList<>();
    for (Relocation relocation : code.relocations()) {
      inCode.add(resolve(relocation).orElse(relocation));
    }
    List<Relocation> inData = new ArrayList<>();
    while (!openInData.isEmpty()) {
      // What stays open is not the program's, but lies in a section with something that is.
      resolve(openInData.remove()).ifPresent(inData::add);
    }
    // Code that has dropped its only access of a variable no longer names it.
    module
        .variables()
        .forEach(
            (name, variable) -> {
              if (variable.isInput() && module.keepsName(name) && !definitions.containsKey(name)) {
                place(variable.global());
              }
            });
    if (data.size() > 0) {
      skipTo(BLOCK);
    }
    return new MachineCode(
            code.bytes(),
            inCode,
            code.constants(),
            code.alignment(),
            new MachineCode.Data(data.toByteArray(), inData))
        .withSwitched(code.switched())
        .withDefinitions(definitions);
  }

  private Optional<Relocation> resolve(Relocation open) {
    String verbatim = VERBATIM + open.symbol();
    String name =
        module.standIns().containsKey(verbatim) || module.variables().containsKey(verbatim)
            ? verbatim
            : open.symbol();
    Integer standIn = module.standIns().get(name);
    LinkedModule.Variable variable = module.variables().get(name);
    if (name.equals(MachineCode.SELF) || name.equals(MachineCode.DATA)) {
      return Optional.of(open);
    } else if (standIn != null) {
      return Optional.of(moved(open, ABSOLUTE, module.standInAddress(standIn)));
    } else if (variable != null && !definitions.containsKey(name)) {
      int start = place(variable.global());
      for (Data.Slot slot : variable.global().data().slots()) {
        openInData.add(
            new Relocation(
                start + slot.offset(),
                pointerRelocation,
                slot.target().name(),
                slot.target().offset()));
      }
    }
    return Optional.ofNullable(definitions.get(name))
        .map(found -> moved(open, found.area(), found.offset()));
  }

  private static Relocation moved(Relocation open, String symbol, long offset) {
    return new Relocation(open.offset(), open.type(), symbol, open.addend() + offset);
  }

  private int place(Global global) {
    skipTo(
        (int)
            Math.min(
                SectionJoiner.ALIGNMENT_LIMIT, Math.max(LEAST_GAP, global.data().alignment())));
    int start = data.size();
    data.writeBytes(global.data().bytes());
    definitions.put(global.name(), new Definition(MachineCode.DATA, start));
    return start;
  }

  private void skipTo(int alignment) {
    for (int end = data.size() + LEAST_GAP + alignment - 1 & -alignment; data.size() < end; ) {
      data.write(SectionJoiner.GAP);
    }
  }
}
