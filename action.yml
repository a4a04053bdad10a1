# Generated from src/config by `npm run generate`.
name: farloc
description: Tells a red pull request why it is red, and proves it by running the tests.
branding:
  icon: crosshair
  color: red
inputs:
  run:
    description: The test command, written as in a step's `run`. farloc runs it in `working-directory`, diagnoses any failure, and fails as it did. The re-run is then on.
    required: false
  shell:
    description: "The shell for `run`, with the flags that a step's `shell` gives it. Default: a step's default: `bash -e`, or `pwsh` on Windows."
    required: false
  test-reports:
    description: 'JUnit XML test reports, relative to the workspace. Default: the usual places of each build tool.'
    required: false
  coverage-reports:
    description: 'Coverage reports, relative to the workspace. Default: the usual places of each build tool.'
    required: false
  build-log:
    description: A file with the build's output, in which farloc looks for compile errors, suites that did not load and crashes.
    required: false
  include:
    description: Source files that may be suspects although they look like test, generated or vendored code.
    required: false
  exclude:
    description: Files that are never suspects.
    required: false
  diff:
    description: "A unified diff file that holds the change under test. Default: in the Action, the pull request's or the push's."
    required: false
  base:
    description: 'A git ref. The change under test is everything since the workspace branched from it. Default: outside the Action, the default branch.'
    required: false
  rerun:
    description: 'Runs the failing tests again under coverage. `auto` finds the build tool of each test. Default: `off`, unless `rerun-command` is given.'
    required: false
  rerun-command:
    description: For any other tool, a command that runs `{tests}` and writes JUnit XML and a coverage report. It runs without a shell.
    required: false
  rerun-args:
    description: More arguments for the build tool, such as the profiles that the failed build had.
    required: false
  prove:
    description: 'Undoes parts of the change and runs the failing tests, to prove which lines make them fail. Default: on whenever the re-run is.'
    required: false
  suggest-fix:
    description: Where no undo proves the cause, has the LLM write a patch and tests it. This runs code that a model wrote.
    required: false
    default: 'false'
  python:
    description: 'The Python that ran the tests, for the re-run. Default: found from the failures and the project.'
    required: false
  rerun-timeout:
    description: The time limit of the whole re-run. Then the build and all that it started are ended.
    required: false
    default: '300'
  candidates:
    description: Candidates that the LLM re-ranks.
    required: false
    default: '40'
  top:
    description: Suspects to report.
    required: false
    default: '10'
  max-groups:
    description: Failures are grouped by likely cause. This many groups are localised, largest first.
    required: false
    default: '3'
  description:
    description: The failing behaviour in words, in place of the describe stage.
    required: false
  retrieval:
    description: "How methods are ranked before the LLM sees them. `fused` weighs all the evidence. `dense` is the paper's recipe: the encoder alone, over every candidate. `bm25` is word matching alone."
    required: false
    default: fused
  time-budget:
    description: Seconds to spend on embedding. The most promising methods go first, so a run out of time still answers.
    required: false
    default: '60'
  encoder:
    description: '`auto` (UniXcoder, else MiniLM, else none), `none`, a Hugging Face model id, or a folder that holds a model.'
    required: false
    default: auto
  encoder-precision:
    description: The arithmetic of the encoder. `int8` is faster and smaller.
    required: false
    default: int8
  cache-dir:
    description: "Where models, the native runtime and vectors are kept. Default: the platform's cache folder."
    required: false
  llm-api-key:
    description: The key for the LLM. The LLM is on when its key, URL or a model is given. The CLI then also reads the key from `OPENAI_API_KEY`; that variable alone turns nothing on.
    required: false
  llm-base-url:
    description: "Any OpenAI-compatible endpoint. Default: OpenAI's."
    required: false
  llm-model:
    description: 'The model for both LLM stages. Default: `gpt-6-luna`.'
    required: false
  llm-describe-model:
    description: 'The model that describes the failing behaviour. Default: `llm-model`.'
    required: false
  llm-rerank-model:
    description: 'The model that re-ranks the candidates. Default: `llm-model`.'
    required: false
  llm-timeout:
    description: How long to wait for one answer, retries included. After that the run goes on without that model.
    required: false
    default: '120'
  llm-max-prompt-tokens:
    description: The size limit of one prompt. farloc lowers it when the model's context proves smaller.
    required: false
    default: '10000'
  llm-max-calls:
    description: The most answers to ask for in one run. A request that the server rejects does not count.
    required: false
    default: '12'
  llm-samples:
    description: How many times to re-rank. The answers vote, and each one is a call.
    required: false
    default: '1'
  describe:
    description: Whether the LLM describes the failing behaviour for the search.
    required: false
    default: 'true'
  rerank:
    description: Whether the LLM re-ranks the candidates.
    required: false
    default: 'true'
  prompts-dir:
    description: A folder whose files replace those of the same name in farloc's `prompts/`.
    required: false
  project-context:
    description: What the LLM should know about the project, in a few sentences. Added to both prompts.
    required: false
  min-confidence:
    description: A suspect below this confidence gets no inline comment, and the result says that it is unsure.
    required: false
    default: '0.55'
  max-comments:
    description: Suspects that the Action marks in the code, by an inline comment or an annotation, at most.
    required: false
    default: '3'
  comment:
    description: '`review` posts a review and writes the job summary. `summary` writes only the summary and annotations. `off` leaves only the log, the outputs and the files.'
    required: false
    default: review
  comment-key:
    description: 'Runs with the same key share one review. Runs with different keys never touch each other. Default: the workflow, the job, the matrix values and `working-directory`.'
    required: false
  dry-run:
    description: Write the summary and log where comments would go, but change nothing on the pull request.
    required: false
    default: 'false'
  fail-on-error:
    description: Fail the step when farloc finds no report, cannot publish, or breaks. Bad inputs always fail it.
    required: false
    default: 'false'
  mode:
    description: '`publish` ranks nothing: it posts the results that an unprivileged run saved, for forks.'
    required: false
    default: locate
  result-file:
    description: "Where the JSON result is written. With `mode: publish`, the file or folder of results to read. Default: a file in the runner's temporary folder."
    required: false
  sarif-file:
    description: Also write the result here as SARIF.
    required: false
  working-directory:
    description: The project's folder within the workspace. Reports and sources are looked for there.
    required: false
    default: .
  cache:
    description: Keep the runtime, the model and the vectors in GitHub's Actions cache.
    required: false
    default: 'true'
  warm-cache:
    description: On a green push to the default branch, fill the cache if it is missing, for every pull request to use.
    required: false
    default: 'true'
  github-token:
    description: 'Reads the diff and posts the review. It needs `pull-requests: write`.'
    required: false
    default: ${{ github.token }}
  matrix:
    description: Tells matrix legs apart. Leave it as it is.
    required: false
    default: ${{ toJSON(matrix) }}
  job-status:
    description: Lets farloc say when a job failed although its reported tests pass. Leave it as it is.
    required: false
    default: ${{ job.status }}
outputs:
  status:
    description: '`located`, `no-failures`, `no-reports`, `no-candidates`, or `error` when farloc has no result.'
  outcome:
    description: 'What the headline says: `proved`, `likely`, `unsure`, `already-failing`, `build-failed`, `environment`, `flaky`, `passed` or `no-results`. Empty when `status` is `error`.'
  top-suspect:
    description: The name of the first suspect, such as `Cart.total`. Empty when there is none.
  top-suspect-location:
    description: Its `path:line`, relative to the repository, in the tested commit.
  top-suspect-confidence:
    description: Its confidence, from 0 to 1.
  result-file:
    description: The path of the JSON result.
  review-url:
    description: The address of the review, when one was posted or updated.
runs:
  using: node24
  main: dist/action/index.js
