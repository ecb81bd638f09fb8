package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.text.IrLexer.Kind;
import dev.miracle.oracle.ir.text.IrLexer.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the parameters' names and the blocks of one function, and numbers what has no name. */
final class IrBodyParser {
  private static final Set<String> UNMODELLED =
      Set.of(
          "invoke",
          "callbr",
          "resume",
          "landingpad",
          "catchswitch",
          "catchpad",
          "catchret",
          "cleanuppad",
          "cleanupret");
  private static final Set<String> DEBUG_RECORDS =
      Set.of("#dbg_value", "#dbg_declare", "#dbg_assign", "#dbg_label");
  private static final int NUMBER_DIGITS = 9;

  private final IrLexer in;
  private final IrInstructionParser instructions;
  private final IrAttributeParser attributes;
  private final List<IrBlock> blocks = new ArrayList<>();
  private IrFunction.@Nullable UnreadBody unread;
  private int nextNumber;

  IrBodyParser(IrLexer in, IrInstructionParser instructions, IrAttributeParser attributes) {
    this.in = in;
    this.instructions = instructions;
    this.attributes = attributes;
  }

  List<IrBlock> blocks() {
    return blocks;
  }

  IrFunction.@Nullable UnreadBody unread() {
    return unread;
  }

  /** Takes a name of that kind if one comes next, and else the next number. */
  String nameOrNumber(Kind kind) {
    if (!in.is(kind)) {
      return Integer.toString(nextNumber++);
    }
    String name = in.name();
    if (IrNames.isNumber(name)) {
      if (name.length() > NUMBER_DIGITS || Integer.parseInt(name) < nextNumber) {
        throw in.expected("the number " + nextNumber + " or a later one");
      }
      nextNumber = Integer.parseInt(name) + 1;
    }
    in.advance();
    return name;
  }

  /** From one brace to the other. */
  void read() {
    Position open = in.position();
    in.expect("{");
    do {
      String name = nameOrNumber(Kind.LABEL);
      List<IrInstruction> body = new ArrayList<>();
      while (body.isEmpty()
          || body.get(body.size() - 1).opcode().kind() != IrOpcode.Kind.TERMINATOR) {
        if (!readInto(body)) {
          keepAsText(open, "the instruction " + in.text());
          return;
        }
      }
      blocks.add(new IrBlock(name, body));
    } while (!in.is("}") && !in.is("uselistorder"));
    skipUseListOrders(in);
    in.expect("}");
  }

  /** The order of uses has no meaning, and would not survive an edit. */
  static void skipUseListOrders(IrLexer in) {
    while (in.accept("uselistorder") || in.accept("uselistorder_bb")) {
      while (!in.is(Kind.END) && !(in.accept(",") && in.is("{"))) {
        if (!in.is(",")) {
          in.advance();
        }
      }
      in.skipGroup("{", "}");
    }
  }

  /** False at an instruction that the model cannot hold. */
  private boolean readInto(List<IrInstruction> body) {
    Position at = in.position();
    if (in.is(Kind.HASH) && DEBUG_RECORDS.contains(in.text())) {
      body.add(instructions.debugRecord());
      return true;
    } else if (in.accept("#dbg_declare_value")) {
      // No intrinsic stands for this one.
      in.skipGroup("(", ")");
      return true;
    } else if (in.is("}") || in.is(Kind.LABEL)) {
      throw in.error("the block before this has no terminator");
    }
    String name = in.is(Kind.LOCAL) ? nameOrNumber(Kind.LOCAL) : null;
    if (name != null) {
      in.expect("=");
    }
    if (UNMODELLED.contains(in.text())) {
      return false;
    }
    IrInstruction instruction = instructions.instruction(at.line());
    if (instruction.type() != IrType.Special.VOID) {
      instruction =
          instruction.withResult(
              name == null ? Integer.toString(nextNumber++) : name, instruction.type());
    } else if (name != null) {
      throw in.error(at, "an instruction without a result cannot have a name");
    }
    body.add(instruction);
    return true;
  }

  private void keepAsText(Position open, String reason) {
    in.moveTo(open);
    in.skipGroup("{", "}");
    String text = in.spellingFrom(open, this::withoutGroup);
    blocks.clear();
    unread = new IrFunction.UnreadBody(reason, text.substring(1, text.length() - 1));
  }

  private String withoutGroup(IrLexer token) {
    return token.is(Kind.HASH) && IrNames.isNumber(token.name())
        ? attributes.group(token.name()).stream()
            .map(each -> IrOperandPrinter.spelling(each, IrType::toString))
            .collect(Collectors.joining(" "))
        : token.text();
  }
}
