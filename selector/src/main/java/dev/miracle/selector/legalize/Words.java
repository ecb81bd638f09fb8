package dev.miracle.selector.legalize;

import static dev.miracle.selector.mir.GenericOpcode.*;

import dev.miracle.selector.mir.Definitions;
import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.Trait;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.VirtualRegister;
import org.jspecify.annotations.Nullable;

/** Extensions and truncations of single legal registers, combined with what defines them. */
final class Words {
  private Words() {}

  /** The low {@code bits} of {@code word}, extended to the register type {@code type}. */
  static VirtualRegister extend(
      Emitter e, GenericOpcode kind, Type type, VirtualRegister word, int bits) {
    if (kind == G_ANYEXT
        || bits == Math.min(word.bits(), type.bits())
        || e.facts().isExtended(kind, word, bits)
        || extendInLoad(e, kind, word, bits)) {
      return resize(e, kind, type, word);
    }
    IntConstant constant = Definitions.constant(word);
    if (constant != null) {
      return extendConstant(e, kind, type, IntConstant.of(bits, constant.signed()));
    }
    Values.Entry entry = e.values().entry(word);
    Values.Extension last = entry.lastExtension;
    if (last != null && last.kind() == kind && last.bits() == bits && isAtHand(e, last, type)) {
      return last.result();
    }
    VirtualRegister sized = resize(e, G_ANYEXT, type, word);
    VirtualRegister result =
        kind == G_ZEXT
            ? e.binary(G_AND, sized, e.onesBelow(type, bits))
            : e.emit(G_SEXT_INREG, type, sized, Immediate.of(bits));
    entry.lastExtension = new Values.Extension(kind, bits, result);
    return result;
  }

  static VirtualRegister resize(Emitter e, GenericOpcode kind, Type type, VirtualRegister word) {
    if (type == word.type()) {
      return word;
    }
    GenericOpcode opcode = type.bits() < word.bits() ? G_TRUNC : kind;
    VirtualRegister combined = combine(e, opcode, type, word);
    return combined != null ? combined : e.accept(opcode, type, word);
  }

  /**
   * The result of an extension or truncation between register types, if it needs no instruction.
   */
  static @Nullable VirtualRegister combine(
      Emitter e, GenericOpcode opcode, Type type, VirtualRegister word) {
    IntConstant constant = Definitions.constant(word);
    if (constant != null) {
      return extendConstant(e, opcode, type, constant);
    }
    Instruction definition = word.definition();
    if (definition == null || !(definition.opcode() instanceof GenericOpcode defining)) {
      return null;
    }
    if (defining == G_TRUNC
        || (defining.form() == Form.EXTEND && defining != GenericOpcode.G_FPEXT)) {
      VirtualRegister source = definition.register(1);
      boolean undoes =
          source.type() == type
              && (opcode == G_TRUNC
                  || opcode == G_ANYEXT
                  || e.facts().isExtended(opcode, source, word.bits()));
      return undoes ? source : null;
    }
    boolean extendsAlike =
        (opcode == G_ZEXT || opcode == G_SEXT)
            && defining.is(Trait.LOADS)
            && defining == extendingLoad(opcode, defining);
    return extendsAlike ? loadWider(e, definition, opcode, type) : null;
  }

  private static VirtualRegister extendConstant(
      Emitter e, GenericOpcode kind, Type type, IntConstant constant) {
    return e.constant(type, kind == G_ZEXT ? constant.unsigned() : constant.signed());
  }

  private static boolean isAtHand(Emitter e, Values.Extension extension, Type type) {
    Instruction definition = extension.result().definition();
    return extension.result().type() == type
        && definition != null
        && definition.block() == e.cursor().block();
  }

  /** The high bits of a plain extending load are undefined, so its first reader may choose them. */
  private static boolean extendInLoad(
      Emitter e, GenericOpcode kind, VirtualRegister word, int bits) {
    Instruction load = word.definition();
    if (load == null
        || (load.opcode() != G_LOAD && load.opcode() != G_INDEXED_LOAD)
        || load.access().type().bits() > bits) {
      return false;
    }
    load.setOpcode(extendingLoad(kind, (GenericOpcode) load.opcode()));
    e.facts().learn(load);
    return true;
  }

  private static GenericOpcode extendingLoad(GenericOpcode kind, GenericOpcode load) {
    if (load.form() == Form.INDEXED_LOAD) {
      return kind == G_ZEXT ? G_INDEXED_ZEXTLOAD : G_INDEXED_SEXTLOAD;
    }
    return kind == G_ZEXT ? G_ZEXTLOAD : G_SEXTLOAD;
  }

  private static VirtualRegister loadWider(
      Emitter e, Instruction load, GenericOpcode kind, Type type) {
    VirtualRegister narrow = load.register(0);
    VirtualRegister wide = e.function().newRegister(type);
    load.setOperand(0, wide);
    MemoryAccesses.dropRange(load);
    load.block().insert(Instruction.of(G_TRUNC, 1, narrow, wide), load.next());
    e.facts().learn(load);
    if (kind == G_ZEXT) {
      e.facts().boundUnsigned(wide, e.facts().unsignedBits(narrow));
    }
    return wide;
  }
}
