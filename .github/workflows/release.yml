name: Release

on:
  release:
    types: [released]

permissions:
  contents: write

jobs:
  major-tag:
    name: Move the major tag
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Check that the tag matches package.json and that dist/ is fresh
        run: |
          test "$GITHUB_REF_NAME" = "v$(jq --raw-output .version package.json)"
          npm ci
          npm run bundle
          test -z "$(git status --porcelain dist)"
      - name: Move the tag
        run: |
          major="${GITHUB_REF_NAME%%.*}"
          git tag --force "$major"
          git push --force origin "refs/tags/$major"
