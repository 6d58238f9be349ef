# Runs all the checks. This workflow passes actionlint, but has never run.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        script: [run, windows, arm]
    # Ubuntu's browsers are snaps, which the tests cannot drive.
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          components: clippy, rustfmt
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: apt-get update -qq && apt-get install -qq python3-venv python3-dev
      - run: .ci/${{ matrix.script }}
