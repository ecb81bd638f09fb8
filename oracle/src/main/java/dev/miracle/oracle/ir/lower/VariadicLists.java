package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.G_IMPLICIT_DEF;
import static dev.miracle.selector.mir.GenericOpcode.G_PTRMASK;
import static dev.miracle.selector.mir.GenericOpcode.G_SHUFFLE_VECTOR;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.ShuffleMask;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The {@code va_list} of AAPCS64 and of AAPCS, laid out as the code of a C compiler reads it. */
final class VariadicLists {
  /** On AArch64: the stack, the ends of the two saved areas, and the offsets from those. */
  private static final int WIDE_LIST_BYTES = 32;

  private static final int OFFSETS = 24;

  private final LoweringScope scope;
  private final Builder builder;
  private final ArgumentLayout layout;
  private final boolean is64;

  /** Of the first variadic argument on the stack. */
  private final int start;

  private final List<VirtualRegister> general = new ArrayList<>();
  private final List<VirtualRegister> floats = new ArrayList<>();

  /** Where the saved registers of each kind end, on AArch64; where all arguments start, on Arm. */
  private final List<VirtualRegister> areas = new ArrayList<>();

  VariadicLists(LoweringScope scope, ArgumentLayout layout) {
    this.scope = scope;
    this.layout = layout;
    builder = scope.builder();
    is64 = scope.layout().pointerBits() == Long.SIZE;
    start = (int) DataLayout.alignUp(layout.stackBytes(), scope.pointerType().bytes());
  }

  /** On entry, in a function that starts a list or passes its arguments on. */
  void saveRegisters(AbiMoves moves) {
    if (!scope.function().signature().variadic()
        || scope
            .function()
            .instructions()
            .noneMatch(
                each ->
                    each.has(IrFlag.MUSTTAIL)
                        || each.callee().orElse("").startsWith("llvm.va_start"))) {
      return;
    }
    layout
        .unusedGeneral()
        .forEach(register -> general.add(moves.receive(register, scope.indexType())));
    layout
        .unusedFloats()
        .forEach(register -> floats.add(moves.receive(register, Type.vector(2, Type.S64))));
    int word = moves.wordBytes();
    VirtualRegister stack = moves.incomingStack(start, ArgumentLayout.VARIADIC_BYTES);
    if (is64) {
      areas.addAll(List.of(stack, save(general, word, 0, moves), save(floats, 2 * word, 0, moves)));
    } else if (general.isEmpty()) {
      areas.add(stack);
    } else if (start != 0) {
      throw new UnsupportedException(
          "variadic arguments in registers after fixed ones on the stack");
    } else {
      // The saved registers and the stack make one array.
      VirtualRegister end = save(general, word, ArgumentLayout.VARIADIC_BYTES, moves);
      moves.copy(end, stack, ArgumentLayout.VARIADIC_BYTES, word);
      areas.add(scope.offset(end, (long) -word * general.size()));
    }
  }

  /** Gives the end of the saved registers, which is aligned as the stack is. */
  private VirtualRegister save(
      List<VirtualRegister> contents, int each, int roomAfter, AbiMoves moves) {
    long alignment = moves.alignmentAt(0);
    long size = DataLayout.alignUp((long) each * contents.size(), alignment);
    VirtualRegister area = scope.stackObject(Math.max(size + roomAfter, alignment), alignment);
    for (int i = 0; i < contents.size(); i++) {
      VirtualRegister content = contents.get(i);
      if (content.type().isVector() && scope.layout().isBigEndian()) {
        content =
            builder.build(
                G_SHUFFLE_VECTOR, content.type(), content, content, new ShuffleMask(List.of(1, 0)));
      }
      moves.store(content, scope.offset(area, size - (long) each * (contents.size() - i)), each);
    }
    return scope.offset(area, size);
  }

  /** Sends the registers on, and gives what copies the rest to the stack pointer of a call. */
  Consumer<VirtualRegister> forward(AbiMoves moves) {
    for (int i = 0; i < general.size(); i++) {
      moves.send(layout.unusedGeneral().get(i), general.get(i));
    }
    for (int i = 0; i < floats.size(); i++) {
      moves.send(layout.unusedFloats().get(i), floats.get(i));
    }
    VirtualRegister own = moves.incomingStack(start, ArgumentLayout.VARIADIC_BYTES);
    return stack -> moves.copy(scope.offset(stack, start), own, ArgumentLayout.VARIADIC_BYTES, 1);
  }

  void start(VirtualRegister list) {
    if (areas.isEmpty()) {
      throw new UnsupportedException("llvm.va_start in a function that is not variadic");
    }
    AbiMoves moves = new AbiMoves(scope);
    int word = moves.wordBytes();
    for (int i = 0; i < areas.size(); i++) {
      // LLVM leaves the end of an empty area unwritten.
      boolean isEmpty = (i == 1 && general.isEmpty()) || (i == 2 && floats.isEmpty());
      VirtualRegister address =
          isEmpty ? builder.build(G_IMPLICIT_DEF, scope.pointerType()) : areas.get(i);
      moves.store(address, scope.offset(list, (long) word * i), word);
    }
    if (is64) {
      moves.store(
          builder.constant(Type.S32, (long) -word * general.size()),
          scope.offset(list, OFFSETS),
          Integer.BYTES);
      moves.store(
          builder.constant(Type.S32, -2L * word * floats.size()),
          scope.offset(list, OFFSETS + Integer.BYTES),
          Integer.BYTES);
    }
  }

  List<VirtualRegister> next(VirtualRegister list, IrType type) {
    boolean isScalar =
        type instanceof IrType.Int
            || type instanceof IrType.Pointer
            || type == IrType.Floating.FLOAT
            || type == IrType.Floating.DOUBLE;
    if (is64
        || !isScalar
        || (scope.layout().bits(type) != Integer.SIZE && scope.layout().bits(type) != Long.SIZE)) {
      throw new UnsupportedException(
          "va_arg of " + type + ", which LLVM does not implement for this target");
    }
    AbiMoves moves = new AbiMoves(scope);
    int word = moves.wordBytes();
    long size = scope.layout().allocationSize(type);
    VirtualRegister at = moves.load(scope.pointerType(), list, word);
    if (size > word) {
      at =
          builder.binary(
              G_PTRMASK, scope.offset(at, size - 1), builder.constant(scope.indexType(), -size));
    }
    moves.store(scope.offset(at, size), list, word);
    return scope.load(type, at, word);
  }

  void copy(VirtualRegister to, VirtualRegister from) {
    AbiMoves moves = new AbiMoves(scope);
    moves.copy(to, from, is64 ? WIDE_LIST_BYTES : moves.wordBytes(), moves.wordBytes());
  }
}
