# The first half of the recipe for forks: see docs/forks.md. It runs the pull request's code, with no write access.
name: Test

on:
  pull_request:

permissions:
  contents: read
  pull-requests: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      - uses: OWNER/farloc@v0
        id: farloc
        with:
          run: mvn --batch-mode verify
          comment: summary
      # Also after a green run, so that the review can say that the tests pass again.
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.farloc.outputs.result-file != '' }}
        with:
          name: farloc-${{ github.job }}-${{ strategy.job-index }}
          path: ${{ steps.farloc.outputs.result-file }}
          overwrite: true
          retention-days: 1
