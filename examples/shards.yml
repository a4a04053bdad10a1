# Tests run on several machines. One job reads all their reports and posts one review.
name: Test
on: pull_request

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest]
        java: [17, 21]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: mvn --batch-mode verify
      # A failing test stops Maven before JaCoCo's report. Leave this out if the pom has no JaCoCo.
      - if: ${{ failure() }}
        run: mvn --batch-mode jacoco:report
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          # This becomes the leg's name in the review.
          name: reports-${{ matrix.os }}-java${{ matrix.java }}
          # A leading ** keeps each module's folder in the artifact.
          path: |
            **/target/surefire-reports/TEST-*.xml
            **/target/failsafe-reports/TEST-*.xml
            **/target/site/jacoco/jacoco.xml
          retention-days: 1

  locate:
    needs: test
    # It also runs when all is green, to mark an earlier review as resolved.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
      # Each artifact gets its own folder. Do not set merge-multiple: the legs would overwrite each other.
      - uses: actions/download-artifact@v7
        with:
          pattern: reports-*
          path: reports
      - uses: OWNER/farloc@v0
