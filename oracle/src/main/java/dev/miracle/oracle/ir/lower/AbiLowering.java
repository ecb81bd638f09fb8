package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.oracle.ir.abi.PassedValue;
import dev.miracle.oracle.ir.abi.Piece;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves the arguments and results of one function between values and where the ABI puts them. */
final class AbiLowering {
  private final LoweringScope scope;
  private final ArgumentLayout layout;
  private final VariadicLists lists;
  private @Nullable VirtualRegister resultAddress;

  /** What the {@code swifterror} parameter points at. */
  private @Nullable VirtualRegister error;

  AbiLowering(LoweringScope scope) {
    this.scope = scope;
    layout = ArgumentLayout.of(scope.function(), scope.target(), scope.shared().flags());
    lists = new VariadicLists(scope, layout);
    noteConvention(scope, layout);
  }

  static void noteConvention(LoweringScope scope, ArgumentLayout layout) {
    if (!layout.isStandard(scope.target().machine())) {
      scope.shared().lowered().addRestriction(LinkedModule.Restriction.OWN_CONVENTION);
    }
  }

  /** Defines every parameter, at the start of the first block. */
  void enter() {
    AbiMoves moves = new AbiMoves(scope);
    if (layout.resultAddress() != null) {
      resultAddress = moves.receive(layout.resultAddress(), scope.pointerType());
    }
    layout.arguments().forEach(moves::receive);
    lists.saveRegisters(moves);
    scope.builder().block().liveIns().addAll(moves.received());
    for (int i = 0; i < layout.arguments().size(); i++) {
      PassedValue value = layout.arguments().get(i);
      List<IrAttribute> implied = impliedBySret(scope.function().attributes().ofArguments().get(i));
      scope.define(
          scope.function().parameterNames().get(i),
          Promises.apply(scope, value.type(), parameter(value, moves), implied));
    }
  }

  /** A callee may take the room for its result to be there, and aligned as the type is. */
  private List<IrAttribute> impliedBySret(List<IrAttribute> stated) {
    IrType type = IrAttribute.find(stated, "sret").map(IrAttribute::type).orElse(null);
    if (type == null) {
      return List.of();
    }
    long alignment = IrAttribute.has(stated, "align") ? 1 : scope.layout().alignment(type);
    return List.of(
        IrAttribute.of("align", Long.toString(alignment)),
        IrAttribute.of("dereferenceable", Long.toString(scope.layout().storeSize(type))));
  }

  private List<VirtualRegister> parameter(PassedValue value, AbiMoves moves) {
    return switch (value.kind()) {
      case PLAIN -> moves.assemble(value);
      case BYVAL -> List.of(ownCopy(value, moves));
      case SWIFTERROR -> {
        error = scope.stackObject(moves.wordBytes(), moves.wordBytes());
        moves.store(moves.assemble(value).get(0), error, moves.wordBytes());
        yield List.of(error);
      }
    };
  }

  private VirtualRegister ownCopy(PassedValue value, AbiMoves moves) {
    List<Piece> pieces = value.pieces();
    int size = value.leaves().get(0).carrier().bytes();
    if (pieces.get(0).register() == null) {
      return moves.incomingStack(pieces.get(0).stackOffset(), size);
    }
    VirtualRegister copy =
        scope.stackObject(size, Math.min(value.alignment(), moves.alignmentAt(0)));
    for (Piece piece : pieces) {
      VirtualRegister to = scope.offset(copy, piece.from() / Byte.SIZE);
      int bytes = piece.slice().bytes();
      if (piece.register() == null) {
        moves.copy(to, moves.incomingStack(piece.stackOffset(), bytes), bytes, 1);
      } else {
        moves.store(moves.received(piece), to, bytes);
      }
    }
    return copy;
  }

  /** Returns {@code result}, which is empty for {@code void}. */
  void leave(List<VirtualRegister> result) {
    AbiMoves moves = new AbiMoves(scope);
    IrType type = layout.result().type();
    if (resultAddress == null) {
      moves.send(layout.result(), result);
    } else {
      scope.store(type, result, resultAddress, 1);
    }
    if (error != null) {
      moves.send(
          layout.swiftError().orElseThrow(),
          List.of(moves.load(scope.pointerType(), error, moves.wordBytes())));
    }
    scope.builder().insert(scope.lowered().machine().newReturn(moves.writeRegisters()));
  }

  /**
   * Calls what is neither an intrinsic nor a known function of the library.
   *
   * @param arguments the parts of each, with their attributes' promises already applied
   * @return the parts of the result
   */
  List<VirtualRegister> call(IrInstruction call, List<List<VirtualRegister>> arguments) {
    return new OutgoingCall(scope, call, lists).lower(arguments);
  }

  void vaStart(VirtualRegister list) {
    lists.start(list);
  }

  List<VirtualRegister> vaArg(VirtualRegister list, IrType type) {
    return lists.next(list, type);
  }

  void vaCopy(VirtualRegister to, VirtualRegister from) {
    lists.copy(to, from);
  }
}
