package dev.miracle.fuzz.issue.driver;

import dev.miracle.oracle.target.Target;
import dev.miracle.oracle.target.arch.Architecture;
import dev.miracle.oracle.target.arch.Guest;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.IntStream;

/**
 * Apart from the floating-point moves, it uses only instructions that Thumb-1 has, so that one text
 * serves every processor. R7 points at the register file.
 */
final class ArmDriverAssembly implements DriverAssembly {
  private static final int BASE = 7;
  private static final int STACK_POINTER = 13;
  private static final int FIRST_VECTOR = 16;
  private static final int FLAGS = 32;
  private static final int PREDICATE = 37;

  private final Target target;
  private final String version;
  private final int doubles;

  ArmDriverAssembly(Target target) {
    this.target = target;
    List<Guest> guests = target.guests().plain();
    String image = guests.isEmpty() ? "" : guests.get(0).image();
    version =
        hasMve()
            ? "v8m.main"
            : image.equals("thumb1") ? "v6m" : image.equals("armv5") ? "v5te" : "v7a";
    doubles = isThumb() && !hasThumb2() ? 0 : version.equals("v7a") ? 32 : 16;
  }

  private boolean hasMve() {
    return target.architecture().vectorUnit() == Architecture.VectorUnit.MVE;
  }

  private boolean isThumb() {
    return target.architecture().encoding(false).addressBias() != 0;
  }

  private boolean hasThumb2() {
    return version.equals("v7a") || hasMve();
  }

  @Override
  public String family() {
    return "arm";
  }

  @Override
  public String triple() {
    return (version.contains("m") ? "thumb" : "arm")
        + (target.machine().isBigEndian() ? "eb" : "")
        + version
        + "-none-eabi";
  }

  @Override
  public List<String> linkerFlags() {
    return target.machine().isBigEndian() ? List.of("--be8") : List.of();
  }

  @Override
  public String systemCalls() {
    return "SYS_WRITE = 4, SYS_EXIT = 1, SYS_MMAP = 192";
  }

  @Override
  public String registerFile() {
    return "word r[13], sp, apsr, vpr; u64 d[32];";
  }

  @Override
  public Optional<String> member(int slot) {
    int unit = slot / 2;
    if (unit >= FIRST_VECTOR && slot - 2 * FIRST_VECTOR < doubles) {
      return Optional.of("d[" + (slot - 2 * FIRST_VECTOR) + "]");
    } else if (slot % 2 != 0) {
      return Optional.empty();
    } else if (unit == FLAGS && !version.equals("v5te")) {
      return Optional.of("apsr");
    } else if (unit == PREDICATE && hasMve()) {
      return Optional.of("vpr");
    }
    return unit > STACK_POINTER
        ? Optional.empty()
        : Optional.of(unit == STACK_POINTER ? "sp" : "r[" + unit + "]");
  }

  @Override
  public int stackPointerSlot() {
    return 2 * STACK_POINTER;
  }

  @Override
  public List<String> junk() {
    return List.of(
        "for (int i = 0; i < 13; i++) cpu.r[i] = junk(2 * i);",
        "for (int i = 0; i < 32; i++) cpu.d[i] = junk(32 + i);");
  }

  @Override
  public IntStream volatileSlots() {
    return IntStream.of(0, 1, 2, 3, 12).map(unit -> 2 * unit);
  }

  @Override
  public String code(String function, SortedSet<Integer> slots, List<StandIn> standIns) {
    StringBuilder text = new StringBuilder("  .syntax unified\n");
    if (hasMve()) {
      text.append("  .cpu cortex-m55\n");
    } else if (doubles > 0) {
      text.append(doubles == 32 ? "  .fpu vfpv3\n" : "  .fpu vfpv2\n");
    }
    text.append(isThumb() ? "  .thumb\n" : "").append(loads(slots)).append(stores(slots));
    for (StandIn each : standIns) {
      if (each.offset() >= 0) {
        text.append("  .org 0x%x\n".formatted(each.offset() & -2));
        text.append(DriverAssembly.function(each.symbol()) + "  b .L" + each.handler() + "\n");
      }
    }
    text.append(
        """
        %s  bl driver_before
          ldr r7, =driver_cpu
          ldr r0, [r7, #52]
          mov sp, r0
        %s  load_registers
          bl %s
          store_registers
          mov r0, sp
          bl driver_after

        %s  push {r4, r5, r7, lr}
          ldr r7, [sp, #16]
          movs r5, #0
          svc #0
          pop {r4, r5, r7, pc}
          .ltorg
        """
            .formatted(
                DriverAssembly.function("_start"),
                slots.contains(2 * FLAGS) ? "  ldr r0, [r7, #56]\n  msr apsr_nzcvq, r0\n" : "",
                function,
                DriverAssembly.function("driver_syscall")));
    standIns.forEach(each -> text.append(standIn(each)));
    return text.toString();
  }

  private static String loads(SortedSet<Integer> slots) {
    return "\n.macro load_registers\n  ldr r7, =driver_cpu\n"
        + DriverAssembly.forEach(floats(slots), "vldr d\\n, [r7, #64 + 8 * \\n]")
        + (slots.contains(2 * PREDICATE) ? "  vldr p0, [r7, #60]\n" : "")
        + DriverAssembly.forEach(
            core(slots, BASE + 1, STACK_POINTER), "ldr r0, [r7, #4 * \\n]", "mov r\\n, r0")
        + DriverAssembly.forEach(core(slots, 0, BASE + 1), "ldr r\\n, [r7, #4 * \\n]")
        + ".endm\n";
  }

  private static String stores(SortedSet<Integer> slots) {
    boolean hasBase = slots.contains(2 * BASE);
    return "\n.macro store_registers\n"
        + (hasBase ? "  mov lr, r7\n" : "")
        + "  ldr r7, =driver_cpu\n"
        + DriverAssembly.forEach(core(slots, 0, BASE), "str r\\n, [r7, #4 * \\n]")
        + (hasBase ? "  mov r0, lr\n  str r0, [r7, #28]\n" : "")
        + DriverAssembly.forEach(
            core(slots, BASE + 1, STACK_POINTER), "mov r0, r\\n", "str r0, [r7, #4 * \\n]")
        + DriverAssembly.forEach(floats(slots), "vstr d\\n, [r7, #64 + 8 * \\n]")
        + (slots.contains(2 * PREDICATE) ? "  vstr p0, [r7, #60]\n" : "")
        + ".endm\n\n";
  }

  private static IntStream core(SortedSet<Integer> slots, int first, int end) {
    return slots.subSet(2 * first, 2 * end).stream().mapToInt(slot -> slot / 2);
  }

  private static IntStream floats(SortedSet<Integer> slots) {
    return slots.subSet(2 * FIRST_VECTOR, 2 * FLAGS).stream()
        .mapToInt(slot -> slot - 2 * FIRST_VECTOR);
  }

  private static String standIn(StandIn each) {
    return """

    %s  push {r7, lr}
      store_registers
      add r0, sp, #8
      bl %s
      load_registers
    %s  .ltorg
    """
        .formatted(
            each.offset() < 0
                ? DriverAssembly.function(each.symbol())
                : ".L" + each.handler() + ":\n",
            each.handler(),
            each.poppedBytes() == 0
                ? "  pop {r7, pc}\n"
                : "  ldr r7, [sp, #4]\n  mov lr, r7\n  pop {r7}\n  add sp, #%d\n  bx lr\n"
                    .formatted(Integer.BYTES + each.poppedBytes()));
  }

  @Override
  public String routineEntries(List<String> routines) {
    return """

      .irp name, %s
      .globl \\name
      .type \\name, %%function
    \\name:
      push {r0-r3}
      mov r1, sp
    %s  mov r2, sp
      push {r4, lr}
      ldr r0, =routine_\\name
      bl run_routine
      pop {r0, r1}
      mov lr, r1
    %s  pop {r0-r3}
      bx lr
      .ltorg
      .endr
    """
        .formatted(
            String.join(", ", routines),
            doubles > 0 ? "  vpush {d0-d2}\n" : "  sub sp, #24\n",
            doubles > 0 ? "  vpop {d0-d2}\n" : "  add sp, #24\n");
  }

  /** The M profile has no register for it. */
  @Override
  public String threadPointerSetting(String address) {
    return version.contains("m") ? "" : "driver_syscall(" + address + ", 0, 0, 0, 0xf0005);";
  }

  @Override
  public String threadPointerRoutine(String address) {
    return "\n"
        + DriverAssembly.function("__aeabi_read_tp")
        + "  ldr r0, ="
        + address
        + "\n  bx lr\n  .ltorg\n";
  }

  @Override
  public String floatStride() {
    return "((size) > 8 ? 0 : (size) < 4 ? 4 : (size))";
  }
}
