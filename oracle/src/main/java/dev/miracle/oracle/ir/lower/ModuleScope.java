package dev.miracle.oracle.ir.lower;

import dev.miracle.oracle.ir.DataLayout;
import dev.miracle.oracle.ir.IrAlias;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.linkage.LinkedModule;
import dev.miracle.oracle.target.Target;
import dev.miracle.selector.mir.Data;
import dev.miracle.selector.mir.Global;
import dev.miracle.selector.mir.Symbol;
import dev.miracle.selector.mir.Type;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the functions of one lowering share: the configuration, and the symbols that they reach. */
final class ModuleScope {
  /** An aggregate in registers costs an instruction for each of its leaves. */
  private static final int MOST_LEAVES = 4096;

  private static final int MOST_BITS = 1 << 14;

  private static final int MOST_NESTING = 256;

  private final IrModule module;
  private final Target target;
  private final List<String> flags;
  private final DataLayout layout;
  private final LinkedModule lowered;
  private final Set<String> reached = new HashSet<>();
  private final Deque<IrSymbol> pending = new ArrayDeque<>();
  private final IntrinsicMeanings intrinsics;
  private final AccessClassifier accesses;
  private int nesting;

  ModuleScope(
      IrModule module,
      String root,
      Target target,
      List<String> flags,
      IntrinsicMeanings intrinsics) {
    this.intrinsics = intrinsics;
    accesses = new AccessClassifier(module, root);
    this.module = module;
    this.target = target;
    this.flags = flags;
    layout = DataLayout.of(target);
    lowered = new LinkedModule(target.architecture().encoding(false).addressBias());
  }

  IrModule module() {
    return module;
  }

  Target target() {
    return target;
  }

  /** Those of llc. */
  List<String> flags() {
    return flags;
  }

  IntrinsicMeanings intrinsics() {
    return intrinsics;
  }

  AccessClassifier accesses() {
    return accesses;
  }

  DataLayout layout() {
    return layout;
  }

  LinkedModule lowered() {
    return lowered;
  }

  /** Names a function or a variable, which is then lowered too. */
  Symbol symbol(String name) {
    IrSymbol symbol = module.symbols().get(name);
    if (symbol == null) {
      throw new UnsupportedException("@" + name + " is not declared");
    }
    if (reached.add(name)) {
      pending.add(symbol);
    }
    return Symbol.global(name);
  }

  /** What {@code value} stands for if it names an alias, and otherwise itself. */
  IrValue withoutAlias(IrValue value) {
    IrValue resolved = value;
    for (int depth = 0;
        resolved instanceof IrValue.GlobalName name
            && module.symbols().get(name.name()) instanceof IrAlias alias;
        depth++) {
      if (alias.isIfunc() || depth > module.symbols().size()) {
        throw new UnsupportedException(alias.isIfunc() ? "ifunc" : "an alias of itself");
      }
      resolved = alias.aliasee();
    }
    return resolved;
  }

  /** Lowers a part of a constant. Aliases can nest constants more deeply than any text does. */
  <T> T nested(Supplier<T> part) {
    if (++nesting > MOST_NESTING) {
      throw new UnsupportedException("constants nested more than " + MOST_NESTING + " deep");
    }
    T result = part.get();
    nesting--;
    return result;
  }

  /** A block's address is that of an object of its own, of which nothing else is known. */
  Symbol blockAddress(String function, String block) {
    String name = "blockaddress(" + function + ", " + block + ")";
    if (reached.add(name)) {
      lowered.add(new Global(name, true, new Data(new byte[1], 1, List.of())));
    }
    return Symbol.global(name);
  }

  /** The next symbol that was named and is not yet lowered. */
  @Nullable IrSymbol nextReached() {
    return pending.poll();
  }

  /** That of a scalar or a vector. A vector of one lane is its lane, as in GlobalISel. */
  Type type(IrType type) {
    if (type.isAggregate() || layout.bits(type) > MOST_BITS) {
      throw new UnsupportedException("the type " + type);
    }
    IrType lane = type.scalar();
    if (lane instanceof IrType.Pointer pointer && pointer.addressSpace() != 0) {
      throw new UnsupportedException("addrspace(" + pointer.addressSpace() + ")");
    }
    Type element =
        lane instanceof IrType.Pointer
            ? target.machine().pointerType()
            : Type.scalar((int) layout.bits(lane));
    int lanes = layout.lanes(type);
    return lanes == 1 ? element : Type.vector(lanes, element);
  }

  /** In the order of their offsets; none for {@code void}. */
  List<Leaf> leaves(IrType type) {
    if (!type.isAggregate()) {
      return type == IrType.Special.VOID ? List.of() : List.of(new Leaf(type, type(type), 0));
    }
    List<Leaf> leaves = new ArrayList<>();
    layout.forEachLeaf(
        type,
        (leaf, offset) -> {
          if (leaves.size() == MOST_LEAVES) {
            throw new UnsupportedException("a value of more than " + MOST_LEAVES + " members");
          }
          leaves.add(new Leaf(leaf, type(leaf), offset));
        });
    return leaves;
  }
}
