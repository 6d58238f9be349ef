# Builds the command, the wheel and the npm package, then installs and runs each on every system,
# away from the checkout. It publishes nothing.
#
# This workflow passes actionlint, but has never run.
name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  # Without this, the command needs Visual C++'s runtime, which a player may lack.
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-22.04 }
          - { system: linux-arm64, runner: ubuntu-22.04-arm }
          - { system: macos-arm64, runner: macos-latest }
          - { system: macos-x86_64, runner: macos-15-intel }
          - { system: windows-x86_64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - name: Keep the links to the licences, and the ends of lines
        run: git config --global core.symlinks true && git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - run: cargo test --locked

      - name: Build the command
        run: |
          cargo install --locked --profile dist --no-track --path crates/zobrist-cli --root dist/zobrist
          dist/zobrist/bin/zobrist man dist/zobrist/share/man/man1
          cp README.md LICENSE-APACHE LICENSE-MIT dist/zobrist
          if [ "$RUNNER_OS" = Windows ]; then
            (cd dist && 7z a "zobrist-${{ matrix.system }}.zip" zobrist)
          else
            tar -czf "dist/zobrist-${{ matrix.system }}.tar.gz" -C dist zobrist
          fi
          rm -r dist/zobrist
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --locked --release --manifest-path python/Cargo.toml --out dist

      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/installed dist/*
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  # The npm package is WebAssembly, so one build serves every system.
  npm:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: js/build
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: js/dist

  npm-installed:
    needs: npm
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          name: npm
          path: dist
      - run: .ci/installed dist/*
