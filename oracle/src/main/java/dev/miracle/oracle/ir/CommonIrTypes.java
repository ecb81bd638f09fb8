package dev.miracle.oracle.ir;

/**
 * The constants of {@link IrType}. Its default methods make the JVM initialize it with each of its
 * records, so two threads could deadlock over constants of its own.
 */
public sealed interface CommonIrTypes permits IrType {
  IrType.Int I1 = new IrType.Int(1);
  IrType.Int I8 = new IrType.Int(8);
  IrType.Int I16 = new IrType.Int(16);
  IrType.Int I32 = new IrType.Int(32);
  IrType.Int I64 = new IrType.Int(64);
  IrType.Pointer PTR = new IrType.Pointer(0, null);
}
