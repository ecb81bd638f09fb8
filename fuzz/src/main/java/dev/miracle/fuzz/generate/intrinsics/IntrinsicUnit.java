package dev.miracle.fuzz.generate.intrinsics;

import dev.miracle.oracle.ir.IrType;
import dev.miracle.oracle.target.Target;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A part of a processor whose intrinsics share a prefix and the types of its registers. */
enum IntrinsicUnit {
  SVE(
      "aarch64.sve.",
      Target.AARCH64,
      "sve",
      "sve2 bf16 i8mm f32mm sve2-bitperm sve2-aes sve2-sha3 sve2-sm4",
      "nxv16i8 nxv8i16 nxv4i32 nxv2i64 nxv8f16 nxv4f32 nxv2f64 nxv16i1 nxv8i1 nxv4i1 nxv2i1 i32"
          + " i64"),
  AARCH64(
      "aarch64.",
      Target.AARCH64,
      "neon",
      "fullfp16 rdm dotprod i8mm bf16 complxnum fp16fml fptoint jsconv crc aes sha2 sha3 sm4",
      "v8i8 v16i8 v4i16 v8i16 v2i32 v4i32 v1i64 v2i64 v4f16 v8f16 v2f32 v4f32 v2f64 i32 i64 f16 f32"
          + " f64"),
  MVE(
      "arm.mve.",
      withoutFeatures(Target.MVE),
      "mve",
      "mve.fp",
      "v16i8 v8i16 v4i32 v2i64 v8f16 v4f32 v16i1 v8i1 v4i1 v2i1"),
  NEON(
      "arm.neon.",
      withoutFeatures(Target.ARM),
      "neon",
      "fp16 v8 v8.1a v8.3a fullfp16 dotprod i8mm",
      "v8i8 v16i8 v4i16 v8i16 v2i32 v4i32 v1i64 v2i64 v4f16 v8f16 v2f32 v4f32"),
  DSP("arm.", Target.ARM, "dsp", "v8 crc", "i32");

  private final String prefix;
  private final Target target;
  private final String feature;

  /** The extensions that some of its intrinsics need. */
  final List<String> extensions;

  /** What an overloaded type may be. */
  final List<IrType> types;

  IntrinsicUnit(String prefix, Target target, String feature, String extensions, String types) {
    this.prefix = prefix;
    this.target = target;
    this.feature = feature;
    this.extensions = List.of(extensions.split(" "));
    this.types = Arrays.stream(types.split(" ")).map(IntrinsicCatalog::type).toList();
  }

  /** What the processor of the probes has for nothing, no intrinsic would be seen to need. */
  private static Target withoutFeatures(Target preset) {
    return Target.configured(preset.triple(), null, List.of(), null);
  }

  static IntrinsicUnit of(String name) {
    return Arrays.stream(values())
        .filter(it -> name.startsWith(it.prefix))
        .findFirst()
        .orElseThrow();
  }

  boolean isIn(Target other) {
    return other.machine().pointerType().equals(target.machine().pointerType())
        && other.has(feature)
        && (this == DSP ? other.has("v6") && !other.isThumb1() : other.usesFloatRegisters());
  }

  /** A processor with the unit and these extensions. */
  Target with(List<String> added) {
    return target.withFlags(
        null, Stream.concat(Stream.of(feature), added.stream()).map(it -> "+" + it).toList(), null);
  }
}
