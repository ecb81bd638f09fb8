package dev.miracle.fuzz.issue.driver;

import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** X30 points at the register file, since a call overwrites it anyway. */
record AArch64DriverAssembly(boolean isBigEndian, AArch64VectorFile vectors)
    implements DriverAssembly {
  private static final int LINK = 30;
  private static final int STACK_POINTER = 31;
  private static final int FLAGS = 65;
  private static final int FIRST_KEPT = 19;

  @Override
  public String family() {
    return "aarch64";
  }

  @Override
  public String triple() {
    return isBigEndian ? "aarch64_be-none-elf" : "aarch64-none-elf";
  }

  @Override
  public List<String> linkerFlags() {
    return List.of();
  }

  @Override
  public String systemCalls() {
    return "SYS_WRITE = 64, SYS_EXIT = 93, SYS_MMAP = 222";
  }

  @Override
  public String registerFile() {
    return "word x[30], nzcv, sp; " + vectors.declaration();
  }

  @Override
  public Optional<String> member(int slot) {
    int unit = slot / 2;
    if (slot % 2 == 0 && (unit == STACK_POINTER || unit == FLAGS)) {
      return Optional.of(unit == FLAGS ? "nzcv" : "sp");
    }
    return slot % 2 == 0 && unit < LINK ? Optional.of("x[" + unit + "]") : vectors.member(slot);
  }

  @Override
  public int stackPointerSlot() {
    return 2 * STACK_POINTER;
  }

  @Override
  public List<String> junk() {
    String general = "for (int i = 0; i < 30; i++) cpu.x[i] = junk(2 * i);";
    return Stream.concat(Stream.of(general), vectors.junk().stream()).toList();
  }

  @Override
  public IntStream volatileSlots() {
    return IntStream.range(0, FIRST_KEPT).map(unit -> 2 * unit);
  }

  @Override
  public String code(String function, SortedSet<Integer> slots, List<StandIn> standIns) {
    IntStream general = slots.headSet(2 * LINK).stream().mapToInt(slot -> slot / 2);
    StringBuilder text =
        new StringBuilder(
            vectors.macro(slots, DriverAssembly.forEach(general, "\\op x\\n, [x30, #8 * \\n]")));
    for (StandIn each : standIns) {
      if (each.offset() >= 0) {
        text.append("  .org 0x%x\n".formatted(each.offset()));
        text.append(DriverAssembly.function(each.symbol()) + "  b .L" + each.handler() + "\n");
      }
    }
    text.append(
        """
          .globl _start, driver_syscall
        _start:
          bl driver_before
          ldr x1, =driver_cpu
          ldr x0, [x1, #248]
          mov sp, x0
        %s  registers ldr
          bl %s
          registers str
          mov x0, sp
          bl driver_after

        driver_syscall:
          mov x8, x4
          mov x5, #0
          svc #0
          ret
        """
            .formatted(
                slots.contains(2 * FLAGS) ? "  ldr x0, [x1, #240]\n  msr nzcv, x0\n" : "",
                function));
    standIns.forEach(each -> text.append(standIn(each)));
    return text.toString();
  }

  private static String standIn(StandIn each) {
    return """

    %s  str x30, [sp, #-16]!
      registers str
      add x0, sp, #16
      bl %s
      registers ldr
      ldr x30, [sp], #16
    %s  ret
    """
        .formatted(
            each.offset() < 0
                ? DriverAssembly.function(each.symbol())
                : ".L" + each.handler() + ":\n",
            each.handler(),
            each.poppedBytes() == 0 ? "" : "  add sp, sp, #" + each.poppedBytes() + "\n");
  }

  @Override
  public String routineEntries(List<String> routines) {
    return """

      .irp name, %s
      .globl \\name
    \\name:
      ldr x16, =routine_\\name
      b enter_routine
      .endr

    enter_routine:
      stp x29, x30, [sp, #-112]!
      stp q0, q1, [sp, #16]
      str q2, [sp, #48]
      stp x0, x1, [sp, #64]
      stp x2, x3, [sp, #80]
      stp x4, x5, [sp, #96]
      mov x0, x16
      add x1, sp, #64
      add x2, sp, #16
      bl run_routine
      ldr q0, [sp, #16]
      ldp x0, x1, [sp, #64]
      ldp x29, x30, [sp], #112
      ret
    """
        .formatted(String.join(", ", routines));
  }

  @Override
  public String threadPointerSetting(String address) {
    return "__asm__ volatile(\"msr tpidr_el0, %0\" : : \"r\"(" + address + "ul));";
  }

  @Override
  public String threadPointerRoutine(String address) {
    return "";
  }

  @Override
  public String floatStride() {
    return "16";
  }
}
