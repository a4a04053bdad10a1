import { flag, oneOf, probability, text, wholeNumber, type Option } from '../option.js';

export const outputOptions = {
  format: {
    ...oneOf('text', 'json', 'markdown', 'sarif'),
    description: 'What to print on standard output.',
    default: 'text',
    only: 'cli',
  },
  minConfidence: {
    ...probability,
    description:
      'A suspect below this confidence gets no inline comment, and the result says that it is unsure.',
    default: '0.55',
  },
  maxComments: {
    ...wholeNumber(0, 10),
    description:
      'Suspects that the Action marks in the code, by an inline comment or an annotation, at most.',
    default: '3',
  },
  comment: {
    ...oneOf('review', 'summary', 'off'),
    description:
      '`review` posts a review and writes the job summary. `summary` writes only the summary and annotations. `off` leaves only the log, the outputs and the files.',
    default: 'review',
    only: 'action',
  },
  commentKey: {
    ...text('text'),
    description: 'Runs with the same key share one review. Runs with different keys never touch each other.',
    defaultText: 'the workflow, the job, the matrix values and `working-directory`',
    only: 'action',
  },
  dryRun: {
    ...flag,
    description: 'Write the summary and log where comments would go, but change nothing on the pull request.',
    default: 'false',
    only: 'action',
  },
  failOnError: {
    ...flag,
    description:
      'Fail the step when farloc finds no report, cannot publish, or breaks. Bad inputs always fail it.',
    default: 'false',
    only: 'action',
  },
  mode: {
    ...oneOf('locate', 'publish'),
    description: '`publish` ranks nothing: it posts the results that an unprivileged run saved, for forks.',
    default: 'locate',
    only: 'action',
  },
  resultFile: {
    ...text('file'),
    description:
      'Where the JSON result is written. With `mode: publish`, the file or folder of results to read.',
    defaultText: "a file in the runner's temporary folder",
    only: 'action',
  },
  sarifFile: { ...text('file'), description: 'Also write the result here as SARIF.', only: 'action' },
  workingDirectory: {
    ...text('folder'),
    description: "The project's folder within the workspace. Reports and sources are looked for there.",
    default: '.',
    only: 'action',
  },
  cache: {
    ...flag,
    description: "Keep the runtime, the model and the vectors in GitHub's Actions cache.",
    default: 'true',
    only: 'action',
  },
  warmCache: {
    ...flag,
    description:
      'On a green push to the default branch, fill the cache if it is missing, for every pull request to use.',
    default: 'true',
    only: 'action',
  },
  githubToken: {
    ...text('token'),
    description: 'Reads the diff and posts the review. It needs `pull-requests: write`.',
    defaultText: '`github.token`',
    only: 'action',
    secret: true,
  },
  matrix: {
    ...text('json'),
    description: 'Tells matrix legs apart. Leave it as it is.',
    defaultText: '`toJSON(matrix)`',
    only: 'action',
  },
  jobStatus: {
    ...text('status'),
    description: 'Lets farloc say when a job failed although its reported tests pass. Leave it as it is.',
    defaultText: '`job.status`',
    only: 'action',
  },
} satisfies Record<string, Option>;
