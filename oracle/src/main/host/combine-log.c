// Preloaded into llc, this prints the nodes that each step of DAGCombiner replaces. A release build
// has no -debug, but it exports the functions that count the steps, replace nodes and print them.
// Each is watched by a jump written over its start, in this process's own copy of the page.
//
// On standard error: "[step]" when a debug counter lets a step run, and for each replacement in it
// "[from]", the old node with its operands, "[to]", the new one, and "[end]". Where a function is
// missing, or the host is no x86-64, nothing is printed.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __x86_64__

#define JUMP_SIZE 12
#define NODE_AND_OPERANDS 2

// Every argument travels in a register, and an SDValue in two: its node and its result's number.
typedef bool Function(void *, void *, void *, void *, void *);

enum { COUNT_STEP, BY_NODE, BY_VALUES, BY_VALUE, ONE_VALUE, WATCHED };

static struct {
  Function *watcher;
  unsigned char *start;
  unsigned char original[JUMP_SIZE];
} watched[WATCHED];

static void *(*errors)(void);
static void (*print_node)(void *node, void *stream, void *dag, unsigned depth);
static bool in_step;

static void watch(int which) {
  // movabs $watcher, %rax; jmp *%rax
  unsigned char jump[JUMP_SIZE] = {0x48, 0xb8, [10] = 0xff, 0xe0};
  memcpy(jump + 2, &watched[which].watcher, sizeof(Function *));
  memcpy(watched[which].start, jump, JUMP_SIZE);
}

static bool call(int which, void *a, void *b, void *c, void *d, void *e) {
  memcpy(watched[which].start, watched[which].original, JUMP_SIZE);
  bool result = ((Function *)watched[which].start)(a, b, c, d, e);
  watch(which);
  return result;
}

static void report(void *dag, void *from, void *to) {
  if (in_step && to != NULL) {
    fputs("\n[from]\n", stderr);
    print_node(from, errors(), dag, NODE_AND_OPERANDS);
    fputs("\n[to]\n", stderr);
    print_node(to, errors(), dag, NODE_AND_OPERANDS);
    fputs("\n[end]\n", stderr);
  }
}

static bool count_step(void *a, void *b, void *c, void *d, void *e) {
  in_step = call(COUNT_STEP, a, b, c, d, e);
  if (in_step) fputs("\n[step]\n", stderr);
  return in_step;
}

static bool by_node(void *dag, void *from, void *to, void *d, void *e) {
  report(dag, from, to);
  return call(BY_NODE, dag, from, to, d, e);
}

static bool by_values(void *dag, void *from, void *values, void *d, void *e) {
  report(dag, from, *(void **)values);
  return call(BY_VALUES, dag, from, values, d, e);
}

static bool by_value(void *dag, void *from, void *from_result, void *to, void *to_result) {
  report(dag, from, to);
  return call(BY_VALUE, dag, from, from_result, to, to_result);
}

static bool one_value(void *dag, void *from, void *from_result, void *to, void *to_result) {
  report(dag, from, to);
  return call(ONE_VALUE, dag, from, from_result, to, to_result);
}

static bool find(int which, Function *watcher, const char *symbol) {
  unsigned char *start = dlsym(RTLD_DEFAULT, symbol);
  uintptr_t offset = (uintptr_t)start % sysconf(_SC_PAGESIZE);
  if (start == NULL ||
      mprotect(start - offset, offset + JUMP_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC) != 0) {
    return false;
  }
  watched[which].watcher = watcher;
  watched[which].start = start;
  memcpy(watched[which].original, start, JUMP_SIZE);
  return true;
}

#define REPLACE "_ZN4llvm12SelectionDAG18ReplaceAllUsesWithE"

__attribute__((constructor)) static void start(void) {
  errors = (void *(*)(void))dlsym(RTLD_DEFAULT, "_ZN4llvm4errsEv");
  print_node = (void (*)(void *, void *, void *, unsigned))dlsym(
      RTLD_DEFAULT, "_ZNK4llvm6SDNode15printrWithDepthERNS_11raw_ostreamEPKNS_12SelectionDAGEj");
  if (errors != NULL && print_node != NULL &&
      find(COUNT_STEP, count_step, "_ZN4llvm12DebugCounter17shouldExecuteImplERNS0_11CounterInfoE") &&
      find(BY_NODE, by_node, REPLACE "PNS_6SDNodeES2_") &&
      find(BY_VALUES, by_values, REPLACE "PNS_6SDNodeEPKNS_7SDValueE") &&
      find(BY_VALUE, by_value, REPLACE "NS_7SDValueES1_") &&
      find(ONE_VALUE, one_value, "_ZN4llvm12SelectionDAG25ReplaceAllUsesOfValueWithENS_7SDValueES1_")) {
    for (int which = 0; which < WATCHED; which++) watch(which);
  }
}

#endif
