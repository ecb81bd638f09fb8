package dev.miracle.oracle.ir;

import java.util.List;

/** What a module declares or defines under a name with an at sign. */
public sealed interface IrSymbol permits IrFunction, IrVariable, IrAlias {
  String name();

  /** The words for linkage, visibility and the like, as spelled and in their order. */
  List<String> keywords();

  /** 0 where no file holds it. */
  int line();

  /** Whether other modules cannot name it. */
  default boolean isLocal() {
    return keywords().contains("internal") || keywords().contains("private");
  }
}
