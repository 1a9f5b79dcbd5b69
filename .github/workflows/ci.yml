# `.ci/run` is the whole check, on Linux, and needs files from outside the repository.
# This runs what needs only the checkout, on each system.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: rustup default 1.95
      - name: Install Mesa
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes libegl-dev libegl-mesa0 libgl-dev libgl1-mesa-dri libglu1-mesa-dev
      - name: The core, the loaders, C and C++
        run: cargo test --locked --no-fail-fast --package pick3d --package pick3d-io --package pick3d-c
      - name: The command
        run: cargo test --locked --no-default-features --test command
      - name: Python
        run: cargo xtask python test -m "not models"
      - name: Bevy
        run: cargo test --locked
        working-directory: bevy

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo xtask lint

  arm:
    runs-on: ubuntu-24.04-arm
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo test --locked --package pick3d

  dist:
    strategy:
      matrix:
        include:
          # The crates and the npm tarball are the same on every system.
          - { os: ubuntu-22.04, packages: crates npm python c }
          - { os: macos-latest, packages: python c }
          - { os: windows-latest, packages: python c }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup default 1.95
      - run: cargo xtask dist ${{ matrix.packages }}
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: target/dist
