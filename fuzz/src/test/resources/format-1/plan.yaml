format: 1
time: 16s
known: known.yaml
matrix:
  - target: aarch64
    rules: faults.rules
    only: integer
  - target: arm
    only: integer
