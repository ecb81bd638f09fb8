package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.InputException;
import dev.miracle.selector.mir.Machine;
import dev.miracle.selector.mir.MachineFunction;
import dev.miracle.selector.mir.MachineFunction.Property;
import dev.miracle.selector.mir.UnsupportedException;
import dev.miracle.selector.mir.VirtualRegister;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Reads the YAML keys of one function, and hands its body to {@link BodyParser}. */
final class FunctionReader {
  private static final Pattern NAME_LINE = Pattern.compile(" *+name: *+['\"]?([^\\s'\"]*+)");

  private final Document document;
  private final Map<String, Node> fields;
  private final Scope scope;

  private FunctionReader(Document document, Map<String, Node> fields, Scope scope) {
    this.document = document;
    this.fields = fields;
    this.scope = scope;
  }

  static MirFile.Entry read(Document document, Machine machine, ModuleReader module) {
    Map<String, Node> fields;
    ScalarNode nameNode;
    try {
      Node root = document.compose();
      if (!(root instanceof MappingNode)) {
        throw document.error(
            root, "expected a machine function: a YAML mapping with 'name' and 'body'");
      }
      fields = document.mapping(root);
      nameNode = document.scalar(document.required(root, fields, "name"));
    } catch (InputException e) {
      return unreadable(document, e);
    }
    String name = nameNode.getValue();
    int line = document.line(nameNode);
    Scope scope = new Scope(new MachineFunction(name, machine), module);
    try {
      new FunctionReader(document, fields, scope).read();
    } catch (InputException e) {
      return new MirFile.Malformed(name, line, e);
    } catch (UnsupportedException e) {
      return new MirFile.Unsupported(name, line, String.valueOf(e.getMessage()), null);
    }
    String omission = scope.omission();
    return omission == null
        ? new MirFile.Parsed(name, line, scope.function())
        : new MirFile.Unsupported(name, line, omission, scope.function());
  }

  /** Names a document whose YAML is broken, so that the report says which function it was. */
  private static MirFile.Entry unreadable(Document document, InputException error) {
    for (int i = 0; i < document.lines().size(); i++) {
      Matcher name = NAME_LINE.matcher(document.lines().get(i));
      if (name.lookingAt()) {
        return new MirFile.Malformed(name.group(1), document.firstLine() + i, error);
      }
    }
    return new MirFile.Malformed("", document.firstLine(), error);
  }

  private void read() {
    for (Property property : Property.values()) {
      if (document.isSet(fields, MirPrinter.key(property))) {
        scope.function().properties().add(property);
      }
    }
    if (document.isSet(fields, "failedISel")) {
      scope.omit("llc's GlobalISel gave up on this function before it wrote the MIR (failedISel)");
    }
    document.sequence(fields.get("registers")).forEach(this::readRegister);
    FrameReader frame = new FrameReader(document, scope);
    document.sequence(fields.get("stack")).forEach(node -> frame.stackObject(node, false));
    document.sequence(fields.get("fixedStack")).forEach(node -> frame.stackObject(node, true));
    document.sequence(fields.get("constants")).forEach(frame::poolConstant);
    Node tables = fields.get("jumpTable");
    List<Runnable> tableFillers =
        document.sequence(tables == null ? null : document.mapping(tables).get("entries")).stream()
            .map(frame::jumpTable)
            .toList();
    Node body = fields.get("body");
    if (body != null) {
      new BodyParser(scope).parse(document.cursors(body));
    }
    if (scope.function().blocks().isEmpty()) {
      throw new UnsupportedException("the function has no body");
    }
    tableFillers.forEach(Runnable::run);
    scope.checkRegistersAreDefined();
    scope.kinds().applyTo(scope);
    Leniencies.resolve(scope);
  }

  private void readRegister(Node node) {
    Map<String, Node> entry = document.mapping(node);
    Cursor id = document.cursor(document.required(node, entry, "id"));
    VirtualRegister register =
        scope.virtual(Long.toString(id.number("an id", 0, Integer.MAX_VALUE)), id, 0);
    scope.constrain(register, document.cursor(document.required(node, entry, "class")));
  }
}
