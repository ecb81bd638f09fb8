package dev.miracle.selector.mir.text;

import dev.miracle.selector.mir.Block;
import dev.miracle.selector.mir.StackObject;
import dev.miracle.selector.mir.StackObject.Kind;
import dev.miracle.selector.mir.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.nodes.Node;

/** Reads the lists beside a function's body: stack objects, pool constants and jump tables. */
final class FrameReader {
  private final Document document;
  private final Scope scope;

  FrameReader(Document document, Scope scope) {
    this.document = document;
    this.scope = scope;
  }

  void stackObject(Node node, boolean fixed) {
    Map<String, Node> entry = document.mapping(node);
    if (!text(entry, "stack-id").matches("|default|0")) {
      scope.omit("stack objects with stack-id " + text(entry, "stack-id"));
    }
    Kind kind = text(entry, "type").equals("variable-sized") ? Kind.VARIABLE_SIZED : Kind.LOCAL;
    if (fixed) {
      kind = document.isSet(entry, "isImmutable") ? Kind.FIXED_IMMUTABLE : Kind.FIXED;
    }
    StackObject object =
        scope
            .function()
            .newStackObject(
                number(entry, "size", 0),
                Math.max(1, alignment(entry)),
                kind,
                fixed ? number(entry, "offset", Long.MIN_VALUE) : 0);
    scope.define(fixed ? "%fixed-stack." : "%stack.", id(node, entry), object);
  }

  void poolConstant(Node node) {
    Map<String, Node> entry = document.mapping(node);
    if (document.isSet(entry, "isTargetSpecific")) {
      throw new UnsupportedException("a target's own kind of pool constant");
    }
    Cursor value = document.cursor(document.required(node, entry, "value"));
    scope.define(
        "%const.",
        id(node, entry),
        scope.function().addConstant(scope.module().poolConstant(value, alignment(entry))));
  }

  /** Makes the table known, and returns what fills it once the body has named its blocks. */
  Runnable jumpTable(Node node) {
    Map<String, Node> entry = document.mapping(node);
    List<Block> blocks = new ArrayList<>();
    scope.define("%jump-table.", id(node, entry), scope.function().addJumpTable(blocks));
    List<Node> names = document.sequence(entry.get("blocks"));
    return () -> names.forEach(name -> blocks.add(scope.block(document.cursor(name))));
  }

  private Cursor id(Node node, Map<String, Node> entry) {
    return document.cursor(document.required(node, entry, "id"));
  }

  /** 0 where none is stated. */
  private long alignment(Map<String, Node> entry) {
    Node alignment = entry.get("alignment");
    return alignment == null || text(entry, "alignment").equals("0")
        ? 0
        : Literals.alignment(document.cursor(alignment));
  }

  private long number(Map<String, Node> entry, String key, long least) {
    Node value = entry.get(key);
    return value == null ? 0 : document.cursor(value).number("the " + key, least, Long.MAX_VALUE);
  }

  private String text(Map<String, Node> entry, String key) {
    Node value = entry.get(key);
    return value == null ? "" : document.scalar(value).getValue();
  }
}
