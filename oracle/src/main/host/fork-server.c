// Preloaded into a program, this stops it just before main, and runs main in a fork for each
// request. Loading and relocating libLLVM, two thirds of a small compilation, then happen once.
//
// Numbers have 64 bits, big-endian. A block is its length and its bytes.
//   at the start, to standard output:  GREETING; a block with the program's name
//   a request, on standard input:      a block of arguments, each ended by NUL; a block of input
//   when the fork has started:         its process id; our descriptor of its standard error
//   when it has ended:                 its exit code; the microseconds of CPU time used since the
//                                      start; a block of output; a block of errors
#define _GNU_SOURCE
#include <dlfcn.h>
#include <endian.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define GREETING 0x4d697261636c6521
#define OUTPUT_LIMIT (128 << 20)  // As in Subprocess.
#define STREAMS 3
#define KNOWN_FRAMES 4093

typedef int Main(int, char **, char **);
typedef int StartMain(Main *, int, char **, void *, void *, void *, void *);

static Main *program_main;

// The other side sees the end of the stream, and starts a new server.
static void require(int holds) {
  if (!holds) _exit(1);
}

static void read_all(int from, void *bytes, size_t size) {
  for (ssize_t got; size > 0; size -= got, bytes = (char *)bytes + got) {
    got = read(from, bytes, size);
    require(got > 0);
  }
}

static void write_all(int to, const void *bytes, size_t size) {
  for (ssize_t put; size > 0; size -= put, bytes = (const char *)bytes + put) {
    put = write(to, bytes, size);
    require(put > 0);
  }
}

static uint64_t receive_number(void) {
  uint64_t number;
  read_all(STDIN_FILENO, &number, sizeof number);
  return be64toh(number);
}

static void send_number(uint64_t number) {
  number = htobe64(number);
  write_all(STDOUT_FILENO, &number, sizeof number);
}

static void copy(int from, int to, uint64_t size) {
  static char buffer[1 << 16];
  for (size_t part; size > 0; size -= part) {
    part = size < sizeof buffer ? size : sizeof buffer;
    read_all(from, buffer, part);
    write_all(to, buffer, part);
  }
}

static void send_file(int file) {
  off_t size = lseek(file, 0, SEEK_END);
  require(size >= 0 && lseek(file, 0, SEEK_SET) == 0);
  send_number(size);
  copy(file, STDOUT_FILENO, size);
}

static uint64_t microseconds(int who) {
  struct rusage used;
  getrusage(who, &used);
  return (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * UINT64_C(1000000) +
         used.ru_utime.tv_usec + used.ru_stime.tv_usec;
}

// Exit handlers run newest first, so this skips only those from before main. Destroying LLVM's
// static objects would copy their pages, and take a fifth of a small compilation.
static void end_early(int status, void *unused) {
  (void)unused;
  fflush(NULL);
  _exit(status);
}

// Shared by all forks, which have the same addresses.
static struct frame {
  const void *address;
  Dl_info place;
} *known_frames;

// A crash names each of its frames by this, which goes through all symbols of libLLVM. That would
// take three times as long as a small compilation.
int dladdr(const void *address, Dl_info *place) {
  struct frame *known = known_frames == NULL ? NULL : &known_frames[(uintptr_t)address % KNOWN_FRAMES];
  if (known != NULL && address != NULL && known->address == address) {
    *place = known->place;
    return 1;
  }
  int found = ((__typeof__(&dladdr))dlsym(RTLD_NEXT, "dladdr"))(address, place);
  // Only what was loaded before the fork is at the same address in the next one.
  if (found && known != NULL && strstr(place->dli_fname, "libLLVM") != NULL) {
    __atomic_store_n(&known->address, NULL, __ATOMIC_SEQ_CST);
    known->place = *place;
    __atomic_store_n(&known->address, address, __ATOMIC_SEQ_CST);
  }
  return found;
}

static int run_main(char *name, char *arguments, size_t size) {
  char **all = calloc(size + 2, sizeof *all);
  require(all != NULL);
  int count = 0;
  all[count++] = name;
  for (char *at = arguments; at < arguments + size; at += strlen(at) + 1) all[count++] = at;
  require(on_exit(end_early, NULL) == 0);
  return program_main(count, all, environ);
}

// This library is the first in the list. What the program starts gets only the others.
static void leave_preload_list(void) {
  const char *list = getenv("LD_PRELOAD");
  const char *others = list == NULL ? NULL : strchr(list, ':');
  require((others == NULL ? unsetenv("LD_PRELOAD") : setenv("LD_PRELOAD", others + 1, 1)) == 0);
}

// Returns only in a fork.
static int serve(int count, char **words, char **variables) {
  (void)count, (void)variables;
  leave_preload_list();
  known_frames = mmap(NULL, KNOWN_FRAMES * sizeof *known_frames, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(known_frames != MAP_FAILED);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  send_number(GREETING);
  send_number(strlen(words[0]));
  write_all(STDOUT_FILENO, words[0], strlen(words[0]));
  for (pid_t server = getpid();;) {
    // Not on the heap, which every fork should find as a new process would.
    size_t size = receive_number();
    char *arguments =
        mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(arguments != MAP_FAILED);
    read_all(STDIN_FILENO, arguments, size);
    int files[STREAMS];
    for (int i = 0; i < STREAMS; i++) require((files[i] = memfd_create("stream", 0)) >= 0);
    copy(STDIN_FILENO, files[STDIN_FILENO], receive_number());
    require(lseek(files[STDIN_FILENO], 0, SEEK_SET) == 0);

    pid_t child = fork();
    require(child >= 0);
    if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      require(getppid() == server);
      setrlimit(RLIMIT_FSIZE, &(struct rlimit){OUTPUT_LIMIT, OUTPUT_LIMIT});
      for (int i = 0; i < STREAMS; i++) require(dup2(files[i], i) == i && close(files[i]) == 0);
      return run_main(words[0], arguments, size);
    }
    send_number(child);
    send_number(files[STDERR_FILENO]);

    int status;
    require(waitpid(child, &status, 0) == child);
    send_number(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
    send_number(microseconds(RUSAGE_SELF) + microseconds(RUSAGE_CHILDREN));
    send_file(files[STDOUT_FILENO]);
    send_file(files[STDERR_FILENO]);
    for (int i = 0; i < STREAMS; i++) close(files[i]);
    munmap(arguments, size + 1);
  }
}

// glibc runs the program's constructors in here, and then calls what it was given as main.
int __libc_start_main(Main *real, int count, char **words, void *init, void *fini,
                      void *loader_fini, void *stack_end) {
  StartMain *start = (StartMain *)dlsym(RTLD_NEXT, "__libc_start_main");
  program_main = real;
  return start(serve, count, words, init, fini, loader_fini, stack_end);
}
