/* The vector table lies where the core looks for it. All else lies as under Linux, in DDR. */
ENTRY(reset)
PHDRS {
  vectors PT_LOAD;
  program PT_LOAD;
}
SECTIONS {
  .vectors 0 : { KEEP(*(.vectors)) } :vectors
  . = 0x6d300000;
  text_start = .;
  .text : { *(.text*) *(.rodata*) } :program
  . = ALIGN(4096);
  data_start = .;
  .data : { *(.data*) } :program
  .bss : { *(.bss*) } :program
  . = ALIGN(4096);
  data_end = .;
  /DISCARD/ : { *(.ARM.exidx*) }
}
