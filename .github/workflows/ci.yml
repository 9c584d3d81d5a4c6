name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup component add clippy rustfmt
      - run: .ci/run
        env:
          # The public test data is not in the repository.
          URL_TEST_DATA: ''
