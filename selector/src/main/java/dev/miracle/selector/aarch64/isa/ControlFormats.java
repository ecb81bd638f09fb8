package dev.miracle.selector.aarch64.isa;

import static dev.miracle.selector.aarch64.isa.Field.*;
import static dev.miracle.selector.aarch64.isa.Field.Slot.*;
import static dev.miracle.selector.mir.Trait.*;

import dev.miracle.selector.mir.OperandSpec.ImmediateSpec;
import dev.miracle.selector.mir.RegisterClass;

/** The encoding classes of the Arm manual's "Branches, Exception Generating and System" group. */
final class ControlFormats {
  private ControlFormats() {}

  static Format branch() {
    return new Format(label(0, 26)).with(TERMINATOR, BARRIER);
  }

  static Format conditionalBranch() {
    return new Format(DataFormats.condition(0), label(5, 19))
        .written(".%s %s")
        .readsFlags()
        .with(TERMINATOR);
  }

  static Format compareAndBranch(RegisterClass type) {
    return new Format(Rt.use(type), label(5, 19)).with(TERMINATOR);
  }

  /** The top bit of the bit's number is also the register's width. */
  static Format testAndBranch(RegisterClass type) {
    Field bit =
        between("bit", type.bits() - 32, type.bits() - 1, n -> (n & 32) << 26 | (n & 31) << 19);
    return new Format(Rt.use(type), bit, label(5, 14)).with(TERMINATOR);
  }

  static Format call() {
    return new Format(symbol(0, 26)).writes(Registers.LR).reads(Registers.SP).with(CALL);
  }

  static Format callToRegister() {
    return new Format(Rn.use(Registers.GPR64)).writes(Registers.LR).reads(Registers.SP).with(CALL);
  }

  static Format branchToRegister() {
    return new Format(Rn.use(Registers.GPR64)).with(TERMINATOR, BARRIER);
  }

  static Format tailCall() {
    return tailCallTo(symbol(0, 26));
  }

  static Format tailCallToRegister() {
    return tailCallTo(Rn.use(Registers.TCGPR64));
  }

  /** Only conventions in which the callee pops its arguments move SP for a tail call. */
  private static Format tailCallTo(Field callee) {
    Field moved = new Field(new ImmediateSpec("FPDiff", "0", n -> n == 0), n -> 0, null);
    return new Format(callee, moved).reads(Registers.SP).with(TERMINATOR, BARRIER, RETURN, CALL);
  }

  /** The linker fills in the whole distance. */
  static Format page() {
    return new Format(Field.Slot.Rd.def(Registers.GPR64), symbol(0, 0));
  }

  /** A page, and the place within it. */
  static Format address() {
    return new Format(Field.Slot.Rd.def(Registers.GPR64common), symbol(0, 0), symbol(0, 0));
  }

  static Format barrier() {
    return new Format(unsigned("CRm", 8, 4)).with(SIDE_EFFECTS);
  }

  static Format returnToRegister() {
    return new Format(Rn.use(Registers.GPR64)).with(TERMINATOR, BARRIER, RETURN);
  }

  static Format returnToLink() {
    return new Format().with(TERMINATOR, BARRIER, RETURN);
  }

  static Format exception() {
    return new Format(unsigned("imm", 5, 16)).with(SIDE_EFFECTS);
  }

  /** Brackets a call; the first number is the bytes of its stack arguments. */
  static Format callFrame() {
    return new Format(unsigned("amt1", 0, 31), unsigned("amt2", 0, 31))
        .writes(Registers.SP)
        .reads(Registers.SP)
        .with(SIDE_EFFECTS);
  }
}
