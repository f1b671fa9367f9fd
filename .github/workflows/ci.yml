# This has been checked with actionlint, and has never run.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        # The oldest and the newest that are supported.
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      # What a release stored is compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: .ci/packages
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest -n auto

  bundle:
    strategy:
      fail-fast: false
      matrix:
        system: [linux, windows]
    runs-on: ubuntu-latest
    # The Linux bundle needs a C library at least as new as the one that it was built with.
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git python3-pip
      - uses: actions/checkout@v4
      - if: matrix.system == 'windows'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: .ci/bundle ${{ matrix.system }}
      - run: .ci/installed ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*

  # The job above has tried this bundle under Wine only.
  bundle-on-windows:
    needs: bundle
    runs-on: windows-latest
    timeout-minutes: 10
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - run: |
          7z x puzzle-studio-*.zip
          studio() { "Puzzle Studio/program/puzzle-studio.exe" "$@" 2>&1 | tr -d '\r'; }
          studio generate flood --rows 24 --cols 24 --seed 1 -o flood.puzzle
          studio generate mines --rows 16 --cols 30 --mines 99 --seed 1 -o mines.puzzle
          test "$(studio solve flood.puzzle) $(studio solve mines.puzzle)" = "31 113"
          studio convert flood.puzzle flood.pdf
