// Prints the rows of the tables as it is assembled, for RoutineSources.java.
.macro routine name, operation, arguments, results=, stored=, in_core=0
  .print "\name \operation \in_core \arguments:\results:\stored"
.endm

.macro special_routine name
.endm

#include "table.inc"
#ifdef __arm__
#include "aeabi.inc"
#else
#include "outline_atomics.inc"
#endif
