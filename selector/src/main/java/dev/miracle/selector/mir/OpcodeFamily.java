package dev.miracle.selector.mir;

/** Opcodes that a compiler handles in one place, so that one bug shows in all of them. */
enum OpcodeFamily {
  ASSERT_EXT_FAMILY("G_ASSERT_EXT"),
  DIVREM_FAMILY("G_DIVREM"),
  SMINMAX_FAMILY("G_SM"),
  UMINMAX_FAMILY("G_UM"),
  ABD_FAMILY("G_ABD"),
  SHR_FAMILY("G_SHR"),
  ROT_FAMILY("G_ROT"),
  FSH_FAMILY("G_FSH"),
  CTLZ_FAMILY("G_CTLZ"),
  CTTZ_FAMILY("G_CTTZ"),
  LOAD_FAMILY("G_LOAD"),
  INDEXED_LOAD_FAMILY("G_INDEXED_LOAD"),
  FMINMAX_FAMILY("G_FM"),
  FPTOI_FAMILY("G_FPTOI"),
  FPTOI_SAT_FAMILY("G_FPTOI_SAT"),
  ITOFP_FAMILY("G_ITOFP"),
  MASKED_LOAD_FAMILY("G_MASKED_LOAD"),
  INDEXED_MASKED_LOAD_FAMILY("G_INDEXED_MASKED_LOAD"),
  ATOMIC_FMINMAX_FAMILY("G_ATOMICRMW_FM"),
  CMPXCHG_FAMILY("G_ATOMIC_CMPXCHG");

  /** The ids of findings are made from it. An opcode of this name belongs to the family too. */
  final String label;

  OpcodeFamily(String label) {
    this.label = label;
  }
}
