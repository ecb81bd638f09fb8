// Preloaded beside the fork server, this logs the basic blocks and the machine opcodes that llc
// reaches for the first time. It replaces llc's code by a private copy with a breakpoint on each
// block. A fork that hits one logs it, and the server removes it before the next fork.
//
// MIRACLE_BLOCK_LOG names the file that says where the blocks are, and takes the hits. BlockLog.java
// writes and reads it. On a host that is no x86-64, this library does nothing.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#ifdef __x86_64__

#define BREAKPOINT 0xcc
#define JUMP_SIZE 5
#define PAGE ((uintptr_t)4096)
#define HUGE_PAGE ((uintptr_t)2 << 20)
#define MOST_IMAGES 1024
#define OPCODES 65536
#define NO_FUNCTION (-1)

// The functions of LLVM that this library watches or calls.
enum { RUN_ON_FUNCTION, CREATE_INSTRUCTION, EMIT_INSTRUCTION, END_INSTR_INFO, GET_NAME, KNOWN };

// The program or one of its libraries. Addresses are those in its file.
struct image {
  char path[PATH_MAX];
  uint64_t base;
  uint32_t first_block, block_count;
  // An address of 0 if the image lacks it; how many of its first bytes work at any address.
  struct {
    uint32_t address, movable;
  } known[KNOWN];
};

// An id past the blocks is that of an opcode.
struct hit {
  int32_t function;
  uint32_t id;
};

// The blocks' addresses follow the images, and the hits follow those.
static struct {
  uint32_t image_count, block_count, hit_count, is_planted;
  uint64_t instr_info[8];
  uint8_t has_opcode[OPCODES];
  struct image images[];
} *shared;

static uint32_t *blocks;
static struct hit *hits;
static uint32_t hits_removed;

// Where the code of each image is, and where its unchanged mapping has gone.
static struct {
  uint8_t *start, *end, *original;
} code[MOST_IMAGES];

struct name {
  const char *text;
  size_t length;
};

static struct name (*get_name)(const void *value);
static int32_t current_function = NO_FUNCTION;
static struct sigaction program_handler;

static void log_hit(uint32_t id) {
  if (shared->hit_count < shared->block_count + OPCODES) {
    hits[shared->hit_count] = (struct hit){current_function, id};
    shared->hit_count++;
  }
}

static uint8_t *address_of(uint32_t image, uint32_t block) {
  return (uint8_t *)shared->images[image].base + blocks[block];
}

static void remove_breakpoint(uint32_t image, uint8_t *at) {
  if (*at == BREAKPOINT) *at = code[image].original[at - code[image].start];
}

static void remove_logged_breakpoints(void) {
  for (; hits_removed < shared->hit_count; hits_removed++) {
    uint32_t id = hits[hits_removed].id;
    for (uint32_t i = 0; i < shared->image_count; i++) {
      if (id - shared->images[i].first_block < shared->images[i].block_count) {
        remove_breakpoint(i, address_of(i, id));
      }
    }
  }
}

static bool take_breakpoint(uint8_t *at, const greg_t *registers) {
  for (uint32_t i = 0; i < shared->image_count; i++) {
    const struct image *image = &shared->images[i];
    if (at < code[i].start || at >= code[i].end) continue;
    uint32_t low = image->first_block, high = low + image->block_count - 1;
    while (low < high) {
      uint32_t middle = (low + high) / 2;
      if (address_of(i, middle) < at) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    if (address_of(i, low) != at) return false;
    if (blocks[low] == image->known[END_INSTR_INFO].address) {
      memcpy(shared->instr_info, (void *)registers[REG_RDI], sizeof shared->instr_info);
    }
    remove_breakpoint(i, at);
    log_hit(low);
    return true;
  }
  return false;
}

static int real_sigaction(int number, const struct sigaction *wanted, struct sigaction *old) {
  static int (*next)(int, const struct sigaction *, struct sigaction *);
  if (next == NULL) next = (__typeof__(next))dlsym(RTLD_NEXT, "sigaction");
  return next(number, wanted, old);
}

// Any other trap is the program's own, and goes to the handler that it has asked for.
static void on_trap(int number, siginfo_t *cause, void *context) {
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  if (cause->si_code == SI_KERNEL && take_breakpoint((uint8_t *)registers[REG_RIP] - 1, registers)) {
    registers[REG_RIP]--;
  } else if (program_handler.sa_handler == SIG_DFL) {
    real_sigaction(number, &program_handler, NULL);
    raise(number);
  } else if (program_handler.sa_handler != SIG_IGN) {
    program_handler.sa_sigaction(number, cause, context);
  }
}

// LLVM installs a handler of its own for SIGTRAP.
int sigaction(int number, const struct sigaction *wanted, struct sigaction *old) {
  if (number != SIGTRAP || shared == NULL) return real_sigaction(number, wanted, old);
  struct sigaction before = program_handler;
  if (wanted != NULL) program_handler = *wanted;
  if (old != NULL) *old = before;
  return 0;
}

// LLVM blocks all signals around close, and a blocked SIGTRAP would kill it.
int pthread_sigmask(int how, const sigset_t *wanted, sigset_t *old) {
  static int (*next)(int, const sigset_t *, sigset_t *);
  if (next == NULL) next = (__typeof__(next))dlsym(RTLD_NEXT, "pthread_sigmask");
  if (wanted == NULL) return next(how, NULL, old);
  sigset_t others = *wanted;
  sigdelset(&others, SIGTRAP);
  return next(how, &others, old);
}

int sigprocmask(int how, const sigset_t *wanted, sigset_t *old) {
  return pthread_sigmask(how, wanted, old) == 0 ? 0 : -1;
}

// The function at index 3 of a run is called f3, and its callees f3.NAME.
static void on_function(const void *manager, const void *function) {
  (void)manager;
  struct name name = get_name(function);
  int32_t index = 0;
  size_t at = 1;
  for (; at < name.length && at < 9 && name.text[at] >= '0' && name.text[at] <= '9'; at++) {
    index = 10 * index + name.text[at] - '0';
  }
  current_function = at > 1 && name.text[0] == 'f' ? index : NO_FUNCTION;
}

// An MCInstrDesc and an MCInst both start with their opcode.
static void on_instruction(const void *owner, const void *instruction) {
  (void)owner;
  uint16_t opcode = *(const uint16_t *)instruction;
  if (!shared->has_opcode[opcode]) {
    shared->has_opcode[opcode] = 1;
    log_hit(shared->block_count + opcode);
  }
}

static uint8_t *put(uint8_t *at, const void *bytes, size_t size) {
  return (uint8_t *)memcpy(at, bytes, size) + size;
}

static void put_jump(uint8_t *at, const uint8_t *target) {
  int32_t distance = (int32_t)(target - at - JUMP_SIZE);
  put(put(at, "\xe9", 1), &distance, sizeof distance);
}

static uint8_t *page_near(const uint8_t *function) {
  for (uintptr_t step = 1; step < 128; step++) {
    uintptr_t distance = step / 2 * 8 * HUGE_PAGE, from = (uintptr_t)function & -PAGE;
    uint8_t *wanted = (uint8_t *)(step % 2 == 0 ? from + distance : from - distance);
    uint8_t *page = mmap(wanted, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (page == wanted) return page;
  }
  return NULL;
}

// Has the function show its first two arguments to `observer`. That leaves no frame behind, so the
// stack trace of a crash stays as it is.
static void watch(uint32_t image, int which, void (*observer)(const void *, const void *)) {
  uint32_t movable = shared->images[image].known[which].movable;
  uint8_t *start = (uint8_t *)shared->images[image].base + shared->images[image].known[which].address;
  uint8_t *stub = movable < JUMP_SIZE ? NULL : page_near(start);
  if (stub == NULL) return;
  // push rdi, rsi, rdx, rcx, r8, r9, rax; movabs $observer, %rax
  uint8_t *at = put(stub, "\x57\x56\x52\x51\x41\x50\x41\x51\x50\x48\xb8", 11);
  at = put(at, &observer, sizeof observer);
  // call *%rax; pop rax, r9, r8, rcx, rdx, rsi, rdi
  at = put(at, "\xff\xd0\x58\x41\x59\x41\x58\x59\x5a\x5e\x5f", 11);
  at = put(at, code[image].original + (start - code[image].start), movable);
  put_jump(at, start + movable);
  put_jump(start, stub);
}

// In huge pages, which a fork inherits without a fault.
static bool copy_code(uint32_t index) {
  const struct image *image = &shared->images[index];
  uintptr_t start = (uintptr_t)address_of(index, image->first_block) & -PAGE;
  uintptr_t end = ((uintptr_t)address_of(index, image->first_block + image->block_count - 1) & -PAGE) + PAGE;
  size_t size = end - start;
  int flags = MAP_PRIVATE | MAP_ANONYMOUS;
  uint8_t *original = mmap(NULL, size, PROT_NONE, flags, -1, 0);
  if (mremap((void *)start, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, original) != original ||
      mmap((void *)start, size, PROT_READ | PROT_WRITE | PROT_EXEC, flags | MAP_FIXED, -1, 0) ==
          MAP_FAILED) {
    return false;
  }
  madvise((void *)start, size, MADV_HUGEPAGE);
  for (size_t done = 0, part; done < size; done += part) {
    part = size - done < HUGE_PAGE ? size - done : HUGE_PAGE;
    memcpy((uint8_t *)start + done, original + done, part);
    madvise(original + done, part, MADV_DONTNEED);
  }
  code[index].start = (uint8_t *)start;
  code[index].end = (uint8_t *)end;
  code[index].original = original;
  return true;
}

static int find_image(struct dl_phdr_info *loaded, size_t size, void *found) {
  (void)size;
  char path[PATH_MAX];
  if (realpath(loaded->dlpi_name[0] == 0 ? "/proc/self/exe" : loaded->dlpi_name, path) != NULL) {
    for (uint32_t i = 0; i < shared->image_count; i++) {
      if (strcmp(path, shared->images[i].path) == 0) {
        shared->images[i].base = loaded->dlpi_addr;
        ++*(uint32_t *)found;
      }
    }
  }
  return 0;
}

static void watch_functions(void) {
  for (uint32_t i = 0; i < shared->image_count; i++) {
    uint32_t address = shared->images[i].known[GET_NAME].address;
    if (address != 0) get_name = (__typeof__(get_name))(shared->images[i].base + address);
  }
  for (uint32_t i = 0; i < shared->image_count; i++) {
    if (get_name != NULL) watch(i, RUN_ON_FUNCTION, on_function);
    watch(i, CREATE_INSTRUCTION, on_instruction);
    watch(i, EMIT_INSTRUCTION, on_instruction);
  }
}

// A failure ends the server, and llc is then run without this library.
__attribute__((constructor)) static void plant(void) {
  const char *path = getenv("MIRACLE_BLOCK_LOG");
  int file = path == NULL ? -1 : open(path, O_RDWR);
  shared = mmap(NULL, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (shared == MAP_FAILED || shared->image_count > MOST_IMAGES) _exit(1);
  close(file);
  blocks = (uint32_t *)(shared->images + shared->image_count);
  hits = (struct hit *)(blocks + shared->block_count);

  uint32_t found = 0;
  dl_iterate_phdr(find_image, &found);
  if (found != shared->image_count) _exit(1);
  struct sigaction handler = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  real_sigaction(SIGTRAP, &handler, &program_handler);
  for (uint32_t i = 0; i < shared->image_count; i++) {
    const struct image *image = &shared->images[i];
    if (!copy_code(i)) _exit(1);
    for (uint32_t block = 0; block < image->block_count; block++) {
      *address_of(i, image->first_block + block) = BREAKPOINT;
    }
  }
  watch_functions();
  pthread_atfork(remove_logged_breakpoints, NULL, NULL);
  shared->is_planted = 1;
}

#endif
