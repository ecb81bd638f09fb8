# What scripts/nightly runs. Paths start from this file's folder; docs/nightly.md has the details.
format: 1

# For the whole night. The campaigns run one after the other, on all cores, and share it evenly.
time: 6h

# The run exits 3 if more of any campaign's functions are unsupported, inconclusive or invalid.
non-results: 20%

# Each campaign first replays the cases for its target.
corpus: ../corpus

# These bugs are counted, but are never news.
known: ../corpus/known.yaml

# A row gives one campaign for each combination of its values.
matrix:
  # Without llc, the built-in selector.
  - target: [aarch64, arm, thumb2, mve]

  # llc is a name on the PATH, or a path such as ~/llvm-project/build/bin/llc.
  # scripts/setup llvm provides these two.
  - target: aarch64
    llc: [llc-22, llc-23]
    opt: [0, 2]

  - target: [aarch64, arm, thumb2, mve]
    llc: [llc-22, llc-23]
    isel: dag
    # only: [integer, vector]
    # llc-args: [-verify-machineinstrs]
