package dev.miracle.oracle.ir.abi;

import dev.miracle.selector.mir.UnsupportedException;

/** The calling conventions that are modelled, with the keywords and numbers that name them. */
enum Convention {
  C("", "ccc", "cc0"),
  FAST("fastcc", "cc8"),
  COLD("coldcc", "cc9"),
  PRESERVE_MOST("preserve_mostcc", "cc14"),
  PRESERVE_ALL("preserve_allcc", "cc15"),
  SWIFT("swiftcc", "cc16"),
  FAST_TLS("cxx_fast_tlscc", "cc17"),
  TAIL("tailcc", "cc18"),
  SWIFT_TAIL("swifttailcc", "cc20"),
  PRESERVE_NONE("preserve_nonecc", "cc21"),
  APCS("arm_apcscc", "cc66"),
  AAPCS("arm_aapcscc", "cc67"),
  AAPCS_VFP("arm_aapcs_vfpcc", "cc68"),
  VECTOR("aarch64_vector_pcs", "cc97"),
  SVE("aarch64_sve_vector_pcs", "cc98");

  private final String spellings;

  Convention(String... spellings) {
    this.spellings = "|" + String.join("|", spellings) + "|";
  }

  static Convention named(String spelling) {
    for (Convention convention : values()) {
      if (convention.spellings.contains("|" + spelling.replace(" ", "") + "|")) {
        return convention;
      }
    }
    throw new UnsupportedException("the calling convention " + spelling);
  }

  UnsupportedException missing() {
    return new UnsupportedException(
        "the calling convention " + spellings.split("\\|", -1)[1] + " on this target");
  }
}
