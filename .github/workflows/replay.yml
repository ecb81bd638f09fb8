name: Replay the corpus

on:
  pull_request:

permissions:
  contents: read

jobs:
  replay:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: scripts/miracle replay corpus --junit reports/replay.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: replay
          path: reports/replay.xml
