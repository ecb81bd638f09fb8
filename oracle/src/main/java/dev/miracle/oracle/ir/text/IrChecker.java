package dev.miracle.oracle.ir.text;

import dev.miracle.oracle.ir.IrAlias;
import dev.miracle.oracle.ir.IrAttribute;
import dev.miracle.oracle.ir.IrBlock;
import dev.miracle.oracle.ir.IrCallAttributes;
import dev.miracle.oracle.ir.IrDetail;
import dev.miracle.oracle.ir.IrFunction;
import dev.miracle.oracle.ir.IrInstruction;
import dev.miracle.oracle.ir.IrMetadata;
import dev.miracle.oracle.ir.IrModule;
import dev.miracle.oracle.ir.IrSymbol;
import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.ir.IrValue;
import dev.miracle.oracle.ir.IrVariable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what LLVM's parser or verifier would refuse in a module. It does not know the signatures of
 * the intrinsics, nor what a release lacks.
 */
public final class IrChecker {
  /** The {@code line} is 0 where no file holds the fault. */
  public record Problem(String symbol, int line, String cause) {
    @Override
    public String toString() {
      return "@" + symbol + ": " + cause;
    }
  }

  private static final Set<String> OF_POINTERS =
      Set.of(
          "align",
          "byref",
          "byval",
          "captures",
          "dereferenceable",
          "dereferenceable_or_null",
          "noalias",
          "nocapture",
          "nonnull",
          "readnone",
          "readonly",
          "sret",
          "swifterror",
          "writeonly");

  private final @Nullable IrModule module;
  private final List<Problem> problems = new ArrayList<>();
  private final Map<String, Set<String>> addressableBlocks = new HashMap<>();
  private String symbol = "";

  private IrChecker(@Nullable IrModule module) {
    this.module = module;
  }

  /** In the order of the symbols, and in each by line. */
  public static List<Problem> problems(IrModule module) {
    IrChecker checker = new IrChecker(module);
    module.symbols().values().forEach(checker::check);
    return checker.problems;
  }

  /** Those that show without the module. */
  public static List<Problem> problems(IrFunction function) {
    IrChecker checker = new IrChecker(null);
    checker.check(function);
    return checker.problems;
  }

  /** With those in the bundles of a call. */
  static List<IrValue> operands(IrInstruction at) {
    return at.detail() instanceof IrDetail.Call call && !call.bundles().isEmpty()
        ? Stream.concat(
                at.operands().stream(),
                call.bundles().stream().flatMap(bundle -> bundle.operands().stream()))
            .toList()
        : at.operands();
  }

  private void report(String cause, int line) {
    problems.add(new Problem(symbol, line, cause));
  }

  private void check(IrSymbol checked) {
    symbol = checked.name();
    int before = problems.size();
    if (checked instanceof IrFunction function) {
      function(function);
    } else if (checked instanceof IrAlias alias) {
      constant(alias.aliasee(), alias.line());
    } else if (checked instanceof IrVariable variable && variable.initializer() != null) {
      constant(variable.initializer(), variable.line());
      if (!IrTypeRules.same(variable.type(), variable.initializer().type())) {
        report("the initializer is no " + variable.type(), variable.line());
      }
    }
    problems.subList(before, problems.size()).sort(Comparator.comparingInt(Problem::line));
  }

  private void function(IrFunction function) {
    IrType.Signature signature = function.signature();
    if (function.parameterNames().size() != signature.parameters().size()) {
      report("each parameter needs one name", function.line());
      return;
    } else if (!function.isIntrinsic()) {
      // LLVM puts its own attributes in place of those that an intrinsic is declared with.
      attributes(
          function.attributes(), signature.result(), signature.parameters(), function.line());
    } else if (!function.isDeclaration()) {
      report("an intrinsic cannot be defined", function.line());
    }
    new IrFlowChecker(function, this::report).check();
    for (IrBlock block : function.blocks()) {
      for (IrInstruction at : block.instructions()) {
        Optional<String> problem = IrInstructionChecker.problem(at, signature.result());
        if (problem.isPresent()) {
          report(problem.get(), at.line());
        } else if (at.detail() instanceof IrDetail.Call call) {
          call(at, call);
        }
        for (IrValue operand : operands(at)) {
          if (!(operand instanceof IrValue.Local)) {
            constant(operand, at.line());
          }
        }
        if (!at.metadata().isEmpty()) {
          attachments(at);
        }
      }
    }
  }

  private void call(IrInstruction at, IrDetail.Call call) {
    attributes(
        call.attributes(),
        at.type(),
        at.arguments().stream().map(IrValue::type).toList(),
        at.line());
    IrFunction callee = module == null ? null : at.callee().flatMap(module::function).orElse(null);
    // To call any other function under a wrong signature is undefined, but valid.
    if (callee != null
        && callee.isIntrinsic()
        && !IrTypeRules.same(callee.signature(), call.signature())) {
      report(
          "@"
              + callee.name()
              + " is declared as "
              + callee.signature()
              + ", not "
              + call.signature(),
          at.line());
    }
  }

  private void attributes(IrCallAttributes all, IrType result, List<IrType> arguments, int line) {
    attributes(all.ofResult(), result, line);
    for (int i = 0; i < Math.min(arguments.size(), all.ofArguments().size()); i++) {
      attributes(all.ofArguments().get(i), arguments.get(i), line);
    }
  }

  private void attributes(List<IrAttribute> attributes, IrType type, int line) {
    for (IrAttribute attribute : attributes) {
      if (!attribute.isString() && !fits(attribute, type)) {
        report(attribute.name() + " does not apply to the type " + type, line);
      }
    }
    if (IrAttribute.has(attributes, "signext") && IrAttribute.has(attributes, "zeroext")) {
      report("signext and zeroext exclude each other", line);
    }
  }

  private static boolean fits(IrAttribute attribute, IrType type) {
    return switch (attribute.name()) {
      case "signext", "zeroext" -> IrInstructionChecker.isInteger(type);
      case "range" -> type.scalar().equals(attribute.type());
      case "nofpclass" -> IrInstructionChecker.holdsFloats(type);
      case "noundef" -> type != IrType.Special.VOID;
      default -> !OF_POINTERS.contains(attribute.name()) || IrInstructionChecker.isPointer(type);
    };
  }

  private void attachments(IrInstruction at) {
    IrMetadata range = at.metadata().get("range");
    if (range != null
        && (module == null ? range : module.resolve(range)) instanceof IrMetadata.Node node) {
      boolean fits =
          node.operands().stream()
              .allMatch(
                  each ->
                      each instanceof IrMetadata.Wrapped bound
                          && bound.value().type().equals(at.type().scalar()));
      if (!fits || node.operands().isEmpty() || node.operands().size() % 2 != 0) {
        report("!range needs pairs of the type " + at.type().scalar(), at.line());
      }
    }
    if (at.metadata().containsKey("nonnull") && !(at.type() instanceof IrType.Pointer)) {
      report("!nonnull does not apply to the type " + at.type(), at.line());
    }
  }

  private void constant(IrValue value, int line) {
    if (value instanceof IrValue.Local local) {
      report("%" + IrNames.spelled(local.name()) + " is no constant", line);
    } else if (value instanceof IrValue.GlobalName global) {
      if (module != null && !module.symbols().containsKey(global.name())) {
        report("@" + IrNames.spelled(global.name()) + " is not defined", line);
      }
    } else if (value instanceof IrValue.Elements elements) {
      if (!IrTypeRules.holds(value.type(), elements.elements())) {
        report("these elements do not make a " + value.type(), line);
      }
      elements.elements().forEach(element -> constant(element, line));
    } else if (value instanceof IrValue.Splat splat) {
      if (!(value.type() instanceof IrType.Vector)
          || !IrTypeRules.same(value.type().scalar(), splat.element().type())) {
        report("this splat does not make a " + value.type(), line);
      }
      constant(splat.element(), line);
    } else if (value instanceof IrValue.Expression expression) {
      IrInstructionChecker.problem(expression.operation(), IrType.Special.VOID)
          .ifPresent(cause -> report(cause, line));
      expression.operation().operands().forEach(operand -> constant(operand, line));
    } else if (value instanceof IrValue.BlockAddress address && !exists(address)) {
      report(
          "%"
              + IrNames.spelled(address.block())
              + " is no block of @"
              + IrNames.spelled(address.function())
              + " after its entry",
          line);
    }
  }

  private boolean exists(IrValue.BlockAddress address) {
    return module == null
        || module
            .function(address.function())
            .filter(owner -> owner.unread() != null || addressable(owner).contains(address.block()))
            .isPresent();
  }

  private Set<String> addressable(IrFunction owner) {
    return addressableBlocks.computeIfAbsent(
        owner.name(),
        unused -> owner.blocks().stream().skip(1).map(IrBlock::name).collect(Collectors.toSet()));
  }
}
