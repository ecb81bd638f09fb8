package dev.miracle.oracle.program.input;

import java.math.BigInteger;

/** A leaf's {@code bits}, first lane lowest, which are zero where they are not {@code known}. */
record MaskedBits(BigInteger bits, BigInteger known) {}
