name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Lint, fresh dist, unit and end-to-end tests
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      # Every dependency is a development one, since dist/ bundles those that ship.
      - run: npm audit --audit-level=moderate

  platforms:
    name: Unit tests and the demo
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - run: npm test
      - run: npm run demo

  action:
    name: The Action on the example
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Build the example, which is meant to fail
        run: mvn --batch-mode verify
        working-directory: examples/maven-shop
        continue-on-error: true
      - id: farloc
        uses: ./
        with:
          working-directory: examples/maven-shop
          rerun: auto
          comment: summary
          fail-on-error: true
      - name: Check that the seeded bug is in the top three
        run: jq --exit-status '.suspects[:3] | any(.name == "Parcel.billableKilograms")' "$RESULT"
        env:
          RESULT: ${{ steps.farloc.outputs.result-file }}
