package dev.miracle.selector.arm.codegen;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.miracle.selector.arm.isa.Arm;
import dev.miracle.selector.emit.ObjectFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The ELF header and the build attributes of each machine, by Arm's ELF and ABI addenda. */
final class ObjectFormats {
  private static final int EM_ARM = 40;
  private static final int EABI_5_HARD_FLOAT = 0x05000400;
  private static final int R_ARM_ABS32 = 2;

  private static final int CPU_ARCH = 6;
  private static final int CPU_ARCH_PROFILE = 7;
  private static final int ARM_ISA_USE = 8;
  private static final int THUMB_ISA_USE = 9;
  private static final int FP_ARCH = 10;
  private static final int ABI_VFP_ARGS = 28;
  private static final int DIV_USE = 44;
  private static final int MVE_ARCH = 48;

  private static final byte[] A_PROFILE = {
    CPU_ARCH,
    10,
    CPU_ARCH_PROFILE,
    'A',
    ARM_ISA_USE,
    1,
    THUMB_ISA_USE,
    2,
    FP_ARCH,
    5,
    ABI_VFP_ARGS,
    1,
    DIV_USE,
    2
  };
  private static final byte[] M_PROFILE = {
    CPU_ARCH, 21, CPU_ARCH_PROFILE, 'M', THUMB_ISA_USE, 3, FP_ARCH, 8, ABI_VFP_ARGS, 1, MVE_ARCH, 2
  };

  private ObjectFormats() {}

  static ObjectFormat of(Arm machine) {
    ByteOrder order = machine.isBigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    return new ObjectFormat(
        EM_ARM,
        EABI_5_HARD_FLOAT,
        Integer.BYTES,
        order,
        R_ARM_ABS32,
        machine.isThumb() ? "$t" : "$a",
        attributes(machine.hasMve() ? M_PROFILE : A_PROFILE, order),
        "\t.syntax unified\n\t" + (machine.isThumb() ? ".thumb\n" : ".arm\n"));
  }

  /** A version, then one vendor's section, which holds one list of tags for the whole file. */
  private static byte[] attributes(byte[] tags, ByteOrder order) {
    byte[] vendor = "aeabi\0".getBytes(US_ASCII);
    int list = 1 + Integer.BYTES + tags.length;
    int section = Integer.BYTES + vendor.length + list;
    ByteBuffer bytes = ByteBuffer.allocate(1 + section).order(order);
    return bytes
        .put((byte) 'A')
        .putInt(section)
        .put(vendor)
        .put((byte) 1)
        .putInt(list)
        .put(tags)
        .array();
  }
}
