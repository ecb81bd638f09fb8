package dev.miracle.oracle.ir.lower;

import static dev.miracle.selector.mir.GenericOpcode.COPY;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.abi.ArgumentLayout;
import dev.miracle.oracle.ir.abi.PassedValue;
import dev.miracle.oracle.ir.abi.Piece;
import dev.miracle.oracle.target.abi.Abi;
import dev.miracle.selector.mir.Builder;
import dev.miracle.selector.mir.Immediate;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.Operand;
import dev.miracle.selector.mir.PhysicalRegister;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Lowers one call. A tail call becomes a call, during which the caller's frame is out of reach. */
final class OutgoingCall {
  /** The attributes that move an argument. LLVM's selectors differ on whose count. */
  private static final List<String> PLACING =
      List.of("byval", "sret", "nest", "swiftself", "swifterror", "swiftasync");

  private final LoweringScope scope;
  private final Builder builder;
  private final IrInstruction call;
  private final IrDetail.Call detail;
  private final ArgumentLayout layout;
  private final AbiMoves moves;
  private final VariadicLists lists;

  OutgoingCall(LoweringScope scope, IrInstruction call, VariadicLists lists) {
    this.lists = lists;
    this.scope = scope;
    this.call = call;
    builder = scope.builder();
    detail = (IrDetail.Call) call.detail();
    moves = new AbiMoves(scope);
    Optional<IrFunction> callee = call.callee().flatMap(scope.module()::function);
    layout =
        ArgumentLayout.of(
            detail.signature(),
            callee.map(this::withResultOf).orElse(detail.attributes()),
            call.arguments().stream().map(IrValue::type).toList(),
            scope.function(),
            scope.target(),
            scope.shared().flags());
    callee.ifPresent(this::requireMatch);
  }

  /** A caller may rely on the extension that its callee's declaration promises. */
  private IrCallAttributes withResultOf(IrFunction callee) {
    IrCallAttributes own = detail.attributes();
    List<IrAttribute> ofResult =
        Stream.concat(own.ofResult().stream(), callee.attributes().ofResult().stream()).toList();
    return new IrCallAttributes(own.convention(), ofResult, own.ofArguments(), own.ofFunction());
  }

  private void requireMatch(IrFunction callee) {
    List<List<IrAttribute>> declared = callee.attributes().ofArguments();
    List<List<IrAttribute>> stated = detail.attributes().ofArguments();
    boolean matches = true;
    for (int i = 0; i < Math.min(declared.size(), stated.size()); i++) {
      for (String name : PLACING) {
        matches &= !IrAttribute.has(declared.get(i), name) || IrAttribute.has(stated.get(i), name);
      }
    }
    if (!matches
        || (!callee.isDeclaration()
            && !layout.suits(ArgumentLayout.of(callee, scope.target(), scope.shared().flags())))) {
      throw new UnsupportedException(
          "a call whose convention, types or attributes are not those of its callee");
    }
  }

  /** Gives the parts of the result. */
  List<VirtualRegister> lower(List<List<VirtualRegister>> arguments) {
    Operand callee = call.callee().isPresent() ? scope.symbol(call.callee().get()) : address();
    VirtualRegister resultRoom = null;
    if (layout.resultAddress() != null) {
      resultRoom =
          scope.stackObject(
              scope.layout().allocationSize(call.type()), scope.layout().alignment(call.type()));
      moves.send(layout.resultAddress(), resultRoom);
    }
    List<Consumer<VirtualRegister>> stores = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      prepare(i, arguments.get(i), stores);
    }
    if (call.has(IrFlag.MUSTTAIL) && scope.function().signature().variadic()) {
      stores.add(lists.forward(moves));
    }
    Abi abi = scope.target().abi();
    Immediate bytes = Immediate.of(stackBytes());
    builder.insert(abi.newCallStart()).setOperand(0, bytes);
    if (!stores.isEmpty()) {
      PhysicalRegister stackPointer =
          Objects.requireNonNull(scope.lowered().machine().register("sp"));
      VirtualRegister stack = builder.build(COPY, scope.pointerType(), stackPointer);
      stores.forEach(store -> store.accept(stack));
    }
    Instruction lowered = abi.newCall(callee);
    moves.writeRegisters().forEach(lowered::addImplicitUse);
    builder.insert(lowered);
    // The room for a result is no object of the program's.
    if ((call.has(IrFlag.TAIL) || call.has(IrFlag.MUSTTAIL)) && resultRoom == null) {
      scope.shared().lowered().markAsTail(lowered);
    }
    AbiLowering.noteConvention(scope, layout);
    CallSites.add(scope, call, lowered, layout, arguments, resultRoom);
    moves.receive(layout.result());
    layout.swiftError().ifPresent(moves::receive);
    lowered.setImplicitDefs(
        Stream.concat(lowered.implicitDefs().stream(), moves.received().stream()).toList());
    builder.insert(abi.newCallEnd()).setOperand(0, bytes);
    for (int i = 0; i < arguments.size(); i++) {
      PassedValue value = layout.arguments().get(i);
      if (value.kind() == PassedValue.Kind.SWIFTERROR) {
        moves.store(moves.assemble(value).get(0), arguments.get(i).get(0), moves.wordBytes());
      }
    }
    return resultRoom == null
        ? moves.assemble(layout.result())
        : scope.load(call.type(), resultRoom, 1);
  }

  /** In a register of the class that the call instruction asks for. */
  private VirtualRegister address() {
    VirtualRegister address =
        builder.build(COPY, scope.pointerType(), scope.value(call.operand(0)));
    String name = scope.layout().pointerBits() == Long.SIZE ? "gpr64" : "gpr";
    address.setRegisterClass(Objects.requireNonNull(scope.lowered().machine().registerClass(name)));
    return address;
  }

  /** A variadic callee takes all that might be its own, since it cannot know where that ends. */
  private long stackBytes() {
    int spare = detail.signature().variadic() ? ArgumentLayout.VARIADIC_BYTES : 0;
    return DataLayout.alignUp(
        DataLayout.alignUp(layout.bytesWithCopies(), moves.wordBytes()) + spare,
        scope.target().abi().stackAlignment());
  }

  private void prepare(
      int index, List<VirtualRegister> parts, List<Consumer<VirtualRegister>> stores) {
    PassedValue value = layout.arguments().get(index);
    if (value.kind() == PassedValue.Kind.BYVAL) {
      prepareCopy(value, parts.get(0), sourceAlignment(index), stores);
      return;
    }
    List<VirtualRegister> sent =
        value.kind() == PassedValue.Kind.PLAIN
            ? parts
            : List.of(moves.load(scope.pointerType(), parts.get(0), moves.wordBytes()));
    moves
        .send(value, sent)
        .forEach(
            (piece, content) ->
                stores.add(
                    stack ->
                        moves.store(
                            content,
                            scope.offset(stack, piece.stackOffset()),
                            moves.alignmentAt(piece.stackOffset()))));
  }

  /** Without {@code align}, LangRef lets the target assume what it likes: that of the copy. */
  private long sourceAlignment(int index) {
    return IrAttribute.find(detail.attributes().ofArguments().get(index), "align")
        .map(IrAttribute::argument)
        .map(digits -> Long.parseLong(digits.strip()))
        .orElse(layout.arguments().get(index).alignment());
  }

  private void prepareCopy(
      PassedValue value,
      VirtualRegister source,
      long alignment,
      List<Consumer<VirtualRegister>> stores) {
    int size = value.leaves().get(0).value().bytes();
    for (Piece piece : value.pieces()) {
      int start = piece.from() / Byte.SIZE;
      int bytes = Math.min(piece.slice().bytes(), size - start);
      long aligned = Long.lowestOneBit(alignment | start);
      VirtualRegister from = scope.offset(source, start);
      if (piece.register() == null) {
        stores.add(
            stack -> moves.copy(scope.offset(stack, piece.stackOffset()), from, bytes, aligned));
      } else if (bytes == moves.wordBytes()) {
        moves.send(piece.register(), moves.load(piece.held(), from, Math.min(aligned, bytes)));
      } else {
        VirtualRegister word = scope.stackObject(moves.wordBytes(), moves.wordBytes());
        moves.copy(word, from, bytes, aligned);
        moves.send(piece.register(), moves.load(piece.held(), word, moves.wordBytes()));
      }
    }
  }
}
