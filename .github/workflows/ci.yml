name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The lint, and the quick and slow suites.
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: |
            .
            fuzz
            bench/floor
            build/lzma
      - run: .ci/run
        env:
          # The public test data is not in the repository. The job web-platform-tests fetches a part of it.
          URL_TEST_DATA: ''

  # The quick suites on each system. The arm64 machines, Linux and macOS, run the NEON code.
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - run: rustup target add wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
      - name: Add the second loopback address, which the guard's tests listen on
        if: runner.os == 'macOS'
        run: sudo ifconfig lo0 alias 127.0.0.2
      - run: npm test

  # An install from git compiles both engines, so both must build on the `rust-version` of Cargo.toml.
  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: |
          version="$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)"
          rustup toolchain install "$version" --profile minimal --target wasm32-unknown-unknown
          rustup override set "$version"
      - uses: Swatinem/rust-cache@v2
      - run: npm run build
      - run: node bin/is-url-http.js https://example.com

  web-platform-tests:
    runs-on: ubuntu-latest
    env:
      URL_TEST_DATA: ${{ github.workspace }}/test-data
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - run: rustup target add wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
      - uses: actions/checkout@v7
        with:
          repository: web-platform-tests/wpt
          # The commit that whatwg-url's own tests pinned in July 2026.
          ref: 181476aa16e8b28a07698bef3a0275fa53dd22e5
          sparse-checkout: url/resources
          path: test-data/repository
      - run: cp -r test-data/repository/url/resources test-data/wpt
      - run: node scripts/install.js . && npm run build
      - run: cargo test --locked --test standard
      - run: |
          for engine in native wasm; do
            IS_URL_HTTP_ENGINE=$engine npx ava __test__/policy.test.js --match='web-platform-tests*'
          done
