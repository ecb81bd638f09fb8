package dev.miracle.selector.mir;

/** Anything that an instruction can name. */
public sealed interface Operand
    permits Register,
        SubRegister,
        SubRegisterIndex,
        Immediate,
        IntConstant,
        IntPredicate,
        FloatConstant,
        FloatPredicate,
        ShuffleMask,
        Block,
        StackObject,
        JumpTableIndex,
        ConstantPoolIndex,
        RegisterMask,
        Intrinsic,
        Symbol,
        OpaqueOperand {}
