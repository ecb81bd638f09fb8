// The system below the runner on the MPS3 AN547 board: the MPU, SysTick and semihosting.
#include "../guest.h"

#define REGISTER(address) (*(volatile u32 *)(address))
#define SYST_CSR REGISTER(0xe000e010)
#define SYST_RVR REGISTER(0xe000e014)
#define CFSR REGISTER(0xe000ed28)
#define MMFAR REGISTER(0xe000ed34)
#define BFAR REGISTER(0xe000ed38)
#define CPACR REGISTER(0xe000ed88)
#define MPU_CTRL REGISTER(0xe000ed94)
#define MPU_RNR REGISTER(0xe000ed98)
#define MPU_RBAR REGISTER(0xe000ed9c)
#define MPU_RLAR REGISTER(0xe000eda0)
#define MPU_MAIR0 REGISTER(0xe000edc0)
#define FPCCR REGISTER(0xe000ef34)

enum { CLOCK_MEGAHERTZ = 32, TICK_ON_CORE_CLOCK = 7, NORMAL_MEMORY = 0xff };
enum { MPU_ON_WITH_PRIVILEGED_MAP = 5, REGION_ON = 1, REGION_GRANULE = 32 };
enum { NEVER_EXECUTE = 1, ANYONE_WRITES = 2, ANYONE_READS = 6 };
enum { TEXT_REGION = REGION_COUNT, DATA_REGION };
enum { THUMB_STATE = 1 << 24, COPROCESSORS_10_AND_11 = 0xf << 20 };
#define FLOAT_STACKING 0xc0000000

// The bits of CFSR.
enum {
  FETCH_DENIED = 1 << 0,
  STACKING_DENIED = 1 << 4,
  MMFAR_VALID = 1 << 7,
  STACKING_FAILED = 1 << 12,
  BFAR_VALID = 1 << 15,
  UNALIGNED = 1 << 24,
};

enum { HOST_OPEN = 1, HOST_WRITE = 5, HOST_READ = 6, HOST_EXIT = 0x20 };
enum { READ_BINARY = 1, WRITE_BINARY = 5, APPLICATION_EXIT = 0x20026 };

// What the core pushes when it takes an exception.
struct frame {
  uptr r[4], r12, lr, pc, xpsr;
};

typedef uptr service(uptr, uptr, uptr, uptr);

extern u8 text_start[], data_start[], data_end[];
_Noreturn void return_to(struct frame *frame);

static uptr input, output;

static uptr call_host(uptr operation, uptr first, uptr second, uptr third) {
  uptr block[] = {first, second, third};
  register uptr r0 __asm__("r0") = operation;
  register uptr *r1 __asm__("r1") = block;
  __asm__ volatile("bkpt #0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

static uptr program_region(uptr region, uptr start, uptr size, uptr access) {
  MPU_RNR = region;
  MPU_RBAR = start | (access == READ_WRITE ? ANYONE_WRITES : ANYONE_READS) |
             (access == READ_EXECUTE ? 0 : NEVER_EXECUTE);
  MPU_RLAR = (start + size - REGION_GRANULE) | REGION_ON;
  return 0;
}

static uptr privileged(service *work, uptr a, uptr b, uptr c, uptr d) {
  uptr exception;
  __asm__("mrs %0, ipsr" : "=r"(exception));
  if (exception != 0) {
    return work(a, b, c, d);
  }
  register service *r12 __asm__("r12") = work;
  register uptr r0 __asm__("r0") = a, r1 __asm__("r1") = b;
  register uptr r2 __asm__("r2") = c, r3 __asm__("r3") = d;
  __asm__ volatile("svc #0" : "+r"(r0) : "r"(r1), "r"(r2), "r"(r3), "r"(r12) : "memory");
  return r0;
}

void handle_service(struct frame *frame) {
  frame->r[0] = ((service *)frame->r12)(frame->r[0], frame->r[1], frame->r[2], frame->r[3]);
}

// Every fault arrives as a HardFault, so that one that also spoils the stack leaves none pending.
void handle_fault(const struct frame *frame) {
  u32 causes = CFSR;
  CFSR = causes;
  if (causes & (STACKING_DENIED | STACKING_FAILED)) {
    on_fault(SIGSEGV, causes & MMFAR_VALID && MMFAR < (uptr)frame ? MMFAR : (uptr)frame, 0);
  } else if (causes & (MMFAR_VALID | FETCH_DENIED)) {
    on_fault(SIGSEGV, causes & MMFAR_VALID ? MMFAR : frame->pc, frame->pc);
  } else if (causes & (BFAR_VALID | UNALIGNED)) {
    on_fault(SIGBUS, causes & BFAR_VALID ? BFAR : 0, frame->pc);
  }
  on_fault(causes ? SIGILL : SIGTRAP, frame->pc, frame->pc);
}

void abandon_call(enum status status) {
  static struct frame frame __attribute__((aligned(STACK_ALIGNMENT)));
  frame.r[0] = status;
  frame.pc = (uptr)resume_runner & ~1;
  frame.xpsr = THUMB_STATE;
  return_to(&frame);
}

void configure_core(void) {
  CPACR = COPROCESSORS_10_AND_11;
  // No handler touches a floating-point register.
  FPCCR &= ~FLOAT_STACKING;
  MPU_MAIR0 = NORMAL_MEMORY;
  program_region(TEXT_REGION, (uptr)text_start, data_start - text_start, READ_EXECUTE);
  program_region(DATA_REGION, (uptr)data_start, data_end - data_start, READ_WRITE);
  MPU_CTRL = MPU_ON_WITH_PRIVILEGED_MAP;
  // Under -icount shift=0 an instruction takes a nanosecond.
  SYST_RVR = CLOCK_MEGAHERTZ * TICK_MICROSECONDS;
  SYST_CSR = TICK_ON_CORE_CLOCK;
}

static uptr host(uptr operation, uptr first, uptr second, uptr third) {
  return privileged(call_host, operation, first, second, third);
}

#define OPEN(path, mode) host(HOST_OPEN, (uptr)path, mode, sizeof path - 1)

void start_system(void) {
  input = OPEN("/dev/stdin", READ_BINARY);
  output = OPEN("/dev/stdout", WRITE_BINARY);
}

// All of the board's memory is ours.
void reserve(uptr start, uptr size) { (void)start, (void)size; }

void set_region(enum region region, uptr start, uptr size, enum access access) {
  privileged(program_region, region, start, size, access);
}

// The host answers with the number of bytes that it did not move.
static uptr transfer(uptr operation, uptr file, const void *at, uptr size) {
  uptr left = host(operation, file, (uptr)at, size);
  return left > size ? 0 : size - left;
}

uptr read_some(void *to, uptr size) { return transfer(HOST_READ, input, to, size); }

uptr write_some(const void *from, uptr size) { return transfer(HOST_WRITE, output, from, size); }

void quit(int code) {
  host(HOST_EXIT, APPLICATION_EXIT, code, 0);
  __builtin_unreachable();
}
