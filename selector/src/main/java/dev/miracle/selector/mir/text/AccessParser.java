package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Form;
import dev.miracle.selector.mir.GenericOpcode;
import dev.miracle.selector.mir.Instruction;
import dev.miracle.selector.mir.IntConstant;
import dev.miracle.selector.mir.MemoryAccess;
import dev.miracle.selector.mir.MemoryAccess.Attribute;
import dev.miracle.selector.mir.Register;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Reads the memory operands after {@code ::}. What they say of the IR (the pointer's value, alias
 * information) is dropped, which can only make a compiler more careful.
 */
final class AccessParser {
  private static final Map<String, Attribute> ATTRIBUTES =
      Arrays.stream(Attribute.values())
          .collect(Collectors.toMap(InstructionPrinter::spelling, attribute -> attribute));
  private static final Set<String> ORDERINGS =
      Set.of("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst");

  /** What may stand before the name of the accessed object, in this order. */
  private static final List<String> POINTER_PREFIXES =
      List.of("call-entry ", "custom ", "%ir.", "%", "@", "&");

  private static final Set<Form> BULK_FORMS =
      Set.of(Form.BULK_MEMORY, Form.INLINE_BULK_MEMORY, Form.ZERO_MEMORY);

  private final Scope scope;
  private final Map<String, List<IntConstant>> ranges = new HashMap<>();

  AccessParser(Scope scope) {
    this.scope = scope;
  }

  List<MemoryAccess> parseAll(Cursor at, Instruction instruction) {
    List<MemoryAccess> accesses = new ArrayList<>();
    do {
      at.expect("(");
      accesses.add(parse(at, pointerSpace(instruction, accesses.size())));
      at.expect(")");
    } while (at.accept(","));
    return List.copyOf(accesses);
  }

  /** The address space of the pointer behind access {@code index} of a memory intrinsic, else 0. */
  private static int pointerSpace(Instruction instruction, int index) {
    return instruction.opcode() instanceof GenericOpcode opcode
            && BULK_FORMS.contains(opcode.form())
            && index < instruction.explicitCount()
            && instruction.operand(index) instanceof Register pointer
        ? pointer.type().addressSpace()
        : 0;
  }

  private MemoryAccess parse(Cursor at, int pointerSpace) {
    int attributes = attributes(at);
    String ordering = ordering(at);
    Type type = type(at);
    long offset = 0;
    int addressSpace = 0;
    if (at.acceptWord("from") || at.acceptWord("into") || at.acceptWord("on")) {
      // LLVM takes the address space from the value in the IR, which is not read.
      addressSpace = pointerSpace;
      skipPointer(at);
      offset = Literals.offset(at);
    }
    long alignment = InstructionPrinter.naturalAlignment(type);

    List<IntConstant> range = List.of();
    while (at.accept(",")) {
      if (at.acceptWord("align") || at.acceptWord("basealign")) {
        alignment = Literals.alignment(at);
      } else if (at.acceptWord("addrspace")) {
        addressSpace = (int) at.number("an address space", 0, Integer.MAX_VALUE);
      } else if (at.acceptWord("!range")) {
        range = range(at);
      } else if (at.peek() == '!') {
        at.skipOperand();
      } else {
        throw at.expected("'align', 'basealign', 'addrspace' or metadata");
      }
    }
    // LLVM keeps the alignment of the base, and derives that of the access from the offset.
    return new MemoryAccess(
        type, Long.lowestOneBit(alignment | offset), attributes, ordering, range, addressSpace);
  }

  private static int attributes(Cursor at) {
    int attributes = 0;
    while (true) {
      Attribute attribute = ATTRIBUTES.get(at.peekWord());
      if (attribute != null) {
        at.word("an attribute");
        attributes |= attribute.mask();
      } else if (at.peek() == '"') {
        // A target's hint, such as not to pair this access.
        at.skipQuoted('"');
      } else if ((attributes & (Attribute.LOAD.mask() | Attribute.STORE.mask())) == 0) {
        throw at.expected("'load' or 'store'");
      } else {
        return attributes;
      }
    }
  }

  private static String ordering(Cursor at) {
    StringJoiner words = new StringJoiner(" ");
    int start = at.position();
    if (at.accept("syncscope(")) {
      at.name();
      at.expect(")");
      words.add(at.since(start));
    }
    while (ORDERINGS.contains(at.peekWord())) {
      words.add(at.word("an ordering"));
    }
    return words.toString();
  }

  private Type type(Cursor at) {
    if (at.acceptWord("unknown-size")) {
      return Type.NONE;
    }
    if (!at.accept("(")) {
      int bytes = (int) at.number("a size in bytes", 0, Limits.TYPE_BITS / 8);
      return bytes == 0 ? Type.NONE : Type.scalar(8 * bytes);
    }
    // Memory intrinsics describe an access of no bytes in this way.
    Type type = at.acceptWord("s0") ? Type.NONE : Literals.type(at, scope);
    at.expect(")");
    return type;
  }

  private void skipPointer(Cursor at) {
    if (at.sees("%stack.")) {
      scope.object(at);
    } else if (at.peek() == '`') {
      at.skipQuoted('`');
    } else {
      POINTER_PREFIXES.forEach(at::accept);
      at.name();
    }
  }

  private List<IntConstant> range(Cursor at) {
    if (at.sees("<0x")) {
      throw new UnsupportedException("a !range that llc printed as an address");
    }
    int start = at.position();
    at.expect("!");
    String number = at.peekWord();
    String tuple = scope.module().metadata(number);
    if (tuple == null) {
      throw at.errorAt(start, "use of undefined metadata '!" + number + "'");
    }
    List<IntConstant> bounds = ranges.computeIfAbsent(number, key -> bounds(at.on(tuple)));
    if (bounds.size() % 2 != 0
        || bounds.stream().anyMatch(bound -> bound.bits() != bounds.get(0).bits())) {
      throw at.errorAt(start, "a range needs pairs of integers of one type");
    }
    at.accept(number);
    return bounds;
  }

  private static List<IntConstant> bounds(Cursor tuple) {
    List<IntConstant> bounds = new ArrayList<>();
    do {
      bounds.add(Literals.intConstant(tuple));
    } while (tuple.accept(","));
    tuple.expectEnd();
    return List.copyOf(bounds);
  }
}
