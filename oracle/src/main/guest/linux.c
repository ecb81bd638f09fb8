// The system below the runner, for QEMU's Linux user mode.
#include "guest.h"

enum { SIGINT = 2, SIGVTALRM = 26 };
enum { SA_SIGINFO = 4, SA_ONSTACK = 0x08000000, SA_RESTART = 0x10000000 };
enum { SIG_IGN = 1, SIG_SETMASK = 2, ITIMER_VIRTUAL = 1, RLIMIT_CORE = 4, EINTR = 4 };
enum { MAP_PRIVATE = 2, MAP_FIXED = 0x10, MAP_ANONYMOUS = 0x20 };
enum { SYSTEM_FAILURE = 71 };

static u64 signal_stack[2 * PAGE];

static struct {
  uptr start, size;
} regions[REGION_COUNT];

static long call4(long number, long a, long b, long c, long d) {
  return system_call(a, b, c, d, 0, 0, number);
}

static void require(int condition) {
  if (!condition) {
    quit(SYSTEM_FAILURE);
  }
}

void quit(int code) {
  call4(SYS_EXIT_GROUP, code, 0, 0, 0);
  __builtin_unreachable();
}

static void handle(int signal, const uptr *info, const uptr *context) {
  if (signal == SIGVTALRM) {
    on_tick();
  } else {
    on_fault(signal, info[SIGINFO_ADDRESS], context[UCONTEXT_PC]);
  }
}

static void set_action(int signal, uptr handler) {
  struct {
    uptr handler, flags, restorer;
    uptr mask[sizeof(u64) / sizeof(uptr)];
  } action = {handler, SA_SIGINFO | SA_ONSTACK | SA_RESTART, 0, {1u << (SIGVTALRM - 1)}};
  require(call4(SYS_RT_SIGACTION, signal, (long)&action, 0, sizeof action.mask) == 0);
}

static void unblock_signals(void) {
  static const u64 nothing;
  require(call4(SYS_RT_SIGPROCMASK, SIG_SETMASK, (long)&nothing, 0, sizeof nothing) == 0);
}

void start_system(void) {
  static const u64 no_core[2];
  static const uptr stack[] = {(uptr)signal_stack, 0, sizeof signal_stack};
  static const long timer[] = {0, TICK_MICROSECONDS, 0, TICK_MICROSECONDS};
  static const int handled[] = {SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV, SIGVTALRM};

  // Ctrl-C reaches the whole process group. It is the host's to act on; we end with our input.
  set_action(SIGINT, SIG_IGN);
  require(call4(SYS_PRLIMIT64, 0, RLIMIT_CORE, (long)no_core, 0) == 0);
  require(call4(SYS_SIGALTSTACK, (long)stack, 0, 0, 0) == 0);
  for (uptr i = 0; i < sizeof handled / sizeof *handled; i++) {
    set_action(handled[i], (uptr)handle);
  }
  unblock_signals();
  require(call4(SYS_SETITIMER, ITIMER_VIRTUAL, (long)timer, 0, 0) == 0);
}

// A handler that never returns would leave its signals blocked.
void abandon_call(enum status status) {
  unblock_signals();
  resume_runner(status);
}

void reserve(uptr start, uptr size) {
  long flags = MAP_PRIVATE | MAP_FIXED | MAP_ANONYMOUS;
  require((uptr)system_call(start, size, NO_ACCESS, flags, -1, 0, SYS_MMAP) == start);
}

static void protect(enum region region, enum access access) {
  uptr size = regions[region].size;
  require(size == 0 || call4(SYS_MPROTECT, regions[region].start, size, access, 0) == 0);
}

void set_region(enum region region, uptr start, uptr size, enum access access) {
  protect(region, NO_ACCESS);
  regions[region].start = start;
  regions[region].size = size;
  protect(region, access);
}

static uptr transfer(long number, int descriptor, const void *at, uptr size) {
  long done;
  do {
    done = call4(number, descriptor, (long)at, size, 0);
  } while (done == -EINTR);
  return done < 0 ? 0 : done;
}

uptr read_some(void *to, uptr size) { return transfer(SYS_READ, 0, to, size); }

uptr write_some(const void *from, uptr size) { return transfer(SYS_WRITE, 1, from, size); }
