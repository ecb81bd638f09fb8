package dev.miracle.selector.arm;

import static dev.miracle.selector.mir.GenericOpcode.*;
import static dev.miracle.selector.mir.Type.S128;
import static dev.miracle.selector.mir.Type.S16;
import static dev.miracle.selector.mir.Type.S32;
import static dev.miracle.selector.mir.Type.S64;
import static dev.miracle.selector.mir.Type.S8;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.arm.isa.Conditions;
import dev.miracle.selector.arm.select.Extension;
import dev.miracle.selector.legalize.BitFields;
import dev.miracle.selector.legalize.CallSequence;
import dev.miracle.selector.legalize.Indexing;
import dev.miracle.selector.legalize.Legality;
import dev.miracle.selector.legalize.RegisterTypes;
import dev.miracle.selector.legalize.VectorTypes;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.RegisterMask;
import dev.miracle.selector.mir.Type;
import java.util.List;

/** The legality table of the Arm targets: where it differs from the rows that end every table. */
final class ArmLegality {
  private static final int SHORT_REACH = 255;
  private static final int LONG_REACH = 4095;

  private ArmLegality() {}

  static Legality create(Arm machine, List<Extension> extensions) {
    VectorTypes vectors =
        extensions.stream()
            .map(Extension::vectors)
            .filter(types -> types != VectorTypes.NONE)
            .findFirst()
            .orElse(VectorTypes.NONE);
    // R registers compute on integers; S, D and Q registers only carry them.
    Legality.Table table =
        new Legality.Table(new RegisterTypes(List.of(S32), List.of(S16, S64, S128), vectors));
    // VLDR and VSTR fault on an address that is no multiple of four.
    table.wholeAccessesIf(access -> access.type().bits() == 64 && access.alignment() >= 4);
    extensions.forEach(extension -> extension.addRows(table));
    table.on(G_SADDSAT, G_SSUBSAT).legalFor(S32);
    table.on(G_ROTR).lowerIf(at -> at.type(0) != S32).convert(1, S32).legal();
    table.on(G_SBFX, G_UBFX).legalIf(at -> at.type(0) == S32 && BitFields.isConstant(at));
    writeBackForms(table, machine.isThumb());
    table.on(G_GLOBAL_VALUE, G_CONSTANT_POOL, G_JUMP_TABLE).legal();
    table.on(G_FENCE, G_TRAP, G_DEBUGTRAP, G_UBSANTRAP).legal();
    table.on(G_BRJT).convert(1, S32).legal();
    return new Legality(table, libraryCall(machine));
  }

  /** ARM reaches further with words and bytes, but a load of a byte may be a signed one. */
  private static void writeBackForms(Legality.Table table, boolean thumb) {
    for (Indexing.Kind kind : List.of(Indexing.Kind.LOAD, Indexing.Kind.STORE)) {
      for (Type memory : List.of(S8, S16, S32)) {
        boolean isLong = !thumb && (memory == S32 || (memory == S8 && kind == Indexing.Kind.STORE));
        int reach = isLong ? LONG_REACH : SHORT_REACH;
        for (Indexing.Mode mode : Indexing.Mode.values()) {
          table.indexed(kind, mode, S32, memory, (offset, alignment) -> Math.abs(offset) <= reach);
        }
      }
    }
  }

  private static CallSequence libraryCall(Arm machine) {
    Immediate zero = Immediate.of(0);
    Immediate always = Immediate.of(Conditions.ALWAYS);
    return new CallSequence(
        bytes -> machine.instructions().get("ADJCALLSTACKDOWN").with(bytes, zero),
        callee ->
            machine.isThumb()
                ? machine.instructions().get("tBL").with(always, PhysicalRegister.NONE, callee)
                : machine.instructions().get("BL").with(callee),
        new RegisterMask("csr_aapcs"),
        bytes -> machine.instructions().get("ADJCALLSTACKUP").with(bytes, zero));
  }
}
