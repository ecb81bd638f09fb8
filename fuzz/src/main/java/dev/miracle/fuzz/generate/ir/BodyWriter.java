package dev.miracle.fuzz.generate.ir;

import static dev.miracle.fuzz.generate.ir.IrTypes.isNumeric;

import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFlag;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrOpcode;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes the blocks of one function, and knows which values are in scope and which have no use. */
final class BodyWriter {
  private final String prefix;
  private final Map<String, List<IrInstruction>> blocks = new LinkedHashMap<>();
  private final List<IrInstruction> allocas = new ArrayList<>();
  private final List<IrValue> arguments = new ArrayList<>();
  private final List<IrValue> inScope = new ArrayList<>();
  private final Set<String> unused = new HashSet<>();
  private List<IrInstruction> current = new ArrayList<>();
  private String label = "entry";
  private int names;

  /** The names of values start with {@code prefix}. */
  BodyWriter(String prefix) {
    this.prefix = prefix;
    blocks.put(label, current);
  }

  /** About how many instructions there are. */
  int size() {
    return names;
  }

  String label() {
    return label;
  }

  /** What the open block holds so far. */
  List<IrInstruction> currentBlock() {
    return List.copyOf(current);
  }

  String newLabel() {
    return "b" + names++;
  }

  void open(String next) {
    label = next;
    current = new ArrayList<>();
    blocks.put(next, current);
  }

  /** Makes a value available everywhere. */
  void addArgument(IrValue.Local value, boolean needsUse) {
    if (isNumeric(value.type())) {
      arguments.add(value);
      if (needsUse) {
        unused.add(value.name());
      }
    }
  }

  /** Gives {@code unnamed} a name if it has a result, and appends it. */
  IrValue add(IrInstruction unnamed) {
    unnamed.operands().forEach(this::markUsed);
    if (unnamed.type() == IrType.Special.VOID) {
      current.add(unnamed);
      return new IrValue.Poison(unnamed.type());
    }
    IrInstruction named = unnamed.withResult(prefix + names++, unnamed.type());
    current.add(named);
    IrValue.Local result = named.result();
    if (isNumeric(result.type())) {
      inScope.add(result);
      unused.add(result.name());
    }
    return result;
  }

  IrValue add(
      IrOpcode opcode, IrType type, Set<IrFlag> flags, IrDetail detail, List<IrValue> operands) {
    return add(
        new IrInstruction(null, opcode, type, operands, List.of(), flags, detail, Map.of(), 0));
  }

  IrValue add(IrOpcode opcode, IrType type, IrValue... operands) {
    return add(opcode, type, Set.of(), IrDetail.NONE, List.of(operands));
  }

  /** Takes the last result out of scope, because it depends on where an object lies. */
  IrValue hidden(IrValue last) {
    inScope.remove(last);
    return last;
  }

  /** An object of the frame, which the entry block allocates. */
  IrValue alloca(IrType type, int alignment) {
    IrInstruction made =
        IrInstruction.of(prefix + names++, IrOpcode.ALLOCA, IrType.PTR, List.of())
            .withDetail(new IrDetail.Allocation(type, alignment));
    allocas.add(made);
    return made.result();
  }

  IrValue phi(List<IrValue> values, List<String> from) {
    return add(IrInstruction.of(null, IrOpcode.PHI, values.get(0).type(), values).withLabels(from));
  }

  /** Lets a phi of {@code block} take {@code value} from the current block. */
  void addIncoming(String block, IrValue phi, IrValue value) {
    markUsed(value);
    Objects.requireNonNull(blocks.get(block))
        .replaceAll(
            at ->
                at.opcode() == IrOpcode.PHI && at.result().equals(phi)
                    ? at.withOperands(appended(at.operands(), value))
                        .withLabels(appended(at.labels(), label))
                    : at);
  }

  private static <T> List<T> appended(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }

  void end(IrOpcode terminator, List<IrValue> operands, List<String> labels) {
    add(IrInstruction.of(null, terminator, IrType.Special.VOID, operands).withLabels(labels));
  }

  void jump(String to) {
    end(IrOpcode.BR, List.of(), List.of(to));
  }

  void annotateLast(String kind, IrMetadata node) {
    int last = current.size() - 1;
    current.set(last, current.get(last).withMetadata(Map.of(kind, node)));
  }

  void markUsed(IrValue value) {
    if (value instanceof IrValue.Local local) {
      unused.remove(local.name());
    }
  }

  boolean isUnused(IrValue value) {
    return value instanceof IrValue.Local local && unused.contains(local.name());
  }

  /** The numbers and vectors in scope that are {@code wanted}, the newest last. */
  List<IrValue> available(Predicate<IrValue> wanted) {
    List<IrValue> found = new ArrayList<>();
    for (List<IrValue> values : List.of(arguments, inScope)) {
      for (IrValue value : values) {
        if (wanted.test(value)) {
          found.add(value);
        }
      }
    }
    return found;
  }

  /** A mark for {@link #unusedSince} and {@link #leave}. */
  int scope() {
    return inScope.size();
  }

  List<IrValue> unusedSince(int scope) {
    return inScope.subList(scope, inScope.size()).stream().filter(this::isUnused).toList();
  }

  void leave(int scope) {
    inScope.subList(scope, inScope.size()).clear();
  }

  List<IrBlock> blocks() {
    List<IrBlock> finished = new ArrayList<>();
    blocks.forEach(
        (name, instructions) ->
            finished.add(
                new IrBlock(
                    name,
                    finished.isEmpty()
                        ? Stream.concat(allocas.stream(), instructions.stream()).toList()
                        : instructions)));
    return finished;
  }
}
