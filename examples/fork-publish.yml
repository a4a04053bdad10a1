# The second half of the recipe for forks: see docs/forks.md. It can write, so it checks out and runs nothing of theirs.
name: Publish farloc's review

on:
  workflow_run:
    workflows: [Test]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

jobs:
  publish:
    if: ${{ github.event.workflow_run.event == 'pull_request' && contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion) }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v7
        with:
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
          pattern: farloc-*
          path: ${{ runner.temp }}/farloc-results
      - uses: OWNER/farloc@v0
        with:
          mode: publish
          result-file: ${{ runner.temp }}/farloc-results
