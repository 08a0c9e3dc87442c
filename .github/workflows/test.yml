name: Test

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  # The linters, the suite on bounds-checked kernels, and the wheel.
  checked:
    runs-on: ubuntu-latest
    container: python:3.15
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  installed:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    env:
      DTREE_COMPILE: require
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y fonts-noto-cjk poppler-utils
      - run: pip install ".[test]"
      - run: python .ci/main_job.py compiled
      - run: pytest -q -n auto

  lowest:
    runs-on: ubuntu-latest
    env:
      DTREE_COMPILE: require
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - run: sudo apt-get update && sudo apt-get install -y fonts-noto-cjk poppler-utils
      - run: |
          pip install uv
          uv pip compile pyproject.toml --extra sklearn --resolution lowest-direct -o lowest.txt
          pip install -c lowest.txt ".[test]"
      - run: pytest -q -n auto

  without-compiler:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - run: CC=no-such-compiler pip install .
      - run: python .ci/main_job.py uncompiled

  wheels:
    if: github.event_name != 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - run: pip install "cibuildwheel>=4.4" && cibuildwheel --output-dir dist
      - if: runner.os == 'Linux'
        run: pip install build && DTREE_COMPILE=never python -m build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: dist/
