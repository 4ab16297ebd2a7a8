# Builds the wheel, and tries it on the oldest systems that it is for. It publishes nothing.
name: Release
on:
  push:
    tags: ['v*']
  workflow_dispatch:
permissions:
  contents: read
jobs:
  wheel:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends libamdhip64-dev
      - run: scripts/wheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/*.whl
          if-no-files-found: error
  try:
    needs: wheel
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        include:
          - image: almalinux:8
            setup: dnf install -y gcc-c++ python39-pip
          - image: ubuntu:22.04
            setup: apt-get update && apt-get install -y g++ python3-pip
    container: ${{ matrix.image }}
    steps:
      - run: ${{ matrix.setup }}
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: wheel
      - run: |
          python3 -m pip install ./*.whl
          hetcheck --fix samples/read-write-race
          hetcheck run -- true
