name: Nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Each night starts from the one before.
concurrency: nightly

env:
  # The merged night, which the cache hands to the next.
  LAST: reports/last

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: scripts/setup llvm
      - uses: actions/cache/restore@v4
        with:
          path: ${{ env.LAST }}
          key: night-${{ github.run_id }}
          restore-keys: night-
      - name: Fuzz
        shell: bash
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          options=(--time 2h --seed "$GITHUB_RUN_ID" --shard "$SHARD/$SHARDS" --out reports/shard)
          [[ ! -d $LAST ]] || options+=(--previous "$LAST")
          # Whether a finding is new is for the report job to say, which sees all shards.
          scripts/nightly "${options[@]}" || (($? == 1))
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: reports/shard
          retention-days: 3

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: reports/shards
      - name: Merge
        run: scripts/miracle merge reports/shards/* --out "$LAST"
      - name: Summarize
        id: summary
        if: ${{ !cancelled() }}
        run: cat "$LAST/summary.md" >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.summary.outcome == 'success' }}
        with:
          path: ${{ env.LAST }}
          key: night-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.summary.outcome == 'success' }}
        with:
          name: report
          path: |
            ${{ env.LAST }}
            !${{ env.LAST }}/parts
